import type { Browser } from '@playwright/test';
import { bundlePage } from '../bundle.ts';
import type { CallName } from '../entries/calls-page.ts';
import { inTurns, median, type Figure } from '../figures.ts';
import { serveSlowly } from '../line.ts';
import { inFreshPage } from '../visit.ts';

/** Times calls into the playground's own worker entry, beside an echo of the same arguments. */
export async function calls(browser: Browser): Promise<Figure[]> {
  const folder = await bundlePage('calls', {
    page: 'bench/entries/calls-page.ts',
    'echo.worker': 'bench/entries/echo.worker.ts',
    'engine.worker': 'src/playground/profiles/harborview/engine.worker.ts',
  });
  const site = await serveSlowly(folder);
  const samples = await inFreshPage(browser, site, async (page) => {
    await page.goto(site.url);
    const batch = (name: CallName, count: number) => () =>
      page.evaluate(([...args]) => timeCalls(...args), [name, count] as const);
    return inTurns(11, {
      echo10: batch('echo10', 500),
      validate10: batch('validate10', 500),
      echo100: batch('echo100', 200),
      validate100: batch('validate100', 200),
      run50: batch('run50', 200),
      run500: batch('run500', 40),
    });
  });
  await site.close();

  const figure = (what: string, ours: CallName, baseline: CallName, atMost: number): Figure => ({
    what: `Worker: ${what}`,
    unit: 'ms',
    ours: median(samples(ours)),
    baseline: median(samples(baseline)),
    target: { atMost },
  });
  return [
    figure('`validate_flow` of 10 steps, against their echo', 'validate10', 'echo10', 2),
    figure('`validate_flow` of 100 steps, against their echo', 'validate100', 'echo100', 5),
    figure('`validate_flow` of 100 steps, against 10', 'validate100', 'validate10', 5),
    figure('`run_flow` of 500 executed steps, against 50', 'run500', 'run50', 10),
  ];
}
