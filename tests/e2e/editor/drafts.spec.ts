import { randomBytes } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { deflateRawSync } from 'node:zlib';
import { expect } from '@playwright/test';
import { flowFragment } from '../../../src/text/share-link.ts';
import { LIGHT, linkTo, test, Writer } from './writer.ts';
import { axeViolations } from '../axe.ts';

const named = (name: string) => `{"name": "${name}", ${LIGHT.slice(1)}`;
const follow = (page, fragment) => page.evaluate((hash) => (location.hash = hash), fragment);

test.use({ permissions: ['clipboard-read', 'clipboard-write'] });

test('a draft survives a reload, an example and a link; it can be reopened and deleted', async ({ me, page }) => {
  await me.open();
  await me.area.fill(named('Mine'));
  await me.reload();
  await me.expectText(named('Mine'));

  await follow(page, linkTo(named('Shared')));
  await me.expectText(named('Shared'));
  await me.area.fill(named('Shared, edited'));
  await me.reload();
  await me.expectText(named('Shared, edited'));
  await page.goBack({ waitUntil: 'commit' });
  await me.expectText(named('Mine'));

  await page.getByLabel('Example', { exact: true }).selectOption('loop');
  await expect(me.area).toHaveValue(/for_each/);
  await me.button('Drafts').click();
  await me.button('Delete: Mine').click();
  await me.button('Delete for good: Mine').click();
  await me.button(/^Shared, edited/).click();
  await me.expectText(named('Shared, edited'));
  expect(await me.drafts()).toEqual([named('Shared, edited')]);
});

test('two tabs keep their own work, even on the same draft', async ({ me, context }) => {
  await me.open();
  await me.area.fill(named('One'));
  const other = new Writer(await context.newPage());
  await other.open();
  await other.button('Drafts').click();
  await other.button(/^One/).click();
  await other.area.fill(named('Two'));
  await expect.poll(me.drafts).toEqual([named('One'), named('Two')]);
  for (const tab of [me, other]) await tab.reload();
  await me.expectText(named('One'));
  await other.expectText(named('Two'));
});

test('Share copies a link with flow, input and mode, and warns of a long one', async ({ me, page }) => {
  const shared = { flow: named('港 ⚓ 👩‍✈️'), input: '{"é": 1}', mode: 'deploy' };
  await me.open(flowFragment({ ...shared, flow: '' }));
  await me.area.fill(shared.flow);
  await me.button('Share').click();
  await expect(page.getByTestId('share')).toContainText('Link copied');
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(page.url() + flowFragment(shared));
  await expect(page.getByTestId('share')).not.toContainText('too long');

  await me.press('Escape');
  await me.area.fill(named(randomBytes(2000).toString('hex')));
  await page.evaluate(() => (navigator.clipboard.writeText = () => Promise.reject(new Error('refused'))));
  await me.button('Share').click();
  await expect(page.getByTestId('share')).toContainText(/Copy this link[^]*too long for some chat/);
  await expect(page.getByLabel('Link to this flow')).toHaveValue(/#flow=/);
});

test('a file is imported beside the draft, and downloaded as typed', async ({ me, page }) => {
  const importFile = async (buffer) => {
    await me.button('Drafts').click();
    const [chooser] = await Promise.all([page.waitForEvent('filechooser'), me.button('Import a file').click()]);
    await chooser.setFiles({ name: 'dusk.json', mimeType: 'application/json', buffer });
  };
  const text = `// é\n${named('Dusk ⚓')}`;
  await me.open();
  await me.area.fill(named('Mine'));
  await importFile(Buffer.from([0x89, 0x50, 0x4e, 0x47]));
  await expect(me.notice).toContainText('"dusk.json" was not opened');
  await importFile(Buffer.from(`\uFEFF${text.replace('\n', '\r\n')}`, 'utf16le'));
  await me.expectText(text);
  expect(await me.drafts()).toEqual([text, named('Mine')]);

  await me.button('Drafts').click();
  const [download] = await Promise.all([page.waitForEvent('download'), me.button('Download this flow').click()]);
  expect([download.suggestedFilename(), await readFile(await download.path(), 'utf8')]).toEqual(['dusk.json', text]);
});

for (const [kind, fragment, notice] of [
  ['cut', linkTo(LIGHT).slice(0, -12), 'cut short or damaged'],
  ['oversized', `#flow=${deflateRawSync(Buffer.alloc(2 ** 24, ' ')).toString('base64url')}`, 'more than 1 MiB'],
]) {
  test(`a link that is ${kind} gets a notice, and the draft stays`, async ({ me, page }) => {
    await me.open();
    await me.area.fill(named('Mine'));
    await page.goto('about:blank');
    await me.open(fragment);
    await expect(me.notice).toContainText(notice);
    await me.expectText(named('Mine'));
  });
}

test('full storage is reported, and deleting a draft makes room for the work', async ({ me, page }) => {
  await me.open();
  await me.area.fill(named('Old') + ' '.repeat(2000));
  await page.evaluate(() => {
    for (let size = 2 ** 22, count = 0; size >= 1;) {
      try {
        localStorage.setItem(`filler${count++}`, 'x'.repeat(size));
      } catch {
        size /= 2;
      }
    }
  });
  await follow(page, '#example=loop');
  await expect(me.area).toHaveValue(/for_each/);
  await me.area.fill(named('New'));
  await expect(me.notice).toContainText('storage is full');
  await me.button('Drafts').click();
  await me.button('Delete: Old').click();
  await me.button('Delete for good: Old').click();
  await me.reload();
  await me.expectText(named('New'));
});

test('blocked storage is reported, and the work stays in the tab', async ({ me, page }) => {
  await page.addInitScript(() =>
    Object.defineProperty(window, 'localStorage', {
      get() {
        throw new DOMException('Access is denied', 'SecurityError');
      },
    }),
  );
  await me.open();
  await me.area.fill(named('Mine'));
  await expect(me.notice).toContainText('blocks storage');
  await follow(page, '#example=loop');
  await me.button('Drafts').click();
  await me.button(/^Mine.*Only in this tab/).click();
  await me.page.getByTestId('run').click();
  await expect(page.getByTestId('execute-json')).toContainText('success');
  await me.expectText(named('Mine'));
});

test('unreadable records are listed and kept, and the dialogs meet WCAG 2.2 AA', async ({ me, page }) => {
  const records = { 'pilotage:draft:a': '{"version": 1, "te', 'pilotage:draft:b': '{"version": 99}' };
  await page.addInitScript((all) => Object.assign(localStorage, all), records);
  await me.open();
  await me.area.fill(named('<img src=x>'));
  for (const [opener, part] of [
    ['Share', '.share'],
    ['Drafts', '.drafts'],
  ]) {
    await me.button(opener).click();
    for (const colorScheme of ['light', 'dark']) {
      await page.emulateMedia({ colorScheme });
      await expect(page.locator('html')).toHaveAttribute('data-theme', colorScheme);
      expect(await axeViolations(page, part)).toEqual([]);
    }
  }
  await expect(page.locator('.draft strong')).toContainText(['<img src=x>', /damaged|newer/, /damaged|newer/]);
  expect(await page.evaluate(() => ({ ...localStorage }))).toMatchObject(records);
});
