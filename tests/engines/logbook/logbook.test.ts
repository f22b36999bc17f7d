import { expect, it } from 'vitest';
import { logbook } from '../../../src/engines/logbook/index.ts';
import { connect } from '../../support/client.ts';

const language = 'logquery/1';
const context = { day: '2026-07-24' };
const { call } = await connect(logbook);

it('runs the example of its core guide, fetched as a topic', async () => {
  const { guide } = await call('pilotage_get_guide', { language, id: 'logquery-basics', topic: 'example' });
  const [, query] = /```logquery\n(.*)```/s.exec(guide.body);
  expect(await call('validate_query', { query, context })).toMatchObject({
    diagnostics: [],
    references: ['doors', 'power'],
  });
  const { output, trace } = await call('run_query', { query, context, trace_level: 'full' });
  expect(output['stmt-1'].map(({ time }) => time)).toEqual(['22:41', '22:44']);
  expect([output['stmt-2'], trace.level, trace.steps[0].output]).toEqual([43, 'summary', '<omitted>']);
});

it('reads the day that the context names', async () => {
  const query = ';COUNT doors; -- a comment\nlist power limit 1;';
  expect((await call('run_query', { query, context: { day: '2026-07-25' } })).output).toEqual({
    'stmt-1': 2,
    'stmt-2': [{ time: '00:00', kw: 31, occupancy: 0 }],
  });
  const { diagnostics } = await call('validate_query', { query, context: { day: 'Monday' } });
  expect(diagnostics).toMatchObject([{ code: 'context_binding', path: '/day' }]);
});

it.each([[{ day: '2026-07-26' }], [{ day: 24 }], [{ date: '2026-07-24' }], ['Friday'], [undefined]])(
  'names its days in words for the context %j',
  async (context) => {
    const [{ message, hint }] = (await call('validate_query', { query: 'count doors', context })).diagnostics;
    expect(hint).toContain('"2026-07-24" or "2026-07-25"');
    expect(message + hint).not.toMatch(/[{[]|Instance/);
  },
);

it.each([
  ['> "9:00"', 4],
  ['> "9am"', 4],
  ['< "1:10 PM"', 3],
  ['>= "12 a.m."', 6],
  ['= "7:58"', 1],
  ['= "07:58:00"', 1],
  ['< "24:00"', 6],
])('reads time %s as a time of day', async (test, rows) => {
  const query = `count doors where time ${test}`;
  expect((await call('validate_query', { query, context })).diagnostics).toEqual([]);
  expect((await call('run_query', { query, context })).output).toEqual({ 'stmt-1': rows });
});

it.each([
  ['time > "9"', '"09:00"'],
  ['time > "noon"', '"09:00"'],
  ['time > "25:00"', '"09:00"'],
  ['event = "open"', 'Did you mean "opened"?'],
  ['door != "Dock"', 'Did you mean "dock"?'],
])('warns of %s, which stays valid', async (test, hint) => {
  expect(await call('validate_query', { query: `count doors where ${test}`, context })).toMatchObject({
    valid: true,
    diagnostics: [{ severity: 'warning', hint: expect.stringContaining(hint) }],
  });
});

it.each([
  ['count dors', 'unknown_table', 'dors', 'Did you mean "doors"?'],
  ['count doors;\r\nlist doors where door = "😀" and constructor = 1', 'unknown_column', 'constructor', '"time"'],
  ['count power where kw > "high"', 'type_error', '"high"', 'number'],
  ['count doors where time > 9', 'type_error', '9', '"09:00"'],
  ['count doors where day = "2026-07-24"', 'unknown_column', 'day', 'context'],
  ['average door of doors', 'type_error', 'door', 'numbers'],
  ['list doors limit 0', 'constraint', '0', '1 to 100'],
  ['count doors limit 3', 'constraint', '3', 'Leave it out'],
  ['select doors', 'syntax_error', 'select', '"list"'],
  ['count doors where door = “dock”', 'syntax_error', '“', 'straight'],
  ['count doors count power', 'syntax_error', 'count', '";"'],
  ['average kw', 'syntax_error', '', '"of"'],
])('locates the fault in %j', async (query, code, blamed, hint) => {
  const { diagnostics } = await call('validate_query', { query, context });
  expect(diagnostics).toMatchObject([{ code, hint: expect.stringContaining(hint) }]);
  const { start, end } = diagnostics[0].path;
  expect(query.split('\r\n')[start.line - 1].slice(start.column - 1, end.column - 1)).toBe(blamed);
});

it('ends a Run as error if its first statement fails', async () => {
  const run = await call('run_query', { query: 'average kw of power where kw > 99; count power', context });
  expect(run.outcome.status).toBe('error');
});

it('ends a Run that fails later as partial, with the trace so far and no output', async () => {
  const run = await call('run_query', {
    query: 'count doors; average kw of power where kw > 99; count power',
    context,
  });
  expect([run.outcome.status, run.output]).toEqual(['partial', undefined]);
  expect(run.trace.steps.map(({ id, outcome }) => [id, outcome.ok])).toEqual([
    ['stmt-1', true],
    ['stmt-2', false],
  ]);
});

it('shows the badge reads to an auditor, and to others not even in a hint or a token', async () => {
  const auditor = await connect(logbook, { caller: { id: 'a', roles: ['auditor'] } });
  expect((await auditor.call('run_query', { query: 'count badges', context })).output).toEqual({ 'stmt-1': 3 });
  const hidden = await call('validate_query', { query: 'count badge', context });
  expect(JSON.stringify(hidden)).not.toContain('badges');
  expect((await auditor.call('validate_query', { query: '', context })).catalog_version).not.toBe(
    hidden.catalog_version,
  );
  const describe = (table) => call('describe_table', { table, description: '' });
  expect(await describe('badges')).toEqual(await describe('nothing'));
});

it('reports an edited description as a change', async () => {
  const session = await connect(logbook);
  const { catalog_version } = await session.call('pilotage_catalog', { language, verb: 'list' });
  expect((await session.call('describe_table', { table: 'power', description: 'New' })).entry.description).toBe('New');
  const { changes } = await session.call('pilotage_catalog', { language, verb: 'changed_since', catalog_version });
  expect(changes).toEqual([{ id: 'power', change: 'modified' }]);
});
