import type { Browser, Page } from '@playwright/test';
import { flowFragment } from '../../src/text/share-link.ts';
import { buildStockMonaco } from '../baselines/monaco.ts';
import { inTurns, median, type Figure } from '../figures.ts';
import { longFlowText } from '../flows.ts';
import { LAPTOP, PHONE, serveSlowly } from '../line.ts';
import { MONACO, placeCaret, READY, timeMarker, timePaint } from '../typing.ts';
import { compare, inFreshPage, visit, type Visit } from '../visit.ts';

/** The stage after the plan has begun, so the text area, the verdict and the plan have arrived whole. */
const FIRST_STATE = 'body:has([data-testid=editor] textarea):has([data-testid=plan]) [data-testid=execute]';

const timeOf = (visits: Visit[], selector: string): number => median(visits.map((it) => it.seenAt[selector] ?? NaN));

/** Compares the playground's loading with that of a page that holds stock Monaco and nothing else. */
export async function playground(browser: Browser): Promise<Figure[]> {
  const stock = await buildStockMonaco();
  const onLaptop = await compare(stock, LAPTOP, 7, (site, isOurs) =>
    isOurs ? visit(browser, site, '/playground/', [FIRST_STATE, READY, MONACO]) : visit(browser, site, '/', [MONACO]),
  );
  const onPhone = await compare(stock, PHONE, 5, (site, isOurs) =>
    isOurs ? visit(browser, site, '/playground/', [READY]) : visit(browser, site, '/', [MONACO]),
  );

  const bytes = (visits: Visit[]): number => median(visits.map((it) => it.kilobytes));
  const moment = (what: string, selector: string, atMost: number, { ours, baseline } = onLaptop): Figure => ({
    what,
    unit: 'ms',
    ours: timeOf(ours, selector),
    baseline: timeOf(baseline, MONACO),
    target: { atMost },
  });
  return [
    moment('Playground: program, verdict and plan shown; typing accepted', FIRST_STATE, 0.35),
    moment('Playground: live engine answering', READY, 0.65),
    moment('The same on a phone', READY, 0.65, onPhone),
    moment('Playground: Monaco editable', MONACO, 1.3),
    {
      what: 'Playground: all bytes',
      unit: 'KB',
      ours: bytes(onLaptop.ours),
      baseline: bytes(onLaptop.baseline),
      target: { atMost: 0.95 },
    },
  ];
}

/** Makes 100 Runs, and gives what the tab has then stored. */
async function storageAfterRuns(browser: Browser): Promise<Record<string, string>> {
  const site = await serveSlowly('dist');
  return inFreshPage(browser, site, async (page) => {
    await page.goto(`${site.url}/playground/`);
    for (let run = 1; run <= 100; run++) {
      await page.locator(`${READY} [data-testid=run]:not([aria-busy=true])`).press('Enter');
      await page.getByTestId('execute').getByText(`Run ${run}`, { exact: true }).waitFor();
    }
    await page.goto(`${site.url}/start/plan/`);
    return page.evaluate(() => Object.fromEntries(Object.entries(sessionStorage)));
  }).finally(() => site.close());
}

/** Compares a return to a Session of 100 Runs with a first visit. */
export async function restoring(browser: Browser): Promise<Figure[]> {
  const stored = await storageAfterRuns(browser);
  // Filling the storage takes time before the page starts, so the baseline gets as much, under a name that nothing reads.
  const unread = { unread: Object.values(stored).join() };
  const restored = `${READY} [data-device="light.lobby"][aria-label*=" on"]`;
  const { ours, baseline } = await compare('dist', LAPTOP, 5, (site, isOurs) =>
    visit(browser, site, '/playground/', [FIRST_STATE, isOurs ? restored : READY], isOurs ? stored : unread),
  );
  const figure = (what: string, [ofOurs, ofBaseline]: [string, string], atMost: number): Figure => ({
    what: `Restoring 100 Runs: ${what}, beside a fresh Session`,
    unit: 'ms',
    ours: timeOf(ours, ofOurs),
    baseline: timeOf(baseline, ofBaseline),
    target: { atMost },
  });
  return [figure('first screen', [FIRST_STATE, FIRST_STATE], 1.1), figure('engine answering', [restored, READY], 1.5)];
}

/** Compares a keystroke in the playground with one in stock Monaco. */
export async function typing(browser: Browser): Promise<Figure[]> {
  const stock = await buildStockMonaco();
  const keystroke = async (what: string, flow: string, time: (page: Page) => Promise<number>, atMost: number) => {
    const opened = async <Result>(folder: string, path: string, use: (page: Page) => Promise<Result>) => {
      const site = await serveSlowly(folder);
      return inFreshPage(browser, site, async (page) => {
        await page.goto(site.url + path, { waitUntil: 'networkidle' });
        await placeCaret(page);
        return use(page);
      }).finally(() => site.close());
    };
    const burst = (page: Page) => async (): Promise<number[]> => {
      const times = [];
      while (times.length < 5) times.push(await time(page));
      // What an editor does once the typing has stopped must not fall into the other's turn.
      await page.waitForTimeout(1000);
      return times;
    };
    const times = await opened('dist', `/playground/${flowFragment({ flow })}`, (ours) =>
      opened(stock, `/#${encodeURIComponent(flow)}`, (baseline) =>
        inTurns(7, { ours: burst(ours), baseline: burst(baseline) }),
      ),
    );
    const [ours, baseline] = [median(times('ours').flat()), median(times('baseline').flat())];
    return { what, unit: 'ms', ours, baseline, target: { atMost } };
  };
  return [
    await keystroke('Keystroke to marker, 100 steps', longFlowText(100), timeMarker, 0.1),
    await keystroke('Keystroke to paint, 5,000 lines', longFlowText(4998), timePaint, 1.5),
  ];
}
