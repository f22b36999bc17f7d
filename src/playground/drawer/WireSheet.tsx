import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { withKeywordMark } from '../../conformance/rules/edition.ts';
import type { Breach } from '../../conformance/rules/breaches.ts';
import { SiteLink } from '../parts/Name.tsx';
import { CopyButton } from '../parts/CopyButton.tsx';
import { Json } from '../parts/Json.tsx';
import { count, withCommas } from '../../protocol/wording.ts';
import { useSession } from '../context.ts';
import { exportWire, foldTyping, readMessage, WIRE_LIMITS, type WireEntry } from '../session/wire-log.ts';
import { downloadText } from '../download.ts';
import { useBreaches } from './breaches.ts';
import { Choice, Sheet } from './Sheet.tsx';
import type { StageVerdict } from '../stages/verdicts.ts';
import { isObject } from '../../protocol/json.ts';

/** Says in a word or two how an exchange ended, by the four channels of II 8. */
export function summarize({ isNotification, received }: WireEntry): StageVerdict {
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

const AUDIT_WORDS = {
  awaited: 'Checking the rules…',
  failed: 'The rules could not be checked.',
  done: 'No broken rule found.',
};

/** Every message between the Host and the server, newest first. */
export function WireSheet(): JSX.Element {
  const { wire, party } = useSession();
  const { exchanges, dropped } = wire;
  const all = exchanges.value;
  const { breaches, state } = useBreaches(all);
  const broken = new Set([...breaches.values()].flat().map(({ id }) => id)).size;
  const [wantsBroken, setWantsBroken] = useState(false);
  const onlyBroken = wantsBroken && broken > 0;
  const listed = onlyBroken ? all.filter(({ number }) => breaches.has(number)) : all;
  const rows = onlyBroken ? listed.map((exchange) => ({ exchange, superseded: [] })) : foldTyping(all);
  const [chosenNumber, setChosenNumber] = useState<number>();
  const [unfolded, setUnfolded] = useState<number>();
  const chosen = listed.find(({ number }) => number === chosenNumber) ?? listed.at(-1);
  const line = (exchange: WireEntry): JSX.Element => (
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
          <span class="pg-aside pg-grow">
            {broken === 0 ? (
              AUDIT_WORDS[state]
            ) : (
              <button
                type="button"
                class="button small pg-broken"
                title="List only the messages that break a rule"
                aria-pressed={onlyBroken}
                onClick={() => setWantsBroken(!onlyBroken)}
              >
                {count(broken, 'rule')} broken
              </button>
            )}
          </span>
          <CopyButton label="Copy all" text={() => exportWire(all)} />
          <button
            type="button"
            class="button small"
            title="JSON Lines, which pilotage audit reads"
            onClick={() => downloadText('pilotage-wire.jsonl', exportWire(all))}
          >
            Export
          </button>
        </div>
        <div>
          {rows.toReversed().flatMap(({ exchange, superseded }) => {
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
            exchanges or {WIRE_LIMITS.characters / 1e6} million characters. Of the exchanges that typing causes, it
            keeps the last {WIRE_LIMITS.superseded}.
          </p>
        )}
      </Sheet>
      <Sheet key={chosen?.number} label="The chosen exchange">
        {(chosen && breaches.get(chosen.number))?.map(({ id, level, party: bound, evidence }) => (
          <div key={id} class={`pg-finding ${toneOf([level])}`}>
            <p class="pg-finding-head">
              <strong>broken</strong>{' '}
              <SiteLink to={`/spec/requirements/${id}/`}>
                <code>{id}</code>
              </SiteLink>{' '}
              <span class="pg-place">{withKeywordMark(id, `${bound} ${level}`)}</span>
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

function toneOf(levels: readonly string[]): string {
  return levels.some((level) => level.startsWith('MUST')) ? 'tone-error' : 'tone-warn';
}

interface LineProps {
  exchange: WireEntry;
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
        <span class={`pg-breach ${toneOf(breaches.map(({ level }) => level))}`}>
          breaks <code>{breaches.map(({ id }) => id).join(', ')}</code>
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
