import type { JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { formatValue } from '../../text/format.ts';
import { MANIFEST_TOOL } from '../../protocol/constants.ts';
import { isObject } from '../../protocol/json.ts';
import { Json } from '../parts/Json.tsx';
import { JsonField } from '../parts/JsonField.tsx';
import { SiteLink } from '../parts/Name.tsx';
import { FindingCard } from '../stages/Findings.tsx';
import { once } from '../parts/once.ts';
import { usePlayground } from '../state/context.ts';
import { readField } from '../state/run-options.ts';
import { resultOf } from '../state/run.ts';
import type { CallAnswer } from '../state/runner.ts';
import { starterArguments } from './console-starters.ts';
import { Sheet } from './Sheet.tsx';
import { useHost } from './use-host.ts';

/** Any tool call, with exactly the arguments that are typed. An execute request still passes the gate. */
export function ConsoleSheet(): JSX.Element {
  const { runner, validation, history } = usePlayground();
  const host = useHost((connected) => connected);
  const [tool, setTool] = useState(MANIFEST_TOOL);
  const [unlisted, setUnlisted] = useState('');
  const [text, setText] = useState('{}');
  const [answer, setAnswer] = useState<CallAnswer>();
  const starter = useRef(text);
  const reading = readField(text);
  const args = reading.ok ? (reading.value ?? {}) : undefined;

  const choose = (name: string): void => {
    setTool(name);
    if (text !== starter.current && text.trim() !== '') return;
    const atHand = {
      language: host?.language().name ?? '',
      flow: validation.latest.peek().program,
      runId: resultOf(history.shown.peek())?.run_id,
    };
    starter.current = formatValue(starterArguments(name, atHand)).trimEnd();
    setText(starter.current);
  };
  const send = async (event: Event): Promise<void> => {
    event.preventDefault();
    if (isObject(args)) setAnswer(await runner.call(tool || unlisted, args));
  };

  return (
    <>
      <Sheet label="Tool call">
        <form
          class="pg-stack"
          onSubmit={send}
          onKeyDown={(event) => event.key === 'Enter' && (event.ctrlKey || event.metaKey) && send(event)}
        >
          <div class="pg-row">
            <select
              class="field pg-grow"
              aria-label="Tool"
              value={tool}
              onChange={(event) => choose(event.currentTarget.value)}
            >
              {host?.tools.map(({ name }) => (
                <option key={name} value={name}>
                  {name}
                </option>
              ))}
              <option key="" value="">
                another name…
              </option>
            </select>
            {tool === '' && (
              <input
                class="field pg-grow"
                aria-label="Tool name"
                value={unlisted}
                onInput={(event) => setUnlisted(event.currentTarget.value)}
              />
            )}
            <button onClick={once()} class="button" disabled={!isObject(args)}>
              Send
            </button>
          </div>
          <JsonField label="Arguments (JSON)" text={text} onInput={setText} mostRows={8} />
          {args !== undefined && !isObject(args) && (
            <p class="pg-problem">Arguments are a JSON object, such as {'{}'}.</p>
          )}
          <p class="pg-aside">{host?.tools.find(({ name }) => name === tool)?.description}</p>
        </form>
      </Sheet>
      <Sheet label="Answer">
        <div role="status">
          <Channel answer={answer} />
        </div>
        <Json value={answer && 'value' in answer ? answer.value : undefined} label="structuredContent" />
      </Sheet>
    </>
  );
}

function Channel({ answer }: { answer: CallAnswer | undefined }): JSX.Element {
  switch (answer?.type) {
    case undefined:
      return <p class="pg-aside">The arguments go as you type them. An execute request still passes the risk gate.</p>;
    case 'denied':
      return <p>Denied at the gate. Nothing was sent.</p>;
    case 'result':
      return <p class="pg-aside">The server answered with a result.</p>;
    case 'request-error':
      return <FindingCard severity="error" code={answer.kind} message={answer.message} place="a request error" />;
    case 'carrier-error': {
      const place = <SiteLink to="/r/carrier-error-mapping/">carrier error {answer.code}</SiteLink>;
      return <FindingCard severity="error" message={answer.message} place={place} />;
    }
  }
}
