import { beforeEach, expect, test } from 'vitest';
import { flowFragment } from '../../../src/text/share-link.ts';
import { fileNameFor, importFile } from '../../../src/playground/storage/files.ts';
import { Browser, work } from './browser.ts';
import draftV1 from './fixtures/draft-v1.json';

let browser: Browser;
beforeEach(() => {
  browser = new Browser();
});

const LINK = flowFragment({ flow: '\uFEFFshared\r\n', input: '{}', mode: 'deploy' });

test('a draft of version 1 opens whole', () => {
  browser.records.set('pilotage:draft:a', JSON.stringify(draftV1));
  const { text, input, mode, origin } = draftV1;
  expect(browser.openTab().workspace.current.value).toEqual({ work: { text, input, mode }, origin });
});

test('nothing is stored until the first edit, and then one draft', () => {
  const tab = browser.openTab('#example=loop');
  expect([tab.text(), browser.texts()]).toEqual(['loop', []]);
  tab.type('a');
  tab.workspace.edit({ text: 'ab', input: '{"n": 1}', mode: 'deploy' });
  const again = tab.reload();
  expect(again.workspace.current.value.work).toEqual({ text: 'ab', input: '{"n": 1}', mode: 'deploy' });
  again.type('abc');
  expect(browser.texts()).toEqual(['abc']);
});

test('an example, a mission and a link each leave the draft alone, and survive a reload', () => {
  const tab = browser.openTab();
  tab.type('mine');
  for (const kind of ['example', 'mission']) {
    tab.workspace.open({ work: work('loop'), origin: { kind, name: 'loop' } });
    expect(tab.reload().text()).toBe('loop');
    tab.type(`edited ${kind}`);
  }
  tab.follow(LINK);
  expect(tab.reload().workspace.current.value.work).toEqual({ text: 'shared\n', input: '{}', mode: 'deploy' });
  tab.type('edited link');
  expect([tab.location.hash, tab.reload().text()]).toEqual(['', 'edited link']);
  expect(browser.texts()).toEqual(['edited example', 'edited link', 'edited mission', 'mine']);
});

test('what was typed before the start is kept, also under a link', () => {
  const early = (text) => (workspace) => workspace.edit({ text });
  expect(browser.openTab('', null, early('one')).text()).toBe('one');
  expect(browser.openTab(LINK, null, early('two')).text()).toBe('shared\n');
  expect(browser.texts()).toEqual(['one', 'two']);
});

test('a new tab shows the latest draft, and edits a copy', () => {
  const first = browser.openTab();
  first.type('one');
  const second = browser.openTab();
  expect(second.text()).toBe('one');
  second.type('two');
  expect([first.reload().text(), second.reload().text()]).toEqual(['one', 'two']);
});

test.each([true, false])('two tabs on one draft part ways (told of the write: %s)', (told) => {
  const first = browser.openTab();
  first.type('one');
  first.reload().type('two');
  if (told) first.fire('storage');
  else first.type('one!');
  expect(browser.texts()).toEqual([first.text(), 'two']);
  expect(first.reload().text()).toBe(first.text());
});

test('drafts are reopened and deleted', () => {
  const tab = browser.openTab();
  tab.type('one');
  const [{ id }] = tab.workspace.drafts();
  tab.follow('#example=loop');
  tab.type('two');
  tab.workspace.reopen(id);
  expect(tab.workspace.drafts().filter(({ isOpen }) => isOpen)).toMatchObject([{ id }]);
  tab.workspace.remove(id);
  expect([tab.text(), browser.texts()]).toEqual(['one', ['two']]);
  tab.workspace.reopen(id);
  expect(tab.notices).toEqual([expect.stringMatching(/no longer there/)]);
});

test.each(['#flow=q1ZKVL', '#example=nope'])('%s gets a notice, and the draft stays', (fragment) => {
  const tab = browser.openTab();
  tab.type('mine');
  tab.follow(fragment);
  for (const shown of [tab, browser.openTab(fragment)])
    expect([shown.text(), shown.notices.length]).toEqual(['mine', 1]);
  expect(tab.reload().notices).toEqual([]);
});

test('damaged and newer records are listed and never touched', () => {
  const foreign = { 'pilotage:draft:a': '{"version": 1, "te', 'pilotage:draft:b': '{"version": 2, "text": "new"}' };
  browser.records = new Map(Object.entries(foreign));
  const tab = browser.openTab('', { draft: 'b' });
  tab.type('mine');
  expect(tab.workspace.drafts().map(({ kind }) => kind)).toEqual(['readable', 'damaged', 'newer']);
  expect(Object.fromEntries(browser.records)).toMatchObject(foreign);
});

test.each([
  ['QuotaExceededError', /full/],
  ['SecurityError', /blocks/],
])('%s is reported once, and the work stays in the tab', (refusal, notice) => {
  browser.refusal = refusal;
  const tab = browser.openTab();
  tab.type('a');
  tab.type('ab');
  expect(tab.notices).toEqual([expect.stringMatching(notice)]);
  tab.follow('#example=loop');
  tab.workspace.reopen(tab.workspace.drafts()[0].id);
  expect([tab.text(), tab.fire('beforeunload')]).toEqual(['ab', false]);

  browser.refusal = undefined;
  tab.workspace.remove('another');
  expect([browser.texts(), tab.workspace.saving.value, tab.fire('beforeunload')]).toEqual([['ab'], 'saved', true]);
});

test('an imported file is a draft at once', async () => {
  const { opened } = await importFile(new File([Buffer.from('\uFEFF{\r\n"é"', 'utf16le')], 'a.json'));
  browser.openTab().workspace.open(opened);
  expect(browser.texts()).toEqual(['{\n"é"']);
  expect((await importFile(new File([new Uint8Array(2 ** 21)], 'b.json'))).message).toMatch(/"b.json" .* 1 MiB/);
});

test('file names are safe', () => {
  expect(['../Früh: 7/8', '⚓', 'a.json'].map(fileNameFor)).toEqual(['früh-7-8.json', 'flow.json', 'a.json']);
});
