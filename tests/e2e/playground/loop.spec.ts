import { expect } from '@playwright/test';
import { CODES } from '../../../src/engines/harborview/grammar/index.ts';
import { ERROR_KINDS, RESERVED_STATUSES } from '../../../src/protocol/constants.ts';
import { call, linkTo, test } from './visitor.ts';

test('the newcomer’s path: typo, marker and hint, fix, plan, gate, run, trace, building', async ({ me, page }) => {
  await me.open('', { monaco: true });
  await expect(me.verdict('validate')).toHaveText('Valid');
  await page.getByLabel('Example', { exact: true }).selectOption('typo');

  await expect(me.part('editor').locator('.squiggly-error')).toHaveCount(1);
  await expect(me.part('validate').getByText('Did you mean "light.lobby"?', { exact: true })).toBeVisible();
  await expect(me.step('door')).toHaveCount(0);
  await me.run('Not run: fix the errors first');

  await page.getByRole('button', { name: /^line \d+, column \d+$/ }).click();
  await expect(me.part('editor').getByRole('textbox')).toBeFocused();
  await page.keyboard.type('"light.lobby"');
  await expect(me.verdict('validate')).toHaveText('Valid');
  await expect(me.part('editor').locator('.squiggly-error')).toHaveCount(0);
  await expect(me.step('door')).toContainText('destructive');
  await expect(me.verdict('execute')).toHaveText('Will ask for your approval');

  await expect(me.device('lock.dock_door')).toHaveAccessibleName(/: locked/);
  await page.keyboard.press('Control+Enter');
  await expect(me.part('gate')).toContainText('the server’s own claims');
  await me.part('approve').click();

  await expect(me.verdict('execute')).toHaveText('success');
  await expect(me.entry('door')).toContainText('"locked": false');
  await expect(me.device('lock.dock_door')).toHaveAccessibleName(/: unlocked/);
  await expect(me.device('light.lobby')).toHaveAccessibleName(/: on, 100%/);

  for (const [stage, tool] of Object.entries({ validate: 'validate_flow', execute: 'run_flow', trace: 'trace_run' })) {
    await expect(me.part(`${stage}-json`)).toBeHidden();
    expect(await me.json(stage)).toEqual((await me.callsOf(tool)).at(-1).answer);
  }
  await me.button('Execute as JSON').click();
  await expect(me.part('execute-json')).toBeVisible();
  expect((await me.json('execute')).outcome.ok).toBe(true);
});

test('denying sends nothing, by button or by Escape, and for a test run too', async ({ me, page }) => {
  await me.open('#example=gate');
  await me.run();
  await me.part('deny').click();
  await expect(me.verdict('execute')).toHaveText('Denied. Nothing was sent');
  await expect(me.part('run')).toBeFocused();

  await page.getByLabel('Test run').check();
  await me.run();
  await expect(me.part('gate')).toContainText('This is a test run');
  await page.keyboard.press('Control+Enter');
  await page.keyboard.press('Escape');
  await expect(me.part('gate')).toHaveCount(0);
  await expect(me.part('execute-json')).toBeEmpty();
  expect(await me.callsOf('run_flow')).toEqual([]);
  await expect(me.device('lock.server_room')).toHaveAccessibleName(/: locked/);
});

test('a link loads its flow, input and mode, and never runs it, on a change of hash too', async ({ me, page }) => {
  const flow = { trigger: { schedule: '15:00' }, steps: [call('é😀', 'light.lobby', 'turn_on')] };
  await me.open(linkTo(flow, { input: '{}', mode: 'deploy' }));
  await expect(me.step('é😀')).toBeVisible();
  await expect(page.getByLabel('Mode')).toHaveValue('deploy');
  await expect(page.getByLabel('Input (JSON)')).toHaveValue('{}');

  await me.follow('#example=loop');
  await expect(me.step('dim')).toBeVisible();
  await expect(page.getByLabel('Mode')).toHaveValue('immediate');
  await me.follow('#example=no-such');
  await expect(me.part('notice')).toContainText('There is no example "no-such"');
  await expect(me.step('dim')).toBeVisible();
  await me.follow('#example=gate');
  await expect(me.part('notice')).toHaveCount(0);
  expect(await me.callsOf('run_flow')).toEqual([]);
});

test('an answer that comes late does not overwrite a newer one', async ({ me, page }) => {
  await me.open();
  await page.workers()[0].evaluate(() => {
    const post = self.postMessage.bind(self);
    self.postMessage = (text) => (text.includes('light.late') ? (self.release = () => post(text)) : post(text));
  });
  await me.text.fill(JSON.stringify({ steps: [call('late', 'light.late', 'turn_on')] }));
  await me.text.fill(JSON.stringify({ steps: [call('fresh', 'light.lobby', 'turn_on')] }));
  await expect(me.step('fresh')).toBeVisible();
  await page.workers()[0].evaluate(() => self.release());

  expect((await me.callsOf('validate_flow')).at(-2).answer.valid).toBe(false);
  await expect(me.verdict('validate')).toHaveText('Valid');
  expect((await me.json('validate')).valid).toBe(true);
});

test('broken JSON gets a located message, and the text is kept', async ({ me }) => {
  await me.open();
  await me.text.fill('{\n  "steps": [ oops ]\n}');
  await expect(me.verdict('validate')).toHaveText('Not JSON, so not sent');
  await expect(me.button('line 2, column 14')).toBeVisible();
  await expect(me.part('validate-json')).toBeEmpty();
  await expect(me.text).toHaveValue('{\n  "steps": [ oops ]\n}');
});

test('the user’s text stays text in the plan, the gate, the trace and the history', async ({ me, page }) => {
  const markup = '<img src=x>';
  await me.open(linkTo({ name: markup, steps: [call(markup, 'notify.facilities', 'send', { message: markup })] }));
  await me.run();
  await expect(me.part('gate').getByRole('listitem')).toContainText(markup);
  await me.part('approve').click();
  await expect(me.entry(markup)).toContainText(`"message": "${markup}"`);
  await me.tab('History').click();
  await expect(me.drawer).toContainText(markup);
  await expect(page.locator('main img')).toHaveCount(0);
});

test('every code, status and error kind links to the place that defines it', async ({ me, page, request }) => {
  await me.open('#example=typo');
  const { links } = JSON.parse(await page.locator('#playground-first-state').textContent());
  await expect(me.part('validate').getByRole('link', { name: 'unknown_device' })).toHaveAttribute(
    'href',
    links.unknown_device,
  );
  for (const name of [...Object.keys(CODES), ...RESERVED_STATUSES, ...ERROR_KINDS]) {
    const [path, id] = (links[name] ?? '').split('#');
    expect(id, name).toBe(`n-${name}`);
    expect((await (await request.get(path)).text()).includes(`id="${id}"`), name).toBe(true);
  }
});

test('a double click, or keys held down, make one Run', async ({ me, page }) => {
  await me.open();
  await me.part('run').dblclick({ delay: 150 });
  await expect(me.verdict('execute')).toHaveText('success');
  await me.text.focus();
  await page.keyboard.down('Control');
  await page.keyboard.down('Enter');
  await expect(me.part('execute')).toContainText('Run 2');
  await page.keyboard.down('Enter');
  await page.keyboard.up('Enter');
  await page.keyboard.up('Control');
  expect(await me.callsOf('run_flow')).toHaveLength(2);

  await me.tab('Promote').click();
  await me.button('Promote this flow').dblclick({ delay: 150 });
  expect(await me.callsOf('promote_flow')).toHaveLength(1);
});
