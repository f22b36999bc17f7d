import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { Host } from '../../host/host.ts';
import { CATALOG_TOOL, GUIDE_TOOL, MANIFEST_TOOL } from '../../protocol/constants.ts';
import { canonicalJson, isObject, type JsonObject } from '../../protocol/json.ts';
import { useHost, usePlayground, useSession } from '../context.ts';
import { isCommand } from '../gestures.ts';
import { Json } from '../parts/Json.tsx';
import { JsonField } from '../parts/JsonField.tsx';
import { SiteLink } from '../parts/Name.tsx';
import { resultOf } from '../session/run.ts';
import type { CallAnswer } from '../session/record-run.ts';
import type { PlaygroundSession } from '../session/session.ts';
import { DiagnosticCard, Diagnostics } from '../stages/Diagnostics.tsx';
import { fieldText, readField } from '../storage/work.ts';
import { Sheet } from './Sheet.tsx';

/** Gives arguments to start from, so that each tool's first call is one that it can answer. */
export function starterArguments(tool: string, session: PlaygroundSession, host: Host): JsonObject {
  const language = session.languageOf(host);
  const { loop, execution } = language.manifestEntry ?? {};
  const { program = {} } = session.validation.latest.peek();
  const context = readField(session.opened.peek().work.context);
  const inline = (stage: 'validate' | 'execute'): JsonObject => ({
    [language.programArgument(stage) ?? 'program']: program,
    ...(context.ok && context.value !== undefined && { context: context.value }),
  });
  const starters = new Map<string | undefined, JsonObject>([
    [GUIDE_TOOL, { language: language.name }],
    [CATALOG_TOOL, { language: language.name, verb: 'list' }],
    [loop?.validate, inline('validate')],
    [loop?.execute, { ...(execution === 'both' && { mode: 'immediate' }), ...inline('execute') }],
    [loop?.trace, { run_id: resultOf(session.history.shown.peek())?.run_id ?? '' }],
  ]);
  return starters.get(tool) ?? session.profile?.starterArguments?.(tool, program) ?? {};
}

/** Any tool call, with the arguments that are typed. An execute request is validated and gated like any other. */
export function ConsoleSheet(): JSX.Element {
  const { view, replay, run } = usePlayground();
  const { consoleCall } = view;
  const session = useSession();
  const host = useHost((_language, connected) => connected);
  const [tool, setTool] = useState(MANIFEST_TOOL);
  const [unlisted, setUnlisted] = useState('');
  const [text, setText] = useState('{}');
  const [latest, setLatest] = useState<{ session: PlaygroundSession; answer: CallAnswer | 'awaited' }>();
  const answer = latest?.session === session ? latest.answer : undefined;
  const starter = useRef(text);
  const reading = readField(text);
  const args = reading.ok ? (reading.value ?? {}) : undefined;

  const choose = (name: string): void => {
    setTool(name);
    if (text !== starter.current && text.trim() !== '') return;
    starter.current = fieldText(host ? starterArguments(name, session, host) : {});
    setText(starter.current);
  };
  const send = async (event: Event): Promise<void> => {
    event.preventDefault();
    if (!isObject(args) || answer === 'awaited') return;
    // A link's call has its page's answer only after the calls that came before it.
    if (canonicalJson(replay.next.peek()?.call) === canonicalJson({ tool: tool || unlisted, arguments: args })) {
      return run();
    }
    setLatest({ session, answer: 'awaited' });
    setLatest({ session, answer: await session.runner.call(tool || unlisted, args) });
  };
  useEffect(() => {
    const call = consoleCall.value;
    if (!call || !host) return;
    setTool(host.tools.some(({ name }) => name === call.tool) ? call.tool : '');
    setUnlisted(call.tool);
    setText(fieldText(call.arguments));
    setLatest(call.answer && { session, answer: call.answer });
    consoleCall.value = undefined;
  }, [consoleCall.value, host]);

  return (
    <>
      <Sheet label="Tool call">
        <form
          class="pg-stack"
          onSubmit={send}
          onKeyDown={(event) => isCommand(event, 'enter') && (event.repeat ? event.preventDefault() : send(event))}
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
            <button class="button" disabled={!isObject(args)}>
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
        <Json
          value={typeof answer === 'object' && 'value' in answer ? answer.value : undefined}
          label="structuredContent"
        />
      </Sheet>
    </>
  );
}

function Channel({ answer }: { answer: CallAnswer | 'awaited' | undefined }): JSX.Element {
  if (answer === 'awaited') return <p class="pg-aside">Waiting for the answer…</p>;
  switch (answer?.type) {
    case undefined:
      return (
        <p class="pg-aside">
          The arguments are sent exactly as typed. The Host checks, validates and gates an execute request first.
        </p>
      );
    case 'denied':
      return <p>Denied at the gate. Nothing was sent.</p>;
    case 'invalid':
      return (
        <div class="pg-stack">
          <p>The program is invalid, so it was not sent to be run.</p>
          <Diagnostics items={answer.validation.diagnostics} />
        </div>
      );
    case 'result':
      return <p class="pg-aside">The server answered with a result.</p>;
    case 'request-error':
      return <DiagnosticCard severity="error" code={answer.kind} message={answer.message} place="a request error" />;
    case 'carrier-error': {
      const place = <SiteLink to="/r/carrier-error-mapping/">carrier error {answer.code}</SiteLink>;
      return <DiagnosticCard severity="error" message={answer.message} place={place} />;
    }
  }
}
