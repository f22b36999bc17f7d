import type { Browser } from '@playwright/test';
import { buildStockStarlight } from '../baselines/starlight.ts';
import { inTurns, median, type Figure } from '../figures.ts';
import { serveSlowly } from '../line.ts';
import { visit } from '../visit.ts';

/** Compares our pages with stock Starlight's of the same text. */
export async function pages(browser: Browser): Promise<Figure[]> {
  const stock = await serveSlowly(buildStockStarlight());
  const ours = await serveSlowly('dist');
  const both = (rounds: number, path: string) =>
    inTurns(rounds, { ours: () => visit(browser, ours, path), stock: () => visit(browser, stock, path) });
  const coldStart = await both(1, '/start/cold-start/');
  const partTwo = await both(7, '/spec/part-2/');
  await Promise.all([ours.close(), stock.close()]);

  const bytes = (side: 'ours' | 'stock'): number => median(coldStart(side).map((it) => it.kilobytes));
  const paint = (side: 'ours' | 'stock'): number => median(partTwo(side).map((it) => it.largestPaint));
  const shift = Math.max(...partTwo('ours').map((it) => it.layoutShift));
  return [
    {
      what: 'Cold-start page: bytes of a first load',
      unit: 'KB',
      ours: bytes('ours'),
      baseline: bytes('stock'),
      target: { atMost: 0.8 },
    },
    {
      what: 'Part II: largest contentful paint',
      unit: 'ms',
      ours: paint('ours'),
      baseline: paint('stock'),
      target: { atMost: 1.1 },
    },
    { what: 'Part II: layout shift, worst load', unit: '', ours: shift, target: { atMost: 0.02 } },
  ];
}
