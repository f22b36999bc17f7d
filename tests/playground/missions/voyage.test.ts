import { expect, it, onTestFinished } from 'vitest';
import { MISSIONS } from '../../../src/playground/missions/course/index.ts';
import { Voyage } from '../../../src/playground/missions/voyage.ts';
import { loadProgress, saveProgress } from '../../../src/playground/storage/progress.ts';
import { drive, settle } from './driver.ts';
import { memoryStore } from './memory-store.ts';

const [coldStart, firstFix, gate] = MISSIONS;

async function embark(store = memoryStore()) {
  const user = await drive();
  const voyage = new Voyage(user.playground, store);
  onTestFinished(voyage.watch());
  const solveFirstFix = async () => {
    user.playground.view.missions.value = true;
    voyage.begin(firstFix);
    await user.run(firstFix.solution[0].sheet.flow);
  };
  return { ...user, voyage, store, solveFirstFix };
}

it('stores nothing until a mission is begun', async () => {
  const { store } = await embark();
  expect(store.names()).toEqual([]);
});

it('takes up the mission that was under way, and keeps what is done', async () => {
  const { voyage, store, solveFirstFix } = await embark();
  await solveFirstFix();
  expect(voyage.next).toBe(gate);
  voyage.begin(gate);

  const later = await embark(store);
  expect(later.voyage.current.value).toBe(gate);
  expect(later.voyage.completed.value).toEqual(['first-fix']);
  expect(later.playground.view.missions.value).toBe(true);
});

it('keeps the progress in missions that it does not know, until all is cleared', async () => {
  const store = memoryStore();
  saveProgress({ completed: ['of-a-later-release'], current: 'another' }, store);
  const { voyage, solveFirstFix } = await embark(store);
  expect(voyage.next).toBe(coldStart);
  await solveFirstFix();
  expect(loadProgress(store).completed).toEqual(['of-a-later-release', 'first-fix']);
  voyage.forget();
  expect(loadProgress(store).completed).toEqual([]);
});

it('begins again from nothing: a fresh building, no Runs and no options', async () => {
  const { voyage, playground, solveFirstFix } = await embark();
  await solveFirstFix();
  playground.options.heldToken.value = 'cv_old';
  voyage.begin(firstFix);
  await settle();
  expect(voyage.isSolved.value).toBe(false);
  expect(voyage.verdicts.value).toEqual([{ state: 'open' }, { state: 'open' }]);
  expect(playground.options.countSet()).toBe(0);
  expect(playground.server.world.value.devices[0].state.on).toBe(false);
});

it('says so when progress cannot be stored, and goes on', async () => {
  const { voyage, playground, solveFirstFix } = await embark({ ...memoryStore(), write: () => 'full' });
  await solveFirstFix();
  expect(voyage.completed.value).toEqual(['first-fix']);
  expect(playground.notices.all.value.map(({ message }) => message)).toEqual([expect.stringContaining('not be saved')]);
});
