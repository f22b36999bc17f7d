import { isArray, isObject, isOneOf, isPlainObject } from './json.ts';
import { closestNames, didYouMean, quote, quoteAll } from './suggest.ts';
import { withCommas } from './wording.ts';

/** What an option may be. `wanted` completes the sentence "It must be …". */
export interface OptionKind {
  readonly wanted: string;
  fits(value: unknown): boolean;
  /** Another name that people give the option, if it is too far from the right one for a guess. */
  readonly mistakenFor?: string;
}

/** The kind of each option of a function. The type checker sees to it that none is left out. */
export type OptionKinds<Options> = Readonly<Record<keyof Options, OptionKind>>;

/** A timer that is given a longer delay fires at once. This is nearly 25 days. */
export const LONGEST_DELAY_MS = 2 ** 31 - 1;

export const ANYTHING: OptionKind = { wanted: 'anything', fits: () => true };
export const TEXT: OptionKind = { wanted: 'a string', fits: (value) => typeof value === 'string' };
export const FLAG: OptionKind = { wanted: 'true or false', fits: (value) => typeof value === 'boolean' };
export const CALLBACK: OptionKind = { wanted: 'a function', fits: (value) => typeof value === 'function' };
export const OBJECT: OptionKind = { wanted: 'an object', fits: isObject };
export const TEXTS: OptionKind = {
  wanted: 'an array of strings',
  fits: (value) => isArray(value) && value.every(TEXT.fits),
};
export const HEADERS: OptionKind = {
  wanted: 'a plain object with a string of one line for each header',
  fits: (value) =>
    isPlainObject(value) && Object.values(value).every((it) => typeof it === 'string' && !/[\r\n]/.test(it.trim())),
};
export const SIGNAL: OptionKind = { wanted: 'an AbortSignal', fits: (value) => value instanceof AbortSignal };
export const DELAY: OptionKind = {
  wanted: `a number of milliseconds above 0 and no more than ${withCommas(LONGEST_DELAY_MS)} (nearly 25 days)`,
  fits: (value) => typeof value === 'number' && value > 0 && value <= LONGEST_DELAY_MS,
};

/** Makes the kind of a count. With no `most`, `Infinity` is allowed, and means no limit. */
export function wholeNumber(least: number, most = Infinity): OptionKind {
  return {
    wanted: `a whole number from ${withCommas(least)} ${most === Infinity ? 'up' : `to ${withCommas(most)}`}`,
    fits: (value) => typeof value === 'number' && value === Math.floor(value) && value >= least && value <= most,
  };
}

/** Makes the kind of an option with a closed set of values. */
export function choice(values: readonly string[]): OptionKind {
  return { wanted: `one of ${quoteAll(values)}`, fits: (value) => isOneOf(values, value) };
}

/** Names every option that is unknown or impossible, each with its repair. `undefined` stands for the default. */
export function optionFault(
  owner: string,
  given: unknown,
  kinds: Readonly<Record<string, OptionKind>>,
): string | undefined {
  if (given === undefined) return undefined;
  // What an object inherits, such as a method `identify`, would be lost unseen.
  if (!isPlainObject(given)) return `The options of ${owner} must be an object, written with braces.`;
  const known = new Map(Object.entries(kinds));
  const faults = Object.entries(given).flatMap(([name, value]) => {
    const kind = known.get(name);
    if (kind)
      return value === undefined || kind.fits(value) ? [] : `${quote(name)} of ${owner} must be ${kind.wanted}.`;
    const mistaken = [...known].find(([, { mistakenFor }]) => mistakenFor === name);
    const meant = didYouMean(mistaken ? [mistaken[0]] : closestNames(name, known.keys()));
    return `${owner} takes no ${quote(name)}. ${meant ?? `It takes ${quoteAll(known.keys())}.`}`;
  });
  return faults.length > 0 ? faults.join(' ') : undefined;
}

/**
 * Throws a `TypeError` for an option that is unknown or impossible. It gives a copy without the options that are
 * `undefined`, which can safely be spread over the defaults.
 */
export function checkOptions<Options extends object>(
  owner: string,
  given: Options,
  kinds: OptionKinds<NoInfer<Options>>,
): Options {
  const fault = optionFault(owner, given, kinds);
  if (fault) throw new TypeError(fault);
  const set = { ...given };
  for (const name in set) if (set[name] === undefined) Reflect.deleteProperty(set, name);
  return set;
}
