import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { harborview } from '../../../src/engines/harborview/index.ts';
import { tapPort } from '../../../src/mcp/port.ts';
import { Missions } from '../../../src/playground/profiles/harborview/missions/missions.ts';
import { MISSIONS } from '../../../src/playground/profiles/harborview/missions/tasks/index.ts';
import { decodeSession, encodeSession, SESSION_LIMITS } from '../../../src/playground/storage/session-format.ts';
import { settle } from '../harborview/driver.ts';
import { memoryStore } from '../harborview/memory-store.ts';
import { call, launchEngine, rig } from '../rig.ts';
import { Browser } from './browser.ts';
import { comeBack, LIGHT, withLightOn } from './leaving.ts';

const KEY = 'pilotage:session:harborview';
const TELL = { steps: [call('tell', 'notify.facilities', 'send', { message: 'Hello' })] };
const fixture = (name) => readFileSync(new URL(`fixtures/${name}`, import.meta.url), 'utf8');

test('the building, automations, promotions, keys and History come back, and go on from there', async () => {
  const pg = await rig();
  await pg.type({ ...LIGHT, trigger: { schedule: '15:00' } }, { mode: 'deploy' });
  await pg.answering(pg.run, true);
  const { ref } = (await pg.runner.call('promote_flow', { name: 'Light', flow: LIGHT })).value;
  await pg.type(TELL, { mode: 'immediate', options: { idempotency_key: 'once' } });
  await pg.answering(pg.run, true);

  const back = await comeBack(pg);
  expect([back.world, back.history.runs.value, back.catalogVersion.value, back.messages()]).toEqual([
    pg.world,
    pg.history.runs.value,
    pg.catalogVersion.value,
    [],
  ]);
  expect(back.session.value.observer.messages.value).toMatchObject([{ text: 'Hello' }]);
  const shown = back.history.shown.value;
  expect([shown.number, await back.runner.fetch(shown, 'full')]).toEqual([2, shown.fetched]);
  expect((await back.answering(back.run, true)).run.replayOf).toBe(2);
  await back.runner.call('world_advance', { to_time: '15:00' });
  expect(back.history.shown.value).toMatchObject({ origin: 'firing', program: LIGHT });
  expect((await back.runner.runRef(ref, undefined, 'immediate')).program).toEqual(LIGHT);
  expect((await comeBack(back)).history.runs.value).toHaveLength(5);
});

test.each([
  ['a Run', (pg) => pg.answering(pg.run, true)],
  ['a firing', (pg) => pg.runner.call('world_advance', { to_time: '15:00' })],
  ['a promotion', (pg) => pg.runner.call('promote_flow', { name: 'Light', flow: LIGHT })],
])('%s comes back whole or not at all, at whichever message the page is left', async (_, act) => {
  let onMessage = () => {};
  const pg = await rig((_onCrash, seed) => tapPort(launchEngine(harborview, seed), () => onMessage()));
  await pg.type({ ...TELL, trigger: { schedule: '15:00' } }, { mode: 'deploy' });
  await pg.answering(pg.run, true);
  await pg.type(TELL, { mode: 'immediate' });
  const tabs = new Map();
  onMessage = () => {
    pg.tab.fire('pagehide');
    tabs.set(pg.tab.own.records.get(KEY), pg.tab.reloaded());
  };
  const factsOf = ({ world, history, catalogVersion, session }) => [
    [world, catalogVersion.value],
    [history.runs.value.length, history.byRef.size, session.value.observer.messages.value.length],
  ];
  const before = factsOf(pg);
  await act(pg);
  onMessage();
  const found = [];
  for (const tab of tabs.values()) found.push(factsOf(await rig(undefined, tab)));
  for (const facts of found) expect([before, factsOf(pg)]).toContainEqual(facts);
  expect(found.at(-1)).toEqual(factsOf(pg));
});

test('Logbook keeps its Session too, also through a page that never opens it', async () => {
  const pg = await rig();
  pg.workspace.pickServer('logbook');
  await pg.ready();
  await pg.run();
  pg.workspace.pickServer('harborview');
  const back = await comeBack(await comeBack(pg));
  back.workspace.pickServer('logbook');
  await back.ready();
  expect(back.history.runs.value).toMatchObject([{ state: 'answered' }]);
});

test('a reset stays, and so does its Undo', async () => {
  for (const isUndone of [false, true]) {
    const pg = await comeBack(await withLightOn());
    pg.renew({ message: 'Reset.' });
    await pg.ready();
    if (isUndone) await pg.press('Undo');
    expect((await comeBack(pg)).stateOf('light.lobby').on).toBe(isUndone);
  }
});

test('Undo of a reset is no longer offered once it would discard a promotion', async () => {
  const pg = await withLightOn();
  pg.renew({ message: 'Reset.' });
  await pg.runner.call('promote_flow', { name: 'Light', flow: LIGHT });
  expect(pg.messages()).toEqual([]);
});

test.each([
  ['answers otherwise', (raw) => raw.replace(/"seed":"\w+"/, '"seed":"other"')],
  ['has a newer format', (raw) => raw.replace('"version":1', '"version":2')],
  ['was cut off', (raw) => raw.slice(0, -9)],
  ['has a damaged Run', (raw) => raw.replace('"attempts":', '"attempts":7,"were":')],
])('a Session that %s is announced once, and the draft stays', async (_, damage) => {
  const meanwhile = (records) => records.set(KEY, damage(records.get(KEY)));
  const back = await comeBack(await withLightOn(), { meanwhile });
  expect(back.messages()).toEqual([expect.stringContaining('could not be restored')]);
  expect([back.stateOf('light.lobby').on, back.history.runs.value]).toEqual([false, []]);
  expect(JSON.parse(back.workspace.current.value.work.text)).toEqual(LIGHT);
  expect((await comeBack(back)).messages()).toEqual([]);
});

test('a Session that cannot be stored says so before the page is left', async () => {
  const pg = await withLightOn();
  pg.tab.own.refusal = 'QuotaExceededError';
  pg.tab.fire('pagehide');
  expect(pg.messages()).toEqual([expect.stringContaining('will end if you leave this page')]);
});

test('past the limits the oldest Runs go first, and then the Session', () => {
  const { value } = decodeSession(fixture('session-v1.json'));
  const runs = [1, 2, 3].map((number) => ({ ...value.runs[0], number, input: 'x'.repeat(900_000) }));
  const cut = decodeSession(encodeSession({ ...value, runs })).value;
  expect([cut.isCut, cut.runs.map(({ number }) => number)]).toEqual([true, [2, 3]]);
  expect(encodeSession({ ...value, calls: Array(SESSION_LIMITS.calls + 1).fill(value.calls[0]) })).toBeUndefined();
});

test('a page that Back wakes after a later page has carried its Session on loads again, and writes nothing', async () => {
  const pg = await withLightOn();
  let reloads = 0;
  pg.tab.location.reload = () => reloads++;
  pg.tab.fire('pagehide');
  pg.tab.fire('pageshow');
  expect(reloads).toBe(0);
  pg.tab.own.records.set(KEY, 'later');
  pg.tab.fire('pageshow');
  pg.tab.fire('pagehide');
  expect([reloads, pg.tab.own.records.get(KEY)]).toEqual([1, 'later']);
});

test('a Session and a mission of format 1 open whole', async () => {
  const tab = new Browser().tab();
  tab.own.records.set(KEY, fixture('session-v1.json')).set('pilotage:mission', fixture('tab-mission-v1.json'));
  const pg = await rig(undefined, tab);
  const missions = new Missions(pg, memoryStore());
  missions.watch()();
  expect([pg.messages(), pg.stateOf('light.lobby').on, pg.history.runs.value.length]).toEqual([[], true, 1]);
  expect([missions.current.value.id, missions.isSolved.value]).toEqual([MISSIONS[0].id, true]);
});

test('a tab keeps its own mission and its ticked goals, whatever another tab has begun', async () => {
  const store = memoryStore();
  const watched = (pg) => {
    const missions = new Missions(pg, store);
    missions.watch();
    pg.view.panel('missions').value = true;
    return missions;
  };
  const pg = await rig();
  const gate = MISSIONS.find(({ id }) => id === 'gate');
  watched(pg).begin(gate);
  await pg.answering(pg.run, false);
  watched(await rig()).begin(MISSIONS[0]);

  const missions = watched(await comeBack(pg));
  await settle();
  expect([missions.current.value, missions.statuses.value[0]]).toEqual([gate, { state: 'met' }]);
});
