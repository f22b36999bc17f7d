import { expect, it, onTestFinished } from 'vitest';
import { MISSIONS } from '../../../src/playground/profiles/harborview/missions/tasks/index.ts';
import { Missions } from '../../../src/playground/profiles/harborview/missions/missions.ts';
import { MOST_RUNS } from '../../../src/playground/session/history.ts';
import { loadProgress, saveProgress } from '../../../src/playground/storage/settings.ts';
import { call } from '../rig.ts';
import { Browser } from '../storage/browser.ts';
import { comeBack } from '../storage/leaving.ts';
import { drive, settle } from './driver.ts';
import { memoryStore } from './memory-store.ts';

const [coldStart, firstFix, gate, halfDone] = MISSIONS;

async function embark(store = memoryStore(), tab?) {
  const user = await drive(tab);
  const missions = new Missions(user.playground, store);
  onTestFinished(missions.watch());
  const solveFirstFix = async () => {
    user.playground.view.panel('missions').value = true;
    missions.begin(firstFix);
    await user.run(firstFix.solution[0].sample.flow);
  };
  return { ...user, missions, store, solveFirstFix };
}

it('stores nothing until a mission is begun', async () => {
  const { store } = await embark();
  expect(store.names()).toEqual([]);
});

it('takes up the mission that was under way, and keeps what is done', async () => {
  const { missions, store, solveFirstFix } = await embark();
  await solveFirstFix();
  expect(missions.next).toBe(gate);
  missions.begin(gate);

  const later = await embark(store);
  expect(later.missions.current.value).toBe(gate);
  expect(later.missions.completed.value).toEqual(['first-fix']);
  expect(later.playground.view.panel('missions').value).toBe(true);
});

it('keeps the progress in missions that it does not know, until all is cleared', async () => {
  const store = memoryStore();
  saveProgress({ completed: ['of-a-later-release'], current: 'another' }, store);
  const { missions, solveFirstFix } = await embark(store);
  expect(missions.next).toBe(coldStart);
  await solveFirstFix();
  expect(loadProgress(store).completed).toEqual(['of-a-later-release', 'first-fix']);
  missions.forget();
  expect(loadProgress(store).completed).toEqual([]);
});

it('begins again from nothing: a fresh building, no Runs and no options', async () => {
  const { missions, playground, solveFirstFix } = await embark();
  await solveFirstFix();
  playground.hold();
  missions.begin(firstFix);
  await settle();
  expect(missions.isSolved.value).toBe(false);
  expect(missions.statuses.value).toEqual([{ state: 'open' }, { state: 'open' }]);
  expect(playground.workspace.current.value.work.options).toEqual({});
  expect(playground.world.devices[0].state.on).toBe(false);
});

it('says so when progress cannot be stored, and goes on', async () => {
  const { missions, playground, solveFirstFix } = await embark({ ...memoryStore(), write: () => 'full' });
  await solveFirstFix();
  expect(missions.completed.value).toEqual(['first-fix']);
  expect(playground.messages()).toEqual([expect.stringContaining('not be saved')]);
});

it('comes back to a mission with its own flow, not with the latest draft', async () => {
  const browser = new Browser();
  const { missions, store, playground, run } = await embark(memoryStore(), browser.tab());
  playground.view.panel('missions').value = true;
  missions.begin(coldStart);
  await run(coldStart.solution[1].sample.flow);
  missions.begin(firstFix);

  const later = await embark(store, browser.tab());
  await settle();
  expect(later.playground.workspace.current.value.work.text).toContain('light.loby');
  expect(later.missions.statuses.value).toEqual([{ state: 'open' }, { state: 'open' }]);
});

it.each([firstFix, gate])('counts nothing that is done with an example, in $id', async (mission) => {
  const { missions, playground, run } = await embark();
  missions.begin(mission);
  await playground.openExample('gate');
  await run(undefined, { deny: true });
  expect([missions.isSetAside.value, missions.statuses.value]).toEqual([true, [{ state: 'open' }, { state: 'open' }]]);
  missions.resume();
  expect(playground.workspace.current.value.origin).toEqual({ kind: 'mission', name: mission.id });
});

it('can undo starting over: the building, the flow and the goals come back', async () => {
  const { missions, playground, run } = await embark();
  missions.begin(firstFix);
  await run({ steps: firstFix.solution[0].sample.flow.steps.slice(0, 1) });
  const before = [playground.workspace.current.value, missions.statuses.value, playground.world];
  missions.begin(gate);
  await playground.press('Undo');
  expect([playground.workspace.current.value, missions.statuses.value, playground.world]).toEqual(before);
});

it('does not bring back, from an older tab, the progress that was cleared; only Undo does', async () => {
  const store = memoryStore();
  saveProgress({ completed: ['gate'] }, store);
  const [older, newer] = [await embark(store), await embark(store)];
  newer.missions.forget();
  await older.solveFirstFix();
  expect(loadProgress(store).completed).toEqual(['first-fix']);
  await newer.playground.press('Undo');
  expect(loadProgress(store).completed).toEqual(['first-fix', 'gate']);
});

it('does not say that progress is cleared when storage keeps it', async () => {
  const store = memoryStore();
  saveProgress({ completed: ['gate'] }, store);
  const { missions, playground } = await embark({ ...store, write: () => 'blocked' });
  missions.forget();
  expect([missions.completed.value, playground.messages()]).toEqual([
    ['gate'],
    [expect.stringContaining('not cleared')],
  ]);
});

/** Makes a harmless Run, and fills History with copies of it. */
async function fillHistory({ playground, run }) {
  await run({ steps: [call('look', 'sensor.occupancy', 'read')] }, { input: {} });
  const { number, ...facts } = playground.history.runs.value.at(-1);
  for (let copies = 0; copies < MOST_RUNS; copies++) playground.history.write(facts);
  await settle();
}

it('keeps the Run that earned a tick for as long as the mission needs it, also through a reload', async () => {
  const user = await embark();
  user.missions.begin(halfDone);
  await user.run();
  await fillHistory(user);
  expect(user.missions.statuses.value[0]).toEqual({ state: 'met' });

  const back = await comeBack(user.playground);
  const missions = new Missions(back, user.store);
  onTestFinished(missions.watch());
  const { flow, input } = halfDone.solution[1].sample;
  await back.type(flow, { input: JSON.stringify(input) });
  await back.run();
  await settle();
  expect([missions.isSolved.value, back.history.runs.value.length]).toEqual([true, MOST_RUNS + 1]);
  await back.run();
  expect(back.history.runs.value).toHaveLength(MOST_RUNS);
});

it('does not forget a door that was unlocked, however many Runs follow', async () => {
  const user = await embark();
  user.missions.begin(gate);
  await user.run();
  await fillHistory(user);
  await user.run({ steps: [call('shut', 'lock.server_room', 'lock')] });
  expect(user.missions.statuses.value[1]).toEqual({ state: 'missed', why: expect.stringContaining('server room') });
});
