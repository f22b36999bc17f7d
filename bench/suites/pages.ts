import type { Browser } from '@playwright/test';
import { compressSite } from '../../src/site/build/compress.ts';
import { buildStockStarlight } from '../baselines/starlight.ts';
import { median, type Figure } from '../figures.ts';
import { LAPTOP, PHONE, type RemoteSite } from '../line.ts';
import { compare, inFreshPage, visit, type Visit } from '../visit.ts';

const COLD_START = '/start/cold-start/';

/** Opens search on a page that has loaded, enters a word as soon as there is a field, and waits for a result. */
function timeSearch(browser: Browser, site: RemoteSite): Promise<number> {
  return inFreshPage(browser, site, async (page) => {
    await page.goto(site.url + COLD_START, { waitUntil: 'networkidle' });
    return page.evaluate(
      () =>
        new Promise<number>((resolve) => {
          const started = performance.now();
          document.querySelector<HTMLElement>('[data-search], [data-open-modal]')?.click();
          const poll = setInterval(() => {
            const field = document.querySelector<HTMLInputElement>('dialog[open] input');
            if (field?.value === '') Object.assign(field, { value: 'manifest' }).dispatchEvent(new Event('input'));
            if (!document.querySelector('dialog[open] li a')) return;
            clearInterval(poll);
            resolve(performance.now() - started);
          });
        }),
    );
  });
}

/** Compares our pages with stock Starlight's of the same text. */
export async function pages(browser: Browser): Promise<Figure[]> {
  const stock = buildStockStarlight();
  compressSite(stock);
  const coldStart = await compare(stock, LAPTOP, 1, (site) => visit(browser, site, COLD_START));
  const onLaptop = await compare(stock, LAPTOP, 7, (site) => visit(browser, site, '/spec/part-2/'));
  const onPhone = await compare(stock, PHONE, 7, (site) => visit(browser, site, '/spec/part-2/'));
  const search = await compare(stock, LAPTOP, 7, (site) => timeSearch(browser, site));

  const medians = (visits: typeof coldStart, read: (visit: Visit) => number) => ({
    ours: median(visits.ours.map(read)),
    baseline: median(visits.baseline.map(read)),
  });
  const paint = (what: string, visits: typeof coldStart): Figure => ({
    what,
    unit: 'ms',
    ...medians(visits, (it) => it.largestPaint),
    target: { atMost: 0.85 },
  });
  const shift = Math.max(...[...onLaptop.ours, ...onPhone.ours].map((it) => it.layoutShift));
  return [
    {
      what: 'Cold-start page: bytes of a first load',
      unit: 'KB',
      ...medians(coldStart, (it) => it.kilobytes),
      target: { atMost: 0.8 },
    },
    paint('Part II: largest contentful paint', onLaptop),
    paint('The same on a phone', onPhone),
    { what: 'Part II: layout shift, worst load', unit: '', ours: shift, target: { atMost: 0.02 } },
    {
      what: 'Opening search to its first results, cold',
      unit: 'ms',
      ours: median(search.ours),
      baseline: median(search.baseline),
      target: { atMost: 1 },
    },
  ];
}
