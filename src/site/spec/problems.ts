import { closestNames, didYouMean } from '../../protocol/suggest.ts';

/** Fails the build with every fault that a check found. */
export function failOn(problems: string[]): void {
  if (problems.length > 0) throw new Error(problems.join('\n'));
}

/** Offers the nearest known name, or the given advice when none is near. */
export function repair(written: string, known: Iterable<string>, advice: string): string {
  return didYouMean(closestNames(written, known)) ?? advice;
}
