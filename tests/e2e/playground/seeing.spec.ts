import { expect } from '@playwright/test';
import { test } from './visitor.ts';

test('a step picked in the plan, the source, the floor plan or the trace lights in all four', async ({ me, page }) => {
  await me.open();
  await me.run('success');
  const expectLit = async (step, device) => {
    await expect(page.locator('[data-step][aria-pressed="true"]')).toHaveAttribute('data-step', step);
    await expect(page.locator('[data-entry][data-lit="true"]')).toHaveAttribute('data-entry', step);
    await expect(page.locator('[data-device][aria-pressed="true"]')).toHaveAttribute('data-device', device);
    await expect(page.locator('.ed-step', { hasText: '"id"' })).toContainText(step);
  };

  await me.step('lobby').click();
  await expectLit('lobby', 'light.lobby');
  await me.text.press('Control+Home');
  for (let line = 0; line < 5; line++) await page.keyboard.press('ArrowDown');
  await expectLit('people', 'sensor.occupancy');
  await me.device('light.floor2_east').press('Enter');
  await expectLit('upstairs', 'light.floor2_east');
  await me.entry('lobby').getByRole('button').click();
  await expectLit('lobby', 'light.lobby');
});

test('the plan shows the failing step, the steps never reached, and an empty else that was taken', async ({
  me,
  page,
}) => {
  await me.open('#example=partial');
  await me.run('partial, any earlier effects stay');
  await expect(me.step('lobby')).toHaveAccessibleName(/ ran /);
  await expect(me.step('east')).toContainText('failed');
  await expect(me.step('west')).toContainText('never reached');
  await expect(me.entry('east')).toBeInViewport();

  await me.follow('#example=branch');
  await expect(me.verdict('execute')).toHaveText('Ready to run');
  await me.run('success');
  await expect(page.locator('[data-arm="else"]')).toHaveAttribute('data-taken', 'true');
  await expect(page.locator('[data-arm="then"]')).toContainText('not taken');

  await me.text.fill((await me.text.inputValue()).replace('18:00', '12:00'));
  await expect(page.locator('[data-arm="else"]')).not.toHaveAttribute('data-taken');
});

test('stepping through a loop, by keys and by slider, shows the building as it was', async ({ me, page }) => {
  await me.open('#example=loop');
  await me.run('success');
  await me.entry('lights').getByRole('button').click();
  await page.keyboard.press('ArrowDown');
  await expect(me.entry('dim#1').getByRole('button')).toBeFocused();
  await expect(me.device('light.floor2_east')).toHaveAccessibleName(/on, 60%/);
  await expect(me.device('light.floor2_west')).toHaveAccessibleName(/off/);

  const slider = page.getByRole('slider');
  await slider.press('ArrowRight');
  await expect(slider).toHaveAttribute('aria-valuetext', 'Step 3 of 4: dim#2');
  await expect(me.step('dim')).toContainText('×2');
  await expect(me.device('light.floor2_west')).toHaveAccessibleName(/on, 60%/);
  await expect(me.device('light.lobby')).toHaveAccessibleName(/off/);
  await slider.press('End');
  await expect(me.device('light.lobby')).toHaveAccessibleName(/on, 60%/);
});

test('the history brings back an earlier Run, and its flow', async ({ me }) => {
  await me.open('#example=partial');
  await me.run(/^partial/);
  await me.follow('#example=loop');
  await expect(me.step('dim')).toBeVisible();
  await me.run('success');
  await me.tab('History').click();
  await me.drawer.getByRole('button', { name: /^Run 1 / }).click();
  await expect(me.verdict('trace')).toHaveText('3 steps, failed at east');
  await me.button('Open this one').click();
  await expect(me.step('west')).toContainText('never reached');
});

test('the wire log runs from initialize, folds typing, and can be copied', async ({ me, page, context }) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await me.open();
  await me.run('success');
  await me.text.press('Control+End');
  await page.keyboard.type(' '.repeat(20));
  await me.tab('Wire log').click();
  await expect(me.drawer.getByRole('button', { name: /run_flow success/ })).toBeInViewport();
  await me.button('and 19 validations just before').click();
  await expect(me.drawer.getByRole('button', { name: /run_flow success/ })).not.toBeInViewport();

  await me.drawer.getByRole('button', { name: /^1 initialize/ }).click();
  await expect(page.getByRole('group', { name: 'The chosen exchange' })).toContainText('"protocolVersion"');
  await me.button('Copy all').click();
  const copied = await page.evaluate(() => navigator.clipboard.readText());
  expect(
    copied
      .trimEnd()
      .split('\n')
      .map((line) => JSON.parse(line)),
  ).toEqual(await me.wire());
});

test('catalog, guides and manifest can be browsed, and a device inserted as a step', async ({ me, page }) => {
  await me.open();
  await me.tab('Guides').click();
  await me.drawer.getByRole('button', { name: /^reference/ }).click();
  await expect(page.getByRole('group', { name: 'Guide', exact: true })).toContainText('unknown_step_kind');
  await me.tab('Manifest').click();
  await expect(me.drawer).toContainText('"locator": "json-pointer"');

  await me.tab('Catalog').click();
  await page.getByRole('searchbox', { name: 'Search the catalog' }).fill('server');
  await expect(page.getByRole('group', { name: 'Catalog entries' }).getByRole('button')).toHaveCount(1);
  await me.button('Insert step: unlock').click();
  await expect(me.verdict('plan')).toHaveText('6 steps destructive');
  await expect(me.text).toHaveValue(/lock\.server_room/);
});
