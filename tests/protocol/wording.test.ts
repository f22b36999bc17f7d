import { expect, it } from 'vitest';
import { count, withCommas } from '../../src/protocol/wording.ts';

it.each([0, 7, 999, 1000, -1000, -999, 65_536, 100_000, 1_048_576, 1234.567, Number.MAX_SAFE_INTEGER])(
  'writes %d as the English locale does',
  (amount) => expect(withCommas(amount)).toBe(amount.toLocaleString('en')),
);

it('gives a number its noun', () => {
  expect([count(0, 'step'), count(1, 'step'), count(2000, 'entry', 'entries')]).toEqual([
    '0 steps',
    '1 step',
    '2,000 entries',
  ]);
});
