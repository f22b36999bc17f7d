import { expect, test as base, type Page } from '@playwright/test';
import { flowFragment } from '../../../src/text/share-link.ts';
import { watchForFaults } from '../site/reader.ts';

const MONACO = /\/monaco\.[^/]*\.js$/;

export const LIGHT = '{"steps": [{"id": "a", "do": "call", "device": "light.lobby", "action": "turn_on"}]}';

export const linkTo = (flow: string) => flowFragment({ flow });

/** Someone who writes in the playground's editor. The texts of these tests are short enough to be in view whole. */
export class Writer {
  constructor(readonly page: Page) {}

  get editor() {
    return this.page.getByTestId('editor');
  }

  get area() {
    return this.editor.locator('.ed-sheet textarea');
  }

  get notice() {
    return this.page.getByTestId('notice');
  }

  button = (name: string | RegExp) => this.page.getByRole('button', { name, exact: true });

  /** Opens the playground with Monaco held back. Calling the result lets it take over. */
  async open(fragment = '') {
    let release;
    const released = new Promise((resolve) => (release = resolve));
    await this.page.route(MONACO, (route) => released.then(() => route.continue()));
    await this.page.goto(`/playground/${fragment}`, { waitUntil: 'domcontentloaded' });
    await this.ready();
    return async () => {
      release();
      await expect(this.editor).toHaveAttribute('data-editor', 'monaco');
    };
  }

  /** Opens a text in Monaco, with the caret at its mark. */
  async openInMonaco(marked: string) {
    const takeOver = await this.open(linkTo(marked.replace('|', '')));
    await this.select(Math.max(0, marked.indexOf('|')));
    await takeOver();
  }

  ready = () => expect(this.page.getByTestId('playground')).toHaveAttribute('data-ready');

  async reload() {
    await this.page.reload({ waitUntil: 'domcontentloaded' });
    await this.ready();
  }

  async select(start: number, end = start, direction = 'forward') {
    await this.area.focus();
    await this.area.evaluate((area, range) => area.setSelectionRange(...range), [start, end, direction]);
  }

  async press(...keys: string[]) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** Reads the text from the screen. */
  text = () =>
    this.editor.evaluate((host) => {
      const lines = [...host.querySelectorAll('.view-line')].sort((a, b) => a.offsetTop - b.offsetTop);
      const shown = lines.map((line) => line.textContent.replaceAll('\u00A0', ' ')).join('\n');
      return lines.length > 0 ? shown : host.querySelector('textarea').value;
    });

  expectText = (text: string) => expect.poll(this.text).toBe(text);

  /** Reads the characters that stand over Monaco's underlines. */
  underlined = () =>
    this.editor.evaluate((host) =>
      [...host.querySelectorAll('.squiggly-error, .squiggly-warning')].map((squiggle) => {
        const { left, right, top, bottom } = squiggle.getBoundingClientRect();
        const nodes = document.createTreeWalker(host.querySelector('.view-lines'), NodeFilter.SHOW_TEXT);
        let text = '';
        while (nodes.nextNode()) {
          const range = document.createRange();
          for (let at = 0; at < nodes.currentNode.length; at++) {
            range.setStart(nodes.currentNode, at);
            range.setEnd(nodes.currentNode, at + 1);
            const box = range.getBoundingClientRect();
            const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
            if (left < x && x < right && top < y && y < bottom) text += range.toString();
          }
        }
        return text;
      }),
    );

  /** Gives the text of every stored draft. */
  drafts = () =>
    this.page.evaluate(() =>
      Object.entries(localStorage)
        .filter(([key]) => key.startsWith('pilotage:draft:'))
        .map(([, raw]) => JSON.parse(raw).text)
        .sort(),
    );
}

/** Every test also fails on an uncaught error or a breach of the security policy. */
export const test = base.extend({
  me: async ({ page }, use) => {
    const faults = watchForFaults(page);
    await use(new Writer(page));
    expect(faults).toEqual([]);
  },
});
