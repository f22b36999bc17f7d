import { expect, test } from 'vitest';
import { Finder } from '../../../src/site/search/browser/finder.ts';

const record = (url, kind, title, content) => ({ url, kind, title, where: '', content });
const finder = new Finder([
  record('name', 'Name', 'catalog.changed_since', 'Lists what is new.'),
  record('run', 'Term', 'Run', 'One execution of a program is a Run.'),
  record('diagnostic', 'Term', 'diagnostic', 'What validation found. Its behaviour needs authorisation.'),
  record('core', 'Section', 'Core', 'The behavior of a Run, when authorization is given.'),
]);
const urls = (query) => finder.find(query).records.map(({ url }) => url);

test.each(['catalog.changed_since', 'Catalogue changed-since', 'changedSince', 'changed', 'since', 'x.changed_since'])(
  '%s finds the wire name first',
  (query) => expect(urls(query)[0]).toBe('name'),
);

test('a question is searched by its meaningful words, and a quoted phrase whole', () => {
  expect(urls('What is a Run?')).toEqual(['run', 'core']);
  expect(urls('"is a Run"')).toEqual(['run']);
  expect(urls('when')).toEqual(['core']);
});

test.each(['behavior', 'behaviour', 'behaviours', 'authorise', 'authorized', 'oauth'])(
  '%s finds both spellings',
  (query) => expect(urls(query).sort()).toEqual(['core', 'diagnostic']),
);

test('a rare word outweighs a common one, and words side by side outweigh the same words apart', () => {
  const common = Array.from({ length: 20 }, (_, at) => record(`r${at}`, 'Section', 'Duties', 'A server answers.'));
  const site = new Finder([
    record('term', 'Term', 'Server', 'A server is an endpoint.'),
    record('apart', 'Section', 'Advice', 'The token of the smallest catalog.'),
    record('together', 'Section', 'Advice', 'The smallest of the catalog token.'),
    ...common,
  ]);
  expect(site.find('smallest server').records[0].url).not.toBe('term');
  expect(site.find('catalog token').records[0].url).toBe('together');
});

test('a slip is read as the near word, and an unfinished word as its whole', () => {
  expect(finder.find('diagnotics')).toMatchObject({ corrected: 'diagnostic', records: [{ url: 'diagnostic' }] });
  expect(finder.find('porgram').corrected).toBe('program');
  expect(finder.find('diagn')).toMatchObject({ corrected: undefined, records: [{ url: 'diagnostic' }] });
});

test('words that are nowhere find nothing, and are named beside those that do', () => {
  for (const query of ['zzzz qqqq', '???', '', 'constructor', 'x'.repeat(5000)]) expect(urls(query)).toEqual([]);
  expect(finder.find('zzzz program')).toMatchObject({ absent: ['zzzz'], records: [{ url: 'run' }] });
});
