import { afterEach, expect, test, vi } from 'vitest';
import { harborview } from '../../../src/engines/harborview/index.ts';
import { serveInMemory } from '../../../src/mcp/index.ts';
import { WIRE_LIMITS } from '../../../src/playground/state/wire-log.ts';
import { call, rig, settle } from '../rig.ts';

/** Launches engines that a test can crash, deafen, or keep from starting. */
function fragile() {
  const control = { crash: () => undefined, deaf: false, broken: false, launches: 0 };
  const launch = (onCrash) => {
    Object.assign(control, { crash: onCrash, deaf: control.broken, launches: control.launches + 1 });
    if (control.broken) queueMicrotask(onCrash);
    const port = serveInMemory(harborview);
    return { ...port, send: (text) => control.deaf || port.send(text) };
  };
  return { control, launch };
}

const messages = (pg) => pg.notices.all.value.map(({ message }) => message);

afterEach(() => vi.useRealTimers());

test('a crash gets a notice and a new Session, and leaves the draft alone', async () => {
  const { control, launch } = fragile();
  const pg = await rig(launch);
  await pg.type({ steps: [call('on', 'light.lobby', 'turn_on')] });
  const { work } = pg.workspace.current.value;
  await pg.run();
  control.crash();
  await settle();
  expect(messages(pg)).toEqual([expect.stringContaining('has been restarted')]);
  expect(pg.workspace.current.value.work).toEqual(work);
  expect([pg.history.runs.value, pg.stateOf('light.lobby').on]).toEqual([[], false]);
  await pg.run();
  expect(pg.stateOf('light.lobby').on).toBe(true);
});

test('an engine that stops answering is taken for dead, but not one that has nothing to answer', async () => {
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
  const { control, launch } = fragile();
  const pg = await rig(launch);
  vi.advanceTimersByTime(60_000);
  expect(control.launches).toBe(1);

  control.deaf = true;
  await pg.type({ steps: [] });
  const running = pg.run();
  await settle();
  vi.advanceTimersByTime(5000);
  await running;
  await settle();
  expect(control.launches).toBe(2);
  expect(pg.validation.latest.value.response.valid).toBe(false);
});

test('an engine that cannot start waits for the user', async () => {
  const { control, launch } = fragile();
  control.broken = true;
  const pg = await rig(launch);
  expect([pg.engine.status.value, control.launches]).toEqual(['down', 1]);
  await pg.run();
  expect(pg.runner.blocked.value).toBe('Not run: the engine stopped');

  control.broken = false;
  pg.notices.all.value[0].actions[0].perform();
  await settle();
  expect([pg.engine.status.value, messages(pg)]).toEqual(['ready', []]);
});

test('while the engine is down, the verdict on older text is withdrawn', async () => {
  const { control, launch } = fragile();
  control.broken = true;
  const pg = await rig(launch);
  await pg.type({ steps: [] });
  expect(pg.validation.latest.value).toMatchObject({ text: '{"steps":[]}', response: undefined });
  expect(pg.validation.chart.value).toBeUndefined();
});

test('an engine that keeps crashing is not restarted for ever', async () => {
  const { control, launch } = fragile();
  const pg = await rig(launch);
  for (let crashes = 0; crashes < 10; crashes++) {
    control.crash();
    await settle();
  }
  expect([pg.engine.status.value, control.launches]).toEqual(['down', 4]);
});

test('typing makes nothing grow', async () => {
  const pg = await rig();
  const before = { calls: pg.engine.calls.value.length, wire: pg.engine.wire.exchanges.value.length };
  for (let edit = 0; edit < 300; edit++) await pg.type({ name: String(edit), steps: [] });
  expect(pg.engine.calls.value.length).toBeLessThanOrEqual(before.calls + 1);
  expect(pg.engine.wire.exchanges.value.length).toBeLessThanOrEqual(before.wire + WIRE_LIMITS.superseded + 1);
});
