import { expect } from '@playwright/test';
import { call, linkTo, test } from './visitor.ts';
import { wcagViolations } from '../axe.ts';

const DRAWERS = ['Catalog', 'Guides', 'Manifest', 'Promote', 'History', 'Wire log', 'Console'];

const overflowOf = (page) =>
  page.evaluate(() => {
    const { scrollWidth, scrollHeight, clientWidth, clientHeight } = document.documentElement;
    return { across: scrollWidth - clientWidth, down: scrollHeight - clientHeight };
  });

async function audit(page, state, within = 'body') {
  expect.soft(await wcagViolations(page, within), state).toEqual([]);
  expect.soft(await overflowOf(page), state).toEqual({ across: 0, down: 0 });
}

const SCREENS = [
  { colorScheme: 'light', viewport: { width: 1366, height: 768 } },
  { colorScheme: 'dark', viewport: { width: 1366, height: 768 } },
  { colorScheme: 'light', viewport: { width: 320, height: 640 }, hasTouch: true, isMobile: true },
] as const;

for (const screen of SCREENS) {
  const narrow = screen.viewport.width < 400;
  test.describe(`${screen.colorScheme}, ${screen.viewport.width} px`, () => {
    test.use({ ...screen, contextOptions: { reducedMotion: 'reduce' } });

    test('every state meets WCAG 2.2 AA, and the page never scrolls', async ({ me, page }) => {
      test.slow();
      const turnTo = (pane) => narrow && me.tab(pane).click();
      await me.open('', { monaco: !narrow });
      await audit(page, 'the first screen');

      await me.follow('#example=typo');
      await me.openOptions();
      await page.getByLabel('Hold the catalog token').check();
      await me.button('Input').click();
      await page.getByLabel('Input (JSON)').fill('{');
      await me.follow('#example=no-such');
      await audit(page, 'an error, the options, bad input and a notice');
      await me.button('Dismiss this notice').click();
      await me.openOptions();
      await turnTo('Stages');
      await audit(page, 'an error in the stages', '#pg-stages');

      await me.follow('#example=gate');
      await turnTo('Flow');
      await me.run();
      await page.getByText('What would be sent').click();
      await audit(page, 'the gate', 'dialog[open]');
      await me.part('deny').click();

      await me.follow('#example=partial');
      await turnTo('Flow');
      await me.run(/^partial/);
      await audit(page, 'a failed Run', '#pg-stages');
      await me.follow('#example=first-run');
      await turnTo('Flow');
      await me.run('success');
      await me.button('Execute as JSON').click();
      await me.entry('lobby').getByRole('button').click();
      await audit(page, 'stepping through a trace');

      await turnTo('More');
      for (const name of DRAWERS.toReversed()) {
        await me.tab(name).click();
        if (name === 'Promote') await me.button('Promote this flow').click();
        if (name === 'Console') await me.button('Send').click();
        await audit(page, name, '#pg-more');
      }
    });
  });
}

test('the whole loop works by keyboard alone, and its verdicts are announced', async ({ me, page }) => {
  await me.open('#example=typo', { monaco: true });
  const tabTo = async (target, key = 'Tab') => {
    for (let presses = 0; presses < 60; presses++) {
      if (await target.evaluate((element) => element === document.activeElement)) return;
      if (await me.part('editor').evaluate((editor) => editor.contains(document.activeElement))) {
        await page.keyboard.press('Escape');
      }
      await page.keyboard.press(key);
    }
    throw new Error(`${key} never reached ${target}.`);
  };
  const announced = (text) => expect(page.getByRole('status').filter({ hasText: text })).toHaveCount(1);

  await announced('1 error. No device "light.loby". Did you mean "light.lobby"?');
  await tabTo(me.button('Change to "light.lobby"'));
  await page.keyboard.press('Enter');
  await announced('Valid. Plan: 2 steps; highest risk destructive.');

  await tabTo(me.part('run'), 'Shift+Tab');
  await page.keyboard.press('Enter');
  await expect(me.part('deny')).toBeFocused();
  await tabTo(me.part('approve'));
  await page.keyboard.press('Enter');
  await announced('Run 1: success. Trace: 2 steps.');

  await tabTo(page.getByRole('slider'));
  await page.keyboard.press('Home');
  await expect(me.step('light')).toHaveAttribute('aria-pressed', 'true');
  await tabTo(me.tab('Catalog'));
  await page.keyboard.press('End');
  await expect(page.getByLabel('Arguments (JSON)')).toBeVisible();
  await tabTo(me.button('Send'));
  await page.keyboard.press('Escape');
  await expect(me.drawer).toBeHidden();
  await expect(me.tab('Console')).toBeFocused();
});

test('at each common width the picker shows the whole title of every example', async ({ me, page }) => {
  await me.open();
  for (const width of [320, 390, 1024, 1280, 1440]) {
    await page.setViewportSize({ width, height: 720 });
    const { room, needed } = await page.getByLabel('Example', { exact: true }).evaluate((select) => {
      const room = select.offsetWidth;
      // Left to itself, a select is as wide as its longest option.
      select.style.cssText = 'position: fixed; width: auto';
      const needed = select.offsetWidth;
      select.style.cssText = '';
      return { room, needed };
    });
    expect.soft(needed, `${width} px`).toBeLessThanOrEqual(room);
  }
});

test('on a small laptop, a mission and the drawer leave room for the editor', async ({ me, page }) => {
  await page.setViewportSize({ width: 1280, height: 720 });
  await me.open();
  await me.button('Missions').click();
  await page.getByRole('button', { name: /Arrive knowing nothing/ }).click();
  await me.tab('Catalog').click();
  await expect(me.button('Format')).toBeInViewport({ ratio: 1 });
  expect((await me.part('editor').boundingBox()).height).toBeGreaterThan(140);
});

test.describe('on a phone', () => {
  test.use({ viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true });

  test('editing, Run and all four stages work by touch', async ({ me, page }) => {
    await me.open();
    await me.text.tap();
    await me.text.fill(JSON.stringify({ steps: [call('open', 'lock.dock_dor', 'unlock')] }));
    await page.getByRole('button', { name: /^1 error No device/ }).tap();
    await me.button('Change to "lock.dock_door"').tap();
    await expect(me.text).toHaveValue(/lock\.dock_door/);

    await me.part('run').tap();
    await me.part('approve').tap();
    await expect(me.tab('Stages')).toBeFocused();
    await page.getByRole('button', { name: /All stages/ }).tap();
    for (const stage of ['validate', 'plan', 'execute', 'trace']) await expect(me.verdict(stage)).toBeInViewport();
    await expect(me.entry('open')).toContainText('"locked": false');
    await me.tab('Building').tap();
    await expect(me.device('lock.dock_door')).toHaveAccessibleName(/unlocked/);
  });

  test('a deep and long plan scrolls within its stage, and every verdict stays in view', async ({ me, page }) => {
    let ids = 0;
    const nest = (depth) =>
      depth === 0
        ? [call(`a_very_long_step_id_${ids++}`, 'notify.facilities', 'send', { message: 'x' })]
        : [{ id: `b${ids++}`, do: 'branch', when: true, then: nest(depth - 1), else: nest(depth - 1) }];
    await me.open(linkTo({ steps: nest(5) }));
    await me.tab('Stages').tap();
    await expect(me.verdict('plan')).toContainText('63 steps');
    await expect(me.verdict('trace')).toBeInViewport();
    expect(await overflowOf(page)).toEqual({ across: 0, down: 0 });
  });
});
