import { expect, test } from 'vitest';
import { executeVerdict, traceVerdict } from '../../../src/playground/stages/verdicts.ts';
import { MOST_RUNS } from '../../../src/playground/session/history.ts';
import { labelOf, settingsChangedSince, traceOf } from '../../../src/playground/session/run.ts';
import { connectBy } from '../../../src/playground/profiles/built-in.ts';
import { call, launchEngine, rig, rigOn, settle } from '../rig.ts';

const LIGHT = { steps: [call('on', 'light.lobby', 'turn_on')] };
const UNLOCK = { steps: [call('open', 'lock.dock_door', 'unlock')] };

test('a Run keeps its request, both doors’ answers and the building before it', async () => {
  const pg = await rig();
  await pg.type(LIGHT);
  const { run } = await pg.answering(pg.run);
  const request = { flow: LIGHT, mode: 'immediate', expected_catalog_version: pg.catalogVersion.value };
  expect(run).toMatchObject({ number: 1, origin: 'editor', gate: 'open', attempts: [{ request }] });
  expect(run.fetched.trace).toEqual(run.response.trace);
  expect(run.before.devices[0].state.on).toBe(false);
  expect(pg.stateOf('light.lobby').on).toBe(true);
});

test('a denial sends nothing, for a test run too', async () => {
  const pg = await rig();
  await pg.type(UNLOCK);
  for (const testRun of [false, true]) {
    pg.workspace.setOptions({ test_run: testRun });
    const { run } = await pg.answering(pg.run, false);
    expect(executeVerdict(run).text).toBe('Denied. Nothing was sent');
    expect(labelOf(run)).toMatch(/^Request/);
  }
  expect(pg.sent('run_flow')).toEqual([]);
});

test.each([
  [{ steps: [call('on', 'light.loby', 'turn_on')] }, '', 'Not run: fix the errors first'],
  ['{', '', 'Not run: fix the errors first'],
  [LIGHT, '{oops', 'Not run: the input is not JSON'],
])('what cannot run is not sent, until an edit: %j %s', async (flow, input, reason) => {
  const pg = await rig();
  await pg.type(flow, { input });
  await pg.run();
  expect(pg.runner.blocked.value).toBe(reason);
  expect(pg.sent('run_flow')).toEqual([]);
  await pg.type(LIGHT, { input: '' });
  expect(pg.runner.blocked.value).toBeUndefined();
});

test('a double click runs once', async () => {
  const pg = await rig();
  await Promise.all([pg.run(), pg.run()]);
  expect(pg.sent('run_flow')).toHaveLength(1);
});

test('opening another flow withdraws the question at the gate', async () => {
  const pg = await rig();
  await pg.type(UNLOCK);
  const running = pg.run();
  await settle();
  expect(pg.runner.question.value).toBeDefined();
  await pg.openExample('loop');
  await running;
  expect(pg.runner.question.value).toBeUndefined();
  expect(pg.sent('run_flow')).toEqual([]);
});

test('after drift the gate asks again, and the Host then holds the new token', async () => {
  const pg = await rig();
  await pg.type(UNLOCK);
  pg.hold();
  const stale = pg.held();
  await pg.runner.call('world_advance', { remove_device: 'meter.power' });

  const refused = await pg.answering(pg.run, true, false);
  expect(executeVerdict(refused.run).text).toBe('Denied. Not sent again');
  expect(pg.stateOf('lock.dock_door').locked).toBe(true);

  const { run, asked } = await pg.answering(pg.run, true, true);
  expect(asked).toHaveLength(2);
  expect(
    run.attempts.map(({ request, response }) => [request.expected_catalog_version, response.outcome.status]),
  ).toEqual([
    [stale, 'catalog_drift'],
    [pg.catalogVersion.value, 'success'],
  ]);
  expect(pg.held()).toBe(pg.catalogVersion.value);
});

test('an idempotency key replays the same request and conflicts with another', async () => {
  const pg = await rig();
  await pg.type({ steps: [call('tell', 'notify.facilities', 'send', { message: 'Hello' })] });
  pg.workspace.setOptions({ idempotency_key: 'once' });
  await pg.answering(pg.run, true);
  expect(executeVerdict((await pg.answering(pg.run, true)).run).text).toBe('success, a replay of Run 1');
  expect(pg.stateOf('notify.facilities').sent_today).toBe(1);
  await pg.type(LIGHT);
  expect(executeVerdict((await pg.answering(pg.run)).run).text).toBe('Request error: idempotency_conflict');
});

test('level none is sent only for a flow that has been traced, and the second door still opens', async () => {
  const pg = await rig();
  pg.workspace.setOptions({ trace_level: 'none' });
  expect(traceOf((await pg.answering(pg.run)).run).level).toBe('summary');
  const { run } = await pg.answering(pg.run);
  expect(traceVerdict(run).text).toBe('None was asked for');
  await pg.runner.fetchTrace(run, 'full');
  expect(traceOf(pg.history.shown.value).level).toBe('full');
});

test('a Run that was not stored has its inline trace, and none to fetch', async () => {
  const pg = await rig();
  pg.workspace.setOptions({ store: false });
  const { run } = await pg.answering(pg.run);
  expect(pg.sent('trace_run')).toEqual([]);
  await pg.runner.fetchTrace(run, 'full');
  expect(pg.history.shown.value.fetched.error.kind).toBe('not_found');
  expect(traceOf(pg.history.shown.value)).toEqual(run.response.trace);
});

test('a raw call passes the gate, and enters the history', async () => {
  const pg = await rig();
  const send = () => pg.runner.call('run_flow', { flow: UNLOCK, mode: 'immediate' });
  expect((await pg.answering(send, false)).result.type).toBe('denied');
  expect(pg.sent('run_flow')).toEqual([]);
  expect((await pg.answering(send, true)).run).toMatchObject({ origin: 'console', gate: 'approved', program: UNLOCK });
  expect(pg.stateOf('lock.dock_door').locked).toBe(false);
});

test('a firing knows its flow, so its path shows once that flow is open', async () => {
  const pg = await rig();
  await pg.openExample('schedule');
  await pg.run();
  await pg.openExample('loop');
  await pg.runner.call('world_advance', { minutes: 60 });
  expect(pg.session.value.showsEditedProgram.value).toBe(false);
  pg.openWorkOf(pg.history.shown.value);
  await settle();
  expect(pg.session.value.showsEditedProgram.value).toBe(true);
  expect(traceOf(pg.history.shown.value).steps.map(({ id }) => id)).toEqual(['zones', 'eco#1', 'eco#2']);
});

test.each([
  [{ input: '{"celsius": 18}' }, ['input']],
  [{ input: '{ "celsius" : 24 } // the same' }, []],
  [{ input: '{', mode: 'deploy' }, ['input', 'mode']],
  [{ context: '{}', options: { test_run: true } }, ['context', 'options']],
])('a Run tells which settings have changed since: %j', async (patch, changed) => {
  const pg = await rig();
  await pg.openExample('input');
  const { run } = await pg.answering(pg.run);
  expect(settingsChangedSince(run, { ...pg.workspace.current.value.work, ...patch }, true)).toEqual(changed);
});

test('a Run by ref takes no setting from the editor', async () => {
  const pg = await rig();
  await pg.type(LIGHT, { mode: 'deploy', options: { test_run: true, idempotency_key: 'k', trace_level: 'summary' } });
  const { value } = await pg.runner.call('promote_flow', { name: 'On', flow: LIGHT });
  const { attempts } = await pg.runner.runRef(value.ref, undefined, 'immediate');
  expect(attempts[0].request).toEqual({
    program_ref: value.ref,
    mode: 'immediate',
    expected_catalog_version: value.catalog_version,
  });
});

test('the history is bounded', async () => {
  const pg = await rig();
  for (let turn = 0; turn < MOST_RUNS + 2; turn++) await pg.run();
  expect(pg.history.runs.value.map(({ number }) => number)).toEqual(
    Array.from({ length: MOST_RUNS }, (_, at) => at + 3),
  );
});

test('the trace of a Run that failed outside any step does not look like a success', async () => {
  const pg = await rig();
  await pg.type({ ...LIGHT, output: { missing: '$.steps.on.output.colour' } });
  const { run } = await pg.answering(pg.run);
  expect(traceVerdict(run)).toEqual({ tone: 'error', text: '1 step, then the Run failed' });
});

test('a Run of an ended Session is never given the trace of a later Run with the same id', async () => {
  const server = { id: 'far', title: 'Far', isRemote: true, connect: connectBy(() => launchEngine(undefined, 'same')) };
  const pg = await rigOn(server);
  for (const id of ['first', 'second']) {
    pg.reconnect(false);
    await pg.ready();
    await pg.type({ steps: [call(id, 'light.lobby', 'turn_on')] });
    await pg.run();
  }
  for (const run of pg.history.runs.value) await pg.runner.fetchTrace(run, 'summary');
  const [first, second] = pg.history.runs.value;
  expect(first.response.run_id).toBe(second.response.run_id);
  expect([first.fetched.error?.kind, second.fetched.trace.steps[0].id]).toEqual(['not_found', 'second']);
});
