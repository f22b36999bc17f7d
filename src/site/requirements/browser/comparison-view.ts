import type { Demonstration, JudgedLog } from '../../../conformance/faults/fault.ts';
import type { RuleId } from '../../../conformance/rules/requirements.ts';
import { escapeHtml, inlineHtml } from '../../examples/browser/html.ts';
import { highlight, paneHtml } from '../../examples/browser/json-view.ts';
import { compare, type Passage, type Premise } from './comparison.ts';
import type { ExcerptRow } from './excerpt.ts';
import { wordingOf, type Wording } from './wording.ts';

const DEEPEST_INDENT = 9;
const MOST_SENTENCES = 3;
const WORLD_STATUS =
  '`world_status` is a tool of this Server, and no part of Pilotage. It reports the state of the building, so that the harness can see whether anything changed.';

function rowHtml({ depth, text, kind, emphasis, whole }: ExcerptRow): string {
  const indent = `d${Math.min(depth, DEEPEST_INDENT)}`;
  const content =
    kind === 'json' ? highlight(text) : kind === 'prose' ? escapeHtml(text) : `<i>${escapeHtml(text)}</i>`;
  if (whole !== undefined) {
    const summary = `<summary class="${indent} ${emphasis ?? ''}">${content}</summary>`;
    return `<details>${summary}<div class="whole">${escapeHtml(whole).replaceAll('&quot;', '"')}</div></details>`;
  }
  const tag = emphasis === 'differs' ? 'mark' : 'div';
  return `<${tag} class="${indent}${emphasis === 'cited' ? ' cited' : ''}">${'  '.repeat(depth)}${content}</${tag}>`;
}

function passageHtml({ speaker, title, rows, differs }: Passage): string {
  const head = title ? `${speaker} <code>${escapeHtml(title)}</code>` : speaker;
  const body = rows.length === 0 ? '' : `<div class="json" translate="no">${rows.map(rowHtml).join('')}</div>`;
  return paneHtml(differs ? `<mark>${head}</mark>` : head, body);
}

function showingHtml(
  side: 'kept' | 'broken',
  wording: Wording,
  { verdict }: JudgedLog,
  exchanges: readonly Passage[][],
): string {
  const status = verdict.status === 'failed' && wording.weight ? 'reported' : verdict.status;
  const tone = status === 'passed' ? 'ok' : status === 'failed' ? 'error' : 'warn';
  const caption = `<figcaption><b>${wording[side]}</b><span class="chip tone-${tone}">${status}</span></figcaption>`;
  // A probe that passes tells of every case that it tried, and the page shows one.
  const sentences = verdict.evidence.split(/(?<=\.) (?=[A-Z])/);
  const isLong = side === 'kept' && sentences.length > MOST_SENTENCES;
  const said = isLong ? `${sentences[0]} The other cases that were tried held too.` : verdict.evidence;
  const words = `<p class="words"><span class="eyebrow">The checker says</span> ${inlineHtml(said)}</p>`;
  const body = exchanges.map((passages) => `<div>${passages.map(passageHtml).join('')}</div>`).join('');
  return `<figure class="example ${side} ${tone === 'warn' ? 'reported' : ''}">${caption}${words}${body}</figure>`;
}

/** Draws each fault of a rule: what it is, and the exchanges that keep the rule beside those that break it. */
export function renderComparisons(
  id: RuleId,
  demonstrations: readonly Demonstration[],
  premises?: readonly Premise[],
): string {
  const wording = wordingOf(id);
  const comparisons = demonstrations.map((demonstration, index) => {
    const exchanges = compare(demonstration, premises);
    const kept = showingHtml(
      'kept',
      wording,
      demonstration.kept,
      exchanges.map(([passages]) => passages),
    );
    const broken = showingHtml(
      'broken',
      wording,
      demonstration.broken,
      exchanges.map(([, passages]) => passages),
    );
    const story = `<strong>${index === 0 ? wording.first : wording.further}.</strong> ${inlineHtml(demonstration.story)}`;
    const staging = demonstration.staging ? `<p class="aside staging">${escapeHtml(demonstration.staging)}</p>` : '';
    const readsWorld = exchanges.flat(2).some(({ title }) => title === 'world_status');
    const gloss = readsWorld ? `<p class="aside">${inlineHtml(WORLD_STATUS)}</p>` : '';
    return `<p>${story}</p>${staging}${gloss}<div class="comparison not-content">${kept}${broken}</div>`;
  });
  return comparisons.join('');
}
