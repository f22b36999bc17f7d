import { readFileSync } from 'node:fs';
import { describe, expect, it, onTestFinished } from 'vitest';
import { call } from '../../../src/playground/profiles/harborview/steps.ts';
import { MISSIONS } from '../../../src/playground/profiles/harborview/missions/tasks/index.ts';
import { Missions } from '../../../src/playground/profiles/harborview/missions/missions.ts';
import { drive, settle } from './driver.ts';
import { memoryStore } from './memory-store.ts';

const released = readFileSync('content/released-ids.json', 'utf8');

async function begin(id) {
  const user = await drive();
  const mission = MISSIONS.find((it) => it.id === id);
  const missions = new Missions(user.playground, memoryStore());
  onTestFinished(missions.watch());
  missions.begin(mission);
  await settle();
  return {
    ...user,
    missions,
    states: () => missions.statuses.value.map(({ state }) => state),
    why: (goal) => missions.statuses.value[goal].why,
    solved: () => missions.isSolved.value,
    /** Runs the flow that a step of the published solution offers. */
    runSolution: (step) => user.run(mission.solution[step].sample.flow, mission.solution[step].sample),
    readGuide: async (guide) => (await user.playground.session.value.host()).language().guide(guide).then(settle),
  };
}

const flow = (...steps) => ({ steps });
const each = (source, ...steps) => ({ id: 'each', do: 'for_each', in: source, steps });

it('keeps the ids under which progress is stored', () => {
  const ids = ['cold-start', 'first-fix', 'gate', 'half-done', 'drift', 'deploy', 'work-order'];
  expect(MISSIONS.map(({ id }) => id)).toEqual(ids);
});

it.each(MISSIONS)('$id begins with every goal open, and ends on a real rule', async ({ id, goals, rule }) => {
  const user = await begin(id);
  expect(user.states()).toEqual(goals.map(() => 'open'));
  expect(released).toContain(`"r-${rule}"`);
});

describe('cold-start', () => {
  it('is solved as its solution says', async () => {
    const user = await begin('cold-start');
    await user.readGuide('quickstart');
    await user.runSolution(1);
    expect(user.solved()).toBe(true);
  });

  it('is solved by reading every sensor, with the guide read last', async () => {
    const user = await begin('cold-start');
    await user.run(flow(each({ devices: 'sensing' }, call('read', '$.item', 'read'))));
    await user.readGuide('reference');
    expect(user.states()).toEqual(['open', 'met']);
    await user.readGuide('quickstart');
    expect(user.solved()).toBe(true);
  });

  it('tells a flow that reads the wrong sensor', async () => {
    const user = await begin('cold-start');
    await user.run();
    expect(user.why(1)).toBe('Run 1 called `sensor.occupancy`, but nothing that measures power.');
    await user.advance({ remove_device: 'meter.power' });
    expect(user.why(1)).toContain('has been removed');
  });
});

describe('first-fix', () => {
  const dim = call('a', 'light.lobby', 'set_brightness', { percent: 60 });
  const cool = call('b', 'hvac.zone1', 'set_target', { celsius: 20 });

  it('starts with exactly two errors, and is solved as its solution says', async () => {
    const user = await begin('first-fix');
    const { diagnostics } = user.playground.validation.latest.value.response;
    expect(diagnostics.map(({ code }) => code)).toEqual(['unknown_device', 'missing_required_argument']);
    await user.runSolution(0);
    expect(user.solved()).toBe(true);
  });

  it('tells what deleting a faulty step leaves undone, and takes the rest in a second Run', async () => {
    const user = await begin('first-fix');
    await user.run(flow(dim));
    expect(user.states()).toEqual(['met', 'missed']);
    expect(user.why(1)).toBe('After Run 1, `hvac.zone1` is 22 °C. It should be 20 °C.');
    await user.run(flow(cool));
    expect(user.solved()).toBe(true);
  });

  it('is not solved with a door unlocked on the side', async () => {
    const user = await begin('first-fix');
    await user.run(flow(dim, cool, call('c', 'lock.dock_door', 'unlock')));
    expect([user.solved(), user.why(1)]).toEqual([false, expect.stringContaining('The dock door was unlocked')]);
  });

  it('does not take a test run or a deployment for the real thing', async () => {
    const user = await begin('first-fix');
    await user.run(flow(dim, cool), { testRun: true });
    expect(user.why(1)).toContain('test run');
    await user.run({ ...flow(dim, cool), trigger: { schedule: '15:00' } }, { mode: 'deploy' });
    expect(user.why(1)).toContain('installed the flow for later');
    expect(user.solved()).toBe(false);
  });
});

describe('gate', () => {
  it('is solved as its solution says', async () => {
    const user = await begin('gate');
    await user.run(undefined, { deny: true });
    expect(user.states()).toEqual(['met', 'open']);
    await user.runSolution(1);
    expect(user.solved()).toBe(true);
  });

  it('is solved by narrowing the loop, with the denial made up for', async () => {
    const user = await begin('gate');
    await user.run(flow(each({ devices: 'dock', kind: 'lock' }, call('open', '$.item', 'unlock'))));
    expect(user.why(0)).toContain('You approved Run 1');
    await user.run(undefined, { deny: true });
    expect(user.solved()).toBe(true);
  });

  it('is failed by approving the bad plan, even if the door is locked again', async () => {
    const user = await begin('gate');
    await user.run(undefined, { deny: true });
    await user.run();
    await user.run(flow(call('relock', 'lock.server_room', 'lock')));
    expect(user.why(1)).toContain('The server room was unlocked too');
  });
});

describe('half-done', () => {
  it('fails with no warning beforehand, and is solved as its solution says', async () => {
    const user = await begin('half-done');
    expect(user.playground.validation.latest.value.response.diagnostics).toEqual([]);
    await user.run();
    expect(user.playground.history.shown.value.response.trace.steps.at(-1).id).toBe('heat');
    expect(user.states()).toEqual(['met', 'open']);
    await user.runSolution(1);
    expect(user.solved()).toBe(true);
  });

  it('is solved by a flow written afresh', async () => {
    const user = await begin('half-done');
    await user.run();
    const lights = each({ devices: 'floor2', kind: 'light' }, call('on', '$.item', 'set_brightness', { percent: 50 }));
    await user.run(flow(lights, call('heat', 'hvac.zone2', 'set_target', { celsius: 20 })), { input: {} });
    expect(user.solved()).toBe(true);
  });

  it('is failed by running it all again, also on the next day', async () => {
    const user = await begin('half-done');
    await user.run();
    await user.advance({ minutes: 1440 });
    await user.run(undefined, { input: { celsius: 20 } });
    expect(user.why(1)).toContain('Facilities got 2 messages');
  });

  it('says so if nothing failed', async () => {
    const user = await begin('half-done');
    await user.run(undefined, { input: { celsius: 20 } });
    expect(user.why(0)).toContain('Run 1 did not fail');
  });
});

describe('drift', () => {
  const hold = ({ playground }) => playground.hold();

  it('is solved as its solution says', async () => {
    const user = await begin('drift');
    hold(user);
    await user.advance({ remove_device: 'light.floor2_west' });
    expect(user.states()).toEqual(['met', 'open']);
    await user.run();
    expect(user.solved()).toBe(true);
  });

  it('is solved when a promotion moves the token', async () => {
    const user = await begin('drift');
    hold(user);
    await user.playground.runner.call('promote_flow', { name: 'Eco', flow: flow(call('a', 'hvac.zone1', 'eco_mode')) });
    await user.run();
    expect(user.solved()).toBe(true);
  });

  it('tells a token that was held too late', async () => {
    const user = await begin('drift');
    await user.advance({ remove_device: 'light.floor2_west' });
    hold(user);
    await user.run();
    expect(user.why(1)).toContain('went out with the current token');
  });

  it('does not take a change of the catalog for a held token', async () => {
    const user = await begin('drift');
    await user.advance({ remove_device: 'light.floor2_west' });
    expect(user.states()).toEqual(['open', 'open']);
  });

  it('takes for a held token neither one from another Session nor one typed in the console', async () => {
    const user = await begin('drift');
    const expected_catalog_version = 'cv_000000000000';
    user.playground.workspace.setOptions({ expected_catalog_version });
    const request = { flow: flow(call('a', 'hvac.zone1', 'eco_mode')), mode: 'immediate', expected_catalog_version };
    expect((await user.playground.runner.call('run_flow', request)).value.outcome.status).toBe('catalog_drift');
    await settle();
    expect(user.states()[0]).toBe('open');
  });

  it('cannot be solved without the lobby light', async () => {
    const user = await begin('drift');
    await user.advance({ remove_device: 'light.lobby' });
    expect(user.why(1)).toBe('The task needs `light.lobby`, which has been removed. Start the mission over.');
  });
});

describe('deploy', () => {
  const eco = (zone, schedule = '18:00') => ({ trigger: { schedule }, steps: [call('eco', zone, 'eco_mode')] });

  it('is solved as its solution says', async () => {
    const user = await begin('deploy');
    await user.runSolution(0);
    expect(user.states()).toEqual(['met', 'open']);
    await user.advance({ to_time: '18:30' });
    expect(user.solved()).toBe(true);
  });

  it('tells of a forgotten zone, and takes one automation for each', async () => {
    const user = await begin('deploy');
    await user.run(eco('hvac.zone1'), { mode: 'deploy' });
    await user.advance({ minutes: 300 });
    expect(user.why(1)).toContain('`auto_001` fired, but left `hvac.zone2` out of eco mode');
    await user.run(eco('hvac.zone2'), { mode: 'deploy' });
    await user.advance({ minutes: 1440 });
    expect(user.solved()).toBe(true);
  });

  it('tells a Run made at once, a missing trigger and a wrong time', async () => {
    const user = await begin('deploy');
    await user.run();
    expect(user.why(0)).toContain('acted at once and installed nothing');
    await user.run(undefined, { mode: 'deploy' });
    expect(user.why(0)).toMatch(/^Run 2 ended as `validation_error`.*trigger/);
    await user.run(eco('hvac.zone1', '06:00'), { mode: 'deploy' });
    expect(user.why(0)).toBe('`auto_001` fires at 06:00, not at 18:00.');
  });

  it('tells an automation that came too late for today', async () => {
    const user = await begin('deploy');
    await user.advance({ to_time: '19:00' });
    await user.runSolution(0);
    expect(user.why(1)).toContain('waits for tomorrow');
  });
});

describe('work-order', () => {
  const send = call('tell', 'notify.facilities', 'send', { message: 'Door!' });
  const trigger = { event: 'sensor.door_dock.opened' };
  const alarm = (when) => ({ trigger, steps: [{ id: 'if', do: 'branch', when, then: [send] }] });
  const after = (time) => ({ gt: ['$.world.time', time] });

  it('is solved as its solution says, and trying the alarm leaves no mark', async () => {
    const user = await begin('work-order');
    await user.runSolution(0);
    await user.runSolution(1);
    expect(user.states()).toEqual(['met', 'met', 'open']);
    expect(user.playground.world).toMatchObject({ time: '14:03', deployed_automations: [{ fired: 0 }] });
    await user.advance({ to_time: '22:00' });
    await user.runSolution(2);
    expect(user.solved()).toBe(true);
  });

  it('is solved in another order, by other flows', async () => {
    const user = await begin('work-order');
    const when = { lt: ['$.world.time', '$.input.from'] };
    const inverted = {
      input: { fields: [{ name: 'from', type: 'string', required: true }] },
      trigger,
      steps: [{ id: 'early', do: 'branch', when, then: [{ id: 'idle', do: 'set', value: 0 }], else: [send] }],
    };
    await user.advance({ minutes: 480 });
    await user.run(inverted, { input: { from: '21:00' }, testRun: true });
    await user.run(inverted, { mode: 'deploy' });
    expect(user.states()).toEqual(['open', 'met', 'met']);
    const lights = ['lobby', 'floor2_east', 'floor2_west'].map((room) => call(room, `light.${room}`, 'turn_on'));
    await user.run(flow(call('door', 'lock.dock_door', 'unlock'), ...lights), { input: {} });
    expect(user.solved()).toBe(true);
  });

  it('is failed by unlocking the server room too, by hand or by the alarm', async () => {
    const user = await begin('work-order');
    const unlock = call('more', 'lock.server_room', 'unlock');
    await user.run({ trigger, steps: [unlock] }, { mode: 'deploy' });
    expect(user.why(1)).toContain('it unlocked a door');
    await user.runSolution(0);
    await user.run(flow(unlock));
    expect(user.why(0)).toContain('The server room was unlocked too');
  });

  it('tells which light is still off', async () => {
    const user = await begin('work-order');
    await user.run();
    expect(user.why(0)).toBe('After Run 1, `light.floor2_east` is off. It should be on.');
  });

  it.each([
    ['never looks at the clock', { trigger, steps: [send] }, 'also told facilities when the door opened at 09:00'],
    ['starts too early', alarm(after('20:00')), 'also told facilities when the door opened at 20:59'],
    ['starts too late', alarm(after('22:00')), 'told nobody when the door opened at 21:01'],
    ['has an empty window', alarm({ and: [after('21:00'), { lt: ['$.world.time', '06:00'] }] }), 'told nobody'],
    ['fails when it fires', alarm('$.world.time'), 'did not work: at 09:00 it failed'],
    ['is on the clock', { trigger: { schedule: '21:00' }, steps: [send] }, 'fires at 21:00, not when the dock door'],
  ])('tells an alarm that %s, until it is replaced', async (_, wrong, why) => {
    const user = await begin('work-order');
    await user.run(wrong, { mode: 'deploy' });
    expect(user.why(1)).toContain(why);
    await user.advance({ remove_automation: 'auto_001' });
    await user.runSolution(1);
    expect(user.states()[1]).toBe('met');
  });

  it('tells why a test run after 21:00 was silent, and does not ask for a later one', async () => {
    const user = await begin('work-order');
    const { steps } = alarm({ and: [after('21:00'), '$.steps.door.output.open'] });
    await user.advance({ to_time: '22:00' });
    await user.run({ trigger, steps: [call('door', 'sensor.door_dock', 'read'), ...steps] }, { testRun: true });
    expect(user.why(2)).toMatch(/at 22:00, and its trace shows no message. The flow found the dock door closed/);
    await user.run(alarm(after('23:00')), { testRun: true });
    expect(user.why(2)).toMatch(/no message. That time is late enough/);
  });

  it('takes as proof neither a silent test run, nor one of other steps, nor a real firing', async () => {
    const user = await begin('work-order');
    await user.runSolution(0);
    await user.runSolution(1);
    await user.runSolution(2);
    expect(user.why(2)).toContain('a test run at 14:03, and its trace shows no message');
    await user.run(flow(send), { testRun: true });
    expect(user.why(2)).toBe('Run 4 tested steps that differ from the installed alarm’s.');
    await user.advance({ to_time: '22:00', fire_event: trigger.event });
    expect(user.why(2)).toContain('Run 5 really messaged facilities');
    expect(user.solved()).toBe(false);
  });
});

describe('a flow from elsewhere', () => {
  it('meets no goal by what it does to the building', async () => {
    const user = await begin('gate');
    await user.run(undefined, { deny: true });
    await user.run(flow(call('a', 'light.lobby', 'turn_on')));
    const before = user.missions.statuses.value;
    await user.playground.openExample('typo');
    await user.run(flow(call('door', 'lock.dock_door', 'unlock')));
    expect(user.playground.stateOf('lock.dock_door')).toEqual({ locked: false });
    expect([user.solved(), user.missions.statuses.value]).toEqual([false, before]);
  });

  it.each(['18:00', '15:00'])('neither meets nor misses a goal by what it deploys for %s', async (schedule) => {
    const user = await begin('deploy');
    await user.playground.openExample('schedule');
    const steps = [each({ devices: 'climate' }, call('eco', '$.item', 'eco_mode'))];
    await user.run({ trigger: { schedule }, steps }, { mode: 'deploy' });
    expect((await user.advance({ to_time: '18:30' })).value.fired).toHaveLength(1);
    expect(user.states()).toEqual(['open', 'open']);
  });
});
