import type { Demonstration, Showing } from '../../../conformance/faults/fault.ts';
import { escapeHtml, inlineHtml } from '../../examples/browser/html.ts';
import { highlight, paneHtml } from '../../examples/browser/json-view.ts';
import { compare, type Passage } from './comparison.ts';
import type { Row } from './excerpt.ts';

const DEEPEST_INDENT = 9;

function rowHtml({ depth, text, kind, isMarked }: Row): string {
  const tag = isMarked ? 'mark' : 'div';
  const content = kind === 'json' ? highlight(text) : `<i>${escapeHtml(text)}</i>`;
  return `<${tag} class="d${Math.min(depth, DEEPEST_INDENT)}">${'  '.repeat(depth)}${content}</${tag}>`;
}

function passageHtml({ side, title, rows, isExtra }: Passage): string {
  const isRequest = side === 'request';
  const head = `${isRequest ? 'Client sends' : 'Server sends'} <code>${escapeHtml(title)}</code>${isExtra && isRequest ? ' <mark>only here</mark>' : ''}`;
  return paneHtml(
    head,
    rows.length === 0 ? '' : `<div class="json" translate="no">${rows.map(rowHtml).join('')}</div>`,
  );
}

function showingHtml(name: 'kept' | 'broken', { verdict }: Showing, passages: readonly Passage[]): string {
  const tone = verdict.status === 'passed' ? 'ok' : verdict.status === 'failed' ? 'error' : 'warn';
  const caption = `<b>${name === 'kept' ? 'Kept' : 'Broken'}</b><span class="chip tone-${tone}">${verdict.status}</span>`;
  const words = `<p class="words"><span class="eyebrow">The checker says</span>${inlineHtml(verdict.evidence)}</p>`;
  return `<figure class="example ${name}"><figcaption>${caption}</figcaption>${words}${passages.map(passageHtml).join('')}</figure>`;
}

/** Draws the exchange that keeps a rule beside the one that breaks it. */
export function renderComparison(demonstration: Demonstration): string {
  const { kept, broken, differsOnWire } = compare(demonstration);
  const key = differsOnWire
    ? 'The marked lines are where the two differ, and … is what was cut.'
    : 'The messages are the same on both sides. What differs is what the Host makes of them.';
  return `${showingHtml('kept', demonstration.kept, kept)}${showingHtml('broken', demonstration.broken, broken)}<p class="key">${key}</p>`;
}
