import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { CopyButton } from '../parts/CopyButton.tsx';
import { Json } from '../parts/Json.tsx';
import { count, withCommas } from '../../protocol/wording.ts';
import { usePlayground } from '../state/context.ts';
import { exportWire, foldTyping, readMessage, WIRE_LIMITS, type Exchange } from '../state/wire-log.ts';
import { downloadText } from '../storage/files.ts';
import { Choice, Sheet } from './Sheet.tsx';
import { summarize } from './wire-summary.ts';

/** Every message between the Host and the engine, newest first. */
export function WireSheet(): JSX.Element {
  const { exchanges, dropped } = usePlayground().engine.wire;
  const all = exchanges.value;
  const [chosenNumber, setChosenNumber] = useState<number>();
  const [unfolded, setUnfolded] = useState<number>();
  const chosen = all.find(({ number }) => number === chosenNumber) ?? all.at(-1);
  const line = (exchange: Exchange): JSX.Element => (
    <Line
      key={exchange.number}
      exchange={exchange}
      chosen={exchange === chosen}
      onChoose={() => setChosenNumber(exchange.number)}
    />
  );
  return (
    <>
      <Sheet label="Messages">
        <div class="pg-row">
          <span class="pg-aside pg-grow">JSON-RPC, newest first</span>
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
        <Message label="Host → engine" text={chosen?.sent} />
        <Message label="Engine → Host" text={chosen?.received} />
      </Sheet>
    </>
  );
}

function Line({ exchange, chosen, onChoose }: { exchange: Exchange; chosen: boolean; onChoose(): void }): JSX.Element {
  const { number, method, tool, ms } = exchange;
  const { tone, text } = useMemo(() => summarize(exchange), [exchange]);
  return (
    <Choice chosen={chosen} onChoose={onChoose}>
      <span class="pg-aside pg-ordinal">{number}</span>{' '}
      <code class="pg-grow">{tool === undefined ? method : <b>{tool}</b>}</code>{' '}
      <span class={`pg-toned tone-${tone}`}>{text}</span>{' '}
      <span class="pg-aside pg-ms">{ms !== undefined && `${Math.ceil(ms)} ms`}</span>
    </Choice>
  );
}

function Message({ label, text }: { label: string; text: string | undefined }): JSX.Element {
  return <Json label={label} value={useMemo(() => (text ? readMessage(text) : undefined), [text])} />;
}
