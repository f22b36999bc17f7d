import type { Demonstration, Showing } from '../../../conformance/faults/fault.ts';
import type { LoggedExchange, WireLog } from '../../../conformance/rules/log.ts';
import type { Mark } from '../../../conformance/rules/verdict.ts';
import { isObject } from '../../../protocol/json.ts';
import { valueAt } from '../../../protocol/pointer.ts';
import { differences, type Difference } from './differences.ts';
import { excerpt, type Row } from './excerpt.ts';

/** One message, cut down to what matters. */
export interface Passage {
  readonly side: Mark['side'];
  /** The tool or the method, or else which part of the response this is. */
  readonly title: string;
  readonly rows: readonly Row[];
  /** The other showing has no such exchange. */
  readonly isExtra: boolean;
}

/** The passages of the showing that keeps a rule, and of the one that breaks it. */
export interface Comparison {
  readonly kept: readonly Passage[];
  readonly broken: readonly Passage[];
  /** False where a fault changes only what a Host makes of the messages. */
  readonly differsOnWire: boolean;
}

const MOST_EXCHANGES = 3;
const MOST_DIFFERENCES = 6;
const SIDES = ['request', 'response'] as const;

/** Where an excerpt may start, the deepest first. */
const ROOTS = { request: ['/params/arguments', '/params', ''], response: ['/result/structuredContent', '/result', ''] };

/** The same exchange in both logs, or one that only one of them has. */
interface Pair {
  readonly indexes: readonly [kept: number | undefined, broken: number | undefined];
  readonly differences: Record<Mark['side'], Difference[]>;
}

function titleOf({ request, response }: LoggedExchange): string {
  if (typeof request === 'string') return 'text';
  return String(valueAt(request, '/params/name') ?? request?.method ?? response?.method);
}

/** Names each exchange by what it asks, and by how many have asked that before it. */
function namesIn(log: WireLog): string[] {
  const titles = log.map(titleOf);
  return titles.map((title, index) => `${title} ${titles.slice(0, index).filter((it) => it === title).length}`);
}

function differencesOf(kept: unknown, broken: unknown): Difference[] {
  const all = differences(kept, broken).filter(([at]) => at !== '/id' && !at?.endsWith('/t_ms'));
  // The text block only repeats structuredContent.
  const withoutText = all.filter(([at]) => !at?.startsWith('/result/content'));
  return withoutText.length > 0 ? withoutText : all;
}

function pairsOf({ kept, broken }: Demonstration): Pair[] {
  const [keptNames, brokenNames] = [namesIn(kept.log), namesIn(broken.log)];
  const position = (names: string[], name: string): number | undefined =>
    names.includes(name) ? names.indexOf(name) : undefined;
  return [...new Set([...brokenNames, ...keptNames])].map((name) => {
    const indexes = [position(keptNames, name), position(brokenNames, name)] as const;
    const [one, two] = [kept.log[indexes[0] ?? -1], broken.log[indexes[1] ?? -1]];
    const of = (side: Mark['side']): Difference[] => (one && two ? differencesOf(one[side], two[side]) : []);
    return { indexes, differences: { request: of('request'), response: of('response') } };
  });
}

const differs = ({ indexes, differences: { request, response } }: Pair): boolean =>
  indexes.includes(undefined) || request.length + response.length > 0;

/** Picks the exchanges that the failure points at and, if those are alike in both logs, the first that is not. */
function choose(pairs: readonly Pair[], { kept, broken }: Demonstration): Pair[] {
  const markedIn = ({ verdict }: Showing, column: 0 | 1): Pair[] =>
    verdict.marks.flatMap(({ exchange }) => pairs.find(({ indexes }) => indexes[column] === exchange) ?? []);
  const chosen = [...new Set(markedIn(broken, 1))].slice(0, MOST_EXCHANGES);
  if (!chosen.some(differs)) chosen.push(...pairs.filter(differs).slice(0, 1));
  if (chosen.every(({ indexes }) => indexes[0] === undefined)) chosen.push(...markedIn(kept, 0).slice(0, 1));
  return [...new Set(chosen)];
}

function firstChange(one: unknown, two: unknown): number {
  return typeof one === 'string' && typeof two === 'string'
    ? one.split('').findIndex((character, index) => character !== two[index])
    : 0;
}

function passagesOf(pair: Pair, column: 0 | 1, { kept, broken }: Demonstration): Passage[] {
  const exchanges = [kept.log[pair.indexes[0] ?? -1], broken.log[pair.indexes[1] ?? -1]];
  const [exchange, other] = [exchanges[column], exchanges[1 - column]];
  if (!exchange) return [];
  const blamed = broken.verdict.marks.filter((mark) => mark.exchange === pair.indexes[1]);
  const marks = blamed.length > 0 ? blamed : kept.verdict.marks.filter((mark) => mark.exchange === pair.indexes[0]);

  return SIDES.flatMap((side) => {
    const message = exchange[side];
    if (message === undefined) return [];
    const changes = pair.differences[side].slice(0, MOST_DIFFERENCES);
    const marked = changes.flatMap((difference) => difference[column] ?? []);
    // An item that only the other array has is shown by the array that lacks it.
    const lacking = changes.flatMap((difference) =>
      difference[column] ? [] : (difference[1 - column]?.replace(/\/\d+$/, '') ?? []),
    );
    const pointed = marks.filter((mark) => mark.side === side).map(({ pointer }) => pointer);
    const shown = [...pointed.filter((pointer) => !marked.some((it) => it.startsWith(`${pointer}/`))), ...lacking];
    const isFor = (root: string): boolean =>
      valueAt(message, root) !== undefined && [...marked, ...shown].every((it) => `${it}/`.startsWith(`${root}/`));
    const root = ROOTS[side].find(isFor) ?? '';
    const value = valueAt(message, root);
    const relative = (pointers: readonly string[]): string[] => pointers.map((it) => it.slice(root.length));
    const offsets = new Map(
      marked.map((it) => [it.slice(root.length), firstChange(valueAt(message, it), valueAt(other?.[side], it))]),
    );
    const isAside = marked.length + shown.length === 0;
    // A response that has no part in the matter is left out. Its request still says what was asked.
    if (isAside && side === 'response' && exchange.request !== undefined) return [];
    const isEmpty = isAside && (root !== ROOTS.request[0] || (isObject(value) && Object.keys(value).length === 0));
    const rows = isEmpty
      ? []
      : excerpt(value, { marked: relative(marked), shown: isAside ? [''] : relative(shown), offsets });
    const title = side === 'request' || !exchange.request ? titleOf(exchange) : root.split('/').at(-1) || 'response';
    return [{ side, title, rows, isExtra: other === undefined }];
  });
}

/** Cuts the two logs of a demonstration down to the messages, and the parts of them, that show the fault. */
export function compare(demonstration: Demonstration): Comparison {
  const pairs = pairsOf(demonstration);
  const chosen = choose(pairs, demonstration);
  const column = (which: 0 | 1): Passage[] =>
    chosen
      .toSorted((a, b) => (a.indexes[which] ?? 0) - (b.indexes[which] ?? 0))
      .flatMap((pair) => passagesOf(pair, which, demonstration));
  return { kept: column(0), broken: column(1), differsOnWire: pairs.some(differs) };
}
