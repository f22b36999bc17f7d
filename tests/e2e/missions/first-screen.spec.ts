import { expect, test } from '@playwright/test';
import { encodeProgress } from '../../../src/playground/storage/formats.ts';
import { MISSIONS } from '../../../src/playground/profiles/harborview/missions/tasks/index.ts';
import { visit } from './visitor.ts';

const inView = (locator) => expect(locator).toBeInViewport({ ratio: 0.99 });

test.use({ viewport: { width: 1280, height: 720 }, contextOptions: { reducedMotion: 'reduce' } });

test('one press begins the next mission, even before the script has come, and nothing shifts', async ({ page }) => {
  const invitationIn = (tab) => tab.getByRole('region', { name: 'Guided tour' });
  const places = (tab) => Promise.all([invitationIn(tab), tab.getByTestId('run')].map((part) => part.boundingBox()));
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.route('**/*.js', (route) => released.then(() => route.continue()));
  await page.goto('/playground/', { waitUntil: 'commit' });
  await page.getByRole('button', { name: 'Start mission 1' }).click();
  const atFirst = await places(page);
  release();
  await expect(page.getByRole('heading', { name: /Arrive knowing nothing/ })).toBeFocused();

  await page.getByRole('button', { name: 'Missions', exact: true }).click();
  await expect(invitationIn(page)).toContainText('Under way: Arrive knowing nothing');
  await page.getByLabel('Example', { exact: true }).selectOption('loop');
  await page.getByRole('button', { name: 'Resume mission 1' }).click();
  await expect(page.getByTestId('editor')).toContainText('How much power?');
  await page.getByRole('button', { name: 'Missions', exact: true }).click();

  const returnHavingDone = async (count, words) => {
    const record = encodeProgress({ completed: MISSIONS.slice(0, count).map(({ id }) => id) });
    const store = (text) =>
      localStorage.setItem(
        Object.keys(localStorage).find((key) => key.endsWith('progress')),
        text,
      );
    await page.evaluate(store, record);
    const tab = await page.context().newPage();
    await tab.goto('/playground/#example=first-run');
    await expect(invitationIn(tab)).toContainText(words);
    expect(await places(tab)).toEqual(atFirst);
    return tab;
  };
  await returnHavingDone(7, 'All 7 missions done.');
  const tab = await returnHavingDone(2, '2 of 7 done. Next: One door too many');
  await tab.getByRole('button', { name: 'Start mission 3' }).dblclick();
  await expect(tab.getByRole('heading', { name: /One door too many/ })).toBeVisible();
});

test('automations have room, firings differ, and no field outlives its building', async ({ page }) => {
  const { building, press, run } = await visit(page, '#example=schedule');
  const automations = building.getByRole('list', { name: 'Automations' }).getByRole('listitem');
  for (const count of [1, 2]) {
    await run();
    await expect(automations).toHaveCount(count);
  }
  for (const fired of ['once', '2 times']) {
    await press('+1 day');
    await expect(automations.first()).toContainText(`Fired ${fired}`);
  }
  await expect(automations.first().getByRole('button', { name: /firing/ })).toHaveText([/15:00 Run 3/, /15:00 Run 5/]);
  for (const automation of await automations.all()) await inView(automation);

  const field = (name) => building.getByLabel(name, { exact: true });
  await field('Occupancy').fill('-1');
  await press('Set occupancy');
  await expect(building.locator('.hv-report.hv-failed')).toBeVisible();
  await expect(field('Occupancy')).toHaveValue('-1');
  await field('Clock').fill('19:00');
  await field('Device').selectOption('light.lobby');
  await press('Reset the building');
  for (const name of ['Occupancy', 'Clock', 'Device']) await expect(field(name)).toHaveValue('');
});

test('a new flow has the caret where a step is suggested', async ({ page }) => {
  const { press } = await visit(page, '', { monaco: true });
  await press('Drafts');
  await press('New flow');
  await expect(page.getByTestId('editor').getByRole('textbox')).toBeFocused();
  await page.keyboard.press('Control+Space');
  await expect(page.locator('.suggest-widget')).toContainText('a whole step');
});

test.describe('on a phone', () => {
  test.use({ viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true });

  test('a Run that changes the building shows it with the outcome, and any other the stages', async ({ page }) => {
    const { building, device, run, turnTo } = await visit(page);
    const plan = building.getByRole('group', { name: 'Floor plan' });
    const execute = page.getByTestId('execute');
    const editor = await page.getByTestId('editor').boundingBox();
    const format = await page.getByRole('button', { name: 'Format' }).boundingBox();
    expect(format.y).toBeGreaterThanOrEqual(editor.y + editor.height - 1);

    await run();
    await expect(device('light.lobby')).toHaveAccessibleName('Lobby: on, 100%');
    await inView(plan);
    await inView(execute.getByRole('button', { name: 'Execute success' }));
    await execute.getByRole('button', { name: 'Execute success' }).tap();
    await expect(plan).toBeHidden();
    await inView(execute.getByText('Run 1'));

    await run();
    await inView(execute.getByText('Run 2'));
    await expect(plan).toBeHidden();

    const text = page.getByTestId('editor').getByRole('textbox');
    await turnTo('Flow');
    await text.fill((await text.inputValue()).replace('turn_on', 'turn_off'));
    await run();
    await inView(plan);
    await turnTo('Flow');
    await text.fill('{');
    await turnTo('Stages');
    await inView(page.getByTestId('validate'));
  });
});
