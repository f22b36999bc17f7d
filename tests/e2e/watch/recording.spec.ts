import { expect, test } from '@playwright/test';
import { wcagViolations } from '../axe.ts';

const current = (page) => page.getByTestId('calls').locator('[aria-current]');
const press = (page, name) => page.getByRole('button', { name, exact: true }).click();

test('the home page leads to the recorded model, which plays, pauses and steps', async ({ page }) => {
  await page.goto('/');
  await page.getByRole('link', { name: /Watch a model/ }).click();
  await expect(current(page)).toContainText('pilotage_get_guide');
  await press(page, 'Pause');
  await page.getByText('A recording of a real model').click();
  await expect(page.getByText('the second of two takes')).toBeVisible();

  const lock = page.locator('[data-device="lock.dock_door"]');
  await page.locator('[data-call="6"]').click();
  await expect(lock).toHaveAttribute('aria-label', /\blocked/);
  await press(page, 'Step');
  await expect(current(page)).toContainText('success (approved)');
  await expect(lock).toHaveAttribute('aria-label', /unlocked/);
  await press(page, 'Step');
  await expect(page.getByTestId('validate')).toContainText('type_error');
  await page.locator('[data-call="17"]').click();
  await expect(page.getByRole('list', { name: 'Automations' })).toContainText('auto_001');
  expect(await wcagViolations(page, '.pg')).toEqual([]);

  await page.getByText('Edit a copy').click();
  await expect(page.getByTestId('plan')).toContainText('100 steps');
  await expect(page.getByTestId('editor')).toHaveAttribute('data-editor', 'monaco');
  await page.goBack();
  await expect(page.getByTestId('calls').getByRole('button')).toHaveCount(18);
  await page.goto('/playground/#watch=nothing');
  await expect(page.getByTestId('trouble')).toContainText('There is no recording "nothing"');
});

test('the playground’s own wire log opens in the same view, and a damaged one breaks nothing', async ({ page }) => {
  const errors = [];
  page.on('pageerror', (error) => errors.push(error));
  await page.goto('/playground/#example=first-run');
  await expect(page.getByTestId('playground')).toHaveAttribute('data-ready');
  await page.getByTestId('run').click();
  await expect(page.getByTestId('execute')).toContainText('success');
  await page.getByRole('tab', { name: /Wire/ }).click();
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('button', { name: /Export/ }).click(),
  ]);
  const text = Buffer.concat(await (await download.createReadStream()).toArray()).toString();

  async function drop(content) {
    const dataTransfer = await page.evaluateHandle((text) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], 'pilotage-wire.jsonl'));
      return transfer;
    }, content);
    await page.dispatchEvent('body', 'drop', { dataTransfer });
  }
  const run = page.getByTestId('calls').getByRole('button', { name: /run_flow/ });
  await drop(text);
  await run.click();
  for (const stage of ['validate', 'plan', 'execute', 'trace'])
    await expect(page.getByTestId(stage)).toHaveClass(/tone-ok/);

  await drop(text.replaceAll('"brightness":', '"id":1917043659912705297,"brightness":'));
  await run.click();
  await expect(page.getByTestId('trace')).toContainText('1917043659912705297');

  await drop(text.replaceAll('"steps":[{', '"steps":[null,{').replaceAll('"devices":[', '"devices":[null,'));
  await run.click();
  await expect(page.locator('#pg-program')).toContainText('null');
  await drop('not a log');
  await expect(page.getByTestId('trouble')).toContainText('holds no tool call');
  await page.getByRole('link', { name: 'Close' }).click();
  await expect(page.getByTestId('execute')).toContainText('success');
  expect(errors).toEqual([]);
});
