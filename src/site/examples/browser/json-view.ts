import { count } from '../../../protocol/wording.ts';
import { colourSpans, type Colour } from '../../../text/colours.ts';
import { escapeHtml } from './html.ts';
import { chooseFolds, heightOf, SHORTEST_FOLD, type FoldOptions, type Folding } from './json-folds.ts';
import { layOut, type LineOptions, type Line } from './json-layout.ts';

export type JsonViewOptions = FoldOptions & Pick<LineOptions, 'width'>;

/** The class of each colour. Punctuation has the colour of the whole block. */
const CLASSES: Partial<Record<Colour, string>> = { key: 'k', string: 's', number: 'n', keyword: 'n' };
/** The stylesheet has a hanging indent for each depth up to this one. */
const DEEPEST_INDENT = 9;
const NAMES_IN_A_FOLD = 4;
const LEADING_ID = /^\{?"id": "([^"\\]+)"/;

/** Draws a JSON value as highlighted HTML that wraps, folds without JavaScript and stays out of the search index. */
export function renderJson(value: unknown, options: JsonViewOptions = {}): string {
  const root = layOut(value, { width: options.width, prose: true });
  const body = renderLine(root, chooseFolds(root, options), options.seen ?? []);
  return `<div class="json not-content" translate="no" data-search-ignore>${body}</div>`;
}

/** Draws a JSON value under a small heading, such as "Request". */
export function renderPane(label: string, value: unknown, options: JsonViewOptions = {}): string {
  return paneHtml(escapeHtml(label), renderJson(value, options));
}

/** Puts a heading over a body, both already HTML. */
export function paneHtml(head: string, body: string): string {
  return `<div class="pane not-content"><div class="pane-head" data-search-ignore>${head}</div>${body}</div>`;
}

function renderLine(line: Line, folding: Folding, seen: readonly string[]): string {
  const isMarked = folding.marked.has(line);
  const first = row(line, line.text, isMarked);
  if (line.close === undefined) return first;

  const render = (lines: readonly Line[]): string => lines.map((member) => renderLine(member, folding, seen)).join('');
  const inner = runsOf(line.inner, folding.shown).map((run) => {
    const inView = run.some((member) => folding.shown.has(member));
    if (inView || !folding.shown.has(line) || heightOf(run) < SHORTEST_FOLD) return render(run);
    const label = seen.includes(line.pointer) && run.length === line.inner.length ? 'as above' : describe(run);
    return `<details><summary class="d${indentOf(line.depth + 1)}">${escapeHtml(label)}</summary>${render(run)}</details>`;
  });
  const isMarkedWhole = isMarked && line.inner.every((member) => folding.marked.has(member));
  const body = line.inner[0]?.prose ? `<div class="text">${inner.join('')}</div>` : inner.join('');
  return first + body + row(line, line.close, isMarkedWhole);
}

/** Splits lines into stretches that are all in view or all out of it. */
function runsOf(lines: readonly Line[], shown: ReadonlySet<Line>): Line[][] {
  const runs: Line[][] = [];
  lines.forEach((line, index) => {
    const previous = lines[index - 1];
    if (previous && shown.has(previous) === shown.has(line)) runs.at(-1)?.push(line);
    else runs.push([line]);
  });
  return runs;
}

/** Says what a fold holds: members by their names, and items by their ids if they have any. */
function describe(run: readonly Line[]): string {
  if (run[0]?.prose) return count(run.length, 'more line');
  const members = run.flatMap(({ name }) => name ?? []);
  if (members.length > 0) return listSome(members);
  const ids = run.flatMap(({ text, inner }) => LEADING_ID.exec(inner[0]?.text ?? text)?.[1] ?? []);
  return count(run.length, 'item') + (ids.length === run.length ? `: ${listSome(ids)}` : '');
}

function listSome(names: readonly string[]): string {
  const rest = names.length - NAMES_IN_A_FOLD;
  return names.slice(0, NAMES_IN_A_FOLD).join(', ') + (rest > 0 ? ` and ${rest} more` : '');
}

function row({ depth, prose }: Line, text: string, isMarked: boolean): string {
  if (prose) return `<div>${escapeHtml(text) || '<br>'}</div>`;
  const tag = isMarked ? 'mark' : 'div';
  return `<${tag} class="d${indentOf(depth)}">${'  '.repeat(depth)}${highlight(text)}</${tag}>`;
}

function indentOf(depth: number): number {
  return Math.min(depth, DEEPEST_INDENT);
}

/** Colours one line of JSON. */
export function highlight(line: string): string {
  const pieces = colourSpans(line).map(({ text, colour }) => {
    const name = colour && CLASSES[colour];
    // Between tags a quotation mark needs no escape, and there are thousands on a page.
    const safe = escapeHtml(text).replaceAll('&quot;', '"');
    return name ? `<span class="${name}">${safe}</span>` : safe;
  });
  return pieces.join('');
}
