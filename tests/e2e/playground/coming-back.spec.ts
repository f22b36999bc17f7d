import { expect } from '@playwright/test';
import { test, Visitor } from './visitor.ts';

const lobby = (me) => expect(me.device('light.lobby'));

test('the building and its Runs outlive a visit to the specification, a reload and Back, in this tab alone', async ({
  me,
  page,
  context,
}) => {
  await me.open();
  await me.run('success');
  const answer = await me.json('execute');

  await page.goto('/spec/part-2/');
  await me.open();
  await lobby(me).toHaveAccessibleName(/\bon\b/);
  expect(await me.json('execute')).toEqual(answer);
  await me.button('Fetch summary').click();
  await expect(me.part('trace')).toContainText('Level summary');
  await me.run();
  await expect(me.part('execute')).toContainText('Run 2');

  await page.goBack();
  await page.goBack();
  await me.tab('History').click();
  await expect(me.drawer).toContainText(/Run 2.*Run 1/);

  const other = new Visitor(await context.newPage());
  await other.open();
  await lobby(other).toHaveAccessibleName(/\boff\b/);

  await me.openHandControls();
  await page.getByRole('button', { name: /^Reset/ }).click();
  await page.reload();
  await expect(me.part('playground')).toHaveAttribute('data-ready');
  await lobby(me).toHaveAccessibleName(/\boff\b/);
  await expect(me.part('notice')).toHaveCount(0);
});

test('a Session that the engine no longer repeats gives way to a fresh one, with a notice', async ({ me, page }) => {
  await me.open();
  await me.run('success');
  await page.goto('/start/plan/');
  await page.evaluate(() => {
    const key = 'pilotage:session:harborview';
    sessionStorage[key] = JSON.stringify({ ...JSON.parse(sessionStorage[key]), seed: 'another' });
  });
  await me.open();
  await expect(me.part('notice')).toContainText('could not be restored');
  await lobby(me).toHaveAccessibleName(/\boff\b/);
  await me.run('success');
});
