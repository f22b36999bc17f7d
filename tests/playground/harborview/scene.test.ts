import { describe, expect, it } from 'vitest';
import { reportAdvance } from '../../../src/playground/profiles/harborview/building/advance.ts';
import { describeState, stateOf } from '../../../src/playground/profiles/harborview/building/devices.ts';
import { changesBuilding, sceneOf } from '../../../src/playground/profiles/harborview/building/scene.ts';
import { call } from '../../../src/playground/profiles/harborview/steps.ts';
import { drive } from './driver.ts';

const STEPS = [
  call('door', 'lock.dock_door', 'unlock'),
  call('dim', 'light.lobby', 'set_brightness', { percent: 40 }),
  call('meter', 'meter.power', 'read'),
  call('tell', 'notify.facilities', 'send', { message: 'Long enough for a summary to omit it. '.repeat(3) }),
  call('cool', 'hvac.zone1', 'set_target', { celsius: 18 }),
  call('eco', 'hvac.zone1', 'eco_mode'),
  call('again', 'notify.facilities', 'send', { message: 'Short.' }),
  call('off', 'light.lobby', 'turn_off'),
];

const sceneAt = (playground, cursor, run = playground.history.shown.value) =>
  sceneOf(playground.session.value.observer, run, cursor);

/** The meter's own state is the power, which is compared apart. */
const withoutMeter = ({ time, occupancy, devices }) => ({
  time,
  occupancy,
  devices: devices.filter(({ id }) => id !== 'meter.power'),
});

describe('the building at the trace cursor', () => {
  it.each(['full', 'summary'])('is what the engine has after the same steps, at level %s', async (level) => {
    const { playground, run } = await drive();
    playground.workspace.setOptions({ trace_level: level });
    await run({ steps: STEPS });
    const powers = [];
    for (let cursor = 0; cursor < STEPS.length; cursor++) {
      const witness = await drive();
      await witness.run({ steps: STEPS.slice(0, cursor + 1) });
      const truth = witness.playground.world;
      const { moment, tense, after } = sceneAt(playground, cursor);
      expect([tense, after]).toEqual(['past', STEPS[cursor].id]);
      expect(withoutMeter(moment)).toEqual(withoutMeter(truth));
      powers.push(moment.power_kw === undefined ? 'unknown' : moment.power_kw === truth.power_kw);
    }
    expect(powers).toEqual([true, 'unknown', true, true, 'unknown', 'unknown', 'unknown', 'unknown']);
  });

  it('follows a loop through its iterations, and ignores the step that failed', async () => {
    const { playground, run } = await drive();
    const loop = { id: 'all', do: 'for_each', in: { devices: 'lighting' }, steps: [call('on', '$.item', 'turn_on')] };
    await run({ steps: [loop, call('bad', 'light.lobby', 'set_brightness', { percent: '$.steps.on.output.x' })] });
    const lit = (cursor) => sceneAt(playground, cursor).moment.devices.filter(({ state }) => state.on).length;
    expect([0, 1, 2, 3, 4].map(lit)).toEqual([0, 1, 2, 3, 3]);
    expect(playground.history.shown.value.response.outcome.status).toBe('partial');
  });

  it('shows a test run as a rehearsal, of which nothing remains', async () => {
    const { playground, run } = await drive();
    await run({ steps: STEPS }, { testRun: true });
    const rehearsal = sceneAt(playground, 6);
    expect(rehearsal.tense).toBe('rehearsal');
    expect(stateOf(rehearsal.moment, 'lock.dock_door')).toEqual({ locked: false });
    expect(rehearsal.messages.map(({ isRehearsed }) => isRehearsed)).toEqual([true, true]);
    const now = sceneAt(playground, undefined);
    expect([now.tense, now.messages]).toEqual(['now', []]);
    expect(stateOf(now.moment, 'lock.dock_door')).toEqual({ locked: true });
  });

  it('counts the messages of a replayed result once', async () => {
    const { playground, run } = await drive();
    playground.workspace.setOptions({ idempotency_key: 'once' });
    await run({ steps: [STEPS[6]] });
    await run();
    expect(sceneAt(playground, undefined).messages).toEqual([
      { run: 1, time: '14:03', text: 'Short.', isRehearsed: false },
    ]);
    expect(stateOf(sceneAt(playground, 0).moment, 'notify.facilities')).toEqual({ sent_today: 1 });
  });

  it('places each firing of one advance at its own time, after those before it', async () => {
    const deployAll = async ({ run }) => {
      await run({ trigger: { schedule: '15:00' }, steps: [STEPS[1], STEPS[6]] }, { mode: 'deploy' });
      await run({ trigger: { schedule: '06:00' }, steps: [STEPS[7], STEPS[6]] }, { mode: 'deploy' });
      await run({ trigger: { event: 'sensor.door_dock.opened' }, steps: [STEPS[0], STEPS[6]] }, { mode: 'deploy' });
    };
    const change = { set_occupancy: 3, remove_device: 'hvac.zone2' };
    const fire_event = 'sensor.door_dock.opened';
    const [user, witness] = [await drive(), await drive()];
    await Promise.all([user, witness].map(deployAll));
    await user.advance({ ...change, minutes: 2100, fire_event });
    await witness.advance(change);

    const firings = user.playground.history.runs.value.filter(({ origin }) => origin === 'firing');
    const legs = [{ minutes: 57 }, { minutes: 900 }, { minutes: 540 }, { minutes: 603, fire_event }];
    expect(firings).toHaveLength(legs.length);
    for (const [index, leg] of legs.entries()) {
      await witness.advance(leg);
      const { moment } = sceneAt(user.playground, 1, firings[index]);
      expect(withoutMeter(moment)).toEqual(withoutMeter(witness.playground.world));
    }
    const { messages } = sceneAt(user.playground, undefined);
    expect(messages.map(({ time }) => time)).toEqual(['15:00', '06:00', '15:00', '01:03']);
  });
});

it('shows an old firing as it was, however much has happened since', async () => {
  const { playground, run, advance } = await drive();
  await run({ trigger: { schedule: '15:00' }, steps: [STEPS[1], STEPS[6]] }, { mode: 'deploy' });
  await advance({ minutes: 1500, set_occupancy: 3 });
  const firing = playground.history.shown.value;
  const then = sceneAt(playground, 0, firing);
  await playground.type({ steps: [STEPS[7]] }, { mode: 'immediate' });
  for (let turn = 0; turn < 101; turn++) await playground.run();
  expect([sceneAt(playground, 0, firing), then.moment.time]).toEqual([then, '15:00']);
  expect(sceneAt(playground, undefined).messages).toHaveLength(2);
});

it('lists as many messages as the notifier counts, at trace level none too', async () => {
  const { playground, run } = await drive();
  playground.workspace.setOptions({ trace_level: 'none' });
  await run({ steps: [STEPS[6]] });
  await run();
  const texts = () => sceneAt(playground, undefined).messages.map(({ text }) => text);
  expect([texts(), playground.stateOf('notify.facilities').sent_today]).toEqual([['Short.', undefined], 2]);
  await playground.runner.fetchTrace(playground.history.shown.value, 'full');
  expect(texts()).toEqual(['Short.', 'Short.']);
});

it('words the state of every device', async () => {
  const { playground, run } = await drive();
  await run({ steps: STEPS.slice(0, 6) });
  const { world } = playground;
  const ids = ['light.lobby', 'light.floor2_east', 'lock.dock_door', 'hvac.zone1', 'sensor.door_dock', 'no.such'];
  const words = ['on, 40%', 'off', 'unlocked', '18 °C, eco', 'closed', 'removed'];
  expect(ids.map((id) => describeState(id, stateOf(world, id)))).toEqual(words);
});

it.each([
  [{ minutes: 60 }, true, 'It is 15:03. Fired: auto_001.'],
  [
    { to_time: '09:00' },
    true,
    'Rewound to 09:00, which fires nothing. To let a whole day pass and fire everything that is scheduled, use “+1 day”.',
  ],
  [{ minutes: 60, remove_device: 'light.lobby' }, true, 'Fired: auto_001 (1 of 1 failed).'],
  [{ to_time: 'noon' }, false, 'must be written HH:MM'],
])('reports what came of %j', async (args, ok, text) => {
  const { run, advance } = await drive();
  await run({ trigger: { schedule: '15:00' }, steps: [STEPS[1]] }, { mode: 'deploy' });
  expect(reportAdvance(args, await advance(args), '14:03')).toEqual({ ok, text: expect.stringContaining(text) });
});

it('tells a Run that changes the building from one that does not', async () => {
  const { playground, run } = await drive();
  const changes = async (flow, settings?) => {
    await run(flow, settings);
    return changesBuilding(playground.history.shown.value, playground.world);
  };
  const on = { steps: [call('on', 'light.lobby', 'turn_on')] };
  const unlock = { steps: [call('open', 'lock.dock_door', 'unlock')] };
  expect(await changes(on, { testRun: true })).toBe(false);
  expect(await changes({ ...on, trigger: { schedule: '15:00' } }, { mode: 'deploy' })).toBe(false);
  expect(await changes(on)).toBe(true);
  expect(await changes(on)).toBe(false);
  expect(await changes({ steps: [call('look', 'meter.power', 'read')] })).toBe(false);
  expect(await changes(unlock, { deny: true })).toBe(false);

  const tell = { steps: [call('tell', 'notify.facilities', 'send', { message: 'Hello.' })] };
  playground.workspace.setOptions({ trace_level: 'none' });
  expect([await changes(tell), await changes(tell)]).toEqual([true, true]);
});
