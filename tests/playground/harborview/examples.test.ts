import { expect, test } from 'vitest';
import { EXAMPLES } from '../../../src/playground/profiles/harborview/examples.ts';
import { executeVerdict, traceVerdict, validateVerdict } from '../../../src/playground/stages/verdicts.ts';
import { planOf } from '../../../src/playground/session/validation.ts';
import { rig } from '../rig.ts';

const verdictOf = (pg) => executeVerdict(pg.history.shown.value).text;

/** What each example's invitation promises. The names are public, so none may leave this table. */
const PROMISES = {
  async 'first-run'(pg) {
    expect((await pg.answering(pg.run)).asked).toEqual([]);
    expect(pg.stateOf('light.lobby').on).toBe(true);
    expect(pg.stateOf('hvac.zone1').eco).toBe(false);
  },
  async typo(pg) {
    expect(pg.validation.latest.value.markers).toMatchObject([{ hint: 'Did you mean "light.lobby"?' }]);
    expect(planOf(pg.validation.latest.value)).toBeUndefined();
    await pg.type(pg.workspace.current.value.work.text.replace('loby', 'lobby'));
    await pg.answering(pg.run, true);
    expect(pg.stateOf('lock.dock_door').locked).toBe(false);
  },
  async gate(pg) {
    const { asked } = await pg.answering(pg.run, true);
    expect(asked).toMatchObject([{ hints: { destructive: true, openWorld: true } }]);
    expect(verdictOf(pg)).toBe('success');
  },
  async loop(pg) {
    const { run } = await pg.answering(pg.run);
    expect(planOf(pg.validation.latest.value).steps.map(({ id }) => id)).toEqual(['lights', 'dim']);
    expect(run.response.trace.steps.map(({ id }) => id)).toEqual(['lights', 'dim#1', 'dim#2', 'dim#3']);
  },
  async branch(pg) {
    const { run } = await pg.answering(pg.run);
    expect(run.response.trace.steps).toMatchObject([{ decisions: [{ took: 'else' }] }]);
    await pg.runner.call('world_advance', { to_time: '19:00' });
    await pg.run();
    expect(pg.stateOf('light.lobby').brightness).toBe(40);
  },
  async input(pg) {
    expect((await pg.answering(pg.run)).run.response.output).toEqual({ target: 24 });
    pg.workspace.edit({ input: '{"celsius": "24"}' });
    expect((await pg.answering(pg.run)).run.response.diagnostics).toMatchObject([{ code: 'input_binding' }]);
    expect(verdictOf(pg)).toBe('validation_error, nothing ran');
  },
  async partial(pg) {
    const { run } = await pg.answering(pg.run);
    expect(verdictOf(pg)).toBe('partial, any earlier effects stay');
    expect(traceVerdict(run).text).toBe('3 steps, failed at east');
    expect([pg.stateOf('light.lobby').on, pg.stateOf('light.floor2_west').on]).toEqual([true, false]);
  },
  async 'test-run'(pg) {
    const { run, asked } = await pg.answering(pg.run, true);
    expect(asked).toMatchObject([{ testRun: true }]);
    expect(verdictOf(pg)).toBe('success, as a test run');
    expect(run.response.trace.steps).toHaveLength(2);
    expect(pg.world).toEqual(run.before);
  },
  async deploy(pg) {
    await pg.answering(pg.run, true);
    expect(verdictOf(pg)).toBe('success, deployed');
    await pg.runner.call('world_advance', { fire_event: 'sensor.door_dock.opened' });
    expect(verdictOf(pg)).toBe('success, when auto_001 fired');
    expect(pg.stateOf('notify.facilities').sent_today).toBe(1);
  },
  async schedule(pg) {
    await pg.run();
    expect(pg.stateOf('hvac.zone2').eco).toBe(false);
    await pg.runner.call('world_advance', { minutes: 60 });
    expect(pg.stateOf('hvac.zone2').eco).toBe(true);
  },
  async drift(pg) {
    pg.hold();
    await pg.runner.call('world_advance', { remove_device: 'light.floor2_west' });
    await pg.run();
    expect(verdictOf(pg)).toBe('success, after catalog_drift');
  },
  async promote(pg) {
    const { value } = await pg.runner.call('promote_flow', { flow: pg.validation.latest.value.program, name: 'West' });
    await pg.runner.runRef(value.ref, { percent: 70 }, 'immediate');
    expect(pg.stateOf('light.floor2_west').brightness).toBe(70);
    await pg.runner.call('world_advance', { remove_device: 'light.floor2_west' });
    await pg.runner.runRef(value.ref, { percent: 70 }, 'immediate');
    expect(verdictOf(pg)).toBe('promotion_drift, nothing ran');
  },
};

test('every example has its promise checked', () => {
  expect(EXAMPLES.map(({ name }) => name)).toEqual(Object.keys(PROMISES));
});

test.each(Object.entries(PROMISES))('the example %s does what it says', async (name, keepsPromise) => {
  const pg = await rig();
  await pg.openExample(name);
  const verdict = { typo: '1 error', partial: 'Valid, 1 warning' }[name] ?? 'Valid';
  expect(validateVerdict(pg.validation.latest.value).text).toBe(verdict);
  expect(pg.sent('run_flow')).toEqual([]);
  await keepsPromise(pg);
});
