import { demonstrate } from '../../../conformance/faults/demonstrate.ts';
import { isRuleId } from '../../../conformance/rules/requirements.ts';
import type { Premise } from './comparison.ts';
import { renderComparisons } from './comparison-view.ts';
import { wordingOf } from './wording.ts';

/** Keeps a rule and breaks it in this page, draws both into a place, and says how it went. */
export async function runInPage(id: string, premises: readonly Premise[], place: Element): Promise<string> {
  if (!isRuleId(id)) throw new Error(`No requirement "${id}".`);
  const start = performance.now();
  const demonstrations = await demonstrate(id);
  const ms = Math.round(performance.now() - start);
  place.replaceChildren(
    document.createRange().createContextualFragment(renderComparisons(id, demonstrations, premises)),
  );
  const verdicts = (side: 'kept' | 'broken'): string =>
    [...new Set(demonstrations.map((it) => it[side].verdict.status))].join(' and ');
  const outcome =
    wordingOf(id).weight && verdicts('broken') === 'failed'
      ? 'in the first case, and reported the second'
      : `without the fault, and ${verdicts('broken')} with it`;
  return `Ran in your browser, in ${ms} ms. The check ${verdicts('kept')} ${outcome}.`;
}
