import type { Browser, Page } from '@playwright/test';
import type { RemoteSite } from './line.ts';

/** What one first visit took. Times are in milliseconds from the start of the navigation. */
export interface Visit {
  readonly kilobytes: number;
  readonly largestPaint: number;
  readonly layoutShift: number;
  /** When each selector first matched something, but never before the first contentful paint. */
  readonly seenAt: Record<string, number>;
}

declare global {
  var watched: Omit<Visit, 'kilobytes'> & { firstPaint: number };
}

/** Runs in the page, before its own scripts. */
function watch(selectors: readonly string[]): void {
  const seenAt: Record<string, number> = {};
  const watched = (globalThis.watched = { largestPaint: NaN, layoutShift: 0, firstPaint: NaN, seenAt });
  const observer = new PerformanceObserver((list) => {
    for (const entry of list.getEntries()) {
      if (entry.name === 'first-contentful-paint') watched.firstPaint = entry.startTime;
      if (entry.entryType === 'largest-contentful-paint') watched.largestPaint = entry.startTime;
      if (entry.entryType === 'layout-shift') watched.layoutShift += Number(Reflect.get(entry, 'value'));
    }
  });
  for (const type of ['paint', 'largest-contentful-paint', 'layout-shift']) observer.observe({ type, buffered: true });
  if (selectors.length === 0) return;
  new MutationObserver(() => {
    for (const selector of selectors) {
      if (!(selector in seenAt) && document.querySelector(selector)) seenAt[selector] = performance.now();
    }
  }).observe(document, { subtree: true, childList: true, attributes: true });
}

/** Gives `use` a laptop-sized page with an empty cache and empty storage. */
export async function inFreshPage<Result>(browser: Browser, use: (page: Page) => Promise<Result>): Promise<Result> {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  try {
    return await use(page);
  } finally {
    await page.context().close();
  }
}

/** Opens a page, touches nothing, and waits until the selectors have matched and the line has been quiet for a second. */
export function visit(
  browser: Browser,
  site: RemoteSite,
  path: string,
  selectors: readonly string[] = [],
): Promise<Visit> {
  return inFreshPage(browser, async (page) => {
    const before = site.bytes;
    await page.addInitScript(watch, selectors);
    const response = await page.goto(site.url + path, { waitUntil: 'commit' });
    if (!response?.ok()) throw new Error(`${path} gave ${response?.status()}.`);
    for (let bytes = -1; bytes !== site.bytes; await page.waitForTimeout(1000)) bytes = site.bytes;
    await page.waitForFunction((count) => Object.keys(watched.seenAt).length === count, selectors.length);
    const { firstPaint, seenAt, ...paints } = await page.evaluate(() => watched);
    const times = Object.entries(seenAt).map(([selector, time]) => [selector, Math.max(time, firstPaint)]);
    return { ...paints, seenAt: Object.fromEntries(times), kilobytes: (site.bytes - before) / 1000 };
  });
}
