import { objectsIn } from '../../../conformance/reply.ts';
import type { RecordedExchange, Trial } from '../../../conformance/report.ts';
import { isArray, isObject, type JsonObject } from '../../../protocol/json.ts';
import { valueAt } from '../../../protocol/pointer.ts';
import { count } from '../../../protocol/wording.ts';
import { escapeHtml, inlineHtml } from '../../examples/browser/html.ts';
import { paneHtml, renderJson } from '../../examples/browser/json-view.ts';
import { playgroundLink } from '../../examples/browser/playground-link.ts';
import { summarize } from '../../examples/browser/summary.ts';
import { withBase } from '../../layout/browser/links.ts';

/** A walk through the catalog takes a dozen actions. Only this many start unfolded. */
const OPEN_ACTIONS = 3;
const LONGEST_STRING = 20_000;
const KEPT_OF_A_STRING = 200;

function argumentsOf({ request }: RecordedExchange): JsonObject {
  const args = valueAt(request, '/params/arguments');
  return isObject(args) ? args : {};
}

/** Gives the link to the flow that a trial is about: that of its action, or else the first that it sent. */
export function flowLink({ exchanges }: Trial): string | undefined {
  const inOrder = [...exchanges.filter(({ role }) => role === 'action'), ...exchanges];
  const link = inOrder.map((exchange) => playgroundLink(argumentsOf(exchange))).find(Boolean);
  return link && withBase(link);
}

/** Cuts the strings that are long only in order to be too long. */
function shorten(value: unknown): unknown {
  if (typeof value === 'string' && value.length > LONGEST_STRING) {
    return `${value.slice(0, KEPT_OF_A_STRING)}… (${count(value.length, 'character')} in all)`;
  }
  if (isArray(value)) return value.map(shorten);
  return isObject(value) ? Object.fromEntries(Object.entries(value).map(([key, it]) => [key, shorten(it)])) : value;
}

function requestPane({ request }: RecordedExchange): string {
  if (typeof request === 'string') {
    return paneHtml('Sent as it is', `<div class="json"><div class="d0">${escapeHtml(request)}</div></div>`);
  }
  const isCall = request.method === 'tools/call';
  const sent = valueAt(request, isCall ? '/params/arguments' : '/params');
  if (!isObject(sent) || Object.keys(sent).length === 0) return '';
  return paneHtml(isCall ? 'Arguments' : 'Parameters', renderJson(shorten(sent), { budget: 28 }));
}

function responsePane({ response, read }: RecordedExchange): string {
  if (!response) return paneHtml('No answer came', '');
  if (!isObject(response.result)) return paneHtml('Response', renderJson(response, { marks: read }));
  const marks = read.map((pointer) => pointer.replace(/^\/result/, ''));
  const { content, ...result } = response.result;
  if (result.tools !== undefined) {
    const tools = objectsIn(result.tools).map(({ name, description }) => ({ name, description }));
    return paneHtml('Result, cut to names and descriptions', renderJson({ tools }, { budget: 60 }));
  }
  const head =
    content === undefined ? 'Result' : 'Result <span>without <code>content</code>, which repeats it as text</span>';
  return paneHtml(head, renderJson(result, { marks, budget: 22 }));
}

function renderExchange(exchange: RecordedExchange, role: string, open: boolean): string {
  const { request, response, otherCaller } = exchange;
  const name = valueAt(request, '/params/name') ?? valueAt(request, '/method');
  const { tone, word, detail } = summarize(response);
  const summary = [
    `<span class="chip${exchange.role === 'action' ? ' tone-signal' : ''}">${role}</span>`,
    name === undefined ? 'Broken JSON' : `<code>${escapeHtml(String(name))}</code>`,
    otherCaller && '<span>as another caller</span>',
    word && `<b class="tone-${tone}">${inlineHtml(word)}</b>`,
    detail && `<span>${inlineHtml(detail)}</span>`,
  ];
  const head = `<summary>${summary.filter(Boolean).join(' ')}</summary>`;
  return `<details class="exchange"${open ? ' open' : ''}>${head}${requestPane(exchange)}${responsePane(exchange)}</details>`;
}

/** Draws the exchanges of one trial, one line each. With `unfold`, those of the action are open. */
function renderTrial({ subject, exchanges }: Trial, unfold: boolean): string {
  const actions = exchanges.filter(({ role }) => role === 'action');
  const firstAction = exchanges.findIndex(({ role }) => role === 'action');
  const lines = exchanges.map((exchange, index) => {
    const role = exchange.role === 'action' ? 'Action' : index < firstAction ? 'Before' : 'After';
    return renderExchange(exchange, role, unfold && actions.slice(0, OPEN_ACTIONS).includes(exchange));
  });
  const caption = `<figcaption><b>${escapeHtml(subject)}</b> <span>${count(exchanges.length, 'call')}</span></figcaption>`;
  return `<figure class="example not-content" data-search-ignore>${caption}${lines.join('')}</figure>`;
}

/** Draws every trial of a vector. The first is unfolded, and so is any that failed. */
export function renderTrials(trials: readonly Trial[]): string {
  return trials.map((trial, index) => renderTrial(trial, index === 0 || trial.verdict === 'FAIL')).join('');
}
