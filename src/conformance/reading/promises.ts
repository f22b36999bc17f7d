import { RESERVED_STATUSES } from '../../protocol/constants.ts';
import { mentions } from './words.ts';

const NO_EFFECTS =
  /\b(?:no|without|free of|never has|never leaves) (?:any |side[ -]|lasting )?effects?\b|\beffects?(?: possible| are possible)?\W+(?:none|no|false|never|(?:are )?(?:not possible|impossible))\b|\b(?:leaves|changes) nothing\b|\bnothing (?:is|was|has been|has) (?:changed|left|kept|applied|written)\b|\brolled back\b/i;
const HEDGE =
  /\b(?:may|might|can|could|unless|except|if|only|but|however|otherwise|stays?|remains?|not rolled|test)\b|(?<!not |no effects? (?:are )?)\bpossible\b(?!\W+(?:no|none|false|never)\b)|\b(?:that|this|the failed|the failing) step\b/i;
const DENIAL = /^\W*(?:none|no|never|false|not possible|impossible)\b/i;

const cellsOf = (row: string): string[] => row.split('|').slice(1);

/**
 * Finds the line in which a guide says that a status has no effects. Prose can mislead, so it takes only a line that
 * begins with the status and has no reservation in it, and gives nothing if another line on its effects has one.
 */
export function promiseOfNoEffects(guide: string, status: string): string | undefined {
  const rivals = RESERVED_STATUSES.filter((name) => name !== status && name !== 'error');
  const promises: string[] = [];
  let header: string[] | undefined;
  // A line that is indented goes on from the one before, unless it is an item of a list.
  for (const line of guide.split(/\n(?![ \t]+[^\s*|-])/).map((text) => text.replace(/\s+/g, ' ').trim())) {
    header = line.startsWith('|') ? (header ?? cellsOf(line)) : undefined;
    if (/[\w.-]*\w/.exec(line.replaceAll('\\', ''))?.[0] !== status) continue;
    const cell = cellsOf(line)[header?.findIndex((title) => /effect/i.test(title)) ?? -1];
    const isPromise = cell === undefined ? NO_EFFECTS.test(line) : DENIAL.test(cell);
    if (isPromise && !HEDGE.test(cell ?? line) && !rivals.some((name) => mentions(cell ?? line, name)))
      promises.push(line);
    else if (/effect/i.test(line) || cell !== undefined) return undefined;
  }
  return promises[0];
}
