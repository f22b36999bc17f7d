import { expect, test } from 'vitest';
import { guessAddresses } from '../../../src/site/layout/browser/guess-address.ts';

const ADDRESSES = [
  '/start/cold-start/',
  '/start/catalog/',
  '/spec/part-1/',
  '/spec/part-2/',
  '/spec/part-3/',
  '/spec/part-4/',
  '/spec/glossary/',
  '/spec/requirements/',
  '/spec/versions/',
  '/r/gate-plan/',
  '/vectors/pil-a-g/',
];

test.each([
  ['/glossary', '/spec/glossary/'],
  ['/spec/', '/spec/part-1/'],
  ['/spec/glossary.html', '/spec/glossary/'],
  ['/r/r-gate-plan/', '/r/gate-plan/'],
  ['/r/gate-pl', '/r/gate-plan/'],
  ['/r/gate-paln/', '/r/gate-plan/'],
  ['/vectors/PIL-A-G/', '/vectors/pil-a-g/'],
  ['/start/', '/start/cold-start/'],
  ['/spec/part-ii/', '/spec/part-2/'],
  ['/Part-IV', '/spec/part-4/'],
  ['/spec/iii/', '/spec/part-3/'],
  ['/spec/part3/04-tool-surface', '/spec/part-3/'],
  ['/spec/requirements/gate-paln/', '/r/gate-plan/'],
  ['/r/', '/spec/requirements/'],
  ['/CHANGELOG.md', '/spec/versions/'],
  ['/something/else/entirely/', undefined],
])('%s', (path, address) => {
  expect(guessAddresses(path, ADDRESSES)).toEqual(address ? [address] : []);
});

test('equally near addresses are all offered', () => {
  expect(guessAddresses('/spec/part-7/', ADDRESSES)).toHaveLength(4);
});
