import { canonicalJson, isArray } from '../../protocol/json.ts';
import { valueAt } from '../../protocol/pointer.ts';
import { ABSENT } from './example-source.ts';
import { escapeHtml, inlineHtml } from './browser/html.ts';
import { paneHtml, renderJson } from './browser/json-view.ts';
import { playgroundLink } from './browser/playground-link.ts';
import type { RecordedCall, Recording } from './record.ts';

export const SERVER_TITLES = { harborview: 'Harborview', logbook: 'Logbook', stockroom: 'Stockroom' };

/** A program is there to be read, so a request gets more lines than a response. */
const REQUEST_BUDGET = 40;
const RESPONSE_BUDGET = 18;

/** Draws a recorded example: each request, its response, and the verdict in one line. */
export function renderExample({ title, server, calls }: Recording): string {
  const caption = `<figcaption><b>${inlineHtml(title)}</b> <span>Recorded from ${SERVER_TITLES[server]}</span></figcaption>`;
  const body = calls.map((recorded, index) => {
    const note = recorded.call.note === undefined ? '' : `<p>${inlineHtml(recorded.call.note)}</p>`;
    return note + renderRequest(recorded, title, calls.slice(0, index)) + renderResponse(recorded);
  });
  return `<figure class="example not-content" data-pagefind-ignore>${caption}${body.join('')}</figure>`;
}

function renderRequest(recorded: RecordedCall, title: string, earlier: readonly RecordedCall[]): string {
  const { call, name, args, request } = recorded;
  const link = playgroundLink(args);
  const open =
    link &&
    ` <a href="${escapeHtml(link)}" aria-label="Open in playground: ${escapeHtml(title)}">Open in playground</a>`;
  const head = `Request <code>${escapeHtml(name)}</code>${open ?? ''}`;
  if (canonicalJson(request) === '{}') return paneHtml(`${head} with no arguments`, '');

  const flow = call.wire ? '/params/arguments/flow' : '/flow';
  const isRepeat = earlier.some((other) => canonicalJson(other.args.flow) === canonicalJson(args.flow));
  const faults = args.flow === undefined ? [] : faultPaths(recorded).map((path) => flow + path);
  const marks = [...(call.mark ?? []), ...faults];
  return paneHtml(head, renderJson(request, { marks, seen: isRepeat ? [flow] : [], budget: REQUEST_BUDGET }));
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
