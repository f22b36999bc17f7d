import { expect, test } from '@playwright/test';
import { visit } from './visitor.ts';

test('the floor plan is in the page before any script runs', async ({ browser, baseURL }) => {
  const page = await browser.newPage({ baseURL, javaScriptEnabled: false });
  await page.goto('/playground/');
  await expect(page.locator('[data-device]')).toHaveCount(11);
  await expect(page.getByTestId('building')).toContainText('14:03');
  await page.close();
});

test('a Run changes the temperature, a lock and the messages', async ({ page }) => {
  const { device, building, run } = await visit(page, '#example=gate');
  await expect(device('lock.server_room')).toHaveAccessibleName('Server room: locked');
  await run('approve');
  await expect(device('lock.server_room')).toHaveAccessibleName('Server room: unlocked');
  await expect(device('hvac.zone1')).toHaveAccessibleName('Zone 1: 19 °C');
  await expect(device('notify.facilities')).toHaveAccessibleName('Messages: 1 sent today');
  await expect(building.getByRole('list', { name: 'Messages' })).toContainText('The server room is unlocked.');
});

test('a step lights its devices, and a device picks its step, by keyboard too', async ({ page }) => {
  const { device, building, lit } = await visit(page, '#example=loop');
  await page.getByTestId('plan').getByRole('button', { name: /dim/ }).click();
  await expect(lit()).toHaveCount(3);

  await device('lock.dock_door').click();
  await expect(lit()).toHaveAttribute('data-device', 'lock.dock_door');
  await expect(building).toContainText('lock.dock_door is called by no step');
  await device('light.lobby').press('Enter');
  await expect(building).toContainText('light.lobby is called by dim');
  await device('light.lobby').press('Escape');
  await expect(lit()).toHaveCount(0);
});

test('the building follows the trace cursor, and comes back to now', async ({ page }) => {
  const { device, building, lit, run, press } = await visit(page, '#example=loop');
  await run();
  await expect(device('light.lobby')).toHaveAccessibleName('Lobby: on, 60%');
  await page.getByTestId('trace').getByRole('button', { name: 'dim#1' }).click();
  await expect(building).toContainText('Just after dim#1 in Run 1');
  await expect(lit()).toHaveAccessibleName('East wing: on, 60%');
  await expect(device('light.lobby')).toHaveAccessibleName('Lobby: off');
  await press('Back to now');
  await expect(device('light.lobby')).toHaveAccessibleName('Lobby: on, 60%');
});

test('a test run is shown as a rehearsal', async ({ page }) => {
  const { device, building, run, press } = await visit(page, '#example=test-run');
  await run('approve');
  await expect(building).toContainText('Run 1 was a test run');
  await expect(device('light.lobby')).toHaveAccessibleName('Lobby: off');
  await press('Show it');
  await expect(building).toContainText('None of this really happened');
  await expect(device('light.lobby')).toHaveAccessibleName('Lobby: on, 100%');
  await expect(building.getByRole('list', { name: 'Messages' })).toContainText('not sent');
});

test('the clock, the occupancy and the devices change by hand, and a reset undoes it all', async ({ page }) => {
  const { device, building, setClock, remove, press, run } = await visit(page);
  const clock = building.getByRole('img', { name: /^Clock/ });
  await setClock('noon');
  await expect(building.getByRole('status')).toContainText('must be written HH:MM');
  await setClock('9:30');
  await press('+1 hour');
  await expect(clock).toHaveAccessibleName('Clock: 10:30');

  await building.getByLabel('Occupancy', { exact: true }).fill('0');
  await press('Set occupancy');
  await expect(device('sensor.occupancy')).toHaveAccessibleName('Occupancy: 0 people');
  await expect(device('meter.power')).not.toHaveAccessibleName('Power: 48.2 kW');
  await run();
  await expect(device('hvac.zone1')).toHaveAccessibleName('Zone 1: 22 °C, eco');

  await remove('light.lobby');
  await expect(device('light.lobby')).toHaveAccessibleName('Lobby: removed');
  await expect(page.getByTestId('validate')).toContainText('unknown_device');

  await press('Reset the building');
  await expect(device('light.lobby')).toHaveAccessibleName('Lobby: off');
  await expect(clock).toHaveAccessibleName('Clock: 14:03');
  await expect(page.getByTestId('validate')).not.toContainText('unknown_device');
});

test('an automation is deployed, fires on the dock door, shows its trace, and is removed', async ({ page }) => {
  const { device, building, run, press, openControls } = await visit(page, '#example=deploy');
  const automations = building.getByRole('list', { name: 'Automations' });
  await run('approve');
  await expect(automations).toContainText(/auto_001 on sensor.door_dock.opened.*Has not fired/);

  await openControls();
  await press('Open the dock door');
  await expect(device('sensor.door_dock')).toHaveAccessibleName('Dock door: open');
  await expect(automations).toContainText('Fired once');
  const firstTrace = await page.getByTestId('trace-json').textContent();
  expect(JSON.parse(firstTrace).trace.steps.map(({ id }) => id)).toEqual(['light', 'alert']);

  await press('Close the dock door');
  await press('+10 min');
  await press('Open the dock door');
  await expect(automations).toContainText('Fired 2 times');
  await expect(page.getByTestId('trace-json')).not.toHaveText(firstTrace);
  await press('Open the firing at 14:03');
  await expect(page.getByTestId('trace-json')).toHaveText(firstTrace);

  await press('Remove auto_001');
  await expect(automations).toBeHidden();
});

test('lights fade, unless motion is reduced', async ({ page }) => {
  const glow = (await visit(page)).device('light.lobby').locator('.hv-glow');
  await expect(glow).toHaveCSS('transition-duration', '0.4s');
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await expect(glow).toHaveCSS('transition-duration', '0s');
});

for (const [colorScheme, width] of [
  ['light', 1440],
  ['dark', 1440],
  ['light', 320],
] as const) {
  test(`the building passes axe and fits its column: ${colorScheme}, ${width} px`, async ({ page }) => {
    await page.setViewportSize({ width, height: 900 });
    await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
    const { building, run, press, remove, setClock, passesAxe, turnTo } = await visit(page, '#example=deploy');
    await run('approve');
    await expect(page.getByTestId('execute-json')).toContainText('auto_001');
    await remove('hvac.zone2');
    await press('Open the dock door');
    await setClock('noon');
    await expect(building).toContainText('must be written');
    await passesAxe();

    await turnTo('Flow');
    await page.getByLabel('Test run').check();
    await run('approve');
    await expect(building).toContainText('was a test run');
    await turnTo('Building');
    await press('Show it');
    await passesAxe();
    expect(await page.locator('#pg-world').evaluate((pane) => pane.scrollWidth - pane.clientWidth)).toBe(0);
  });
}
