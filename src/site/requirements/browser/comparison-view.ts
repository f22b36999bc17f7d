import type { Demonstration, JudgedLog } from '../../../conformance/faults/fault.ts';
import { escapeHtml, inlineHtml } from '../../examples/browser/html.ts';
import { highlight, paneHtml } from '../../examples/browser/json-view.ts';
import { compare, type Passage } from './comparison.ts';
import type { ExcerptRow } from './excerpt.ts';

const DEEPEST_INDENT = 9;

function rowHtml({ depth, text, kind, emphasis }: ExcerptRow): string {
  const tag = emphasis === 'differs' ? 'mark' : 'div';
  const classes = `d${Math.min(depth, DEEPEST_INDENT)}${emphasis === 'cited' ? ' cited' : ''}`;
  const content = kind === 'json' ? highlight(text) : `<i>${escapeHtml(text)}</i>`;
  return `<${tag} class="${classes}">${'  '.repeat(depth)}${content}</${tag}>`;
}

function passageHtml({ speaker, title, rows, differs }: Passage): string {
  const head = title ? `${speaker} <code>${escapeHtml(title)}</code>` : speaker;
  const body = rows.length === 0 ? '' : `<div class="json" translate="no">${rows.map(rowHtml).join('')}</div>`;
  return paneHtml(differs ? `<mark>${head}</mark>` : head, body);
}

function showingHtml(name: 'Kept' | 'Broken', { verdict }: JudgedLog, exchanges: readonly Passage[][]): string {
  const tone = verdict.status === 'passed' ? 'ok' : verdict.status === 'failed' ? 'error' : 'warn';
  const caption = `<figcaption><b>${name}</b><span class="chip tone-${tone}">${verdict.status}</span></figcaption>`;
  const words = `<p class="words"><span class="eyebrow">The checker says</span> ${inlineHtml(verdict.evidence)}</p>`;
  const body = exchanges.map((passages) => `<div>${passages.map(passageHtml).join('')}</div>`).join('');
  return `<figure class="example ${name.toLowerCase()}">${caption}${words}${body}</figure>`;
}

/** Draws each fault of a rule: what it is, and the exchanges that keep the rule beside those that break it. */
export function renderComparisons(demonstrations: readonly Demonstration[]): string {
  const comparisons = demonstrations.map((demonstration, index) => {
    const exchanges = compare(demonstration);
    const kept = showingHtml(
      'Kept',
      demonstration.kept,
      exchanges.map(([passages]) => passages),
    );
    const broken = showingHtml(
      'Broken',
      demonstration.broken,
      exchanges.map(([, passages]) => passages),
    );
    const story = `<strong>${index === 0 ? 'The fault' : 'Another fault'}.</strong> ${inlineHtml(demonstration.story)}`;
    return `<p>${story}</p><div class="comparison not-content">${kept}${broken}</div>`;
  });
  return comparisons.join('');
}
