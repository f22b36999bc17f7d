import { expect } from '@playwright/test';
import { test } from './visitor.ts';

const LANGUAGES = {
  harborview: {
    typo: '"light.loby"',
    fix: 'light.lobby',
    plan: '2 steps destructive',
    gated: true,
    entry: '"on": true',
  },
  logbook: { typo: 'dors', fix: 'doors', plan: 'This Language has no plan', gated: false, entry: 'doors' },
};

for (const [server, { typo, fix, plan, gated, entry }] of Object.entries(LANGUAGES)) {
  test(`${server} goes from a typo to a trace, and its draft and link remember it`, async ({ me, page }) => {
    await me.open(`#server=${server}&example=typo`);
    await expect(me.part('editor').locator('.ed-error')).toHaveText(typo);
    await me.run('Not run: fix the errors first');
    await me.button(`Change to "${fix}"`).click();
    await expect(me.verdict('validate')).toHaveText('Valid');
    await expect(me.verdict('plan')).toHaveText(plan);
    await expect(me.verdict('execute')).toHaveText(gated ? 'Will ask for your approval' : 'Ready to run');
    await me.run();
    if (gated) await me.part('approve').click();
    await expect(me.verdict('execute')).toHaveText('success');
    await expect(page.locator('[data-entry]').first()).toContainText(entry);
    expect((await me.json('execute')).trace.steps).toHaveLength(await page.locator('[data-entry]').count());

    const text = await me.text.inputValue();
    await me.button('Share').click();
    const link = await me.part('share').getByRole('textbox').inputValue();
    for (const address of ['/playground/', link]) {
      await page.goto('about:blank');
      await page.goto(address);
      await expect(me.text).toHaveValue(text);
      await expect(me.part('server')).toHaveValue(server);
    }
  });
}

test('Logbook loads only when picked, takes a context, and says what it lacks', async ({ me, page, context }) => {
  const asked = [];
  context.on('request', (request) => asked.push(request.url()));
  await me.open();
  await me.run('success');
  expect(asked.filter((url) => /logbook|tables|profile/.test(url))).toEqual([]);

  await me.part('server').selectOption('logbook');
  await expect(page.getByRole('list', { name: 'References' })).toContainText('doors');
  await expect(page.getByLabel('Example', { exact: true }).locator('option')).toHaveCount(4);
  await expect(page.getByLabel('Mode', { exact: true }).or(page.getByLabel('Test run'))).toHaveCount(0);
  await expect(me.part('execute')).toContainText('The manifest declares no deploy mode and no test run.');
  await expect(me.part('trace')).toContainText('declares no tool that fetches traces');

  await page.getByLabel('Example', { exact: true }).selectOption('context');
  await me.run('success');
  const [{ output }, tables] = [await me.json('execute'), await me.part('tables').textContent()];
  const [, nextDay] = /change the day to (.*),/.exec(await page.locator('.pg-invitation').textContent());
  await me.part('context').fill('{"day": ');
  await me.run('Not run: the context is not JSON');
  await me.part('context').fill(JSON.stringify({ day: nextDay }));
  await me.run('success');
  expect((await me.json('execute')).output).not.toEqual(output);
  await expect(me.part('tables')).not.toHaveText(tables);

  await me.part('server').selectOption('harborview');
  await expect(me.device('light.lobby')).toHaveAccessibleName(/: on/);
});
