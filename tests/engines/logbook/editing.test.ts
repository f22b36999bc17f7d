import { expect, test } from 'vitest';
import { QUERY_SUPPORT } from '../../../src/engines/logbook/editing.ts';
import { logbook } from '../../../src/engines/logbook/index.ts';
import { colourSpans } from '../../../src/text/colours.ts';
import { fixesFor, markDiagnostics } from '../../../src/text/program.ts';
import { applyEdits } from '../../../src/text/text.ts';
import { connect } from '../../support/client.ts';

const { call } = await connect(logbook);
const catalog = (await call('pilotage_catalog', { language: 'logquery/1', verb: 'list' })).items;
const validate = async (query) => (await call('validate_query', { query, context: { day: '2026-07-24' } })).diagnostics;

test('colours keywords in any case, but not inside names, strings or comments', () => {
  const spans = colourSpans('LIST doors2 where offset >= "and" limit 5; -- of', QUERY_SUPPORT.grammar);
  expect(spans.flatMap(({ text, colour }) => (colour ? `${colour} ${text}` : []))).toEqual([
    'keyword LIST',
    'keyword where',
    'punctuation >=',
    'string "and"',
    'keyword limit',
    'number 5',
    'punctuation ;',
    'comment -- of',
  ]);
});

test.each([
  ['|', 'list count average'],
  ['count doors;\nli|', 'list count average'],
  ['count doors;|', 'list count average'],
  ['count |', 'doors power'],
  ['count do|rs where door = "dock"', 'doors power'],
  ['average kw of |; count doors', 'doors power'],
  ['average | of power', 'kw occupancy'],
  ['average kw |', 'of'],
  ['list doors |', 'where limit'],
  ['count doors where |', 'time door event'],
  ['count power where kw > 3 |', 'and'],
  ['count doors where door = "do|', ''],
  ['count -- the |', ''],
])('completes %j', (marked, labels) => {
  const completions = QUERY_SUPPORT.completions(marked.replace('|', ''), marked.indexOf('|'), catalog);
  expect(completions.map(({ label }) => label).join(' ')).toBe(labels);
});

test.each([
  ['-- 😀\ncount doors where door = "😀"; count dors', 'dors', 'doors'],
  ['cuont doors', 'cuont', 'count'],
  ['count doors wehre door = "dock"', 'wehre', 'where'],
  ['count doors where evnt = "opened"', 'evnt', 'event'],
])('marks the typo in %j exactly, and fixes it', async (text, typo, right) => {
  const [marker] = markDiagnostics(text, await validate(text));
  expect(text.slice(marker.range.start, marker.range.end)).toBe(typo);
  const fixed = fixesFor(text, marker, QUERY_SUPPORT, catalog).map(({ edits }) => applyEdits(text, edits));
  expect(fixed).toEqual([text.replace(typo, right)]);
});

test('finds each statement by the id that the trace gives it', () => {
  const text = '; count doors; -- why\nlist power\n';
  const found = QUERY_SUPPORT.steps(text).map(({ id, start, end }) => [id, text.slice(start, end)]);
  expect(found).toEqual([
    ['stmt-1', 'count doors;'],
    ['stmt-2', 'list power'],
  ]);
});

test.each(['', 'count doors', 'count doors;', 'count doors -- why'])('adds a valid statement to %j', async (text) => {
  const query = applyEdits(text, QUERY_SUPPORT.insert(text, 0, catalog, 'power').edits);
  expect(query).toMatch(/^list power/m);
  expect(await validate(query)).toEqual([]);
});

test('64 KB of faults get 100 diagnostics, and one that counts the rest', async () => {
  const diagnostics = await validate(`count doors where x=1${' and x=1'.repeat(8000)}`);
  expect(diagnostics).toHaveLength(101);
  expect(diagnostics[100]).toMatchObject({ severity: 'error', message: expect.stringContaining('7901') });
});
