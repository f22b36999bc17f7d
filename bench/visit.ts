import type { Browser, Page } from '@playwright/test';
import { inTurns } from './figures.ts';
import { serveSlowly, type Device, type RemoteSite } from './line.ts';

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

/** Gives `use` a page on the site's device, with an empty cache and empty storage. */
export async function inFreshPage<Result>(
  browser: Browser,
  { device }: RemoteSite,
  use: (page: Page) => Promise<Result>,
): Promise<Result> {
  const { viewport, isMobile, slowdown } = device;
  const page = await browser.newPage({ viewport, isMobile, hasTouch: isMobile });
  try {
    if (slowdown > 1)
      await (await page.context().newCDPSession(page)).send('Emulation.setCPUThrottlingRate', { rate: slowdown });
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
  tabStorage: Record<string, string> = {},
): Promise<Visit> {
  return inFreshPage(browser, site, async (page) => {
    const before = site.bytes;
    await page.addInitScript((records) => void Object.assign(sessionStorage, records), tabStorage);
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

/** Serves our site and a baseline's folder to one device, and measures each in turn. */
export async function compare<Sample>(
  baselineFolder: string,
  device: Device,
  rounds: number,
  measure: (site: RemoteSite, isOurs: boolean) => Promise<Sample>,
): Promise<{ ours: Sample[]; baseline: Sample[] }> {
  const [ours, baseline] = [await serveSlowly('dist', device), await serveSlowly(baselineFolder, device)];
  try {
    const samples = await inTurns(rounds, {
      ours: () => measure(ours, true),
      baseline: () => measure(baseline, false),
    });
    return { ours: samples('ours'), baseline: samples('baseline') };
  } finally {
    await Promise.all([ours.close(), baseline.close()]);
  }
}
