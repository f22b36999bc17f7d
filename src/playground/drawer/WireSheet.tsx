import type { JSX } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import type { Breach } from '../../conformance/rules/audit.ts';
import { SiteLink } from '../parts/Name.tsx';
import { CopyButton } from '../parts/CopyButton.tsx';
import { Json } from '../parts/Json.tsx';
import { count, withCommas } from '../../protocol/wording.ts';
import { useSession } from '../context.ts';
import { exportWire, foldTyping, readMessage, WIRE_LIMITS, type Exchange } from '../session/wire-log.ts';
import { downloadText } from '../storage/files.ts';
import { Choice, Sheet } from './Sheet.tsx';
import type { Verdict } from '../stages/verdicts.ts';
import { isObject } from '../../protocol/json.ts';

/** Says in a word or two how an exchange ended, by the four channels of II 8. */
export function summarize({ isNotification, received }: Exchange): Verdict {
  if (isNotification) return { tone: 'idle', text: 'notification' };
  if (received === undefined) return { tone: 'idle', text: 'no answer' };
  const { result, error } = readMessage(received);
  if (isObject(error)) return { tone: 'error', text: `JSON-RPC ${String(error.code)}` };
  const content = isObject(result) && isObject(result.structuredContent) ? result.structuredContent : {};
  if (isObject(content.error)) return { tone: 'error', text: String(content.error.kind) };
  if (isObject(content.outcome))
    return { tone: content.outcome.ok ? 'ok' : 'warn', text: String(content.outcome.status) };
  if (typeof content.valid === 'boolean')
    return content.valid ? { tone: 'ok', text: 'valid' } : { tone: 'warn', text: 'invalid' };
  return { tone: 'idle', text: 'result' };
}

/** Typing adds an exchange at every key, and the checks read the whole log. */
const AUDIT_PAUSE_MS = 300;

type Breaches = ReadonlyMap<number | undefined, readonly Breach[]>;

/** Finds the rules that each exchange breaks, by its number. The checks are downloaded at the first call. */
export async function audit(exchanges: readonly Exchange[]): Promise<Breaches> {
  const [{ breachesIn }, { parseMessage }] = await Promise.all([
    import('../../conformance/rules/audit.ts'),
    import('../../conformance/rules/log.ts'),
  ]);
  const log = exchanges.map(({ sent, received, connection, cause }) => ({
    request: sent === '' ? undefined : parseMessage(sent),
    response: received === undefined ? undefined : readMessage(received),
    session: connection,
    byTester: cause === 'hand',
  }));
  return new Map([...breachesIn(log)].map(([index, breaches]) => [exchanges[index]?.number, breaches]));
}

function useBreaches(exchanges: readonly Exchange[]): { breaches: Breaches; words: string } {
  const [found, setFound] = useState<{ first?: Exchange; breaches?: Breaches }>();
  useEffect(() => {
    const note = (breaches?: Breaches): void => setFound({ first: exchanges[0], breaches });
    const timer = setTimeout(() => audit(exchanges).then(note, () => note()), AUDIT_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [exchanges]);
  if (!found || found.first !== exchanges[0]) return { breaches: new Map(), words: 'Checking the rules…' };
  if (!found.breaches) return { breaches: new Map(), words: 'The rules could not be checked.' };
  const { size } = new Set([...found.breaches.values()].flat().map(({ id }) => id));
  return { breaches: found.breaches, words: size === 0 ? 'No broken rule found.' : `${count(size, 'rule')} broken.` };
}

/** Every message between the Host and the server, newest first. */
export function WireSheet(): JSX.Element {
  const { wire, party } = useSession();
  const { exchanges, dropped } = wire;
  const all = exchanges.value;
  const { breaches, words } = useBreaches(all);
  const [chosenNumber, setChosenNumber] = useState<number>();
  const [unfolded, setUnfolded] = useState<number>();
  const chosen = all.find(({ number }) => number === chosenNumber) ?? all.at(-1);
  const line = (exchange: Exchange): JSX.Element => (
    <Line
      key={exchange.number}
      exchange={exchange}
      breaches={breaches.get(exchange.number)}
      chosen={exchange === chosen}
      onChoose={() => setChosenNumber(exchange.number)}
    />
  );
  return (
    <>
      <Sheet label="Messages">
        <div class="pg-row">
          <span class="pg-aside pg-grow">JSON-RPC, newest first. {words}</span>
          <CopyButton label="Copy all" text={() => exportWire(all)} />
          <button
            type="button"
            class="button small"
            onClick={() => downloadText('pilotage-wire.jsonl', exportWire(all))}
          >
            Export
          </button>
        </div>
        <div>
          {foldTyping(all)
            .toReversed()
            .flatMap(({ exchange, superseded }) => {
              const open = unfolded === exchange.number;
              const toggle = superseded.length > 0 && (
                <button
                  key={-exchange.number}
                  type="button"
                  class="pg-choice pg-folded"
                  aria-expanded={open}
                  onClick={() => setUnfolded(open ? undefined : exchange.number)}
                >
                  and {count(superseded.length, 'validation')} just before
                  {superseded.some(({ number }) => breaches.has(number)) && ', with a broken rule'}
                </button>
              );
              return [line(exchange), toggle, ...(open ? superseded.toReversed().map(line) : [])];
            })}
        </div>
        {dropped.value > 0 && (
          <p class="pg-aside">
            {count(dropped.value, 'older exchange')} dropped. The log keeps {withCommas(WIRE_LIMITS.exchanges)}{' '}
            exchanges or {WIRE_LIMITS.characters / 1e6} million characters, with the last {WIRE_LIMITS.superseded} from
            typing.
          </p>
        )}
      </Sheet>
      <Sheet key={chosen?.number} label="The chosen exchange">
        {breaches.get(chosen?.number)?.map(({ id, level, party: bound, evidence }) => (
          <div key={id} class={`pg-finding tone-${level.startsWith('MUST') ? 'error' : 'warn'}`}>
            <p class="pg-finding-head">
              <strong>broken</strong>{' '}
              <SiteLink to={`/spec/requirements/${id}/`}>
                <code>{id}</code>
              </SiteLink>{' '}
              <span class="pg-place">
                {bound} {level}
              </span>
            </p>
            <p>{evidence}</p>
          </div>
        ))}
        <Message label={`Host → ${party}`} text={chosen?.sent} />
        <Message label={`${party === 'engine' ? 'Engine' : 'Server'} → Host`} text={chosen?.received} />
      </Sheet>
    </>
  );
}

interface LineProps {
  exchange: Exchange;
  breaches?: readonly Breach[];
  chosen: boolean;
  onChoose(): void;
}

function Line({ exchange, breaches = [], chosen, onChoose }: LineProps): JSX.Element {
  const { number, method, tool, ms } = exchange;
  const { tone, text } = useMemo(() => summarize(exchange), [exchange]);
  return (
    <Choice chosen={chosen} onChoose={onChoose}>
      <span class="pg-aside pg-ordinal">{number}</span>{' '}
      <code class="pg-grow">{tool === undefined ? method : <b>{tool}</b>}</code>{' '}
      {breaches.length > 0 && (
        <span class="chip tone-error">
          breaks {breaches.length === 1 ? breaches[0]?.id : count(breaches.length, 'rule')}
        </span>
      )}{' '}
      <span class={`pg-toned tone-${tone}`}>{text}</span>{' '}
      <span class="pg-aside pg-ms">{ms !== undefined && `${Math.ceil(ms)} ms`}</span>
    </Choice>
  );
}

function Message({ label, text }: { label: string; text: string | undefined }): JSX.Element {
  return <Json label={label} value={useMemo(() => (text ? valueOf(text) : undefined), [text])} />;
}

/** What is no JSON-RPC message is shown as the text that it is. */
function valueOf(text: string): unknown {
  const message = readMessage(text);
  return Object.keys(message).length > 0 ? message : text;
}
