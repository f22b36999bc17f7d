import { expect, test } from 'vitest';
import {
  loadProgress,
  loadSizes,
  resetProgress,
  saveProgress,
  saveSize,
} from '../../../src/playground/storage/settings.ts';
import { openStore } from '../../../src/playground/storage/store.ts';
import { Browser } from './browser.ts';
import layoutV1 from './fixtures/layout-v1.json';
import progressV1 from './fixtures/progress-v1.json';

function storing(raw: string) {
  const browser = new Browser();
  browser.records.set('pilotage:progress', raw);
  return { browser, store: openStore(() => browser.storage) };
}

test('progress of version 1 is read, merged and reset', () => {
  const { store } = storing(JSON.stringify(progressV1));
  expect(loadProgress(store)).toEqual({ completed: ['cold-start', 'first-fix'], current: 'the-gate' });
  expect(saveProgress({ completed: ['drift', 'first-fix'] }, store)).toBe(true);
  expect(loadProgress(store)).toEqual({ completed: ['cold-start', 'first-fix', 'drift'] });
  resetProgress(store);
  expect(loadProgress(store)).toEqual({ completed: [] });
});

test.each([
  ['{"version": 2}', false],
  ['{"vers', true],
])('the record %s is kept', (raw, saves) => {
  const { browser, store } = storing(raw);
  expect(saveProgress({ completed: ['drift'] }, store)).toBe(saves);
  expect([...browser.records.values()]).toContain(raw);
});

test('blocked storage is no progress, and no error', () => {
  const { browser, store } = storing(JSON.stringify(progressV1));
  browser.refusal = 'SecurityError';
  expect([loadProgress(store), saveProgress({ completed: [] }, store)]).toEqual([{ completed: [] }, false]);
});

test('sizes of version 1 are read, and changed one at a time', () => {
  const { browser, store } = storing('');
  browser.records.set('pilotage:layout', JSON.stringify(layoutV1));
  saveSize('more', undefined, store);
  saveSize('world', 20, store);
  expect(loadSizes(store)).toEqual({ program: 41.5, world: 20 });
});
