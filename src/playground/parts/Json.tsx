import type { ComponentChildren, JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { literalOf } from '../../protocol/numbers.ts';
import { count } from '../../protocol/wording.ts';
import { colourSpans } from '../../text/colours.ts';
import { formatValue, inline } from '../../text/format.ts';
import { CopyButton } from './CopyButton.tsx';

/** Longer text is shown plain, which keeps a huge trace quick. */
const MOST_COLOURED = 60_000;

/** Longer text is cut on the screen, and whole when copied. */
const MOST_SHOWN = 2_000_000;

function colour(text: string): ComponentChildren {
  if (text.length > MOST_COLOURED) return text;
  return colourSpans(text).map((span) =>
    span.colour ? <span class={`ed-${span.colour}`}>{span.text}</span> : span.text,
  );
}

function cut(text: string, most: number): string {
  return text.length > most ? `${text.slice(0, most)}… (${count(text.length - most, 'more character')})` : text;
}

interface Props {
  value: unknown;
  /** Says whose JSON it is. */
  label: string;
  testId?: string;
  /** Keeps the text in the page without showing it. */
  folded?: boolean;
}

/** A JSON value, laid out in full, with a button that copies it. */
export function Json({ value, label, testId, folded = false }: Props): JSX.Element {
  const text = useMemo(() => (value === undefined ? '' : formatValue(value).trimEnd()), [value]);
  return (
    <figure class="pg-json" hidden={folded || text === ''}>
      <figcaption>
        <span>{label}</span>
        <CopyButton text={() => text} />
      </figcaption>
      <pre data-testid={testId} translate={false}>
        {folded ? text : colour(cut(text, MOST_SHOWN))}
      </pre>
    </figure>
  );
}

/** A member of an answer on one line, which wraps. */
export function Value<Holder extends object>({ of, name }: { of: Holder; name: keyof Holder & string }): JSX.Element {
  return (
    <code class="pg-value" translate={false}>
      {colour(cut(literalOf(of, name) ?? inline(of[name] ?? null), MOST_COLOURED))}
    </code>
  );
}
