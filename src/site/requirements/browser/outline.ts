import { isArray, isObject } from '../../../protocol/json.ts';
import { appendPointer } from '../../../protocol/pointer.ts';
import { membersOf, oneLine } from './brief.ts';

/** Each part that is opened costs a few lines, and a passage has to fit a screen. */
const MOST_PARTS = 5;
const SHORT = 120;

/**
 * Picks the parts of a request's arguments to lay out, the outermost first, so that the steps of a program can be read:
 * the arguments themselves, and each list of objects in a value that one line cannot hold.
 */
export function outline(args: unknown, pointer: string): string[] {
  const parts = [pointer];
  const queue: [unknown, string][] = [[args, pointer]];
  for (const [value, at] of queue) {
    if (parts.length === MOST_PARTS) break;
    if (isArray(value) && value.some(isObject)) parts.push(at);
    if (oneLine(value).length <= SHORT) continue;
    for (const [key, member] of membersOf(value).slice(0, MOST_PARTS)) queue.push([member, appendPointer(at, key)]);
  }
  return parts;
}
