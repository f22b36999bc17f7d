// Draws one failure of a statement, beside its rule and its exchange.
import type { RuleResult, Trial, VectorResult } from '../../../conformance/report.ts';
import { vectorUrl } from '../../../conformance/reporters/links.ts';
import { keywordNotes } from '../../../conformance/rules/edition.ts';
import { isMandatory } from '../../../conformance/rules/requirements.ts';
import { make } from '../../layout/browser/make.ts';
import { renderCited, renderTrials } from './exchange-view.ts';
import { chip, fold, link, paragraph, ruleLink, words, type Content } from './parts.ts';

/** The text of each rule as HTML, by its id. It comes from the site, and never from a report. */
export type RuleTexts = ReadonlyMap<string, string>;

interface FailureOptions {
  readonly texts: RuleTexts;
  readonly isOpen: boolean;
  /** Whether the baseline lists the failure. */
  readonly isKnown: boolean;
}

/** The views of exchanges are HTML, which the build uses too. They escape all that a message holds. */
const exchangeView = (html: string): HTMLElement => make('div', { innerHTML: html });

function ruleQuote(id: string, texts: RuleTexts): HTMLElement {
  const text = make('div', { innerHTML: texts.get(id) ?? '' });
  // A table that is too wide scrolls, and the keyboard must be able to scroll it.
  for (const table of text.querySelectorAll('table')) table.tabIndex = 0;
  const notes = keywordNotes(id).map((note) => paragraph(note, 'aside'));
  return make('blockquote', {}, make('p', {}, ruleLink(id)), text, ...notes);
}

function failureFold(
  head: Content[],
  why: string,
  { isOpen, isKnown }: FailureOptions,
  inside: () => Content[],
): HTMLElement {
  const known = isKnown ? [' ', chip('in the baseline', 'info')] : [];
  const view = fold([...head, ...known, make('span', { className: 'why' }, ...words(why))], inside, isOpen);
  view.classList.add('failure');
  return view;
}

export function brokenRuleView(rule: RuleResult, options: FailureOptions): HTMLElement {
  const { id, level, evidence, subject = '', exchanges = [] } = rule;
  const head = [chip(level, isMandatory(rule) ? 'error' : 'warn'), ' ', make('code', {}, id)];
  return failureFold(head, evidence, options, () => [
    ruleQuote(id, options.texts),
    ...(exchanges.length > 0 ? [exchangeView(renderCited(subject, exchanges))] : []),
  ]);
}

function trialView(trial: Trial): Content[] {
  const failed = trial.assertions.filter(({ verdict }) => verdict === 'FAIL');
  const items = failed.map(({ text, expected, actual }) => {
    const found = `Expected ${expected}, and got ${JSON.stringify(actual) ?? 'nothing'}.`;
    return make('li', {}, paragraph(text), paragraph(expected === undefined ? 'Not checked.' : found, 'found'));
  });
  return [
    make('ul', {}, ...items),
    ...(trial.problem === undefined ? [] : [paragraph(`The check stopped early. ${trial.problem}`)]),
    exchangeView(renderTrials([trial])),
  ];
}

export function failedVectorView(result: VectorResult, options: FailureOptions): HTMLElement {
  const { id, title, reason = '', requirement_ids, trials } = result;
  return failureFold([chip('FAIL', 'error'), ' ', make('code', {}, id)], reason, options, () => [
    make('p', {}, link(vectorUrl(id), title)),
    ...trials.filter(({ verdict }) => verdict === 'FAIL').flatMap(trialView),
    ...requirement_ids.map((rule) => ruleQuote(rule, options.texts)),
  ]);
}
