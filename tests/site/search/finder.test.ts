import { mkdtempSync, rmSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { hasEveryWord } from '../../../src/site/layout/browser/filter-words.ts';
import { Finder } from '../../../src/site/search/browser/finder.ts';
import { loadIndex } from '../../../src/site/search/browser/pagefind.ts';
import { indexRecords } from '../../../src/site/search/write-index.ts';

const record = (url, kind, title, content, names) => ({ url: `/${url}`, kind, title, where: '', content, names });
const folder = mkdtempSync(join(tmpdir(), 'search-'));
let finder;

beforeAll(async () => {
  const records = [
    record('name', 'Name', 'catalog.changed_since', 'Lists what is new.'),
    record('run', 'Term', 'Run', 'One execution of a program is a Run.'),
    record('diagnostic', 'Term', 'diagnostic', 'What validation found. Its behaviour needs authorisation.'),
    record('core', 'Section', '7.3 Core', 'The behavior of a Run, when authorization is given.', ['Part II 7.3']),
    record('relay', 'Section', 'Relay', 'TypeScript sets isError for <img src=x> in programs. See Part II 7.3.'),
  ];
  await indexRecords(records, folder);
  vi.stubGlobal('fetch', async (path) => new Response(await readFile(path.split('?')[0])));
  const [pagefind, words] = await loadIndex(`${folder}/`);
  finder = new Finder(pagefind, words);
});
afterAll(() => {
  vi.unstubAllGlobals();
  rmSync(folder, { recursive: true });
});

const found = async (query) => Promise.all((await finder.find(query)).hits.map((hit) => hit.data()));
const urls = async (query) => (await found(query)).map(({ url }) => url.slice(1));

test.each([
  'catalog.changed_since',
  'Catalogue changed-since',
  'changedSince',
  'changedsince',
  'since',
  'x.changed_since',
])('%s finds the wire name first', async (query) => expect((await urls(query))[0]).toBe('name'));

test.each(['Part II 7.3', 'Part II section 7.3', 'part 2, §7.3', 'section 7.3 of Part II'])(
  '%s finds the section first',
  async (query) => expect((await urls(query))[0]).toBe('core'),
);

test.each(['typescript', 'TypeScript', 'iserror', 'isError'])('%s is found in any case', async (query) =>
  expect(await urls(query)).toContain('relay'),
);

test('a question is searched by its meaningful words, and a quoted phrase whole', async () => {
  expect(await urls('What is a Run?')).toEqual(['run', 'core']);
  expect(await urls('"is a Run"')).toEqual(['run']);
  expect(await urls('when')).toEqual(['core']);
});

test.each(['behavior', 'behaviour', 'behaviours', 'authorise', 'authorized', 'oauth'])(
  '%s finds both spellings',
  async (query) => expect((await urls(query)).sort()).toEqual(['core', 'diagnostic']),
);

test.each([
  ['diagnotic', 'diagnostic'],
  ['porgram', 'program'],
  ['validetion', 'validation'],
  ['diagn', undefined],
])('%s is read as the word that was meant', async (query, corrected) => {
  expect((await finder.find(query)).corrected).toBe(corrected);
  expect(await urls(query)).not.toEqual([]);
});

test('words that are nowhere find nothing, and are named beside those that do', async () => {
  for (const query of ['zzzz qqqq', '???', '', 'constructor', 'delay', 'repay', 'progress', 'x'.repeat(5000)])
    expect(await urls(query), query).toEqual([]);
  expect((await finder.find('zzzz execution')).absent).toEqual(['zzzz']);
  expect(await urls('zzzz execution')).toEqual(['run']);
});

test('an excerpt marks the words, and the text around it stays text', async () => {
  const [{ excerpt }] = await found('typescript sets');
  expect(excerpt).toContain('<mark>TypeScript</mark> <mark>sets</mark> isError for &lt;img src=x&gt;');
});

test('a list’s filter takes either spelling, and any way to join a name', () => {
  for (const query of ['test-run', 'testRun', 'test run', 'behaviour', 'catalog-entry', 'authorize', ''])
    expect(hasEveryWord('The behavior of test_run, to authorise a catalogue entry.', query), query).toBe(true);
  for (const query of ['run-test', 'oft', '?']) expect(hasEveryWord('Of test_run.', query), query).toBe(false);
});
