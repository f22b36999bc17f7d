import { objectsIn } from '../../../conformance/reply.ts';
import type { CitedExchange, RecordedExchange, Trial } from '../../../conformance/report.ts';
import { isArray, isObject, jsonSize, type JsonObject } from '../../../protocol/json.ts';
import { valueAt } from '../../../protocol/pointer.ts';
import { count } from '../../../protocol/wording.ts';
import { escapeHtml, inlineHtml } from '../../examples/browser/html.ts';
import { paneHtml, renderJson, type JsonViewOptions } from '../../examples/browser/json-view.ts';
import { summarize } from '../../examples/browser/summary.ts';

/** A walk through the catalog takes a dozen actions. Only this many start unfolded. */
const OPEN_ACTIONS = 3;
const LONGEST_STRING = 20_000;
const KEPT_OF_A_STRING = 200;
/** Drawing a larger message would hold the page up. */
const MOST_DRAWN_BYTES = 200_000;

/** Cuts the strings that are long only in order to be too long. */
function shorten(value: unknown): unknown {
  if (typeof value === 'string' && value.length > LONGEST_STRING) {
    return `${value.slice(0, KEPT_OF_A_STRING)}… (${count(value.length, 'character')} in all)`;
  }
  if (isArray(value)) return value.map(shorten);
  return isObject(value) ? Object.fromEntries(Object.entries(value).map(([key, it]) => [key, shorten(it)])) : value;
}

function messagePane(head: string, message: unknown, options: JsonViewOptions): string {
  const shown = shorten(message);
  if (jsonSize(shown) <= MOST_DRAWN_BYTES) return paneHtml(head, renderJson(shown, options));
  const size = count(jsonSize(message), 'byte');
  return paneHtml(`${head} <span>has ${size}, too many to show here. The JSON report has the full message.</span>`, '');
}

function textPane(text: string): string {
  return paneHtml('Sent as it is', `<div class="json"><div class="d0">${escapeHtml(text)}</div></div>`);
}

/** `marks` point into the whole message. The envelope is left out unless one of them is in it. */
function requestPane(request: CitedExchange['request'], marks: readonly string[], budget: number): string {
  if (request === undefined) return '';
  if (typeof request === 'string') return textPane(request);
  const [head, root] = request.method === 'tools/call' ? ['Arguments', '/params/arguments'] : ['Parameters', '/params'];
  if (marks.some((pointer) => pointer !== '' && !pointer.startsWith(root)))
    return messagePane('Request', request, { marks, budget });
  const sent = valueAt(request, root);
  if (!isObject(sent) || Object.keys(sent).length === 0) return '';
  return messagePane(head, sent, { marks: marks.map((pointer) => pointer.slice(root.length)).filter(Boolean), budget });
}

/** `marks` point into the whole message. */
function responsePane(response: JsonObject | undefined, marks: readonly string[]): string {
  if (!response) return paneHtml('No answer came', '');
  const { result } = response;
  if (!isObject(result) || marks.some((pointer) => pointer !== '' && !pointer.startsWith('/result'))) {
    return messagePane('Response', response, { marks });
  }
  const options = { marks: marks.filter(Boolean).map((pointer) => pointer.slice('/result'.length)), budget: 22 };
  if (result.structuredContent === undefined || options.marks.some((pointer) => pointer.startsWith('/content'))) {
    return messagePane('Result', result, options);
  }
  const { content, ...rest } = result;
  const without = content === undefined ? '' : ' <span>without <code>content</code>, which repeats it as text</span>';
  return messagePane(`Result${without}`, rest, options);
}

function recordedResponsePane({ response, read }: RecordedExchange): string {
  const listed = valueAt(response, '/result/tools');
  if (listed === undefined) return responsePane(response, read);
  const tools = objectsIn(listed).map(({ name, description }) => ({ name, description }));
  return messagePane('Result, with only names and descriptions', { tools }, { budget: 60 });
}

/** A server may send an object that cannot be made into a string where a word belongs. */
function gistOf(response: JsonObject | undefined): string[] {
  try {
    const { tone, word, detail } = summarize(response);
    const brief = (text: string): string => inlineHtml(text.slice(0, KEPT_OF_A_STRING));
    return [word && `<b class="tone-${tone}">${brief(word)}</b>`, detail && `<span>${brief(detail)}</span>`];
  } catch {
    return [];
  }
}

function exchangeHtml(exchange: Omit<CitedExchange, 'marks'>, label: string, panes: string, open: boolean): string {
  const { request, response, otherCaller } = exchange;
  const name = valueAt(request, '/params/name') ?? valueAt(request ?? response, '/method');
  const summary = [
    label,
    typeof request === 'string' && 'Broken JSON',
    typeof name === 'string' && `<code>${escapeHtml(name)}</code>`,
    otherCaller && '<span>as another caller</span>',
    ...gistOf(response),
  ];
  const head = `<summary>${summary.filter(Boolean).join(' ')}</summary>`;
  return `<details class="exchange"${open ? ' open' : ''}>${head}${panes}</details>`;
}

function figureHtml(subject: string, lines: readonly string[]): string {
  const caption = `<figcaption><b>${escapeHtml(subject)}</b> <span>${count(lines.length, 'call')}</span></figcaption>`;
  return `<figure class="example not-content" data-search-ignore>${caption}${lines.join('')}</figure>`;
}

/** Draws the exchanges that show a broken rule, with the places that matter marked. The offending one is unfolded. */
export function renderCited(subject: string, exchanges: readonly CitedExchange[]): string {
  const lines = exchanges.map((exchange, index) => {
    const { request, response, line, marks } = exchange;
    const pointers = (wanted: string): string[] => marks.filter(({ side }) => side === wanted).map((it) => it.pointer);
    const panes = requestPane(request, pointers('request'), 10) + responsePane(response, pointers('response'));
    const role =
      index === 0 ? '<span class="chip tone-error">Breaks the rule</span>' : '<span class="chip">See also</span>';
    const label = line === undefined ? role : `${role} <span>line ${line}</span>`;
    return exchangeHtml(exchange, label, panes, index === 0);
  });
  return figureHtml(subject, lines);
}

/** Draws the exchanges of one trial, one line each. With `unfold`, those of the action are open. */
function renderTrial({ subject, exchanges }: Trial, unfold: boolean): string {
  const actions = exchanges.filter(({ role }) => role === 'action');
  const firstAction = exchanges.findIndex(({ role }) => role === 'action');
  const lines = exchanges.map((exchange, index) => {
    const role = exchange.role === 'action' ? 'Action' : index < firstAction ? 'Before' : 'After';
    const label = `<span class="chip${exchange.role === 'action' ? ' tone-signal' : ''}">${role}</span>`;
    const open = unfold && actions.slice(0, OPEN_ACTIONS).includes(exchange);
    return exchangeHtml(exchange, label, requestPane(exchange.request, [], 28) + recordedResponsePane(exchange), open);
  });
  return figureHtml(subject, lines);
}

/** Draws every trial of a vector. The first is unfolded, and so is any that failed. */
export function renderTrials(trials: readonly Trial[]): string {
  return trials.map((trial, index) => renderTrial(trial, index === 0 || trial.verdict === 'FAIL')).join('');
}
