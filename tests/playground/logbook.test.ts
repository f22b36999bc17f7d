import { expect, test } from 'vitest';
import { traceOf } from '../../src/playground/session/run.ts';
import { awaitingVerdict, executeVerdict, traceVerdict } from '../../src/playground/stages/verdicts.ts';
import { openFile } from '../../src/playground/storage/files.ts';
import { flowFragment } from '../../src/text/share-link.ts';
import { call, rig, rigAt } from './rig.ts';

const outputOf = async (pg) => (await pg.answering(pg.run)).run.response.output;

/** What each example's invitation promises. The names are public, so none may leave this table. */
const PROMISES = {
  async 'first-query'(pg) {
    expect(awaitingVerdict(pg.session.value).text).toBe('Ready to run');
    expect((await outputOf(pg))['stmt-1'].map(({ time }) => time)).toEqual(['07:58', '22:41']);
  },
  async typo(pg) {
    const { text, markers } = pg.validation.latest.value;
    expect(markers.map(({ range }) => text.slice(range.start, range.end))).toEqual(['dors']);
    await pg.type(text.replace('dors', 'doors'));
    expect(await outputOf(pg)).toEqual({ 'stmt-1': 3 });
  },
  async context(pg) {
    expect(await outputOf(pg)).toEqual({ 'stmt-1': 3, 'stmt-2': 40 });
    pg.workspace.edit({ context: '{"day": "2026-07-25"}' });
    expect(await outputOf(pg)).toEqual({ 'stmt-1': 1, 'stmt-2': 32.5 });
  },
  async failure(pg) {
    const { run } = await pg.answering(pg.run);
    expect([executeVerdict(run).text, traceVerdict(run).text]).toEqual([
      'partial, any earlier effects stay',
      '2 steps, failed at stmt-2',
    ]);
  },
};

test.each(Object.entries(PROMISES))('Logbook’s example %s does what it says', async (name, keepsPromise) => {
  const pg = await rigAt(`#server=logbook&example=${name}`);
  expect(pg.session.value.profile.examples.map((example) => example.name)).toEqual(Object.keys(PROMISES));
  await keepsPromise(pg);
});

test('each server keeps its Session while the other is on screen, and is sent only its own programs', async () => {
  const pg = await rig();
  await pg.run();
  pg.workspace.pickServer('logbook');
  await pg.ready();
  expect(traceOf((await pg.answering(pg.run)).run).steps).toHaveLength(1);
  pg.workspace.pickServer('harborview');
  await pg.ready();
  expect([pg.stateOf('light.lobby').on, pg.history.runs.value.length]).toEqual([true, 1]);
  expect(pg.sent('validate_flow').filter(({ sent }) => sent.includes('list doors'))).toEqual([]);
});

test('a plain file opens for the server on screen, with the context that it needs', async () => {
  const pg = await rigAt('#server=logbook');
  await openFile(pg, new File(['count doors'], 'mine.txt'));
  expect(executeVerdict((await pg.answering(pg.run)).run).text).toBe('success');
});

test('a test run that the Language does not have is never run for real', async () => {
  const pg = await rigAt('#server=logbook&example=first-query&test_run=true');
  const { run } = await pg.answering(pg.run);
  expect(pg.runner.blocked.value ?? executeVerdict(run).text).toMatch(/request error:? invalid_request/i);
});

test('a link to a server that is not there says which are', async () => {
  expect((await rigAt('#server=logbok')).messages()).toEqual([expect.stringMatching(/no server "logbok".*"logbook"/)]);
});

test('the earlier calls of a link wait for Run, and then give its call its ref', async () => {
  const flow = { steps: [call('on', 'light.lobby', 'turn_on')] };
  const pg = await rigAt(
    flowFragment({
      flow: JSON.stringify(flow),
      options: { expected_catalog_version: '$catalog_version' },
      calls: [
        { tool: 'promote_flow', arguments: { name: 'On', flow } },
        { tool: 'world_advance', arguments: { remove_device: 'meter.power' } },
      ],
      call: { tool: 'run_flow', arguments: { program_ref: '$ref', mode: 'immediate' } },
    }),
  );
  expect([pg.sent('promote_flow'), pg.held()]).toEqual([[], undefined]);
  const { run } = await pg.answering(pg.run);
  expect([run.ref, executeVerdict(run).text]).toEqual(['auto_on', 'success']);
});
