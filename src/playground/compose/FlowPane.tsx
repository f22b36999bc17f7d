import { useComputed } from '@preact/signals';
import type { JSX } from 'preact';
import { Editor } from '../editor/Editor.tsx';
import { MissionsButton } from '../missions/MissionsButton.tsx';
import { Icon } from '../parts/Icon.tsx';
import { Risk } from '../parts/Risk.tsx';
import { planVerdict, validateVerdict } from '../stages/verdicts.ts';
import { usePlayground } from '../state/context.ts';
import { planOf } from '../state/validation.ts';
import { FileMenu } from '../storage/FileMenu.tsx';
import { ExamplePicker, Invitation } from './Examples.tsx';
import { RunBar } from './RunBar.tsx';

/** The left column: what to run, how to run it, and the editor. */
export function FlowPane(): JSX.Element {
  const { workspace } = usePlayground();
  return (
    <>
      <div class="pg-bar">
        <ExamplePicker />
        <MissionsButton />
        <FileMenu workspace={workspace} />
      </div>
      <Invitation />
      <RunBar />
      <div class="pg-editor">
        <BoundEditor />
      </div>
      <VerdictLine />
    </>
  );
}

function BoundEditor(): JSX.Element {
  const { workspace, validation, server, selection, engine, notices, view, run } = usePlayground();
  const findings = useComputed(() => ({ text: validation.latest.value.text, items: validation.latest.value.findings }));
  return (
    <Editor
      text={workspace.current.value.work.text}
      revision={workspace.opens.value}
      findings={findings.value}
      catalog={server.catalog.value}
      step={selection.step.value}
      upgrade={engine.sessions.value > 0}
      handle={view.editor}
      onChange={(text) => workspace.edit({ text })}
      onCaretStep={(id) => selection.pickStep(id)}
      onRun={run}
      onNotice={(message) => notices.show(message)}
    />
  );
}

/** On a narrow screen the stages are out of sight while one types, so their first verdict stands under the editor. */
function VerdictLine(): JSX.Element {
  const { validation, view } = usePlayground();
  const check = validation.drawn.value;
  const { tone, text } = validateVerdict(check);
  const plan = planOf(check);
  return (
    <button type="button" class={`pg-verdict-line tone-${tone}`} onClick={() => (view.pane.value = 'stages')}>
      <b>{text}</b>{' '}
      <span>
        {check.findings[0]?.message ??
          (plan && (
            <>
              Plan: {planVerdict(plan).text} <Risk level={plan.max_risk} />
            </>
          ))}
      </span>
      <Icon name="right" />
    </button>
  );
}
