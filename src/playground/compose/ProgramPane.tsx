import { useComputed } from '@preact/signals';
import type { JSX } from 'preact';
import { usePlayground, useSession } from '../context.ts';
import { Editor } from '../editor/Editor.tsx';
import { Icon } from '../parts/Icon.tsx';
import { Risk } from '../parts/Name.tsx';
import { planOf } from '../session/validation.ts';
import { planVerdict, validateVerdict } from '../stages/verdicts.ts';
import { DraftsButton } from '../storage/DraftsButton.tsx';
import { LinkNote } from '../storage/LinkNote.tsx';
import { ShareButton } from '../storage/ShareButton.tsx';
import { ExamplePicker, Instruction, LanguagePicker, ServerPicker } from './Pickers.tsx';
import { RunBar } from './RunBar.tsx';

/** The left column: where to run, what to run, how to run it, and the editor. */
export function ProgramPane(): JSX.Element {
  const { server } = useSession();
  return (
    <>
      <div class="pg-bar pg-top-bar">
        <ServerPicker />
        <ExamplePicker />
        <LanguagePicker />
        <DraftsButton />
        <ShareButton />
      </div>
      {server.Panel && <server.Panel />}
      <Instruction />
      <LinkNote />
      <RunBar />
      <div class="pg-editor">
        <BoundEditor />
      </div>
      <VerdictLine />
    </>
  );
}

function BoundEditor(): JSX.Element {
  const { workspace, notices, view, run, session } = usePlayground();
  const { support, catalog, selection, status } = session.value;
  const markers = useComputed(() => {
    const { text, markers: items } = session.value.validation.latest.value;
    return { text, items };
  });
  const refuse = (message: string): void => {
    const { text } = workspace.current.peek().work;
    notices.showWhile({ message }, () => workspace.current.value.work.text === text);
  };
  return (
    <Editor
      support={support}
      text={workspace.current.value.work.text}
      revision={workspace.opens.value}
      markers={markers.value}
      catalog={catalog.value}
      step={selection.step.value}
      upgrade={!workspace.watched.value && (status.value !== 'idle' || session.value.server.isRemote === true)}
      handle={view.editor}
      onChange={(text) => workspace.edit({ text })}
      onCaretStep={(id) => selection.pickStep(id)}
      onRun={run}
      onRefusal={refuse}
      onNotice={(message) => notices.show(message)}
    />
  );
}

/** On a narrow screen the stages are out of sight while one types, so their first verdict stands under the editor. */
function VerdictLine(): JSX.Element {
  const { view } = usePlayground();
  const session = useSession();
  const check = session.validation.latest.value;
  const { tone, text } = validateVerdict(check, session);
  const plan = planOf(check);
  return (
    <button type="button" class={`pg-verdict-line tone-${tone}`} onClick={() => (view.pane.value = 'stages')}>
      <b>{text}</b>{' '}
      <span>
        {check.markers[0]?.message ??
          (plan && (
            <>
              Plan: {planVerdict(session).text} <Risk level={plan.max_risk} hints={plan.max_risk_hints} />
            </>
          ))}
      </span>
      <Icon name="right" />
    </button>
  );
}
