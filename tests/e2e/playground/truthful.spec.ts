import { expect } from '@playwright/test';
import { call, linkTo, test, Visitor } from './visitor.ts';

const named = (name) => JSON.stringify({ name, steps: [call('on', 'light.lobby', 'turn_on')] });

test('no slip loses a draft: a double click, an example, two undos, or another tab', async ({ me, page, context }) => {
  await me.open();
  await me.text.fill(named('Mine'));
  await me.button('Drafts').click();
  await me.button('Delete: Mine').dblclick();
  await page.keyboard.press('Enter');
  await expect(page.locator('.draft')).toHaveCount(1);
  await me.button('Close').click();

  await page.getByLabel('Example', { exact: true }).selectOption('loop');
  await expect(me.part('notice')).toContainText('"Mine" is kept under Drafts');
  await me.text.press('Control+z');
  await page.keyboard.press('Control+z');
  await expect(me.text).toHaveValue(named('Mine'));

  const other = new Visitor(await context.newPage());
  await other.open();
  await me.button('Drafts').click();
  await me.button('Delete: Mine').click();
  await me.button('Delete for good: Mine').click();
  await expect(other.part('save-state')).toHaveText('not saved');
  await expect(other.part('notice')).toContainText('deleted in another tab');
  await other.page.reload();
  await expect(other.text).toHaveValue(named('Mine'));
  await expect(other.part('save-state')).toHaveText('not saved');
});

test('work that storage refuses is not called saved, and outlasts a reload', async ({ me, page }) => {
  await page.addInitScript(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException('Filled by the test', 'QuotaExceededError');
    };
  });
  page.on('dialog', (dialog) => dialog.accept());
  await me.open();
  await me.text.click();
  await me.text.fill(named('Mine'));
  await page.reload();
  await expect(me.text).toHaveValue(named('Mine'));
  await expect(me.part('save-state')).toHaveText('not saved');
  await expect(me.part('notice')).toContainText('storage is full');
});

test('every setting is in view, and travels with the draft, the link and the file', async ({ me, page }) => {
  await me.open('#example=input');
  await page.getByLabel('Test run').check();
  await me.openOptions();
  await page.getByLabel('Trace level').selectOption('summary');
  await page.reload();
  const expectSettings = async () => {
    await expect(page.getByLabel('Test run')).toBeChecked();
    await expect(page.getByLabel('Input (JSON)')).toHaveValue(/24/);
    await expect(page.locator('.pg-sent')).toContainText('trace_level: summary');
  };
  const openOther = async () => {
    await page.getByLabel('Example', { exact: true }).selectOption('loop');
    await expect(page.getByLabel('Test run')).not.toBeChecked();
  };
  await expectSettings();

  await me.button('Share').click();
  const link = await me.part('share').getByRole('textbox').inputValue();
  await me.button('Drafts').click();
  const [download] = await Promise.all([page.waitForEvent('download'), me.button('Download this flow').click()]);
  await me.button('Close').click();
  await openOther();
  await me.follow(new URL(link).hash);
  await expectSettings();
  await openOther();
  await page.locator('input[type="file"]').setInputFiles(await download.path());
  await expectSettings();

  await me.run('success, as a test run');
  await page.getByLabel('Input (JSON)').fill('{"celsius": 18}');
  await expect(me.part('execute')).toContainText('The input has changed since this Run.');
});

test('a notice about the text goes once the text has changed', async ({ me }) => {
  await me.open();
  await me.text.fill('{"steps": []]');
  await me.button('Format').click();
  await expect(me.part('notice')).toContainText('do not pair up');
  await me.text.fill(named('Mine'));
  await expect(me.part('notice')).toHaveCount(0);
});

test('the gate names each door of a loop, by ref too', async ({ me }) => {
  const steps = [{ id: 'doors', do: 'for_each', in: { devices: 'access' }, steps: [call('open', '$.item', 'unlock')] }];
  await me.open(linkTo({ name: 'All', steps }));
  await me.tab('Promote').click();
  await me.button('Promote this flow').click();
  for (const button of [me.part('run'), me.button('Run by ref: auto_all')]) {
    await button.click();
    await expect(me.part('gate').locator('#pg-gate-case')).toContainText('lock.dock_door, lock.server_room');
    await me.part('deny').click();
  }
});
