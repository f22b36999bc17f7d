import { showVerdict, wireRunButton } from './run-button.ts';

/** Makes the catalog's panel run every vector, filtered out or not, and count those that pass. */
export function wireRunAll(panel: HTMLElement): void {
  const items = document.querySelectorAll<HTMLElement>('li[data-vector]');
  const places = new Map(Array.from(items, (item) => [item.dataset.vector ?? '', item.querySelector('.verdict')]));
  const progress = panel.querySelector('progress');

  function showCounts(done: number, passed: number): void {
    if (progress) progress.value = done;
    panel.querySelector('[data-testid="vector-total"]')?.replaceChildren(`${passed} of ${places.size}`);
  }

  wireRunButton(panel, async ({ runInPage }) => {
    let [done, passed] = [0, 0];
    for (const place of places.values()) showVerdict(place);
    showCounts(done, passed);
    const start = performance.now();
    const { results, summary } = await runInPage([...places.keys()], ({ id, verdict }) => {
      showVerdict(places.get(id) ?? null, verdict);
      showCounts(++done, verdict === 'PASS' ? ++passed : passed);
    });
    const seconds = ((performance.now() - start) / 1000).toFixed(1);
    const others = results.filter(({ verdict }) => verdict !== 'PASS').map(({ id, verdict }) => `${verdict} ${id}`);
    if (others.length > 0) return `${summary.passed} passed. ${others.join(', ')}. Run one on its page to see why.`;
    return `All ${summary.passed} passed in your browser, in ${seconds} s.`;
  });
}
