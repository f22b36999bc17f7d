import { demonstrate } from '../../../conformance/faults/demonstrate.ts';
import { isRuleId } from '../../../conformance/rules/requirements.ts';
import { renderComparison } from './comparison-view.ts';

/** Keeps a rule and breaks it in this page, draws both into a place, and says how it went. */
export async function runInPage(id: string, place: Element): Promise<string> {
  if (!isRuleId(id)) throw new Error(`No requirement "${id}".`);
  const start = performance.now();
  const demonstration = await demonstrate(id);
  const ms = Math.round(performance.now() - start);
  place.replaceChildren(document.createRange().createContextualFragment(renderComparison(demonstration)));
  const { kept, broken } = demonstration;
  return `Ran both in your browser, in ${ms} ms. Without the fault the check ${kept.verdict.status}, and with it the check ${broken.verdict.status}.`;
}
