import { expect, test } from '@playwright/test';
import { call } from '../../../src/playground/profiles/harborview/steps.ts';
import { visit } from './visitor.ts';

test('cold start: the guide, the catalog and a first Run; progress survives a reload', async ({ page }) => {
  const { missions, begin, goal, press, run, write, isSolved } = await visit(page);
  await begin('Arrive knowing nothing');
  await press('Open the guides');
  await expect(goal(1)).toContainText('Done');
  await run();
  await expect(goal(2)).toContainText('nothing that measures power');
  await press('Open the catalog');
  await expect(page.getByRole('tabpanel', { name: 'Catalog' })).toContainText('meter.power');
  await write({ steps: [call('look', 'meter.power', 'read')] });
  await run();
  await isSolved();

  const rule = await page.request.get(await missions.getByRole('link', { name: 'Read the rule' }).getAttribute('href'));
  expect(await rule.text()).toContain('#r-core-guide-exists');

  await press('Next mission');
  await page.reload();
  await expect(missions.getByRole('heading')).toContainText('Two mistakes');
  await expect(page.getByTestId('validate')).toContainText('light.loby');
  await press('All missions');
  await expect(missions.getByRole('button', { name: /Arrive knowing nothing.*done/ })).toBeVisible();
  await press('Clear my progress');
  await expect(missions).toContainText('0 of 7 done');
});

test('a first fix, with hints; the draft from before is kept', async ({ page }) => {
  const { missions, begin, goal, press, run, write, isSolved } = await visit(page, '', { monaco: true });
  await write({ name: 'My own work', steps: [call('a', 'light.lobby', 'turn_off')] });
  await begin('Two mistakes');
  await press(/^Hint/);
  await press('Next hint');
  await expect(missions).toContainText('lacks its argument');

  const dim = call('dim', 'light.lobby', 'set_brightness', { percent: 60 });
  await write({ steps: [dim] });
  await run();
  await expect(goal(2)).toContainText('hvac.zone1 is 22 °C. It should be 20 °C.');
  await write({ steps: [dim, call('cool', 'hvac.zone1', 'set_target', { celsius: 20 })] });
  await run();
  await isSolved();

  await press(/^Drafts/);
  await expect(page.getByRole('button', { name: /^My own work/ })).toBeVisible();
});

test('the gate: failed by approving, then solved after starting over', async ({ page }) => {
  const { begin, goal, press, run, write, isSolved, device } = await visit(page);
  await begin('One door too many');
  await run('approve');
  await expect(goal(2)).toContainText('The server room was unlocked too');
  await press('Start over');
  await expect(device('lock.server_room')).toHaveAccessibleName('Server room: locked');
  await run('deny');
  await expect(goal(1)).toContainText('Done');
  await write({ steps: [call('open', 'lock.dock_door', 'unlock')] });
  await run('approve');
  await isSolved();
});

test('a half-failed Run: failed by running it all again, then solved by its solution', async ({ page }) => {
  const { begin, goal, press, run, isSolved } = await visit(page);
  await begin('Stopped halfway');
  await run('approve');
  await expect(goal(1)).toContainText('Done');
  await page.getByLabel('Input (JSON)').fill('{"celsius": 20}');
  await run('approve');
  await expect(goal(2)).toContainText('Facilities got 2 messages');

  await press('Start over');
  await run('approve');
  await expect(goal(1)).toContainText('Done');
  await press('Solution');
  await press('Open this flow');
  await run();
  await isSolved();
});

test('drift', async ({ page }) => {
  const { begin, goal, press, run, remove, isSolved } = await visit(page);
  await begin('A stale token');
  await run();
  await expect(goal(2)).toContainText('there was no drift');
  await press(/^Options/);
  await page.getByLabel('Hold the catalog token').check();
  await press('Open the controls');
  await expect(page.getByLabel('Device', { exact: true })).toBeInViewport();
  await remove('light.floor2_west');
  await expect(goal(1)).toContainText('Done');
  await run();
  await isSolved();
  await expect(page.getByTestId('execute')).toContainText('catalog_drift');
});

test('deploying, on a phone', async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  const { begin, goal, press, run, setClock, isSolved } = await visit(page);
  await begin('After hours');
  await run();
  await expect(goal(1)).toContainText('installed nothing');
  await expect(page.getByRole('button', { name: 'Solution' })).toBeHidden();
  await press('Details of the mission');
  await press('Solution');
  await press('Open this flow');
  await run();
  await expect(goal(1)).toContainText('Move the clock');
  await setClock('18:30');
  await isSolved();
});

test('the work order, offline: an alarm that ignores the clock is caught', async ({ page, context }) => {
  const { begin, goal, press, run, write, setClock, isSolved, device, missions } = await visit(page);
  await begin('The work order');
  const lights = { id: 'all', do: 'for_each', in: { devices: 'lighting' }, steps: [call('on', '$.item', 'turn_on')] };
  await write({ steps: [lights, call('door', 'lock.dock_door', 'unlock')] });
  await run('approve');
  await expect(goal(1)).toContainText('Done');
  await context.setOffline(true);

  const trigger = { event: 'sensor.door_dock.opened' };
  const send = call('tell', 'notify.facilities', 'send', { message: 'The dock door is open.' });
  await write({ trigger, steps: [send] });
  await page.getByLabel('Mode').selectOption('deploy');
  await run('approve');
  await expect(goal(2)).toContainText('also told facilities when the door opened at 09:00');
  await press('Remove auto_001');

  await write({
    trigger,
    steps: [{ id: 'late', do: 'branch', when: { gt: ['$.world.time', '21:00'] }, then: [send] }],
  });
  await run('approve');
  await expect(goal(2)).toContainText('Done');
  await page.getByLabel('Test run').check();
  await run('approve');
  await expect(goal(3)).toContainText('its trace shows no message');
  await setClock('21:30');
  await run('approve');
  await isSolved();
  await expect(missions).toContainText('The trace shows whether it did the task');
  await expect(device('notify.facilities')).toHaveAccessibleName('Messages: 0 sent today');
});

test('the missions are opened, begun and closed by keyboard', async ({ page }) => {
  const { missions } = await visit(page);
  const button = page.getByRole('button', { name: 'Missions', exact: true });
  await button.press('Enter');
  await expect(missions.getByRole('heading')).toBeFocused();
  for (const key of ['Tab', 'Tab', 'Enter']) await page.keyboard.press(key);
  await expect(missions.getByRole('heading', { name: /Arrive knowing nothing/ })).toBeFocused();
  for (const key of ['Tab', 'Tab', 'Enter']) await page.keyboard.press(key);
  await expect(missions).toBeHidden();
  await expect(button).toBeFocused();
});

for (const [colorScheme, width] of [
  ['light', 1440],
  ['dark', 1440],
  ['dark', 320],
] as const) {
  test(`the missions pass axe and fit the screen: ${colorScheme}, ${width} px`, async ({ page }) => {
    await page.setViewportSize({ width, height: 900 });
    await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
    const { missions, begin, goal, press, run, isSolved, passesAxe } = await visit(page);
    await begin('After hours');
    await run();
    await expect(goal(1)).toContainText('Not yet');
    if (width < 1000) await press('Details of the mission');
    await press(/^Hint/);
    await press('Solution');
    await passesAxe();
    expect(await missions.evaluate((panel) => panel.scrollWidth - panel.clientWidth)).toBe(0);

    await press('All missions');
    await begin('Two mistakes');
    await press('Solution');
    await press('Open this flow');
    await run();
    await isSolved();
    await passesAxe();
    await press('All missions');
    await passesAxe();
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
  });
}
