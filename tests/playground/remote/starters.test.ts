import { expect, test } from 'vitest';
import { harborview } from '../../../src/engines/harborview/index.ts';
import { logbook } from '../../../src/engines/logbook/index.ts';
import { DAYS } from '../../../src/engines/logbook/tables.ts';
import { connectHost, serveInMemory } from '../../../src/mcp/index.ts';
import { LONGEST_GUIDE, readMarkdown } from '../../../src/playground/drawer/read-markdown.ts';
import { examplesIn, pickExample, readExamples } from '../../../src/playground/remote/starters.ts';

test('JSON is found in a sentence and in a fence, and a sketch of a shape is passed over', () => {
  const guide = 'It is {"steps": [...]}. Try [{"a": "}"}], see [the list], or:\n\n```json\n{"b": [1]}\n```';
  expect(examplesIn(guide, 'json-pointer').map((text) => JSON.parse(text))).toEqual([[{ a: '}' }], { b: [1] }]);
});

test('text is found in code blocks first, and then in spans of several words', () => {
  const guide = 'Use `where` as in `list a where b > "c"`.\n\n- One:\n\n  ```\n  count a\n  ```';
  expect(examplesIn(guide, 'text-range')).toEqual(['count a\n', 'list a where b > "c"\n']);
});

test.each([
  ['Harborview', harborview, undefined, JSON.parse],
  ['Logbook', logbook, { day: DAYS[0] }, String],
])('the guides of %s alone lead to a valid program', async (_name, definition, context, read) => {
  const language = (await connectHost(serveInMemory(definition))).language();
  const text = await pickExample(language, await readExamples(language), context);
  expect((await language.validate(read(text), context)).value.valid).toBe(true);
  for (const { id } of (await language.guides()).value.guides) {
    expect(readMarkdown((await language.guide(id)).value.guide.body).length).toBeGreaterThan(1);
  }
});

test.each(['*a ', '>', '1. ', '[a](', 'word '])('a guide of endless %j is read as plain text, and cut', (unit) => {
  for (const times of [5000, 1e6]) {
    const text = unit.repeat(times);
    expect(readMarkdown(text)).toMatchObject([{ type: 'code', text: text.slice(0, LONGEST_GUIDE) }]);
    expect([...examplesIn(text, 'text-range'), ...examplesIn(text, 'json-pointer')]).toEqual([]);
  }
});
