import { WireError } from '../../mcp/index.ts';
import type { Feature } from '../../protocol/capabilities.ts';
import { valueAt } from '../../protocol/pointer.ts';
import { BODY, firstDifference, isSame, type ObservedReply } from '../reply.ts';
import type { LoggedExchange } from '../rules/log.ts';
import type { Check } from '../rules/method.ts';
import { weightiest, type Mark, type RuleVerdict } from '../rules/verdict.ts';
import { Inapplicable, Skip, skipUnless } from '../skip.ts';
import type { Subject } from '../subject.ts';
import type { Attempted, FreshServer, Tester } from '../tester.ts';

/** A mark that holds its exchange, whose index in the log is not known yet. */
export type Spot = Omit<Mark, 'exchange'> & { readonly exchange: LoggedExchange };

/** What a probe saw of its rule. */
export interface Observation {
  readonly status: 'passed' | 'failed';
  readonly evidence: string;
  readonly spots: readonly Spot[];
}

/** A check that provokes the exchanges which its rule is about: on each Language, or on the Server as a whole. */
export type Probe = Check &
  (
    | { readonly requires: readonly Feature[]; onLanguage(subject: Subject): Promise<Observation> }
    | { onServer(server: FreshServer): Promise<Observation> }
  );

export const kept = (evidence: string, ...spots: Spot[]): Observation => ({ status: 'passed', evidence, spots });
export const broken = (evidence: string, ...spots: Spot[]): Observation => ({ status: 'failed', evidence, spots });

/** Points into the `structuredContent` of a reply or, if it has none, at what it has instead. */
export function answerOf({ exchange }: { exchange: LoggedExchange }, pointer = ''): Spot {
  const isError = exchange.response?.error !== undefined;
  return { exchange, side: 'response', pointer: isError ? '/error' : BODY + pointer };
}

/** Points at an argument of a tool call. */
export function argumentOf({ exchange }: { exchange: LoggedExchange }, name?: string): Spot {
  return { exchange, side: 'request', pointer: name ? `/params/arguments/${name}` : '/params/arguments' };
}

/** Says in a few words how a request was answered. */
export function describe(reply: ObservedReply): string {
  const [code, kind, status] = [reply.inMessage('/error/code'), reply.at('/error/kind'), reply.at('/outcome/status')];
  if (code !== undefined) return `the JSON-RPC error ${JSON.stringify(code)}`;
  if (kind !== undefined) return `the request error ${JSON.stringify(kind)}`;
  if (status !== undefined) return `the status ${JSON.stringify(status)}`;
  return reply.at('/valid') === undefined ? 'a result' : `\`valid: ${JSON.stringify(reply.at('/valid'))}\``;
}

/** An action, and what it did to the state of the Engine. */
export interface Watched {
  readonly reply: ObservedReply;
  /** Where the state differs from before, if it does. */
  readonly change?: string;
  /** The readings after and before, if the hook took them through the Session. */
  readonly readings: Spot[];
}

/** Reads the state around an action. A state that moves by itself could blame the Server wrongly, so it is refused. */
export async function watch(
  subject: Subject,
  action: () => Promise<ObservedReply>,
  hook: 'state' | 'effects' = 'state',
): Promise<Watched> {
  const { session } = subject.means;
  const read = async (): Promise<{ value: unknown; exchange?: LoggedExchange }> => {
    const earlier = session.latest;
    const value = structuredClone(await subject.hook(hook)());
    return { value, exchange: session.latest === earlier ? undefined : session.latest };
  };
  const [first, before] = [await read(), await read()];
  skipUnless(
    isSame(first.value, before.value),
    `The value that the ${hook} hook reads changed between two reads, with no action in between.`,
    hook,
  );
  const reply = await action();
  const after = await read();
  const pointer = isSame(after.value, before.value) ? undefined : firstDifference(after.value, before.value);
  // A hook may reshape what it reads, so the place to mark is found in the answers themselves.
  const [now, then] = [after, before].map(({ exchange }) => valueAt(exchange?.response, BODY));
  const place = pointer === undefined || isSame(now, then) ? undefined : firstDifference(now, then);
  const readings = [after, before].flatMap(({ exchange }) => (exchange ? [answerOf({ exchange }, place)] : []));
  return { reply, change: pointer === undefined ? undefined : pointer ? `at ${pointer}` : 'as a whole', readings };
}

/** Runs the parts of a probe. A failure of any stands; a pass needs every part that applies. */
export async function allParts(...parts: (() => Promise<Observation>)[]): Promise<Observation> {
  const seen: Observation[] = [];
  const skips: Skip[] = [];
  for (const part of parts) {
    try {
      const observation = await part();
      if (observation.status === 'failed') return observation;
      seen.push(observation);
    } catch (error) {
      if (!(error instanceof Skip)) throw error;
      skips.push(error);
    }
  }
  const stop = skips.find((skip) => !(skip instanceof Inapplicable)) ?? (seen.length === 0 ? skips[0] : undefined);
  if (stop) throw stop;
  return kept(seen.map(({ evidence }) => evidence).join(' '), ...seen.flatMap(({ spots }) => spots));
}

/**
 * Runs the plain case of a probe, and then harder ones as far as the binding and the Server allow. A failure of any
 * stands. Otherwise the plain case decides, and the evidence names only the cases that were tried.
 */
export async function withVariations(
  plain: () => Promise<Observation>,
  ...variations: (() => Promise<Observation>)[]
): Promise<Observation> {
  const first = await Promise.resolve()
    .then(plain)
    .catch((error: unknown) => (error instanceof Skip ? error : Promise.reject(error)));
  if (!(first instanceof Skip) && first.status === 'failed') return first;
  const further: string[] = [];
  for (const variation of variations) {
    const seen = await Promise.resolve()
      .then(variation)
      .catch((error: unknown) => {
        if (error instanceof WireError) throw error;
      });
    if (seen?.status === 'failed') return seen;
    if (seen) further.push(seen.evidence);
  }
  if (first instanceof Skip) throw first;
  return kept([...new Set([first.evidence, ...further])].join(' '), ...first.spots);
}

/** Turns an attempt into a verdict. A probe that could not finish has shown nothing, either way. */
export function verdictOf(
  tried: Attempted<Observation> | Skip,
  indexOf: (exchange: LoggedExchange) => number,
): RuleVerdict {
  if (tried instanceof Skip) {
    const { message: evidence, hook } = tried;
    if (tried instanceof Inapplicable) return { status: 'not-applicable', evidence, marks: [] };
    return { status: 'not-tested', evidence, marks: [], ...(hook !== undefined && { hook }) };
  }
  if (!tried.result) return { status: 'not-tested', evidence: `The probe stopped early. ${tried.problem}`, marks: [] };
  const { status, evidence, spots } = tried.result;
  return { status, evidence, marks: spots.map((spot) => ({ ...spot, exchange: indexOf(spot.exchange) })) };
}

/** Tries a probe on a server. The marks of the verdict point into the tester's log. */
export async function runProbe(probe: Probe, tester: Tester): Promise<RuleVerdict | undefined> {
  const attempts =
    'onServer' in probe
      ? [await tester.onServer(probe.onServer)]
      : await tester.onLanguages(probe.requires, probe.onLanguage);
  return weightiest(attempts.map((tried) => verdictOf(tried, (exchange) => tester.indexOf(exchange))));
}
