import { beforeEach, expect, test } from 'vitest';
import { act, brief, fields, flowOf, ids, lightOn, loop, OPENED, openHarborview, send } from './flows.ts';

let harbor;
beforeEach(async () => {
  harbor = await openHarborview();
});

const allOn = flowOf(loop('l', 'lighting', [act('on', '$.item', 'turn_on')]));

test('a promoted flow is a catalog entry with the fields and the risk of its body', async () => {
  const before = await harbor.catalog();
  const input = fields(['text', 'string'], ['spare', 'number', false]);
  const flow = { input, steps: [act('d', 'lock.dock_door', 'unlock'), send('$.input.text')] };
  const { ref, entry, catalog_version } = await harbor.promote(flow, 'Let in!');
  expect(ref).toBe('auto_let_in_');
  expect(entry).toMatchObject({
    id: ref,
    kind: 'automation',
    name: 'Let in!',
    tags: ['automation'],
    input_schema: { properties: { text: { type: 'string' }, spare: { type: 'number' } }, required: ['text'] },
    risk: 'destructive',
    risk_hints: { readOnly: false, destructive: true, openWorld: true },
  });
  expect(catalog_version).not.toBe(before.catalog_version);
  expect(await harbor.catalog({ kind: 'automation' })).toEqual({ items: [entry], catalog_version });
  expect(brief(await harbor.runRef(ref))).toEqual(['error input_binding /text']);
  expect(ids(await harbor.runRef(ref, { input: { text: 'Hi' } }))).toEqual(['d', 'tell']);
});

test('no step can call or loop over a promoted flow', async () => {
  const { ref } = await harbor.promote(allOn, 'all');
  const answer = await harbor.validate(flowOf(act('a', ref, 'run'), loop('l', 'automation', [])));
  expect(brief(answer)).toEqual([
    'error unknown_device /steps/0/device',
    'error unknown_reference /steps/1/in/devices',
  ]);
  expect(answer.diagnostics[0].hint).toContain('program_ref');
});

test('the same body keeps its ref, and another body gets a new one', async () => {
  const first = await harbor.promote(allOn, 'lights');
  expect(await harbor.promote(JSON.stringify(allOn), 'lights')).toEqual(first);
  expect((await harbor.promote(flowOf(lightOn), 'lights')).ref).not.toBe(first.ref);
  expect(ids(await harbor.runRef(first.ref))).toHaveLength(4);
});

test('a ref never looks like that of a deploy', async () => {
  expect((await harbor.promote(allOn, '001')).ref).toBe('auto_flow_001');
});

test.each(['', '  ', 'x'.repeat(101)])('the name %j is refused', async (name) => {
  expect((await harbor.promote(allOn, name)).error.kind).toBe('invalid_request');
});

test('an invalid flow gets its diagnostics, and is not stored', async () => {
  const answer = await harbor.promote(flowOf(act('a', 'nope', 'read')), 'broken');
  expect(answer.valid).toBe(false);
  expect(brief(answer)).toEqual(['error unknown_device /steps/0/device']);
  expect((await harbor.catalog()).items).toHaveLength(11);
});

test('a trigger is installed only by deploying the ref', async () => {
  const promoted = await harbor.promote({ trigger: { event: OPENED }, steps: [lightOn] }, 'welcome');
  expect(brief(promoted)).toEqual(['warning bad_trigger /trigger']);
  expect(ids(await harbor.runRef(promoted.ref))).toEqual(['on']);
  expect((await harbor.advance({ fire_event: OPENED })).fired).toEqual([]);
  await harbor.runRef(promoted.ref, { mode: 'deploy' });
  expect((await harbor.advance({ fire_event: OPENED })).fired).toMatchObject([{ outcome: { ok: true } }]);
});

test('a ref without a trigger cannot be deployed', async () => {
  const { ref } = await harbor.promote(allOn, 'all');
  expect(brief(await harbor.runRef(ref, { mode: 'deploy' }))).toEqual(['error bad_trigger /trigger']);
});

test.each([
  ['a call', flowOf(lightOn), 'light.lobby'],
  ['a loop', allOn, 'light.floor2_west'],
  ['the trigger', { trigger: { event: OPENED }, steps: [lightOn] }, 'sensor.door_dock'],
])('a ref drifts when the device of %s goes, and not before', async (_, flow, device) => {
  const { ref } = await harbor.promote(flow, 'it');
  await harbor.advance({ remove_device: 'hvac.zone1' });
  expect((await harbor.runRef(ref)).outcome.status).toBe('success');
  await harbor.advance({ remove_device: device });
  expect((await harbor.runRef(ref)).outcome.status).toBe('promotion_drift');
});

test('a drifted body gets a new ref, and the old one stays dead', async () => {
  const { ref } = await harbor.promote(allOn, 'all');
  await harbor.advance({ remove_device: 'light.lobby' });
  const again = await harbor.promote(allOn, 'all');
  expect(ids(await harbor.runRef(again.ref))).toEqual(['l', 'on#1', 'on#2']);
  expect((await harbor.runRef(ref)).outcome.status).toBe('promotion_drift');
});

test('a removal that is taken back leaves the ref alive', async () => {
  harbor = await openHarborview({ limits: { storedRuns: 2 } });
  const { ref } = await harbor.promote(allOn, 'all');
  await harbor.deploy({ schedule: '15:00' }, [send('x')]);
  const { error } = await harbor.advance({ remove_device: 'light.lobby', minutes: 2 * 24 * 60 });
  expect(error.kind).toBe('bounds_exceeded');
  expect((await harbor.runRef(ref)).outcome.status).toBe('success');
});

test('a deployed ref keeps the devices of its loop, where a deployed source takes those that are left', async () => {
  const flow = { ...allOn, trigger: { event: OPENED } };
  const { ref } = await harbor.promote(flow, 'all');
  await harbor.runRef(ref, { mode: 'deploy' });
  await harbor.deploy(flow.trigger, flow.steps);
  const statuses = async (change) =>
    (await harbor.advance({ ...change, fire_event: OPENED })).fired.map(({ outcome }) => outcome.status);
  expect(await statuses({ remove_device: 'hvac.zone1' })).toEqual(['success', 'success']);
  expect(await statuses({ remove_device: 'light.lobby' })).toEqual(['promotion_drift', 'success']);
});

test('drift that a firing found is taken back with the removal that caused it', async () => {
  harbor = await openHarborview({ limits: { storedRuns: 3 } });
  const { ref } = await harbor.promote({ ...allOn, trigger: { schedule: '14:30' } }, 'all');
  await harbor.runRef(ref, { mode: 'deploy' });
  await harbor.deploy({ schedule: '15:00' }, [send('x')]);
  const { error } = await harbor.advance({ remove_device: 'light.lobby', minutes: 2 * 24 * 60 });
  expect(error.kind).toBe('bounds_exceeded');
  expect((await harbor.runRef(ref)).outcome.status).toBe('success');
});

test.each([
  ['夜間', 'auto_夜間'],
  ['朝方', 'auto_朝方'],
  ['Ночь 1', 'auto_ночь_1'],
  ['Cafe\u0301', 'auto_café'],
  ['🌙', 'auto_🌙'],
])('the name %s keeps its letters, and its ref runs', async (name, ref) => {
  expect((await harbor.promote(allOn, name)).ref).toBe(ref);
  expect((await harbor.runRef(ref)).outcome.ok).toBe(true);
});

test.each(['\ud800', 'a\udfffb', '\\ud800', '\0', '__proto__'])(
  'a field named %j can be promoted and bound',
  async (name) => {
    const { ref } = await harbor.promote({ input: fields([name, 'string']), steps: [lightOn] }, 'odd');
    expect((await harbor.runRef(ref, { input: { [name]: 'x' } })).outcome.status).toBe('success');
    expect(brief(await harbor.runRef(ref))).toEqual([`error input_binding /${name}`]);
  },
);
