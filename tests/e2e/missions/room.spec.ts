import { expect, test } from '@playwright/test';
import { call } from '../../../src/playground/profiles/harborview/steps.ts';
import { flowFragment } from '../../../src/text/share-link.ts';
import { visit } from './visitor.ts';

const inView = (locator) => expect(locator).toBeInViewport({ ratio: 0.99 });

test.describe('at 1366 × 650', () => {
  test.use({ viewport: { width: 1366, height: 650 }, contextOptions: { reducedMotion: 'reduce' } });

  test('panes and the drawer are resized by pointer and keyboard, and keep their sizes', async ({ page }) => {
    await visit(page, '', { monaco: true });
    const edges = [
      ['Width of the editor', '#pg-program', 'width', [90, 0], 'ArrowRight'],
      ['Width of the right column', '#pg-world', 'width', [-90, 0], 'ArrowLeft'],
      ['Height of the drawer', '#pg-more', 'height', [0, -90], 'ArrowUp'],
    ];
    const sizes = () =>
      Promise.all(edges.map(async ([, pane, side]) => (await page.locator(pane).boundingBox())[side]));
    await page.getByRole('tab', { name: 'Catalog' }).click();
    const usual = await sizes();
    for (const [index, [name, , , [across, down], key]] of edges.entries()) {
      const edge = page.getByRole('separator', { name });
      const { x, y, width, height } = await edge.boundingBox();
      await page.mouse.move(x + width / 2, y + height / 2);
      await page.mouse.down();
      await page.mouse.move(x + width / 2 + across, y + height / 2 + down, { steps: 3 });
      await page.mouse.up();
      const dragged = (await sizes())[index];
      expect(Math.abs(dragged - usual[index] - 90), name).toBeLessThan(2);
      await edge.press(key);
      expect((await sizes())[index], name).toBeGreaterThan(dragged + 10);
    }
    const chosen = await sizes();
    await page.reload();
    await page.getByRole('tab', { name: 'Catalog' }).click();
    await expect.poll(sizes).toEqual(chosen);

    for (const [name] of edges) await page.getByRole('separator', { name }).press('End');
    for (const part of ['run', 'trace']) await expect(page.getByTestId(part)).toBeInViewport();
    for (const [name] of edges) await page.getByRole('separator', { name }).press('Enter');
    expect(await sizes()).toEqual(usual);
  });

  test('every answer is in view and moves no control, and one slip destroys nothing', async ({ page }) => {
    const { building, device, press, run, setClock, begin, goal } = await visit(page, '#example=deploy');
    const report = building.getByRole('status');
    const leap = building.getByRole('button', { name: '+1 hour' });
    const automations = building.getByRole('list', { name: 'Automations' }).getByRole('listitem');
    const places = () => Promise.all([leap.boundingBox(), page.getByTestId('run').boundingBox()]);
    const atFirst = await places();

    await run('approve');
    await inView(automations);
    await press('Open the dock door');
    await expect(report).toContainText('Fired: auto_001');
    for (const answer of [report, automations, building.getByText('The dock door has opened.')]) await inView(answer);
    await setClock('09:00');
    await expect(report).toContainText('+1 day');
    await inView(report);
    await run('approve');
    await expect(automations).toHaveCount(2);
    await inView(automations.last());

    await building.getByRole('button', { name: 'Remove auto_001' }).dblclick();
    await expect(building.getByRole('button', { name: 'Undo' })).toBeFocused();
    await expect(automations).toHaveText([/Dock alarm was removed/, /auto_002/]);
    await press('Undo', building);
    await page.getByTestId('approve').click();
    await expect(automations).toHaveText([/auto_002/, /auto_003/]);

    await building.getByRole('button', { name: 'Reset the building' }).dblclick();
    await expect(device('light.lobby')).toHaveAccessibleName('Lobby: off');
    await inView(page.getByTestId('notice'));
    expect(await places()).toEqual(atFirst);
    await press('Undo', page.getByTestId('notice'));
    await expect(automations).toHaveCount(2);
    await expect(device('light.lobby')).toHaveAccessibleName('Lobby: on, 100%');

    await page.getByRole('tab', { name: 'Promote' }).click();
    await page.getByLabel('Name for the promoted flow').fill('夜間');
    await press('Promote this flow');
    await inView(page.getByText('Promoted as'));
    await inView(page.getByRole('group', { name: 'Promoted flows' }).getByText('夜間', { exact: true }));
    await page.getByRole('tab', { name: 'History' }).click();
    await press(/^Run 2/);
    await inView(page.locator('[data-entry="light"]'));

    await begin('After hours');
    await run();
    await inView(goal(1).getByText('installed nothing'));
    await page.getByRole('tab', { name: 'Catalog' }).click();
    await leap.click();
    await expect(report).toHaveText('It is 15:03.');
    const verdicts = await page.locator('.pg-verdict').all();
    for (const answer of [report, building.getByRole('group', { name: 'Floor plan' }), ...verdicts])
      await inView(answer);
  });

  test('the wire log marks a message that breaks a rule, and loads its checks only when opened', async ({ page }) => {
    const scripts = [];
    page.on('response', (response) => response.url().endsWith('.js') && scripts.push(response.text()));
    const hasChecks = async () =>
      (await Promise.all(scripts)).some((text) => text.includes('without naming the Language'));
    const { press } = await visit(page);
    await page.getByRole('tab', { name: 'Console' }).click();
    await page.getByLabel('Tool', { exact: true }).selectOption('pilotage_get_guide');
    await page.getByLabel('Arguments (JSON)').fill('{}');
    await press('Send');
    await inView(page.getByText('the argument "language" is missing'));
    await page.getByTestId('run').click();
    await expect(page.getByTestId('execute')).toContainText('success');
    expect(await hasChecks()).toBe(false);

    await page.getByRole('tab', { name: 'Wire log' }).click();
    await press('1 rule broken');
    expect(await hasChecks()).toBe(true);
    const drawer = page.getByRole('tabpanel');
    await expect(drawer.locator('.pg-choice:visible')).toHaveText([
      /pilotage_get_guide breaks guide-language-required/,
    ]);
    await inView(drawer.getByText('The Client asked for a guide without naming the Language.'));
    const address = await drawer.getByRole('link', { name: 'guide-language-required' }).getAttribute('href');
    expect(address).toBe('/spec/requirements/guide-language-required/');
    await expect(await page.request.get(address)).toBeOK();
  });
});

test.describe('on a phone', () => {
  test.use({ viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true });

  test('a nested plan fits, the floor plan shows while one steps, and controls fit a finger', async ({ page }) => {
    const branch = (id, then) => ({
      id,
      do: 'branch',
      when: true,
      then,
      else: [call(`${id}_no`, 'hvac.zone1', 'eco_mode')],
    });
    const loop = { id: 'all', do: 'for_each', in: { devices: 'lighting' } };
    const dim = call('dim', '$.item', 'set_brightness', { percent: 60 });
    const steps = [branch('a', [{ ...loop, steps: [branch('b', [branch('c', [dim])])] }])];
    const { building, device, press, run, turnTo, openControls } = await visit(
      page,
      flowFragment({ flow: JSON.stringify({ steps }) }),
    );
    const smallControls = () =>
      page
        .locator('.pg :is(.button, .field, .pg-choice, .pg-step, .pg-check, summary, [role="tab"]):visible')
        .evaluateAll((all) =>
          all.filter((it) => Math.min(it.offsetWidth, it.offsetHeight) < 43).map((it) => it.outerHTML.slice(0, 120)),
        );
    await press(/^Options/);
    await press('Drafts');
    expect(await smallControls()).toEqual([]);
    await press(/^Close$/);

    await run();
    const next = page.getByRole('button', { name: 'Next step' });
    const place = await next.boundingBox();
    expect(await page.locator('#pg-plan-body').evaluate((body) => body.scrollWidth - body.clientWidth)).toBe(0);
    expect(await smallControls()).toEqual([]);
    await next.tap();
    const plan = building.getByRole('group', { name: 'Floor plan' });
    await inView(plan);
    expect((await plan.boundingBox()).height).toBeGreaterThan(300);
    await expect(device('light.lobby')).toHaveAccessibleName('Lobby: off');
    expect(await next.boundingBox()).toEqual(place);
    await page.getByRole('button', { name: /^Trace \d/ }).tap();
    await expect(plan).toBeHidden();

    await page.setViewportSize({ width: 844, height: 390 });
    await expect(plan).toBeInViewport();
    await page.setViewportSize({ width: 390, height: 844 });

    await openControls();
    await press('+1 hour');
    await inView(building.getByRole('status'));
    expect(await smallControls()).toEqual([]);
    await turnTo('More');
    await turnTo('Catalog');
    await expect(page.getByLabel('Search the catalog')).toBeVisible();
    expect(await smallControls()).toEqual([]);
  });
});
