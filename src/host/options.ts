import { closestNames, didYouMean, quote, quoteAll } from '../protocol/suggest.ts';
import { notSent, type Rejection } from './answers.ts';

/** The `typeof` of each option. */
export type OptionTypes<Name extends string = string> = Record<
  Name,
  'any' | 'string' | 'boolean' | 'number' | 'object' | 'function'
>;

/** The options whose names on the wire are too far from them for a guess. */
const FROM_WIRE = new Map([
  ['program_ref', 'ref'],
  ['expected_catalog_version', 'catalogVersion'],
]);

/** Refuses options that are unknown or of the wrong type. To ignore one could turn a test run into a real one. */
export function optionFault(owner: string, given: object, types: OptionTypes): Rejection | undefined {
  const known = new Map(Object.entries(types));
  const faults = Object.entries(given).flatMap(([name, value]) => {
    const type = known.get(name);
    if (value === undefined || type === 'any' || (typeof value === type && value !== null)) return [];
    if (type) return `${quote(name)} must be of type ${type}.`;
    const meant = didYouMean(closestNames(FROM_WIRE.get(name) ?? name, known.keys()));
    const repair = meant ?? `It takes ${quoteAll(known.keys())}.`;
    return `${owner} takes no ${quote(name)}. ${repair}`;
  });
  return faults.length > 0 ? notSent(`${faults.join(' ')} Nothing was sent.`) : undefined;
}
