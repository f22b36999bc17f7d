import { expect } from '@playwright/test';
import { wcagViolations } from '../axe.ts';
import { Visitor } from '../playground/visitor.ts';

/** Opens the playground, and gives what a visitor does with the building and the missions. */
export async function visit(page, fragment = '', { monaco = false } = {}) {
  const visitor = new Visitor(page);
  await visitor.open(fragment, { monaco });
  const building = page.getByTestId('building');
  const missions = page.getByTestId('missions');
  const press = (name, within = page) => within.getByRole('button', { name }).click();

  async function turnTo(name) {
    const tab = page.getByRole('tab', { name, exact: true });
    if (await tab.isVisible()) await tab.click();
  }

  async function openControls() {
    await turnTo('Building');
    if (!(await building.getByLabel('Clock', { exact: true }).isVisible())) {
      await building.getByText('Change the world by hand').click();
    }
  }

  return {
    building,
    missions,
    press,
    turnTo,
    openControls,
    device: (id) => building.locator(`[data-device="${id}"]`),
    lit: () => building.locator('[data-device][aria-pressed="true"]'),
    goal: (number) =>
      missions
        .getByRole('list', { name: 'Goals' })
        .getByRole('listitem')
        .nth(number - 1),
    isSolved: () => expect(missions.getByRole('status')).toContainText('Mission complete'),
    async begin(title) {
      if (!(await missions.isVisible())) await press(/^Missions$/);
      await press(title, missions);
      await expect(missions.getByRole('heading')).toContainText(title);
    },
    /** Replaces the text in the editor. */
    async write(flow) {
      if (!monaco) return visitor.text.fill(JSON.stringify(flow, null, 2));
      await page.getByTestId('editor').locator('.view-lines').click();
      await page.keyboard.press('ControlOrMeta+A');
      await page.keyboard.press('Delete');
      await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
      await page.evaluate((text) => navigator.clipboard.writeText(text), JSON.stringify(flow, null, 2));
      await page.keyboard.press('ControlOrMeta+V');
    },
    /** Presses Run, and answers the gate with `approve` or `deny`. */
    async run(answer?) {
      await turnTo('Flow');
      await page.getByTestId('run').click();
      if (answer) await page.getByTestId(answer).click();
    },
    async setClock(time) {
      await openControls();
      await building.getByLabel('Clock', { exact: true }).fill(time);
      await press('Set clock');
    },
    async remove(id) {
      await openControls();
      await building.getByLabel('Device', { exact: true }).selectOption(id);
      await press('Remove device');
    },
    async passesAxe() {
      expect(await wcagViolations(page, '.pg-banner', '#pg-world')).toEqual([]);
    },
  };
}
