import { afterEach, expect, test, vi } from 'vitest';
import { WIRE_LIMITS } from '../../../src/playground/session/wire-log.ts';
import { planOf } from '../../../src/playground/session/validation.ts';
import { awaitingVerdict, validateVerdict } from '../../../src/playground/stages/verdicts.ts';
import { call, launchEngine, rig, settle } from '../rig.ts';

/** Launches engines that a test can crash, deafen, or keep from starting. */
function fragile() {
  const control = { crash: () => undefined, deaf: false, broken: false, launches: 0 };
  const launch = (onCrash) => {
    Object.assign(control, { crash: onCrash, deaf: control.broken, launches: control.launches + 1 });
    if (control.broken) queueMicrotask(onCrash);
    const port = launchEngine();
    const held = [];
    control.wake = () => {
      control.deaf = false;
      held.splice(0).forEach(port.send);
    };
    return { ...port, send: (text) => (control.deaf ? held.push(text) : port.send(text)) };
  };
  return { control, launch };
}

afterEach(() => vi.useRealTimers());

test('a crash gets a notice and a new Session, and leaves the draft alone', async () => {
  const { control, launch } = fragile();
  const pg = await rig(launch);
  await pg.type({ steps: [call('on', 'light.lobby', 'turn_on')] });
  const { work } = pg.workspace.current.value;
  await pg.run();
  control.crash();
  await settle();
  expect(pg.messages()).toEqual([expect.stringContaining('has been restarted')]);
  expect(pg.workspace.current.value.work).toEqual(work);
  expect([pg.history.runs.value, pg.stateOf('light.lobby').on]).toEqual([[], false]);
  await pg.run();
  expect(pg.stateOf('light.lobby').on).toBe(true);
});

/** Switches the lobby light on, and then presses Run on an engine that has stopped listening. */
async function stalled() {
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
  const { control, launch } = fragile();
  const pg = await rig(launch);
  await pg.run();
  vi.advanceTimersByTime(60_000);
  expect([control.launches, pg.messages()]).toEqual([1, []]);
  control.deaf = true;
  await pg.type({ steps: [call('off', 'light.lobby', 'turn_off')] });
  const running = pg.run();
  await settle();
  return { pg, control, running };
}

test('a silent engine is shown as busy, and is waited for as long as the user likes', async () => {
  const { pg, control, running } = await stalled();
  vi.advanceTimersByTime(2000);
  expect([pg.session.value.waited.value, awaitingVerdict(pg.session.value).text]).toEqual([2, 'Running…']);
  expect(pg.messages()).toEqual(['The engine is still working…']);
  await vi.waitUntil(() => validateVerdict(pg.validation.latest.value).text === 'Waiting for the engine');
  vi.advanceTimersByTime(3000);
  pg.notices.all.value[0].actions.find(({ label }) => label === 'Keep waiting').perform();
  expect(pg.messages()).toEqual(['The engine is still working…']);
  vi.advanceTimersByTime(60_000);
  expect([control.launches, pg.messages()]).toEqual([1, [expect.stringContaining('has not answered')]]);
  control.wake();
  await running;
  expect([pg.history.runs.value.length, pg.messages()]).toEqual([2, []]);
});

test('a silent engine is stopped only when the user says so', async () => {
  const { pg, control, running } = await stalled();
  vi.advanceTimersByTime(5000);
  await pg.press('Stop and restart');
  await running;
  expect(control.launches).toBe(2);
  expect([pg.validation.latest.value.response.valid, pg.history.runs.value]).toEqual([true, []]);
});

test('a Run that is still waiting is not sent once other work has been opened', async () => {
  const { pg, control, running } = await stalled();
  await pg.openExample('loop');
  control.wake();
  await running;
  expect([pg.sent('run_flow').length, pg.stateOf('light.lobby').on, pg.history.shown.value]).toEqual([
    1,
    true,
    undefined,
  ]);
});

test('a reset can be undone, even after a second one', async () => {
  const pg = await rig();
  await pg.run();
  for (const message of ['Reset.', 'Reset again.']) pg.renew({ message });
  await pg.ready();
  expect([pg.stateOf('light.lobby').on, pg.messages()]).toEqual([false, ['Reset.']]);
  await pg.press('Undo');
  expect(pg.stateOf('light.lobby').on).toBe(true);
  expect((await pg.answering(pg.run)).run.number).toBe(2);
});

test('the way back from a reset is offered anew, though it was dismissed the last time', async () => {
  const pg = await rig();
  for (let round = 0; round < 2; round++) {
    await pg.runner.call('world_advance', { minutes: 5 });
    pg.renew({ message: 'Reset.' });
    expect(pg.messages()).toEqual(['Reset.']);
    pg.notices.dismiss('Reset.');
  }
});

test('an engine that cannot start waits for the user', async () => {
  const { control, launch } = fragile();
  control.broken = true;
  const pg = await rig(launch);
  expect([pg.status.value, control.launches]).toEqual(['failed', 1]);
  expect(awaitingVerdict(pg.session.value).text).toBe('Needs the engine');
  await pg.run();
  expect(pg.runner.blocked.value).toBe('Not run: the engine stopped');

  control.broken = false;
  pg.notices.all.value[0].actions[0].perform();
  await settle();
  expect([pg.status.value, pg.messages()]).toEqual(['ready', []]);
});

test('while the engine is down, the verdict on older text is withdrawn', async () => {
  const { control, launch } = fragile();
  control.broken = true;
  const pg = await rig(launch);
  await pg.type({ steps: [] });
  expect(pg.validation.latest.value).toMatchObject({ text: '{"steps":[]}', response: undefined });
  expect(planOf(pg.validation.latest.value)).toBeUndefined();
});

test('an engine that keeps crashing is not restarted for ever', async () => {
  const { control, launch } = fragile();
  const pg = await rig(launch);
  for (let crashes = 0; crashes < 10; crashes++) {
    control.crash();
    await settle();
  }
  expect([pg.status.value, control.launches]).toEqual(['lost', 4]);
});

test('typing makes nothing grow', async () => {
  const pg = await rig();
  const before = pg.wire.exchanges.value.length;
  for (let edit = 0; edit < 300; edit++) await pg.type({ name: String(edit), steps: [] });
  expect(pg.wire.exchanges.value.length).toBeLessThanOrEqual(before + WIRE_LIMITS.superseded + 1);
});
