import { expect, test } from 'vitest';
import { guessAddress } from '../../../src/site/layout/browser/guess-address.ts';

const ADDRESSES = ['/spec/part-1/', '/spec/glossary/', '/r/gate-plan/', '/vectors/pil-a-g/'];

test.each([
  ['/glossary', '/spec/glossary/'],
  ['/spec/', '/spec/part-1/'],
  ['/spec/glossary.html', '/spec/glossary/'],
  ['/r/r-gate-plan/', '/r/gate-plan/'],
  ['/r/gate-pl', '/r/gate-plan/'],
  ['/r/gate-paln/', '/r/gate-plan/'],
  ['/vectors/PIL-A-G/', '/vectors/pil-a-g/'],
  ['/something/else/entirely/', undefined],
])('%s', (path, address) => {
  expect(guessAddress(path, ADDRESSES)).toBe(address);
});
