import type { Demonstration, JudgedLog } from '../../../conformance/faults/fault.ts';
import type { LoggedExchange } from '../../../conformance/rules/log.ts';
import type { Mark } from '../../../conformance/rules/verdict.ts';
import { isObject } from '../../../protocol/json.ts';
import { valueAt } from '../../../protocol/pointer.ts';
import { differences, type Difference } from './differences.ts';
import { excerpt, isWithin, type ExcerptRow } from './excerpt.ts';
import { offWire, turnOf } from './off-wire.ts';
import { outline } from './outline.ts';

/** A place in the first answer of a tool or a method that has it, or that has this value there. */
export type Premise = readonly [toolOrMethod: string, pointer: string, value?: unknown];

/** One message, cut down to what matters. */
export interface Passage {
  /** Who says it, such as "Client sends". */
  readonly speaker: string;
  /** The tool or the method, or else which part of the response this is. */
  readonly title?: string;
  readonly rows: readonly ExcerptRow[];
  /** It is a difference in itself that this was sent, or was not. */
  readonly differs?: boolean;
}

/** Something as it is where the rule is kept, and where it is broken. */
export type Both<Value> = readonly [kept: Value, broken: Value];
type Column = 0 | 1;
type Side = Mark['side'];

/** The same exchange in both logs, or one that only one of them has. */
interface Pair {
  readonly exchanges: Both<LoggedExchange | undefined>;
  readonly differences: Record<Side, Difference[]>;
  /** Places in the response that the reader needs, and that the checker does not point at. */
  readonly premises?: readonly string[];
}

const MOST_EXCHANGES = 4;
const MOST_DIFFERENCES = 4;
const ARGUMENTS = '/params/arguments';
const BODY = '/result/structuredContent';

/** Where an excerpt may start, the deepest first. */
const ROOTS = { request: [ARGUMENTS, '/params', ''], response: [BODY, '/result', '/error', ''] };

function titleOf({ request, response }: LoggedExchange): string {
  if (typeof request === 'string') return 'text';
  return String(valueAt(request, '/params/name') ?? request?.method ?? response?.method);
}

/** Names each exchange by its Session, by what it asks, and by how many have asked that before it. */
function byName(judged: JudgedLog, log = judged.log): Map<string, LoggedExchange> {
  // A Host's probe may go on to an approved Run of the same program, which must not stand beside the unapproved one.
  const titles = log.map((exchange) => {
    const title = titleOf(exchange);
    return `${exchange.session} ${title}${title === 'run_script' ? ` ${turnOf(exchange, judged)}` : ''}`;
  });
  const nameAt = (index: number): string =>
    `${titles[index]} ${titles.slice(0, index).filter((it) => it === titles[index]).length}`;
  return new Map(log.map((exchange, index) => [nameAt(index), exchange]));
}

function differencesOf(kept: unknown, broken: unknown): Difference[] {
  const all = differences(kept, broken).filter(([at]) => at !== '/id');
  // The text block only repeats structuredContent.
  const withoutText = all.filter(([at]) => !at?.startsWith('/result/content'));
  return withoutText.length > 0 ? withoutText : all;
}

/** Pairs the exchanges, in their order. A probe stops at its first failure, so its later Sessions are left out. */
function pairsOf({ kept, broken }: Demonstration): Pair[] {
  const reached = new Set(broken.log.map(({ session }) => session));
  const [keptOnes, brokenOnes] = [
    byName(
      kept,
      kept.log.filter(({ session }) => reached.has(session)),
    ),
    byName(broken),
  ];
  const names = [...brokenOnes.keys()];
  let next = 0;
  for (const name of keptOnes.keys()) {
    if (!brokenOnes.has(name)) names.splice(next, 0, name);
    next = names.indexOf(name) + 1;
  }
  return names.map((name) => {
    const [one, two] = [keptOnes.get(name), brokenOnes.get(name)];
    const of = (side: Side): Difference[] => (one && two ? differencesOf(one[side], two[side]) : []);
    return { exchanges: [one, two], differences: { request: of('request'), response: of('response') } };
  });
}

function withPremises(pairs: readonly Pair[], premises: readonly Premise[]): Pair[] {
  const holds = (exchange: LoggedExchange | undefined, [title, pointer, wanted]: Premise): boolean => {
    const value = valueAt(exchange?.response, pointer);
    return exchange !== undefined && titleOf(exchange) === title && value !== undefined && value === (wanted ?? value);
  };
  const holderOf = (premise: Premise): Pair | undefined =>
    pairs.find(({ exchanges }) => exchanges.some((it) => holds(it, premise)));
  return pairs.map((pair) => ({
    ...pair,
    premises: premises.filter((it) => holderOf(it) === pair).map(([, pointer]) => pointer),
  }));
}

const differs = ({ exchanges, differences: { request, response } }: Pair): boolean =>
  exchanges.includes(undefined) || request.length + response.length > 0;

const marksOn = (exchange: LoggedExchange | undefined, { log, verdict }: JudgedLog): Mark[] =>
  verdict.marks.filter((mark) => log[mark.exchange] === exchange);

/** Picks the exchanges that the failure points at and, if those show no difference, one that does. */
function choose(pairs: readonly Pair[], { kept, broken }: Demonstration): Pair[] {
  const citedBy = ({ log, verdict }: JudgedLog, column: Column): Pair[] =>
    verdict.marks.flatMap((mark) => pairs.find(({ exchanges }) => exchanges[column] === log[mark.exchange]) ?? []);
  const chosen = [...new Set(citedBy(broken, 1))].slice(0, MOST_EXCHANGES);
  if (!chosen.some(differs) && !broken.told?.length)
    chosen.push(...[...citedBy(kept, 0), ...pairs].filter(differs).slice(0, 1));
  // A step that the faulty Client left out between those exchanges is often the fault itself.
  // Only exchanges that both logs have count, since the kept log goes on after the other has stopped.
  const places = chosen.filter(({ exchanges }) => !exchanges.includes(undefined)).map((pair) => pairs.indexOf(pair));
  const between = pairs.slice(Math.min(...places), Math.max(...places));
  chosen.push(...between.filter(({ exchanges }) => exchanges[1] === undefined).slice(0, 1));
  return pairs.filter((pair) => chosen.includes(pair) || pair.premises?.length);
}

/** Finds where to look in a text: where it departs from the other one, or else at a word that the fault is about. */
function offsetIn(text: unknown, other: unknown, terms: readonly string[]): number {
  if (typeof text !== 'string') return 0;
  if (typeof other === 'string' && other !== text) {
    const change = text.split('').findIndex((character, index) => character !== other[index]);
    return change < 0 ? text.trimEnd().length - 1 : change;
  }
  const spellings = [...terms.map((term) => `| \`${term}\``), ...terms.map((term) => `\`${term}\``), ...terms];
  return spellings.map((it) => text.indexOf(it)).find((offset) => offset >= 0) ?? 0;
}

/** The words that stand, without the fault, where the checker finds fault. */
function termsOf({ kept, broken }: Demonstration): string[] {
  return [...broken.verdict.marks, ...kept.verdict.marks]
    .map(({ exchange, side, pointer }) => valueAt(kept.log[exchange]?.[side], pointer))
    .filter((value): value is string => typeof value === 'string' && /^\S+$/.test(value));
}

const arrayOf = (item: string): string => item.replace(/\/\d+$/, '');

/** Picks the differences that the checker is talking about or, if there are none, the first few. */
function leading(all: readonly Difference[], cited: readonly string[]): Difference[] {
  const related = all.filter((places) =>
    places.some((at) => at !== undefined && cited.some((it) => isWithin(at, it) || isWithin(it, at))),
  );
  const chosen = related.length > 0 ? related : all;
  // Of the items that only one array has, the first stands for the rest.
  const isFurtherItem = (it: Difference): boolean =>
    it.includes(undefined) && chosen.find((other) => other.indexOf(undefined) === it.indexOf(undefined)) !== it;
  return chosen.filter((it) => !isFurtherItem(it)).slice(0, MOST_DIFFERENCES);
}

/** What matters in two values. */
interface Points {
  readonly all: readonly Difference[];
  readonly chosen: readonly Difference[];
  readonly cited: readonly string[];
  /** Places to lay out, without any emphasis. */
  readonly outlined?: readonly string[];
  /** Words to look for in a long text. */
  readonly terms?: readonly string[];
}

/** Finds the places of one value that have to be seen, and the deepest root that holds them all. */
function placesIn(
  value: unknown,
  column: Column,
  { chosen, cited }: Points,
  roots: readonly string[],
): { shown: string[]; lacked: string[]; deepest: string } {
  // An item that only the other array has is shown by the array that lacks it.
  const lacked = chosen.flatMap((it) => (it[column] === undefined ? (it[1 - column] ?? []) : []));
  const places = [...chosen.flatMap((it) => it[column] ?? []), ...lacked.map(arrayOf)];
  // A JSON-RPC error and a result are each shown as what they are, and not as lacking the other.
  const isOtherChannel = (pointer: string): boolean =>
    roots.length > 1 && ['/result', '/error'].some((it) => isWithin(pointer, it) && valueAt(value, it) === undefined);
  const shown = [
    ...places,
    ...cited.filter((it) => !lacked.includes(it) && !places.some((place) => isWithin(place, it))),
  ].filter((it) => !isOtherChannel(it) && it !== '/result');
  const deepest = roots.find((it) => valueAt(value, it) !== undefined && shown.every((at) => isWithin(at, it))) ?? '';
  return { shown, lacked, deepest };
}

/** Cuts one of two values down to some of their differences, and to the places that the checker points at. */
function cut(
  values: Both<unknown>,
  column: Column,
  points: Points,
  roots: readonly string[] = [''],
): { root: string; rows: ExcerptRow[] } {
  const { all, cited, outlined = [], terms = [] } = points;
  const [value, other] = [values[column], values[1 - column]];
  const { shown, lacked, deepest } = placesIn(value, column, points, roots);
  // Both values start at the same depth, so that they can be compared line by line.
  const beside = other === undefined ? deepest : placesIn(other, column === 0 ? 1 : 0, points, roots).deepest;
  const root = deepest.split('/').slice(0, beside.split('/').length).join('/');
  if (root !== deepest && shown.length === 0) shown.push(deepest);
  const relative = (pointers: readonly string[]): string[] =>
    pointers.flatMap((it) => (isWithin(it, root) ? [it.slice(root.length)] : isWithin(root, it) ? [''] : []));
  const rows = excerpt(valueAt(value, root), {
    shown: relative([...shown, ...outlined.filter((it) => !lacked.some((item) => isWithin(it, item)))]),
    differing: relative(all.flatMap((it) => it[column] ?? [])),
    cited: relative(cited.filter((it) => !lacked.includes(it))),
    lacking: new Map(lacked.map((it) => [arrayOf(it).slice(root.length), valueAt(other, it)])),
    offsets: new Map(
      shown.map((it) => [it.slice(root.length), offsetIn(valueAt(value, it), valueAt(other, it), terms)]),
    ),
  });
  return { root, rows };
}

/** What the checker points at in other answers of the same tool, and this answer has too, to compare with them. */
function citedInTwins(exchange: LoggedExchange, { log, verdict }: JudgedLog): string[] {
  return verdict.marks.flatMap(({ exchange: index, side, pointer }) => {
    const twin = log[index];
    const isTwin = side === 'response' && twin !== undefined && titleOf(twin) === titleOf(exchange);
    return isTwin && valueAt(exchange.response, pointer) !== undefined ? [pointer] : [];
  });
}

/** A page about a Host calls it that throughout, although it is its Client that sends. */
const partyIn = ({ turns }: JudgedLog): string => (turns ? 'Host' : 'Client');

/** Stands where a log lacks a request that the other log has. */
function unsent(other: LoggedExchange, judged: JudgedLog): Passage {
  const title = titleOf(other);
  const hasOthers = judged.log.some((it) => it.session === other.session && titleOf(it) === title);
  return { speaker: `${partyIn(judged)} sends no${hasOthers ? ' further' : ''}`, title, rows: [], differs: true };
}

/** Names the sender of a request. Where a log has two callers, it says which. */
function senderOf({ otherCaller }: LoggedExchange, judged: JudgedLog): string {
  if (otherCaller) return 'Second caller sends';
  return judged.log.some((it) => it.otherCaller) ? 'First caller sends' : `${partyIn(judged)} sends`;
}

function passagesOf(pair: Pair, column: Column, demonstration: Demonstration, isRepeat: boolean): Passage[] {
  const { kept, broken } = demonstration;
  const { exchanges } = pair;
  const [exchange, other] = [exchanges[column], exchanges[1 - column]];
  if (!exchange) return other ? [unsent(other, column === 0 ? kept : broken)] : [];
  const blamed = marksOn(exchanges[1], broken);
  const marks = blamed.length > 0 ? blamed : marksOn(exchanges[0], kept);

  return (['request', 'response'] as const).flatMap((side) => {
    const isOpening = side === 'request' || exchange.request === undefined;
    const cited = marks.filter((mark) => mark.side === side).map(({ pointer }) => pointer);
    if (side === 'response') cited.push(...(pair.premises ?? []));
    // Ids are drawn at random, so a fault that draws one more changes those that follow.
    const matters = ([at = '']: Difference): boolean => !at.endsWith('/run_id') || cited.includes(at);
    const all: Difference[] = !other && isOpening ? [['', '']] : pair.differences[side].filter(matters);
    // What follows from another request is only glanced at, and a response with no part in the matter is left out.
    const isSequel = side === 'response' && cited.length === 0 && pair.differences.request.length > 0;
    const chosen = isSequel || !other ? [] : leading(all, cited);
    if (exchange[side] === undefined || (!isOpening && !isSequel && chosen.length + cited.length === 0)) return [];
    if (isSequel && all.length === 0) return [];

    const args = valueAt(exchange.request, ARGUMENTS);
    const outlined = side === 'response' ? citedInTwins(exchange, broken) : isRepeat ? [] : outline(args, ARGUMENTS);
    const { root, rows } = cut(
      [exchanges[0]?.[side], exchanges[1]?.[side]],
      column,
      { all, chosen, cited, outlined, terms: termsOf(demonstration) },
      ROOTS[side],
    );
    const hasArguments = isObject(args) && Object.keys(args).length > 0;
    const isBare = side === 'request' && !hasArguments && chosen.length === 0 && cited.every((it) => it === ARGUMENTS);
    return {
      speaker: side === 'request' ? senderOf(exchange, broken) : 'Server sends',
      title: isOpening ? titleOf(exchange) : root === '/error' ? 'JSON-RPC error' : root.split('/').at(-1),
      rows: isBare ? [] : rows,
      differs: !other && isOpening,
    };
  });
}

/** What a Host said last, off the wire, where its probe failed, beside what it said there without the fault. */
function toldBy({ kept, broken }: Demonstration): Both<Passage[]>[] {
  const last = (broken.told?.length ?? 0) - 1;
  const [one, two] = [kept.told?.[last], broken.told?.[last]];
  if (!one || !two) return [];
  const [all, cited] = [differences(one.value, two.value), [two.pointer]];
  const passage = (column: Column): Passage[] => [
    {
      speaker: `Host tells its ${two.to}`,
      rows: cut([one.value, two.value], column, { all, chosen: leading(all, cited), cited }).rows,
    },
  ];
  return all.length > 0 ? [[passage(0), passage(1)]] : [];
}

/** The arguments of a request that have parts, as a text to compare. A program is laid out only where it is new. */
function programOf(pair: Pair | undefined, column: Column): string {
  const args = valueAt(pair?.exchanges[column]?.request, ARGUMENTS);
  return JSON.stringify(isObject(args) ? Object.values(args).filter(isObject) : []);
}

/** Cuts the two logs of a demonstration down to the exchanges, and the parts of them, that show the fault. */
export function compare(demonstration: Demonstration, premises: readonly Premise[] = []): Both<Passage[]>[] {
  const pairs = choose(withPremises(pairsOf(demonstration), premises), demonstration);
  const passages = (pair: Pair, column: Column): Passage[] => {
    const isRepeat = programOf(pair, column) === programOf(pairs[pairs.indexOf(pair) - 1], column);
    return passagesOf(pair, column, demonstration, isRepeat);
  };
  const shown = pairs.map(({ exchanges }) => exchanges);
  const steps = pairs.flatMap((pair, index) => {
    const { before, after } = offWire(shown, index, demonstration);
    return [...before, [passages(pair, 0), passages(pair, 1)] as const, ...after];
  });
  return [...steps, ...toldBy(demonstration)];
}
