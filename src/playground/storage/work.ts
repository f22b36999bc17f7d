import { canonicalJson } from '../../protocol/json.ts';
import { formatValue } from '../../text/format.ts';
import { readJson } from '../../text/reader.ts';
import { memberOf, parseSyntax, stringOf } from '../../text/syntax.ts';
import { positionAt } from '../../text/text.ts';
import type { Work } from '../../text/work-file.ts';

export type { Work };

export const ORIGIN_KINDS = ['example', 'mission', 'link', 'file', 'new'] as const;

/** Where some work came from. `name` is that of the example, mission or file. */
export interface Origin {
  kind: (typeof ORIGIN_KINDS)[number];
  name?: string;
}

/** Work to be shown. Its text has LF line ends and no byte order mark, like the editor's. */
export interface Opened {
  work: Work;
  origin: Origin;
}

export function blankWork(server: string): Work {
  return { server, text: '', input: '', context: '', mode: 'immediate', options: {} };
}

export function isSameWork(one: Work, other: Work): boolean {
  return one.text === other.text && canonicalJson({ ...one, text: '' }) === canonicalJson({ ...other, text: '' });
}

/** Names some work for a list or a file: by the `name` in its JSON, or else by its origin. */
export function titleOf({ work, origin }: Opened): string {
  const name = stringOf(memberOf(parseSyntax(work.text).root, 'name'))?.trim() || origin.name || 'Untitled';
  return Array.from(name.slice(0, 160)).slice(0, 80).join('');
}

/** A value, or why a text holds none. */
export type FieldReading = { ok: true; value: unknown } | { ok: false; problem: string };

/** Reads a field that holds JSON. Left blank, it holds no value. */
export function readField(text: string): FieldReading {
  const reading = text.trim() === '' ? { ok: true as const, value: undefined } : readJson(text);
  if (reading.ok) return reading;
  const problems = reading.problems.slice(0, 1).map(({ range, message, hint = '' }) => {
    const { line, column } = positionAt(text, range.start);
    return `Line ${line}, column ${column}: ${message} ${hint}`.trim();
  });
  return { ok: false, problem: problems.join('') };
}

/** Names the first field of some work that is not JSON. */
export function unreadableField(work: Work): 'input' | 'context' | undefined {
  return (['input', 'context'] as const).find((name) => !readField(work[name]).ok);
}

/** Writes a value for such a field. */
export function fieldText(value: unknown): string {
  return value === undefined ? '' : formatValue(value).trimEnd();
}
