import { RESERVED_STATUSES } from '../../protocol/constants.ts';
import { mentions } from './words.ts';

const NO_EFFECTS =
  /\b(?:no|without|free of|never has|never leaves) (?:any |side[ -]|lasting )?effects?\b|\beffects?(?: possible| are possible)?\W+(?:none|no|false|never|(?:are )?(?:not possible|impossible))\b|\b(?:leaves|changes) nothing\b|\bnothing (?:is|was|has been|has) (?:changed|left|kept|applied|written)\b|\brolled back\b/i;
const HEDGE =
  /\b(?:may|might|can|could|unless|except|if|only|but|however|otherwise|stays?|remains?|not rolled|test)\b|(?<!not |no effects? (?:are )?)\bpossible\b(?!\W+(?:no|none|false|never)\b)|\b(?:that|this|the failed|the failing) step\b/i;
const EXCEPTION = /\b(?:may|might|unless|except|if|but|however|otherwise|earlier)\b/i;
const DENIAL = /^\W*(?:none|no|never|false|not possible|impossible)\b/i;

const cellsOf = (row: string): string[] => row.split('|').slice(1);

/** Gives what a line says of a status: all of it if it begins with the status, or else the clause after its name. */
function wordsOn(status: string, line: string): string | undefined {
  if (/[\w.-]*\w/.exec(line.replaceAll('\\', ''))?.[0] === status) return line;
  const [name, at] = [`\`${status}\``, line.indexOf(`\`${status}\``)];
  if (at < 0 || line.startsWith('|') || /\bstep/i.test(line.slice(0, at))) return undefined;
  const rest = line.slice(at + name.length);
  return name + (/^ \([^)]*\)/.exec(rest) ?? /^(?:[^`.]|`(?:ok|false|ok: false)`)*/.exec(rest))?.[0];
}

/**
 * Finds where a guide says that a status has no effects. Prose can mislead, so it takes only words that are about this
 * status and have no reservation in them, and gives nothing if the guide says anything else about its effects.
 */
export function promiseOfNoEffects(guide: string, status: string): string | undefined {
  const rivals = RESERVED_STATUSES.filter((name) => name !== status && name !== 'error');
  const promises: string[] = [];
  let header: string[] | undefined;
  // A line that is indented goes on from the one before, unless it is an item of a list.
  for (const line of guide.split(/\n(?![ \t]+[^\s*|-])/).map((text) => text.replace(/\s+/g, ' ').trim())) {
    header = line.startsWith('|') ? (header ?? cellsOf(line)) : undefined;
    const words = wordsOn(status, line);
    if (words === undefined) continue;
    const cell = cellsOf(line)[header?.findIndex((title) => /effect/i.test(title)) ?? -1];
    const isPromise = cell === undefined ? NO_EFFECTS.test(words) : DENIAL.test(cell);
    // In a cell that begins with a denial, what follows only explains it, unless it makes an exception.
    const hasReservation = cell === undefined ? HEDGE.test(words) : EXCEPTION.test(cell);
    if (isPromise && !hasReservation && !rivals.some((name) => mentions(cell ?? words, name))) promises.push(words);
    else if (/effect/i.test(words) || cell !== undefined) return undefined;
  }
  return promises[0];
}
