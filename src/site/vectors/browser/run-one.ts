import type { Trial } from '../../../conformance/report.ts';
import { showVerdict, wireRunButton } from './run-button.ts';

/** Says, for each trial in which an assertion failed, what was expected and what came. */
function failuresOf(trials: readonly Trial[], index: number): string[] {
  return trials.flatMap(({ subject, assertions, problem = '' }) => {
    const { verdict, expected, actual } = assertions[index] ?? {};
    if (verdict === 'PASS') return [];
    const found = JSON.stringify(actual) ?? 'nothing';
    return [
      `${subject}: ${expected === undefined ? `not checked. ${problem}` : `expected ${expected}, got ${found}.`}`,
    ];
  });
}

/** Makes the panel of a vector's page run it, give each assertion its verdict, and show the exchange. */
export function wireRunOne(panel: HTMLElement): void {
  const assertions = panel.querySelectorAll('.statements > li');
  const exchange = panel.querySelector<HTMLElement>('.live-exchange');

  wireRunButton(panel, async ({ runInPage, renderTrials }) => {
    const [result] = (await runInPage([panel.dataset.vector ?? ''])).results;
    if (!result || result.trials.length === 0) return `SKIP. ${result?.reason}`;
    const { verdict, trials, duration_ms } = result;
    assertions.forEach((item, index) => {
      const failures = failuresOf(trials, index);
      showVerdict(item.querySelector('.verdict'), failures.length > 0 ? 'FAIL' : 'PASS');
      item.querySelector('.why')?.replaceChildren(failures.join(' '));
    });
    exchange
      ?.querySelector('div')
      ?.replaceChildren(document.createRange().createContextualFragment(renderTrials(trials)));
    exchange?.removeAttribute('hidden');
    const subjects = new Intl.ListFormat('en').format(trials.map(({ subject }) => subject));
    return `${verdict} on ${subjects}, in your browser, in ${duration_ms} ms.`;
  });
}
