import { resolve } from 'node:path';
import { VFile } from 'vfile';
import { expect, test } from 'vitest';
import { remarkComparisons, remarkDiagrams, remarkHarborview } from '../../../src/site/markdown/exhibits.ts';
import { parseMarkdown } from '../../../src/site/markdown/tree.ts';
import { specIndex } from '../../../src/site/spec/index.ts';

const part = specIndex().pages.find(({ id }) => id === 'spec/part-2');

test.each([
  ['::diagram{name="gone"}', remarkDiagrams, 'No diagram "gone"'],
  ['::harborview{show="gone"}', remarkHarborview, 'Harborview has no excerpt "gone"'],
  ['::comparison{name="gone"}', remarkComparisons, 'No comparison "gone"'],
])('each %s in a Part fails with the file of its section, and its line', async (directive, plugin, message) => {
  const { file, line } = part.sources[2];
  const tree = parseMarkdown(`${'\n'.repeat(line + 1)}${directive}\n\n${directive}`);
  const error = await plugin()(tree, new VFile({ path: resolve(part.file) })).catch((thrown) => thrown);
  expect(error.message.split('\n').map((problem) => problem.split('. ')[0])).toEqual([
    `${file}:3: ${message}`,
    `${file}:5: ${message}`,
  ]);
});

test('excerpts take the places of their directives, in order', async () => {
  const tree = parseMarkdown('::harborview{show="bounds"}\n\n# Between\n\n::harborview{show="operators"}');
  await remarkHarborview()(tree, new VFile());
  expect(tree.children.map(({ type }) => type)).toEqual(['table', 'heading', 'table']);
});
