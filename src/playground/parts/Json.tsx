import type { ComponentChildren, JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { CopyButton } from './CopyButton.tsx';

/** Longer text is shown plain, which keeps a huge trace quick. */
const MOST_COLOURED = 60_000;

const TOKEN = /("(?:[^"\\]|\\.)*":?|-?\d[\d.e+-]*|true|false|null)/;

function classOf(token: string): string {
  if (token.startsWith('"')) return token.endsWith(':') ? 'pg-key' : 'pg-string';
  return /\d/.test(token) ? 'pg-number' : 'pg-keyword';
}

function colour(text: string): ComponentChildren {
  if (text.length > MOST_COLOURED) return text;
  return text.split(TOKEN).map((part, index) => (index % 2 === 0 ? part : <span class={classOf(part)}>{part}</span>));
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
  const text = useMemo(() => (value === undefined ? '' : JSON.stringify(value, null, 2)), [value]);
  return (
    <figure class="pg-json" hidden={folded || text === ''}>
      <figcaption>
        <span>{label}</span>
        <CopyButton text={() => text} />
      </figcaption>
      <pre data-testid={testId}>{folded ? text : colour(text)}</pre>
    </figure>
  );
}

/** A JSON value on one line, which wraps. */
export function Value({ value }: { value: unknown }): JSX.Element {
  return (
    <code class="pg-value">
      {colour(
        JSON.stringify(value ?? null, null, 1)
          .replace(/,\n */g, ', ')
          .replace(/\n */g, ''),
      )}
    </code>
  );
}
