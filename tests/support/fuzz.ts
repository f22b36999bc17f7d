import fc from 'fast-check';
import { isExactLiteral } from '../../src/protocol/numbers.ts';

/** The settings of every property test: seeded and quick, unless `npm run fuzz` asks for more. */
export function fuzzSettings(quickRuns = 200) {
  return {
    seed: Number(process.env.FUZZ_SEED ?? 20260726),
    numRuns: quickRuns * Number(process.env.FUZZ_FACTOR ?? 1),
  };
}

/** Any JSON value that a request may carry. A number that would be refused becomes 1. */
export function jsonValue(constraints = {}) {
  const carried = (_key, value) => (typeof value === 'number' && !isExactLiteral(String(value)) ? 1 : value);
  return fc.jsonValue(constraints).map((value) => JSON.parse(JSON.stringify(value, carried)));
}
