import type { Feature } from '../../protocol/capabilities.ts';
import type { ErrorKind } from '../../protocol/constants.ts';
import { isArray, isObject } from '../../protocol/json.ts';
import type { SchemaFault } from '../../protocol/schema.ts';
import type { LoggedValue } from '../reading/field.ts';
import type { ParsedLog } from '../reading/index.ts';
import type { LoggedMessage } from '../reading/messages.ts';
import type { RequestFault, LoggedRun } from '../reading/runs.ts';
import type { LoggedLanguage } from '../reading/surface.ts';
import type { Check } from '../rules/method.ts';
import type { Mark } from '../rules/verdict.ts';
import { foreignSchemaFaults } from './foreign-schema.ts';

/** One place where a rule had its say. */
export interface LogObservation {
  /** Undefined where only a person can tell. */
  readonly isKept: boolean | undefined;
  /** What to say unless it is kept. */
  readonly words: string;
  /** The place itself, then whatever it is compared with. */
  readonly fields: readonly (LoggedValue | undefined)[];
}

/** Points at the places of an observation. */
export const marksOf = ({ fields }: LogObservation): Mark[] => fields.flatMap((field) => field?.mark ?? []);

export type Observations = Iterable<LogObservation>;

/** Which Languages a rule is about, and what to say if there is none. */
export interface CheckScope {
  applies(language: LoggedLanguage): boolean;
  readonly otherwise: string;
}

export const HAS_RISK: CheckScope = {
  applies: ({ has }) => has('catalog') || has('plan'),
  otherwise: 'No Language declares catalog or plan.',
};
export const CAN_DRIFT: CheckScope = {
  applies: ({ has }) => has('execute') && has('catalog'),
  otherwise: 'No Language declares both execute and catalog.',
};

/** A check that needs nothing but messages. It knows no Language, and observes only where the log leaves no doubt. */
export interface LogCheck extends Check {
  /** Completes "To judge this rule, the log must have …". */
  readonly needs: string;
  /** The part of a binding that leads to such a log. */
  readonly hook?: string;
  readonly only?: Feature | CheckScope;
  observe(log: ParsedLog): Observations;
}

/** Observes that something holds, or else says what is wrong. */
export function must(isKept: boolean, words: string, ...fields: (LoggedValue | undefined)[]): LogObservation {
  return { isKept, words, fields };
}

/** Observes that something holds, or else that a person has to look. */
export function seems(isKept: boolean, words: string, ...fields: (LoggedValue | undefined)[]): LogObservation {
  return { isKept: isKept || undefined, words, fields };
}

const isString = (value: unknown): boolean => typeof value === 'string';

const TYPES = {
  'a string': isString,
  'a boolean': (value: unknown) => typeof value === 'boolean',
  'an integer': Number.isInteger,
  'an object': isObject,
  'an array': isArray,
  'an array of strings': (value: unknown) => isArray(value) && value.every(isString),
  'a schema': (value: unknown) => isObject(value) || typeof value === 'boolean',
};

/** The members of a structure: a type or a closed set for each. A name that ends in `?` is optional. */
export type MemberRules = Readonly<Record<string, keyof typeof TYPES | readonly string[]>>;

/** Observes each member of a structure. The noun is written as in the middle of a sentence: "a guide". */
export function* hasMembers(field: LoggedValue, noun: string, members: MemberRules): Observations {
  for (const [key, type] of Object.entries(members)) {
    const name = key.replace('?', '');
    const member = field.at(name);
    if (!member.exists && name !== key) continue;
    const fits = typeof type === 'string' ? TYPES[type](member.value) : type.includes(member.text ?? '');
    const wanted = (): string =>
      typeof type === 'string' ? type : `${type.length > 1 ? 'one of ' : ''}${type.join(', ')}`;
    yield must(fits, fits ? '' : `The ${name} of ${noun} is ${member}, and must be ${wanted()}.`, member);
  }
}

/** Says how a request was answered, to complete "… and it got …". */
export function answerOf({ channel, response, body }: LoggedMessage): string {
  if (channel === 'carrier') return `the JSON-RPC error ${response.at('error', 'code')}`;
  if (channel === 'request-error') return `a request error of kind ${body.at('error', 'kind')}`;
  return body.at('outcome').exists ? `a Run with the status ${body.at('outcome', 'status')}` : 'an ordinary answer';
}

/** The place that shows how a request was answered. */
export function gistOf({ channel, response, body }: LoggedMessage): LoggedValue {
  if (channel === 'carrier') return response.at('error');
  if (channel === 'request-error') return body.at('error', 'kind');
  return body.at('outcome').exists ? body.at('outcome', 'status') : body;
}

/** Observes that a request got a request error: of this kind, or of any if none is given. */
export function refuses(
  call: LoggedMessage,
  kind: ErrorKind | undefined,
  request: string,
  cause?: LoggedValue,
): LogObservation {
  const isRefused = call.channel === 'request-error' && (!kind || call.body.at('error', 'kind').value === kind);
  const wanted = kind ? `the request error ${kind}` : 'a request error';
  return must(isRefused, `The request ${request}. It got ${answerOf(call)}, and not ${wanted}.`, gistOf(call), cause);
}

/** Observes the execute requests that have one sort of fault. The first stage has no inner order (II 6.5.2). */
export function* refusesFault(
  runs: readonly LoggedRun[],
  sorts: readonly RequestFault['about'][],
  anyKind = false,
): Observations {
  for (const run of runs.filter(({ isConsidered }) => isConsidered)) {
    const hasRival = run.faults.length > 1 || run.args.at('program_ref').exists || run.mayBeReplay;
    for (const { about, kind, words, field } of run.faults) {
      if (sorts.includes(about)) yield refuses(run, hasRival || anyKind ? undefined : kind, words, field);
    }
  }
}

/** Checks a value against a Server's own schema. Undefined if that schema cannot be used. A `format` asserts nothing. */
export function faultsAgainst({ value: schema }: LoggedValue, value: unknown): SchemaFault[] | undefined {
  const draft = isObject(schema) && typeof schema.$schema === 'string' ? schema.$schema : '';
  if (!isObject(schema) || draft.includes('draft-04')) return undefined;
  try {
    return foreignSchemaFaults(schema, value);
  } catch {
    return undefined;
  }
}

/** Pairs each item with the one before it that has the same key. */
export function* repeats<Item>(
  items: Iterable<Item>,
  keyOf: (item: Item) => string,
): Iterable<readonly [later: Item, earlier: Item]> {
  const latest = new Map<string, Item>();
  for (const item of items) {
    const key = keyOf(item);
    const earlier = latest.get(key);
    if (earlier !== undefined) yield [item, earlier];
    latest.set(key, item);
  }
}
