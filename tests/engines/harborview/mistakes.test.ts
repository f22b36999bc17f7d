// The mistakes that agents were seen to make. Each must be put right by the first answer that it gets.
import { beforeEach, expect, test } from 'vitest';
import { act, flowOf, ids, lightOn, loop, OPENED, openHarborview } from './flows.ts';

let harbor;
beforeEach(async () => {
  harbor = await openHarborview();
});

test('test_run works in immediate mode, and ignores a trigger', async () => {
  const answer = await harbor.run({ trigger: { event: OPENED }, steps: [lightOn] }, { test_run: true });
  expect(answer.outcome.ok).toBe(true);
  expect(ids(answer)).toEqual(['on']);
  expect(await harbor.state('light.lobby')).toEqual({ on: false, brightness: 0 });
});

test('the catalog kind "device" is answered with the kinds', async () => {
  const { error } = await harbor.catalog({ kind: 'device' });
  expect(error.kind).toBe('invalid_request');
  for (const kind of ['light', 'lock', 'hvac', 'sensor', 'notifier', 'automation']) {
    expect(error.message).toContain(kind);
  }
});

test.each([
  [{ topic: 'core' }, 'invalid_request'],
  [{ id: 'core' }, 'not_found'],
])('the guide %j is answered with the ids', async (args, kind) => {
  const { error } = await harbor.guide(args);
  expect(error.kind).toBe(kind);
  for (const id of ['quickstart', 'reference', 'examples']) expect(error.message).toContain(id);
});

test('a context is answered with a hint to leave it out', async () => {
  const { diagnostics } = await harbor.validate(flowOf(lightOn), { context: { catalog_version: 'x' } });
  expect(diagnostics).toMatchObject([
    { code: 'context_binding', path: '', hint: expect.stringMatching(/leave.*out/i) },
  ]);
});

test('$.item works as a device', async () => {
  const { trace } = await harbor.run(flowOf(loop('all', 'lighting', [act('on', '$.item', 'turn_on')])));
  expect(trace.steps.slice(1).map(({ calls }) => calls)).toEqual([
    'light.floor2_east',
    'light.floor2_west',
    'light.lobby',
  ]);
});

test.each([
  [{ devices: 'light' }, { devices: 'lighting' }],
  [{ devices: 'lights' }, { devices: 'lighting' }],
  [{ devices: 'light.*' }, { devices: 'lighting' }],
  [{ devices: 'lock' }, { devices: 'access' }],
  [{ devices: { kind: 'light' } }, { devices: 'lighting' }],
  [{ devices: { tag: 'climate' } }, { devices: 'climate' }],
  [{ devices: { tag: 'floor2', kind: 'light' } }, { devices: 'floor2', kind: 'light' }],
  [{ devices: ['light.lobby', 'light.floor2_east', 'light.floor2_west'] }, { devices: 'lighting' }],
  [['hvac.zone1', 'hvac.zone2'], { devices: 'climate' }],
  ['lighting', { devices: 'lighting' }],
])('a loop in %j is shown %j', async (sent, right) => {
  const step = { id: 'l', do: 'for_each', in: sent, steps: [lightOn] };
  const { diagnostics } = await harbor.validate(flowOf(step));
  expect(diagnostics).toMatchObject([{ code: 'unknown_reference', path: '/steps/0/in/devices' }]);
  const shown = JSON.parse(/\{.*\}/.exec(diagnostics[0].hint)[0]);
  expect(shown).toEqual(right);
  expect((await harbor.validate(flowOf({ ...step, in: shown }))).diagnostics).toEqual([]);
});

test('a loop that no tag fits is shown the tags', async () => {
  const { diagnostics } = await harbor.validate(flowOf(loop('l', ['light.lobby', 'lock.dock_door'], [])));
  expect(diagnostics[0].hint).toMatch(/\{"devices": TAG\}.*"access".*"lighting".*"sensing"/);
});

test.each(['auto_001', 'dock alarm'])('%j as a program_ref is told of deploy and promote', async (ref) => {
  const flow = { name: 'dock alarm', trigger: { event: OPENED }, steps: [lightOn] };
  expect((await harbor.run(flow, { mode: 'deploy' })).output.ref).toBe('auto_001');
  const { error } = await harbor.runRef(ref);
  expect(error.kind).toBe('not_found');
  expect(error.message).toMatch(/promote_flow.*deploy/);
});

test('an invented event is answered with the events', async () => {
  const { error } = await harbor.advance({ fire_event: 'dock_door_opened' });
  expect(error.kind).toBe('invalid_request');
  expect(error.message).toContain('"sensor.door_dock.opened", "sensor.door_dock.closed"');
});

test.each([
  [
    { id: 'a', do: 'light.lobby.turn_off' },
    { id: 'a', do: 'call', device: 'light.lobby', action: 'turn_off' },
  ],
  [
    { id: 'a', kind: 'call', device: 'lock.dock_door', action: 'unlock' },
    { do: 'call', device: 'lock.dock_door', action: 'unlock' },
  ],
  [{ run: 'notify.facilities.send' }, { do: 'call', device: 'notify.facilities', action: 'send' }],
  [{ id: 'a', if: { gt: [1, 2] }, then: [] }, { do: 'branch' }],
  [{ id: 'a', do: 'loop' }, { do: 'for_each' }],
  ['hvac.zone2.set_target', { do: 'call', device: 'hvac.zone2', action: 'set_target' }],
])('the invented step %j is shown a right one', async (step, right) => {
  const { diagnostics } = await harbor.validate(flowOf(step));
  expect(diagnostics).toHaveLength(1);
  const shown = JSON.parse(/\{.*\}/.exec(diagnostics[0].hint)[0]);
  expect(shown).toMatchObject(right);
  expect((await harbor.validate(flowOf(shown))).diagnostics).toEqual([]);
});

test('the step shown is valid even if the id sent is one that the sample uses inside', async () => {
  const { diagnostics } = await harbor.validate(flowOf({ id: 'on', if: true }));
  const shown = JSON.parse(/\{.*\}/.exec(diagnostics[0].hint)[0]);
  expect((await harbor.validate(flowOf(shown))).diagnostics).toEqual([]);
});

test('a promotion comes with the token that its Run needs', async () => {
  const { ref, catalog_version } = await harbor.promote(flowOf(lightOn), 'lobby');
  expect((await harbor.runRef(ref, { expected_catalog_version: catalog_version })).outcome.ok).toBe(true);
});
