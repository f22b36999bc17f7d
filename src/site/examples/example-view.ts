import { canonicalJson, isArray } from '../../protocol/json.ts';
import { valueAt } from '../../protocol/pointer.ts';
import { ABSENT, type ServerName } from './example-source.ts';
import { escapeHtml, inlineHtml } from './browser/html.ts';
import { paneHtml, renderJson } from './browser/json-view.ts';
import type { RecordedCall, Recording } from './record.ts';
import { linkToCall } from './reproduce.ts';

export const SERVER_TITLES = {
  harborview: 'Harborview',
  logbook: 'Logbook',
  stockroom: 'Stockroom',
  bare: 'the bare tool',
};

/** A program is there to be read, so a request gets more lines than a response. */
const REQUEST_BUDGET = 40;
const RESPONSE_BUDGET = 18;

/** Draws a recorded example: each request, its response, and that in one line. `shown` gathers the programs drawn so far. */
export function renderExample({ title, server, calls }: Recording, shown = new Set<string>()): string {
  const caption = `<figcaption><b>${inlineHtml(title)}</b> <span>Recorded from ${SERVER_TITLES[server]}</span></figcaption>`;
  const body = calls.map((recorded) => {
    const note = recorded.call.note === undefined ? '' : `<p>${inlineHtml(recorded.call.note)}</p>`;
    const link = renderLink(server, recorded, title);
    return note + renderRequest(recorded, link, shown) + renderResponse(recorded);
  });
  return `<figure class="example not-content" data-search-ignore>${caption}${body.join('')}</figure>`;
}

/** The playground has neither Stockroom nor the bare tool, and sends only what a Host would. */
export function renderLink(server: ServerName, { call, before }: RecordedCall, title: string): string {
  if (server === 'stockroom' || server === 'bare' || call.tool === undefined || call.breaksLoop) return '';
  const { href, words } = linkToCall(server, { tool: call.tool, arguments: call.arguments ?? {} }, before);
  return ` <a href="${escapeHtml(href)}" aria-label="${words}: ${escapeHtml(title)}">${words}</a>`;
}

function renderRequest(recorded: RecordedCall, link: string, shown: Set<string>): string {
  const { call, name, args, before, request } = recorded;
  const head = `Request <code>${escapeHtml(name)}</code>`;
  if (canonicalJson(request) === '{}') return paneHtml(`${head} with no arguments${link}`, '');

  const flow = call.wire ? '/params/arguments/flow' : '/flow';
  const program = canonicalJson(args.flow);
  const isRepeat = shown.has(program) && before.some((other) => canonicalJson(other.arguments.flow) === program);
  shown.add(program);
  const faults = args.flow === undefined ? [] : faultPaths(recorded).map((path) => flow + path);
  const marks = [...(call.mark ?? []), ...faults];
  return paneHtml(head + link, renderJson(request, { marks, seen: isRepeat ? [flow] : [], budget: REQUEST_BUDGET }));
}

/** Lists the places in the program at which the response's diagnostics point. */
function faultPaths({ call, response }: RecordedCall): string[] {
  const diagnostics = valueAt(response, `${call.wire ? '/result/structuredContent' : ''}/diagnostics`);
  return (isArray(diagnostics) ? diagnostics : [])
    .filter((diagnostic) => valueAt(diagnostic, '/code') !== 'input_binding')
    .map((diagnostic) => valueAt(diagnostic, '/path'))
    .filter((path): path is string => typeof path === 'string' && path !== '');
}

function renderResponse({ call, response, verdict }: RecordedCall): string {
  const marks = Object.entries(call.expect ?? {}).flatMap(([pointer, value]) => (value === ABSENT ? [] : [pointer]));
  const word = verdict.word && ` <b class="tone-${verdict.tone}">${inlineHtml(verdict.word)}</b>`;
  const detail = call.pick === undefined ? verdict.detail : `cut to the tool \`${call.pick}\``;
  const level = escapeHtml(verdict.risk ?? '');
  const risk = level && ` <span class="risk risk-${level}">${level}</span>`;
  const head = `Response${word} <span>${inlineHtml(detail)}</span>${risk}`;
  return paneHtml(head, renderJson(response, { marks, budget: RESPONSE_BUDGET }));
}
