import { expect, test } from 'vitest';
import { checkReleased, permalinks, withNewIds } from '../../../src/site/spec/released.ts';

const page = (ids, aliases = {}) => ({ p: { ids, aliases } });

test('an unchanged list passes, and so does a retired id with an alias', () => {
  expect(checkReleased(page(['r-a']), { p: ['r-a'] })).toEqual([]);
  expect(checkReleased(page(['r-a', 'r-b'], { 'r-a': 'r-b' }), { p: ['r-b'] })).toEqual([]);
});

test.each([
  ['a vanished id', page(['r-a']), { p: [] }, 'The released anchor /p/#r-a is gone'],
  ['a vanished page', page(['s-1']), {}, 'The released anchor /p/#s-1 is gone'],
  ['an unlisted id', page([]), { p: ['r-a'] }, 'r-a. Run "npm run release-ids"'],
  ['an alias to nowhere', page(['r-a'], { 'r-a': 'r-b' }), { p: [] }, 'leads to "r-b", which is not on that page'],
  ['an alias of a live id', page(['r-a', 'r-b'], { 'r-a': 'r-b' }), { p: ['r-a', 'r-b'] }, 'both an anchor and an'],
])('%s is a fault', (_, released, anchors, message) => {
  expect(checkReleased(released, anchors)).toEqual([expect.stringContaining(message)]);
});

test('releasing adds ids and never drops one', () => {
  expect(withNewIds(page(['r-a'], { 'r-a': 'r-b' }), { p: ['r-b'] })).toEqual(page(['r-a', 'r-b'], { 'r-a': 'r-b' }));
});

test('a retired id keeps its permalink, and a moved requirement takes its own along', () => {
  const [kept, moved] = [
    { id: 'new', url: '/p/#r-new' },
    { id: 'moved', url: '/q/#r-moved' },
  ];
  const released = page([], { 'r-old': 'r-new', 'r-dropped': 's-1', 'r-moved': 's-1', 's-2': 's-1' });
  expect(permalinks(released, [kept, moved])).toEqual([
    { id: 'old', url: '/p/#r-new', requirement: kept },
    { id: 'dropped', url: '/p/#s-1', requirement: undefined },
    { id: 'moved', url: '/q/#r-moved', requirement: moved },
    { id: 'new', url: '/p/#r-new', requirement: kept },
  ]);
});
