import { expect, test as base, type Page } from '@playwright/test';
import { flowFragment } from '../../../src/text/share-link.ts';
import { watchForFaults } from '../site/reader.ts';

export const call = (id, device, action, args?) => ({ id, do: 'call', device, action, ...(args && { with: args }) });

export const linkTo = (flow, rest = {}) => flowFragment({ flow: JSON.stringify(flow, null, 2), ...rest });

/** Someone at the playground. */
export class Visitor {
  constructor(readonly page: Page) {}

  /** Unless Monaco is asked for, its download never ends: the text area does all the same, and starts sooner. */
  async open(fragment = '', { monaco = false } = {}) {
    if (!monaco) await this.page.route(/\/monaco\.[^/]*\.js$/, () => undefined);
    await this.page.goto(`/playground/${fragment}`);
    await expect(this.part('playground')).toHaveAttribute('data-ready');
    if (monaco) await expect(this.part('editor')).toHaveAttribute('data-editor', 'monaco');
  }

  async follow(fragment) {
    await this.page.evaluate((hash) => (location.hash = hash), fragment);
  }

  part = (id) => this.page.getByTestId(id);
  verdict = (stage) => this.part(stage).locator('.pg-verdict');
  button = (name) => this.page.getByRole('button', { name, exact: true });
  tab = (name) => this.page.getByRole('tab', { name, exact: true });
  step = (id) => this.page.locator(`[data-step="${id}"]`);
  entry = (id) => this.page.locator(`[data-entry="${id}"]`);
  device = (id) => this.page.locator(`[data-device="${id}"]`);

  get text() {
    return this.part('editor').locator('textarea');
  }

  get drawer() {
    return this.page.getByRole('tabpanel');
  }

  async json(stage) {
    return JSON.parse(await this.part(`${stage}-json`).textContent());
  }

  async run(verdict?) {
    await this.part('run').click();
    if (verdict) await expect(this.verdict('execute')).toHaveText(verdict);
  }

  async openOptions() {
    await this.page.getByRole('button', { name: /^Options/ }).click();
  }

  async openHandControls() {
    await this.page.getByText('Change the world by hand').click();
  }

  async removeDevice(id) {
    await this.page.getByLabel('Device', { exact: true }).selectOption(id);
    await this.button('Remove device').click();
    await expect(this.device(id)).toHaveAccessibleName(/removed/);
  }

  /** Exports the wire log, and reads its messages. */
  async wire() {
    if ((await this.tab('Wire log').getAttribute('aria-selected')) !== 'true') await this.tab('Wire log').click();
    const [download] = await Promise.all([this.page.waitForEvent('download'), this.button('Export').click()]);
    const bytes = Buffer.concat(await (await download.createReadStream()).toArray());
    return bytes
      .toString()
      .trimEnd()
      .split('\n')
      .map((line) => JSON.parse(line));
  }

  /** Gives each call of a tool on the wire, with the `structuredContent` of its answer. */
  async callsOf(tool) {
    const messages = await this.wire();
    return messages.flatMap(({ params }, index) =>
      params?.name === tool
        ? [{ arguments: params.arguments, answer: messages[index + 1].result.structuredContent }]
        : [],
    );
  }
}

/** Every test also fails on an uncaught error or a breach of the security policy, unless it takes them off `faults`. */
export const test = base.extend({
  faults: async ({ page }, use) => {
    const faults = watchForFaults(page);
    await use(faults);
    expect(faults).toEqual([]);
  },
  me: ({ page, faults: _faults }, use) => use(new Visitor(page)),
});
