import { isArray, isObject } from '../../protocol/json.ts';
import { splitPointer } from '../../protocol/pointer.ts';
import type { LoggedValue } from './field.ts';

// The two dialects in which a diagnostic says where its finding lies (II 5.5).

export const isPointer = ({ text }: LoggedValue): boolean =>
  text !== undefined && /^(\/|$)/.test(text) && !/~(?![01])/.test(text);

export const isRange = (range: LoggedValue): boolean =>
  ['start', 'end'].every((end) =>
    ['line', 'column']
      .map((unit) => range.at(end, unit).value)
      .every((value) => Number.isInteger(value) && Number(value) >= 1),
  );

/**
 * Tells whether a pointer leads somewhere in a value. It may end at a member that is missing and, below the top, at a
 * member of that one: an argument is missing too if the object for the arguments is.
 */
export function pointsInto(path: LoggedValue, { value }: LoggedValue): boolean {
  if (!isPointer(path)) return false;
  const tokens = splitPointer(path.text ?? '');
  let parent = value;
  for (const [depth, token] of tokens.entries()) {
    if (isArray(parent) && /^(0|[1-9]\d*)$/.test(token) && Number(token) < parent.length)
      parent = parent[Number(token)];
    else if (isObject(parent) && Object.hasOwn(parent, token)) parent = parent[token];
    else {
      const rest = tokens.slice(depth);
      if (isArray(parent)) return rest.length === 1;
      if (!isObject(parent)) return depth === 0 || rest.length <= 2;
      const meant = [rest.join('/'), splitPointer(`/${token}`).join('/')];
      const isBadlyEscaped = Object.keys(parent).some((key) => meant.includes(key));
      return !isBadlyEscaped && rest.length <= (depth === 0 ? 1 : 2);
    }
  }
  return true;
}

/** Tells whether a range runs forwards and lies in a text. Columns may count bytes, and may take in the line break. */
export function liesIn(range: LoggedValue, lines: readonly string[]): boolean {
  const place = (end: string): { line: number; column: number } => ({
    line: Number(range.at(end, 'line').value),
    column: Number(range.at(end, 'column').value),
  });
  const [start, end] = [place('start'), place('end')];
  const fits = ({ line, column }: typeof start): boolean => {
    const text = lines[line - 1];
    if (text === undefined) return line === lines.length + 1 && column === 1;
    return column <= text.length + 2 || column <= new TextEncoder().encode(text).length + 2;
  };
  return fits(start) && fits(end) && (start.line < end.line || (start.line === end.line && start.column <= end.column));
}
