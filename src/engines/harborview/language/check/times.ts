// Times are strings and compare as text, which invites two mistakes that no type can catch.
import { quote } from '../../../../protocol/suggest.ts';
import { MINUTES_A_DAY, padTime, parseTime, TIME_PATTERN } from '../../grammar/index.ts';
import type { Place } from '../places.ts';
import type { Expression, Junction } from '../tree.ts';
import { replaceBy, type Remedy } from './diagnostics.ts';
import type { Scope } from './scope.ts';

const LAST_MINUTE = MINUTES_A_DAY - 1;

/** Offers a time with its leading zeros, if that is all that it lacks. */
export function offerPadded(time: string, path?: string): Remedy | undefined {
  const padded = padTime(time);
  return replaceBy(padded ? [padded] : [], path);
}

/** Warns of a time without its zeros, and of any other text that is compared with the clock but is no time. */
export function checkTimeLiteral(literal: Expression, other: Expression | undefined, at: Place, scope: Scope): void {
  if (literal.op !== 'literal' || typeof literal.value !== 'string') return;
  const { value } = literal;
  const padded = offerPadded(value);
  if (padded) {
    const message = `Times compare as text, so ${quote(value)} needs its leading zero.`;
    scope.diagnostics.warn('constraint', at, message, padded);
  } else if (other && isClock(other) && !TIME_PATTERN.test(value) && value !== '24:00') {
    const message = `The clock is compared as text with ${quote(value)}, which is not a time written HH:MM.`;
    scope.diagnostics.warn('constraint', at, message, 'Use 24 hours and leading zeros: "06:00", "21:00".');
  }
}

/** Warns of an `and` whose tests on the clock exclude one another. */
export function checkTimeWindow({ op, operands }: Junction, at: Place, scope: Scope): void {
  if (op !== 'and') return;
  const windows = operands.map(windowOf).filter((span) => span !== undefined);
  const from = windows.reduce((latest, [start]) => Math.max(latest, start), 0);
  const to = windows.reduce((earliest, [, end]) => Math.min(earliest, end), LAST_MINUTE);
  if (windows.length < 2 || from <= to) return;
  const hint = 'For a window across midnight, join the two tests with "or": after 22:00 or before 06:00.';
  scope.diagnostics.warn('constraint', at, 'No time of day passes all of these tests, so this is never true.', hint);
}

function isClock(expression: Expression): boolean {
  return expression.op === 'path' && expression.path.root === 'world' && expression.path.key === 'time';
}

/** The first and last minute at which a test on the clock holds, if it is such a test. */
function windowOf(test: Expression): readonly [number, number] | undefined {
  if (test.op === 'not') {
    const [start, end] = windowOf(test.operand) ?? [];
    if (start === 0 && end !== undefined) return [end + 1, LAST_MINUTE];
    return end === LAST_MINUTE && start !== undefined ? [0, start - 1] : undefined;
  }
  if (test.op !== 'gt' && test.op !== 'lt' && test.op !== 'eq') return undefined;
  const clockFirst = isClock(test.left);
  const [clock, limit] = clockFirst ? [test.left, test.right] : [test.right, test.left];
  if (!isClock(clock) || limit.op !== 'literal' || typeof limit.value !== 'string') return undefined;
  const minute = parseTime(limit.value);
  if (minute === undefined) return undefined;
  if (test.op === 'eq') return [minute, minute];
  return (test.op === 'gt') === clockFirst ? [minute + 1, LAST_MINUTE] : [0, minute - 1];
}
