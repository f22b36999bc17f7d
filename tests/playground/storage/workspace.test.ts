import { beforeEach, expect, test } from 'vitest';
import { flowFragment } from '../../../src/text/share-link.ts';
import { fileNameFor, fileOf, importFile } from '../../../src/playground/storage/files.ts';
import { Browser, work } from './browser.ts';
import draftV1 from './fixtures/draft-v1.json';
import draftV2 from './fixtures/draft-v2.json';
import workV2 from './fixtures/work-v2.pilotage.json';

let browser: Browser;
beforeEach(() => {
  browser = new Browser();
});

const LINK = flowFragment({ flow: '\uFEFFshared\r\n', input: '{}', mode: 'deploy' });

test('a draft of version 1 opens whole', () => {
  browser.records.set('pilotage:draft:a', JSON.stringify(draftV1));
  const { text, input, mode, origin } = draftV1;
  expect(browser.openTab().workspace.current.value).toEqual({ work: work(text, { input, mode }), origin });
});

test('a draft of version 2 opens whole', () => {
  browser.records.set('pilotage:draft:a', JSON.stringify(draftV2));
  const { version, savedAt, origin, ...stored } = draftV2;
  expect(browser.openTab().workspace.current.value).toEqual({ work: stored, origin });
});

test('leaving the page, coming back and editing goes on with one draft', () => {
  browser.openTab().type('my long flow');
  for (const end of ['1', '12', '123']) browser.openTab().type(`my long flow ${end}`);
  expect(browser.texts()).toEqual(['my long flow 123']);
});

test('Back returns to the draft that an example has replaced, and each server keeps its own work', () => {
  const { workspace, text, type } = browser.openTab();
  type('mine');
  workspace.open({ work: work('loop'), origin: { kind: 'example', name: 'loop' } });
  expect(workspace.left.value.work.text).toBe('mine');
  workspace.back();
  expect([text(), workspace.left.value]).toEqual(['mine', undefined]);
  const shown = ['logbook', 'harborview', 'logbook'].map((server) => (workspace.pickServer(server), text()));
  expect([shown, browser.texts()]).toEqual([['start of logbook', 'mine', 'start of logbook'], ['mine']]);
});

test('a draft that another tab deletes is no longer called saved, and outlasts a reload', () => {
  const tab = browser.openTab();
  tab.type('mine');
  browser.openTab().workspace.remove(tab.workspace.drafts()[0].id);
  tab.fire('storage');
  expect([tab.workspace.saving.value, tab.reload().text(), browser.texts()]).toEqual(['deleted', 'mine', []]);
  tab.workspace.save();
  expect([tab.workspace.saving.value, browser.texts()]).toEqual(['saved', ['mine']]);
});

test('so it is in a tab that only shows it as the latest, and replacing it there can be undone', () => {
  const first = browser.openTab();
  first.type('mine');
  const tab = browser.openTab();
  first.workspace.remove(first.workspace.drafts()[0].id);
  tab.fire('storage');
  expect([tab.workspace.saving.value, tab.reload().text()]).toEqual(['deleted', 'mine']);
  tab.workspace.open({ work: work('loop'), origin: { kind: 'example', name: 'loop' } });
  expect(tab.workspace.left.value.draft).toBeUndefined();
  tab.workspace.back();
  expect(tab.text()).toBe('mine');
});

test('the same edit of the same example, made twice, is listed and deleted as one draft', () => {
  for (let visit = 0; visit < 2; visit++) browser.openTab('#example=loop').workspace.setOptions({ test_run: true });
  const { workspace } = browser.openTab();
  expect(workspace.drafts()).toMatchObject([{ isOpen: true }]);
  workspace.remove(workspace.drafts()[0].id);
  expect(browser.texts()).toEqual([]);
});

test('the settings of a link apply to an example too', () => {
  const { workspace } = browser.openTab('#example=loop&test_run=true&mode=deploy');
  expect(workspace.current.value.work).toEqual(work('loop', { mode: 'deploy', options: { test_run: true } }));
});

test.each([
  [{ options: { test_run: 'true' } }, '"test_run"'],
  [{ options: { testRun: true } }, '"testRun"'],
  [{ mode: 'Deploy' }, '"mode"'],
  [{ input: { percent: 5 } }, '"input" must be a string'],
  [{ text: {} }, '"text"'],
])('a work file with %j is refused, and not opened without it', async (edit, cause) => {
  const file = new File([JSON.stringify({ ...workV2, ...edit })], 'a.json');
  expect((await importFile(file, work(''))).message).toContain(cause);
});

test('a file holds the plain program, unless there are settings to keep', async () => {
  const origin = { kind: 'new' };
  expect(fileOf({ work: work(workV2.text), origin })).toEqual(['dusk.json', workV2.text]);
  const { format, version, ...settings } = workV2;
  const [name, text] = fileOf({ work: settings, origin });
  expect([name, JSON.parse(text)]).toEqual(['dusk.pilotage.json', workV2]);
  const saved = `\uFEFF${JSON.stringify(workV2, null, 2).replaceAll('\n', '\r\n')}`;
  expect((await importFile(new File([saved], 'renamed.txt'), work('', { server: 'logbook' }))).opened.work).toEqual(
    settings,
  );
  const newer = new File([JSON.stringify({ ...workV2, version: 3 })], name);
  expect((await importFile(newer, work(''))).message).toContain('newer release');
});

test('nothing is stored until the first edit, and then one draft', () => {
  const tab = browser.openTab('#example=loop');
  expect([tab.text(), browser.texts()]).toEqual(['loop', []]);
  tab.type('a');
  tab.workspace.edit({ text: 'ab', input: '{"n": 1}', mode: 'deploy' });
  const again = tab.reload();
  expect(again.workspace.current.value.work).toEqual(work('ab', { input: '{"n": 1}', mode: 'deploy' }));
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
  expect(tab.reload().workspace.current.value.work).toEqual(work('shared\n', { input: '{}', mode: 'deploy' }));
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

test('a new tab shows the latest draft, and writing over it makes another', () => {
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
  const foreign = { 'pilotage:draft:a': '{"version": 1, "te', 'pilotage:draft:b': '{"version": 3, "text": "new"}' };
  browser.records = new Map(Object.entries(foreign));
  const tab = browser.openTab('', { draft: 'b' });
  tab.type('mine');
  expect(tab.workspace.drafts().map(({ kind }) => kind)).toEqual(['readable', 'damaged', 'newer']);
  expect(Object.fromEntries(browser.records)).toMatchObject(foreign);
});

test.each([
  ['QuotaExceededError', 'full'],
  ['SecurityError', 'blocked'],
])('%s is known, and the work stays in the tab', (refusal, state) => {
  browser.refusal = refusal;
  const tab = browser.openTab();
  tab.type('a');
  tab.type('ab');
  expect(tab.workspace.saving.value).toBe(state);
  tab.fire('beforeunload');
  expect([tab.reload().text(), tab.reload().workspace.saving.value]).toEqual(['ab', state]);
  tab.fire('focus');
  tab.follow('#example=loop');
  tab.workspace.reopen(tab.workspace.drafts()[0].id);
  expect([tab.text(), tab.fire('beforeunload')]).toEqual(['ab', false]);

  browser.refusal = undefined;
  tab.workspace.remove('another');
  expect([browser.texts(), tab.workspace.saving.value, tab.fire('beforeunload')]).toEqual([['ab'], 'saved', true]);
});

test('an imported file is a draft at once', async () => {
  const { opened } = await importFile(new File([Buffer.from('\uFEFF{\r\n"é"', 'utf16le')], 'a.json'), work(''));
  browser.openTab().workspace.open(opened);
  expect(browser.texts()).toEqual(['{\n"é"']);
  expect((await importFile(new File([new Uint8Array(2 ** 21)], 'b.json'))).message).toMatch(/"b.json" .* 1 MiB/);
});

test('file names are safe', () => {
  expect(['../Früh: 7/8', '⚓', 'a.json'].map((title) => fileNameFor(title))).toEqual([
    'früh-7-8.json',
    'program.json',
    'a.json',
  ]);
});

const LONG = 'x'.repeat(40_000);

test('an edit of a long text is stored a moment after the keystroke', async () => {
  const { type } = browser.openTab();
  for (const end of ['1', '2', '3']) type(LONG + end);
  const ends = () => browser.texts().map((text) => text.at(-1));
  expect(ends()).toEqual(['1']);
  await expect.poll(ends).toEqual(['3']);
});

test.each([
  ['the tab closes', ({ fire }) => fire('beforeunload')],
  ['the page is put away', ({ fire }) => fire('pagehide')],
  ['a link is followed', ({ follow }) => follow(LINK)],
  ['an example is opened', ({ workspace }) => workspace.open({ work: work('loop'), origin: { kind: 'example' } })],
  ['another server is picked', ({ workspace }) => workspace.pickServer('logbook')],
  ['the draft is opened again', ({ workspace }) => workspace.reopen(workspace.drafts()[0].id)],
])('that edit is stored at once if %s', (_when, leave) => {
  const tab = browser.openTab();
  for (const end of ['1', '2']) tab.type(LONG + end);
  leave(tab);
  expect(browser.texts().map((text) => text.at(-1))).toEqual(['2']);
  expect(tab.text()).not.toBe(`${LONG}1`);
});

test('a long text that storage refuses is no longer called saved, and its tab asks before it closes', () => {
  const { workspace, type, fire } = browser.openTab();
  type(LONG);
  browser.refusal = 'QuotaExceededError';
  type(`${LONG}2`);
  expect([fire('beforeunload'), workspace.saving.value]).toEqual([false, 'full']);
});

test('a draft that another tab has deleted is still not saved after any number of reloads', () => {
  const tab = browser.openTab();
  tab.type('mine');
  browser.openTab().workspace.remove(tab.workspace.drafts()[0].id);
  tab.fire('storage');
  const again = tab.reload().reload();
  expect([again.text(), again.workspace.saving.value, browser.texts()]).toEqual(['mine', 'deleted', []]);
  again.workspace.save();
  expect([again.reload().workspace.saving.value, browser.texts()]).toEqual(['saved', ['mine']]);
});

test('an edit that storage has refused outlasts a page that is left without beforeunload', () => {
  const tab = browser.openTab();
  tab.type('old');
  browser.refusal = 'QuotaExceededError';
  tab.type('new');
  tab.fire('pagehide');
  const again = tab.reload();
  expect([again.text(), again.workspace.saving.value]).toEqual(['new', 'full']);
});

test('a link with only an address brings back the latest draft for that address', () => {
  const [here, there] = ['4322', '4323'].map((port) => `#endpoint=http://127.0.0.1:${port}/mcp`);
  browser.openTab(here).type('my long program');
  browser.openTab(there).type('another');
  const tab = browser.openTab(here);
  expect([tab.text(), tab.reload().text()]).toEqual(['my long program', 'my long program']);
  tab.type('my long program, continued');
  browser.openTab(there).type('written over');
  expect(browser.texts()).toEqual(['another', 'my long program, continued', 'written over']);
  for (const other of [`${here}2`, `${here}&mode=deploy`])
    expect(browser.openTab(other).text()).toBe('start of endpoint');
});
