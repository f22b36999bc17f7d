import type { Verdict } from '../../../conformance/report.ts';
import { showVerdict, wireRunButton } from './run-button.ts';
import { keep, recall } from './tab-storage.ts';

const VERDICTS: readonly Verdict[] = ['PASS', 'FAIL', 'SKIP'];

/** Makes the catalog's panel run every vector, filtered out or not, and count those that pass. */
export function wireRunAll(panel: HTMLElement): void {
  const items = document.querySelectorAll<HTMLElement>('li[data-vector]');
  const places = new Map(Array.from(items, (item) => [item.dataset.vector ?? '', item.querySelector('.verdict')]));
  const progress = panel.querySelector('progress');

  /** `found` has the verdict of each vector under its id and, once the run is over, its closing `status`. */
  function show(found: URLSearchParams): void {
    const verdicts = Array.from(places, ([id, place]) => {
      const verdict = VERDICTS.find((known) => known === found.get(id));
      showVerdict(place, verdict);
      return verdict;
    });
    const passed = verdicts.filter((verdict) => verdict === 'PASS');
    if (progress) progress.value = verdicts.filter(Boolean).length;
    panel.querySelector('[data-testid="vector-total"]')?.replaceChildren(`${passed.length} of ${places.size}`);
  }

  const earlier = new URLSearchParams(recall('verdicts'));
  if (earlier.size > 0) {
    show(earlier);
    panel.querySelector('[role="status"]')?.replaceChildren(`Earlier in this tab: ${earlier.get('status')}`);
  }

  wireRunButton(panel, async ({ runInPage }) => {
    const found = new URLSearchParams();
    keep('verdicts');
    show(found);
    const start = performance.now();
    const { results, summary } = await runInPage([...places.keys()], ({ id, verdict }) => {
      found.set(id, verdict);
      show(found);
    });
    const seconds = ((performance.now() - start) / 1000).toFixed(1);
    const others = results.filter(({ verdict }) => verdict !== 'PASS').map(({ id, verdict }) => `${verdict} ${id}`);
    const status =
      others.length > 0
        ? `${summary.passed} passed. ${others.join(', ')}. To see why, open a vector’s page and run it there.`
        : `All ${summary.passed} passed in your browser, in ${seconds} s.`;
    found.set('status', status);
    keep('verdicts', String(found));
    return status;
  });
}
