import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { readJson } from '../../text/reader.ts';
import { AUTOMATION_KIND, isPromotedFlow } from '../../engines/harborview/grammar/wire.ts';
import { isValidation } from '../../host/answers.ts';
import { isObject } from '../../protocol/json.ts';
import type { CatalogEntry } from '../../protocol/wire.ts';
import { JsonField } from '../parts/JsonField.tsx';
import { Name } from '../parts/Name.tsx';
import { Risk } from '../parts/Risk.tsx';
import { Diagnostics, FindingCard } from '../stages/Findings.tsx';
import { once } from '../parts/once.ts';
import { usePlayground } from '../state/context.ts';
import { readField } from '../state/run-options.ts';
import type { CallAnswer } from '../state/runner.ts';
import { Sheet } from './Sheet.tsx';

/** Stores the edited flow in the catalog, and runs stored flows by their refs. */
export function PromoteSheet(): JSX.Element {
  const { server, engine } = usePlayground();
  const promoted = server.catalog.value.filter(({ kind }) => kind === AUTOMATION_KIND);
  return (
    <>
      <Sheet label="Promote a flow">
        <PromoteForm key={engine.sessions.value} />
      </Sheet>
      <Sheet label="Promoted flows">
        {promoted.length === 0 && <p class="pg-aside">Nothing has been promoted in this Session yet.</p>}
        {promoted.toReversed().map((entry) => (
          <Promoted key={entry.id} entry={entry} />
        ))}
      </Sheet>
    </>
  );
}

function PromoteForm(): JSX.Element {
  const { workspace, validation, runner } = usePlayground();
  const { program } = validation.drawn.value;
  const suggested = isObject(program) && typeof program.name === 'string' ? program.name : 'My flow';
  const [name, setName] = useState('');
  const [answer, setAnswer] = useState<CallAnswer | 'unreadable'>();
  const promote = async (event: Event): Promise<void> => {
    event.preventDefault();
    const flow = readJson(workspace.current.peek().work.text);
    setAnswer(
      flow.ok ? await runner.call('promote_flow', { flow: flow.value, name: name || suggested }) : 'unreadable',
    );
  };
  return (
    <>
      <p>
        Promoting stores the editor’s flow in the catalog, where it can be run by its ref alone. If a device that it
        uses then changes or goes, the ref ends in <Name name="promotion_drift" />.
      </p>
      <form class="pg-row" onSubmit={promote}>
        <input
          class="field pg-grow"
          aria-label="Name for the promoted flow"
          placeholder={suggested}
          value={name}
          onInput={(event) => setName(event.currentTarget.value)}
        />
        <button onClick={once()} class="button">
          Promote this flow
        </button>
      </form>
      <div class="pg-stack" role="status">
        {answer && <PromoteAnswer answer={answer} />}
      </div>
    </>
  );
}

function PromoteAnswer({ answer }: { answer: CallAnswer | 'unreadable' }): JSX.Element | null {
  if (answer === 'unreadable') return <p class="pg-problem">The editor’s text is not JSON yet, so nothing was sent.</p>;
  if (answer.type === 'denied') return null;
  if (answer.type !== 'result') {
    return <FindingCard severity="error" code={'kind' in answer ? answer.kind : undefined} message={answer.message} />;
  }
  const { value } = answer;
  if (!isPromotedFlow(value)) return isValidation(value) ? <Diagnostics items={value.diagnostics} /> : null;
  return (
    <>
      <p>
        Promoted as <code>{value.ref}</code>. The catalog token is now <code>{value.catalog_version}</code>.
      </p>
      <Diagnostics items={value.diagnostics} />
    </>
  );
}

function Promoted({ entry }: { entry: CatalogEntry }): JSX.Element {
  const { workspace, runner, view } = usePlayground();
  const { properties } = entry.input_schema ?? {};
  const fields = isObject(properties) ? Object.keys(properties) : [];
  const [input, setInput] = useState(fields.length > 0 ? workspace.current.peek().work.input : '');
  const reading = readField(input);
  const run = async (): Promise<void> => {
    if (!reading.ok) return;
    await runner.runRef(entry.id, reading.value, workspace.current.peek().work.mode);
    view.pane.value = 'stages';
  };
  return (
    <div class="card pg-stack">
      <div class="pg-row">
        <code class="pg-grow">
          <b>{entry.id}</b>
        </code>
        <Risk level={entry.risk} />
        <button
          type="button"
          class="button small"
          aria-label={`Run by ref: ${entry.id}`}
          disabled={!reading.ok}
          onClick={once(run)}
        >
          Run by ref
        </button>
      </div>
      {fields.length > 0 && <JsonField label={`Input: ${fields.join(', ')}`} text={input} onInput={setInput} />}
    </div>
  );
}
