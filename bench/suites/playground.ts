import type { Browser } from '@playwright/test';
import { flowFragment } from '../../src/text/share-link.ts';
import { buildStockMonaco } from '../baselines/monaco.ts';
import { inTurns, median, type Figure } from '../figures.ts';
import { longFlowText } from '../flows.ts';
import { serveSlowly } from '../line.ts';
import { MONACO, placeCaret, READY, timeMarker } from '../typing.ts';
import { inFreshPage, visit } from '../visit.ts';

/** The stage after the plan has begun, so the text area, the verdict and the plan have arrived whole. */
const FIRST_STATE = 'body:has([data-testid=editor] textarea):has([data-testid=plan]) [data-testid=execute]';

/** Compares the playground with a page that holds stock Monaco and nothing else. */
export async function playground(browser: Browser): Promise<Figure[]> {
  const stock = await serveSlowly(await buildStockMonaco());
  const ours = await serveSlowly('dist');
  const loads = await inTurns(7, {
    ours: () => visit(browser, ours, '/playground/', [FIRST_STATE, READY, MONACO]),
    stock: () => visit(browser, stock, '/', [MONACO]),
  });
  const markerTime = (url: string): Promise<number> =>
    inFreshPage(browser, async (page) => {
      await page.goto(url);
      await placeCaret(page);
      return median((await inTurns(21, { key: () => timeMarker(page) }))('key'));
    });
  const marker = {
    ours: await markerTime(`${ours.url}/playground/${flowFragment({ flow: longFlowText() })}`),
    baseline: await markerTime(`${stock.url}/#${encodeURIComponent(longFlowText())}`),
  };
  await Promise.all([ours.close(), stock.close()]);

  const time = (side: 'ours' | 'stock', selector: string): number =>
    median(loads(side).map((it) => it.seenAt[selector] ?? NaN));
  const bytes = (side: 'ours' | 'stock'): number => median(loads(side).map((it) => it.kilobytes));
  const moment = (what: string, selector: string, atMost: number): Figure => ({
    what: `Playground: ${what}`,
    unit: 'ms',
    ours: time('ours', selector),
    baseline: time('stock', MONACO),
    target: { atMost },
  });
  return [
    moment('program, verdict and plan shown; typing accepted', FIRST_STATE, 0.35),
    moment('live engine answering', READY, 0.6),
    moment('Monaco editable', MONACO, 1.15),
    {
      what: 'Playground: all bytes',
      unit: 'KB',
      ours: bytes('ours'),
      baseline: bytes('stock'),
      target: { atMost: 0.95 },
    },
    { what: 'Keystroke to marker, 100 steps', unit: 'ms', ...marker, target: { atMost: 0.1 } },
  ];
}
