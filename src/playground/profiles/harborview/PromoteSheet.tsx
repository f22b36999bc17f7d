import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { readJson } from '../../../text/reader.ts';
import { AUTOMATION_KIND, isPromotedFlow, plannedDevices } from '../../../engines/harborview/grammar/wire.ts';
import { isValidation } from '../../../host/answers.ts';
import { isObject, isOneOf } from '../../../protocol/json.ts';
import type { CatalogEntry } from '../../../protocol/wire.ts';
import { JsonField } from '../../parts/JsonField.tsx';
import { Name, Risk } from '../../parts/Name.tsx';
import { Diagnostics, DiagnosticCard } from '../../stages/Diagnostics.tsx';
import { usePlayground, useSession } from '../../context.ts';
import { readField } from '../../storage/work.ts';
import type { CallAnswer } from '../../session/record-run.ts';
import { ObservedBuilding } from './building/building.ts';
import { MODES, type Mode } from '../../../protocol/constants.ts';
import { Sheet } from '../../drawer/Sheet.tsx';

/** Stores the edited flow in the catalog, and runs stored flows by their refs. */
export function PromoteSheet(): JSX.Element | null {
  const { session } = usePlayground();
  if (!(session.value.observer instanceof ObservedBuilding)) return null;
  const promoted = session.value.catalog.value.filter(({ kind }) => kind === AUTOMATION_KIND);
  return (
    <>
      <Sheet label="Promote a flow">
        <PromoteForm key={session.value} />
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
  const { opened, validation, runner } = useSession();
  const { program } = validation.latest.value;
  const suggested = isObject(program) && typeof program.name === 'string' ? program.name : 'My flow';
  const [name, setName] = useState('');
  const [answer, setAnswer] = useState<CallAnswer | 'unreadable'>();
  const status = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (answer) status.current?.scrollIntoView({ block: 'nearest' });
  }, [answer]);
  const promote = async (event: Event): Promise<void> => {
    event.preventDefault();
    const flow = readJson(opened.peek().work.text);
    setAnswer(
      flow.ok ? await runner.call('promote_flow', { flow: flow.value, name: name || suggested }) : 'unreadable',
    );
  };
  return (
    <>
      <p>
        Promoting stores the editor’s flow in the catalog, where it can be run by its ref alone. If one of the flow’s
        devices is later changed or removed, running the ref gives <Name name="promotion_drift" />.
      </p>
      <form class="pg-row" onSubmit={promote}>
        <input
          class="field pg-grow"
          aria-label="Name for the promoted flow"
          placeholder={suggested}
          value={name}
          onInput={(event) => setName(event.currentTarget.value)}
        />
        <button class="button">Promote this flow</button>
      </form>
      <div ref={status} class="pg-stack" role="status">
        {answer && <PromoteAnswer answer={answer} />}
      </div>
    </>
  );
}

function PromoteAnswer({ answer }: { answer: CallAnswer | 'unreadable' }): JSX.Element | null {
  const { catalogVersion } = useSession();
  if (answer === 'unreadable') return <p class="pg-problem">The editor’s text is not JSON yet, so nothing was sent.</p>;
  if (answer.type === 'denied' || answer.type === 'invalid') return null;
  if (answer.type !== 'result') {
    return (
      <DiagnosticCard severity="error" code={'kind' in answer ? answer.kind : undefined} message={answer.message} />
    );
  }
  const { value } = answer;
  if (!isPromotedFlow(value)) return isValidation(value) ? <Diagnostics items={value.diagnostics} /> : null;
  return (
    <>
      <p>
        Promoted as <code>{value.ref}</code>. The catalog token is now <code>{catalogVersion.value}</code>.
      </p>
      <Diagnostics items={value.diagnostics} />
    </>
  );
}

function Promoted({ entry }: { entry: CatalogEntry }): JSX.Element {
  const { view } = usePlayground();
  const { opened, runner, history, catalog } = useSession();
  const { program, plan } = history.byRef.get(entry.id) ?? {};
  // A device of Harborview never changes, so only its removal makes a ref drift.
  const gone = plan?.steps.flatMap(plannedDevices).find((device) => !catalog.value.some(({ id }) => id === device));
  const [chosenMode, setMode] = useState<Mode>();
  const mode = chosenMode ?? (isObject(program) && 'trigger' in program ? 'deploy' : 'immediate');
  const [testRun, setTestRun] = useState(false);
  const { properties } = entry.input_schema ?? {};
  const fields = isObject(properties) ? Object.keys(properties) : [];
  const [input, setInput] = useState(fields.length > 0 ? opened.peek().work.input : '');
  const reading = readField(input);
  const action = gone === undefined ? 'Run by ref' : 'See it refused';
  const run = async (): Promise<void> => {
    if (!reading.ok) return;
    await runner.runRef(entry.id, reading.value, mode, testRun ? { test_run: true } : {});
    view.pane.value = 'stages';
  };
  return (
    <div class="card pg-stack">
      <div class="pg-row">
        <span class="pg-grow">
          <b>{entry.name}</b> <code>{entry.id}</code>
        </span>
        <Risk level={entry.risk} hints={entry.risk_hints} />
      </div>
      {gone !== undefined && (
        <p class="pg-finding tone-warn" data-testid="drifted">
          <span>
            This ref will not run again, because <code>{gone}</code> has been removed. The server refuses it with{' '}
            <Name name="promotion_drift" />. Correct the flow, and promote it again.
          </span>
        </p>
      )}
      {fields.length > 0 && <JsonField label={`Input: ${fields.join(', ')}`} text={input} onInput={setInput} />}
      <div class="pg-row pg-settings">
        <select
          class="field"
          aria-label={`How to run ${entry.id}`}
          value={mode}
          onChange={({ currentTarget: { value } }) => isOneOf(MODES, value) && setMode(value)}
        >
          {MODES.map((name) => (
            <option value={name}>{name}</option>
          ))}
        </select>
        <label class="pg-check pg-grow">
          <input type="checkbox" checked={testRun} onChange={(event) => setTestRun(event.currentTarget.checked)} />
          Test run
        </label>
        <button
          type="button"
          class="button small"
          aria-label={`${action}: ${entry.id}`}
          disabled={!reading.ok}
          onClick={run}
        >
          {action}
        </button>
      </div>
    </div>
  );
}
