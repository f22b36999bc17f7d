import { expect } from '@playwright/test';
import { call, linkTo, test } from './visitor.ts';

test('a held token meets catalog_drift, and the Host recovers', async ({ me, page }) => {
  await me.open('#example=drift');
  await me.openOptions();
  await page.getByLabel('Hold the catalog token').check();
  await me.removeDevice('light.floor2_west');
  await expect(page.getByText('stale', { exact: true })).toBeVisible();
  await me.run('success, after catalog_drift');
  await expect(me.part('execute').getByRole('link', { name: 'catalog_drift' })).toBeVisible();
  expect((await me.callsOf('run_flow')).map(({ answer }) => answer.outcome.status)).toEqual([
    'catalog_drift',
    'success',
  ]);
});

test('a promoted flow runs by ref, until its device goes', async ({ me }) => {
  await me.open('#example=promote');
  await me.tab('Promote').click();
  await me.button('Promote this flow').click();
  await me.button('Run by ref: auto_west_wing').click();
  await expect(me.device('light.floor2_west')).toHaveAccessibleName(/on, 70%/);

  const token = me.page.getByText('The catalog token is now');
  const promoted = await token.textContent();
  await me.removeDevice('light.floor2_west');
  await expect(token).not.toHaveText(promoted);
  await expect(me.part('drifted')).toContainText('light.floor2_west has been removed');
  await me.button('See it refused: auto_west_wing').click();
  await expect(me.verdict('execute')).toHaveText('promotion_drift, nothing ran');
  const [first] = await me.callsOf('run_flow');
  expect(first.arguments).toMatchObject({ program_ref: 'auto_west_wing', input: { percent: 70 } });
  expect(first.arguments).not.toHaveProperty('flow');
});

test('a deployed automation fires, and its trace opens', async ({ me }) => {
  await me.open('#example=deploy');
  await me.run();
  await me.part('approve').click();
  await expect(me.verdict('execute')).toHaveText('success, deployed');
  await me.button('Open the dock door').click();
  await expect(me.verdict('execute')).toHaveText('success, when auto_001 fired');
  await expect(me.entry('alert')).toContainText('"delivered": true');
  await expect(me.step('alert')).toHaveAccessibleName(/ ran /);
});

test('an automation deployed by ref is refused when it fires, once its device has gone', async ({ me }) => {
  const flow = { name: 'Evening', trigger: { schedule: '14:10' }, steps: [call('on', 'light.lobby', 'turn_on')] };
  await me.open(linkTo(flow, { mode: 'deploy' }));
  await me.tab('Promote').click();
  await me.button('Promote this flow').click();
  await me.button('Run by ref: auto_evening').click();
  await expect(me.verdict('execute')).toHaveText('success, deployed');
  await me.openHandControls();
  await me.removeDevice('light.lobby');
  await me.button('+1 hour').click();
  await expect(me.verdict('execute')).toHaveText('promotion_drift, nothing ran');
  await expect(me.part('building')).toContainText('Fired: auto_001 (1 of 1 failed)');
});

test('an idempotency key replays a Run, and conflicts with other input', async ({ me, page }) => {
  await me.open('#example=input');
  await me.openOptions();
  await page.getByLabel('Idempotency key').fill('once');
  await me.run('success');
  const first = await me.json('execute');
  await me.run('success, a replay of Run 1');
  expect(await me.json('execute')).toEqual(first);
  await page.getByLabel('Input (JSON)').fill('{"celsius": 18}');
  await me.run('Request error: idempotency_conflict');
  await expect(me.part('execute').getByRole('link', { name: 'idempotency_conflict' })).toBeVisible();
});

test('trace level and store decide what each door gives', async ({ me, page }) => {
  await me.open();
  await me.openOptions();
  await page.getByLabel('Trace level').selectOption('summary');
  await me.run('success');
  await expect(me.entry('lobby')).not.toContainText('turn_on');
  await me.button('Fetch full').click();
  await expect(me.entry('lobby')).toContainText('turn_on');
  expect([(await me.json('execute')).trace.level, (await me.json('trace')).trace.level]).toEqual(['summary', 'full']);

  await page.getByLabel('Trace level').selectOption('none');
  await page.getByLabel('Store').selectOption('false');
  await me.run();
  await expect(me.verdict('trace')).toHaveText('None was asked for');
  await me.button('Fetch summary').click();
  await expect(me.verdict('trace')).toHaveText('Request error: not_found');

  await page.getByLabel('Trace level').selectOption('summary');
  await me.run('success');
  await me.button('Fetch full').click();
  const message = me.part('trace').getByRole('paragraph').filter({ hasText: 'No such Run is stored' });
  await expect(message).toBeInViewport({ ratio: 1 });
});

test('the console makes any call, shows its channel, and stays behind the gate', async ({ me, page }) => {
  await me.open();
  await me.tab('Console').click();
  const send = async (tool, args) => {
    await me.drawer.getByLabel('Tool', { exact: true }).selectOption(tool);
    await page.getByLabel('Arguments (JSON)').fill(JSON.stringify(args));
    await page.keyboard.press('Control+Enter');
  };

  await send('world_advance', { to_time: '21:30' });
  await expect(page.getByRole('img', { name: 'Clock: 21:30' })).toBeVisible();
  await send('trace_run', { run_id: 'run_0' });
  await expect(me.drawer.getByRole('link', { name: 'not_found' })).toBeVisible();
  await send('trace_run', {});
  await expect(me.drawer).toContainText('carrier error -32602');

  const request = { mode: 'immediate', flow: { steps: [call('open', 'lock.dock_door', 'unlock')] } };
  await send('run_flow', request);
  await me.part('deny').click();
  await expect(me.drawer).toContainText('Denied at the gate');
  await me.button('Send').click();
  await me.part('approve').click();
  await expect(me.device('lock.dock_door')).toHaveAccessibleName(/unlocked/);
  await send('run_flow', { ...request, testrun: true });
  await expect(me.drawer).toContainText('Did you mean "test_run"?');
  const sent = (await me.callsOf('run_flow')).map((it) => it.arguments);
  expect(sent).toEqual([{ ...request, expected_catalog_version: expect.any(String) }]);
});
