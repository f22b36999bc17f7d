import { mkdirSync, writeFileSync } from 'node:fs';
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { startServing } from '../support/cli.ts';
import { firefox, webkit } from './drivers.ts';

const part = (id) => `[data-testid=${id}]`;
const verdict = (stage) => `${part(stage)} .pg-verdict`;

let site;
beforeAll(async () => void (site = await startServing(['lib/cli/main.js', 'site', '--port', '0'])));
afterAll(() => site?.stop());

describe.each(Object.entries({ firefox, webkit }))('in %s', (name, launch) => {
  let browser;
  beforeAll(async () => void (browser = await launch()));
  afterAll(() => browser?.close());

  const inPage = (script, ...args) => expect.poll(() => browser.evaluate(script, ...args));
  const text = (selector) => inPage((wanted) => document.querySelector(wanted)?.textContent.trim(), selector);
  const count = (selector) => inPage((wanted) => document.querySelectorAll(wanted).length, selector);
  const errors = () => browser.evaluate(() => JSON.parse(sessionStorage.errors ?? '[]'));

  /** WebKit's driver shows no console, so the page collects its own errors. */
  const collectErrors = () =>
    browser.evaluate(() => {
      for (const type of ['error', 'unhandledrejection', 'securitypolicyviolation']) {
        addEventListener(type, ({ message, reason, blockedURI }) => {
          const earlier = JSON.parse(sessionStorage.errors ?? '[]');
          sessionStorage.errors = JSON.stringify([...earlier, `${type}: ${message ?? reason ?? blockedURI}`]);
        });
      }
    });

  async function open(path) {
    await browser.open(new URL(path, site.url).href);
    await collectErrors();
  }

  /** Clicks the first visible element that fits a selector and whose name matches, once there is one. */
  async function click(selector, pattern = '') {
    const mark = (wanted, source) => {
      document.querySelector('[data-click]')?.removeAttribute('data-click');
      const fits = (it) =>
        it.getClientRects().length > 0 && new RegExp(source).test(it.ariaLabel ?? it.textContent.trim());
      return [...document.querySelectorAll(wanted)].find(fits)?.toggleAttribute('data-click');
    };
    await inPage(mark, selector, pattern).toBe(true);
    await browser.click('[data-click]');
  }

  const inClearView = (selector) =>
    inPage((wanted) => {
      const element = document.querySelector(wanted);
      const { left, top } = element?.getClientRects()[0] ?? { left: 0, top: 0 };
      return element?.contains(document.elementFromPoint(left + 8, top + 4));
    }, selector).toBe(true);

  async function playgroundIsReady() {
    await count(`${part('playground')}[data-ready] [data-editor=monaco]`).toBe(1);
  }

  afterEach(async ({ task }) => {
    mkdirSync('test-results/browsers', { recursive: true });
    const file = `test-results/browsers/${name}-${task.name.split(/\W/)[0]}.png`;
    writeFileSync(file, await browser.screenshot(), 'base64');
    expect(await errors()).toEqual([]);
  });

  test('search leads to a definition', async () => {
    await open('/start/validate/');
    await click('[data-search]');
    await browser.type('what is a manifets');
    await text('.search-dialog li b').toMatch(/^manifest$/i);
    await browser.enter();
    await inClearView('#t-manifest');
  });

  test('permalink lands on its rule, where terms and the current page are marked', async () => {
    await browser.open(`${site.url}r/gate-plan/`);
    await inClearView('#r-gate-plan');
    const decoration = (selector) =>
      inPage((it) => getComputedStyle(document.querySelector(it)).textDecorationLine, selector);
    await decoration('main a[href*="#t-"]').toBe('underline');
    await decoration('.masthead [aria-current]').toBe('underline');
  });

  test('copying a page as Markdown succeeds, although the text arrives after the click', async () => {
    await open('/build/limits/');
    await click('[data-copy-page]');
    await text('.toast').toBe('Page copied as Markdown');
  });

  test('playground: typo, fix, gate, Run, trace, a restored Session, share link', async () => {
    await open('/playground/#example=typo');
    await playgroundIsReady();
    await count('.squiggly-error').toBe(1);
    await text(part('validate')).toContain('Did you mean "light.lobby"?');
    await click(`${part('validate')} button`, 'Change to "light.lobby"');
    await text(verdict('validate')).toBe('Valid');

    await click(part('run'));
    await text(part('gate')).toContain('lock.dock_door');
    await click(part('approve'));
    await text(verdict('execute')).toBe('success');
    await text('[data-entry=door]').toContain('"locked": false');
    await count('[data-device="lock.dock_door"][aria-label*=unlocked]').toBe(1);

    await browser.reload();
    await collectErrors();
    await playgroundIsReady();
    await text(verdict('validate')).toBe('Valid');
    await count('[data-step=door]').toBe(1);
    await text(verdict('execute')).toBe('success');

    await open('/spec/part-1/');
    await open('/playground/');
    await playgroundIsReady();
    await count('[data-device="lock.dock_door"][aria-label*=unlocked]').toBe(1);
    await click(`${part('trace')} button`, 'Fetch summary');
    await text(part('trace')).toContain('Level summary');
    await count(part('notice')).toBe(0);

    await browser.evaluate(() => void (navigator.clipboard.writeText = async (link) => (window.copied = link)));
    await click('button', '^Share');
    await inPage(() => window.copied).toContain('#flow=');
    const link = await browser.evaluate(() => window.copied);
    await open('/');
    await browser.evaluate(() => (localStorage.clear(), sessionStorage.removeItem('pilotage:session:harborview')));
    await open(link);
    await playgroundIsReady();
    await text(verdict('validate')).toBe('Valid');
    await count('[data-step=door]').toBe(1);
    await text(part('execute-json')).toBe('');
  });

  test('vectors all pass in the page', async () => {
    await open('/vectors/');
    await click(part('run-all'));
    await text(part('vector-total')).toBe('54 of 54');
  });
});
