import { expect } from '@playwright/test';
import { LIGHT, linkTo, test } from './writer.ts';

const LONG = `{\n${Array.from({ length: 120 }, (_, n) => `  "key${n}": "${'long '.repeat(30)}", "after${n}": ${n},\n`).join('')}}`;

/** Finds where a token is drawn, and in which colour. */
const drawn = (locator) =>
  locator.evaluate((element) => {
    const range = document.createRange();
    range.selectNodeContents(element);
    const { x, y, width } = range.getBoundingClientRect();
    return { x, y, width, colour: getComputedStyle(element).color };
  });

test('Monaco takes over text, selection, scroll and focus, and nothing moves', async ({ me, page }) => {
  const takeOver = await me.open(linkTo(LONG));
  await me.select(1);
  await page.keyboard.insertText(' // typed');
  const typed = LONG.replace('{', '{ // typed');
  const at = typed.indexOf('after60');
  await me.select(at, at + 'after'.length, 'backward');
  await me.editor.locator('.ed-scroller').evaluate((scroller) => scroller.scrollTo(900, 1010));
  const before = await drawn(me.editor.getByText('"after60"', { exact: true }));

  await takeOver();
  const after = await drawn(me.editor.getByText('"after60"', { exact: true }));
  for (const measure of ['x', 'y', 'width'])
    expect(Math.abs(after[measure] - before[measure]), measure).toBeLessThan(1);
  expect(after.colour).toBe(before.colour);

  await me.press('Shift+ArrowRight', 'X');
  await expect.poll(me.drafts).toEqual([typed.replace('after60', 'aX60')]);
  await me.press('ControlOrMeta+z', 'ControlOrMeta+z');
  await expect.poll(me.drafts).toEqual([LONG]);
});

test('Monaco never draws a line before its colours: taking over, formatting, or opening a flow', async ({
  me,
  page,
}) => {
  const takeOver = await me.open(linkTo(LIGHT));
  const plain = await me.editor.evaluateHandle((host) => {
    const seen = new Set();
    new MutationObserver(() => {
      // Once coloured, a key and its colon are two elements.
      for (const { textContent } of host.querySelectorAll('.view-line span span'))
        if (textContent.includes('":')) seen.add(textContent);
    }).observe(host, { subtree: true, childList: true });
    return seen;
  });
  await takeOver();
  await me.button('Format').click();
  await expect.poll(me.text).toMatch(/^\{\n {2}"steps"/);
  await page.getByLabel('Example').selectOption('first-run');
  await expect(me.editor.getByText('"people"', { exact: true })).toBeVisible();
  expect(await plain.evaluate((seen) => [...seen])).toEqual([]);
});

test('Monaco leaves the focus where it is, and follows the theme', async ({ me, page }) => {
  const takeOver = await me.open(linkTo(LIGHT));
  await me.button('Share').focus();
  await takeOver();
  await expect(me.button('Share')).toBeFocused();
  await expect(me.editor.getByText('"steps"')).toHaveCSS('color', 'rgb(18, 85, 154)');
  await page.emulateMedia({ colorScheme: 'dark' });
  await expect(me.editor.getByText('"steps"')).toHaveCSS('color', 'rgb(138, 196, 245)');
});

for (const type of ['js', 'css']) {
  test(`without the ${type} of Monaco, a notice and a working text area remain`, async ({ me, page }) => {
    await page.route(`**/monaco.*.${type}`, (route) => route.abort());
    await page.goto('/playground/');
    await expect(me.notice).toContainText('plain text area');
    await me.area.fill(LIGHT);
    await me.press('ControlOrMeta+Enter');
    await expect(page.getByTestId('execute-json')).toContainText('success');
    expect(await me.drafts()).toEqual([LIGHT]);
  });
}

test.describe('on a phone', () => {
  test.use({ viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true });

  test('Monaco is never fetched, and the mirror wraps as the text area does', async ({ me, page }) => {
    const requests = [];
    page.on('request', (request) => requests.push(request.url()));
    await me.open();
    await me.area.fill(LONG);
    await expect(me.editor.locator('.ed-warning').first()).toHaveText('"key0"');
    const [area, mirror] = await me.area.evaluate((element) => {
      element.style.height = '0';
      return [element.scrollHeight, element.previousElementSibling.offsetHeight];
    });
    expect(area).toBe(mirror);
    expect(requests.filter((url) => url.includes('monaco'))).toEqual([]);
  });
});
