// The two spellings of a request for a Run: the options of `run`, and the arguments of an execute tool.
import { MODES } from '../protocol/constants.ts';
import { isBlank } from '../protocol/host-habits.ts';
import { isArray, isObject, type JsonObject } from '../protocol/json.ts';
import { ANYTHING, CALLBACK, FLAG, OBJECT, optionFault, SIGNAL, wholeNumber } from '../protocol/options.ts';
import type { OptionKind, OptionKinds } from '../protocol/options.ts';
import { RUN_OPTIONS, type ReservedOptions } from '../protocol/run-options.ts';
import { quote, quoteAll } from '../protocol/suggest.ts';
import type { ExecuteResponse, ValidateResponse } from '../protocol/wire.ts';
import { messageOf } from '../protocol/wording.ts';
import { notSent, type Answer, type Rejection } from './answers.ts';
import type { ApprovalRequest, Approver } from './gate.ts';
import type { LanguageReader } from './language-reader.ts';

/** A step of the standard loop (II 7.1). After `drifted` or `session-ended`, the request last sent has not run. */
export type RunEvent =
  | { readonly type: 'validated'; readonly validation: ValidateResponse }
  | { readonly type: 'gated'; readonly request: ApprovalRequest; readonly approved: boolean }
  | { readonly type: 'sent'; readonly catalogVersion: string | undefined; readonly arguments: JsonObject }
  | { readonly type: 'drifted'; readonly response: ExecuteResponse }
  | { readonly type: 'session-ended' };

/** How the Host takes a request through the loop. None of this is sent. */
export interface CallOptions {
  /** Says that an earlier trace of this program has been checked against its task. */
  readonly verified?: boolean;
  /** How often to validate, gate and send again after `catalog_drift`. The default is 2, and 0 for `callTool`. */
  readonly driftRetries?: number;
  /** Has the gate ask about every Run that is not read-only, and not only about a risky one. */
  readonly gatesWrites?: boolean;
  /** Is asked in place of the Host's own approver. */
  readonly approve?: Approver;
  /** Gives the call up. A request that has not been sent stays unsent, and one that has is cancelled. */
  readonly signal?: AbortSignal;
  /** Hears each step of the loop as it happens. */
  readonly onEvent?: (event: RunEvent) => void;
}

/** How to run. */
export interface RunSettings extends Omit<ReservedOptions, 'ref'>, CallOptions {
  /** Arguments of the execute tool that are the Server's own. Each must be in the tool's `inputSchema`. */
  readonly ownArguments?: JsonObject;
}

/** An inline program, or the ref of a promoted one (exactly-one-runnable). */
export type Runnable =
  { readonly program: unknown; readonly ref?: never } | { readonly ref: string; readonly program?: never };

export type RunOptions = Runnable & RunSettings;

export const CALL_OPTIONS: OptionKinds<CallOptions> = {
  verified: FLAG,
  driftRetries: wholeNumber(0, 100),
  gatesWrites: FLAG,
  approve: CALLBACK,
  signal: SIGNAL,
  onEvent: CALLBACK,
};

const AS_OPTIONS = Object.fromEntries(RUN_OPTIONS.map((it) => [it.name, { ...it.kind, mistakenFor: it.argument }]));
const AS_ARGUMENTS = Object.fromEntries(RUN_OPTIONS.map((it) => [it.argument, { ...it.kind, mistakenFor: it.name }]));

/** Refuses what is unknown or impossible. To ignore it, as a Server must, could turn a test run into a real one. */
export function misuse(...faults: (string | false | undefined)[]): Rejection | undefined {
  const found = faults.filter(Boolean);
  return found.length > 0 ? notSent(`${found.join(' ')} Nothing was sent.`) : undefined;
}

/** Copies a request as JSON carries it, so that what is approved is what is sent. It refuses what JSON would drop. */
export function copyAsSent<Request extends object>(request: Request): Answer<Request> {
  try {
    const json = JSON.stringify(request, (key, value: unknown) => {
      const isLost = typeof value === 'function' || [Set, Map, Promise].some((kind) => value instanceof kind);
      if (isLost)
        throw new Error(`${quote(key)} is a function, a Set, a Map or a promise. Use plain JSON data instead`);
      return value;
    });
    return { type: 'result', value: JSON.parse(json) };
  } catch (error) {
    return notSent(`The request is not JSON: ${messageOf(error)}. Nothing was sent.`);
  }
}

/** Checks the options of `run` as far as that can be done without the Server's tools. */
export function optionsFault(options: RunOptions | undefined): string | undefined {
  const fault = optionFault('run', options, {
    program: ANYTHING,
    ...AS_OPTIONS,
    ownArguments: OBJECT,
    ...CALL_OPTIONS,
  });
  const hasOneRunnable = (options?.program === undefined) !== (options?.ref === undefined);
  return fault ?? (hasOneRunnable ? undefined : 'Give exactly one of "program" and "ref".');
}

/** Checks a request against the Language's manifest entry and the schema of its execute tool (no-guessed-arguments). */
export function requestFault(language: LanguageReader, { mode, ownArguments = {} }: RunOptions): string | undefined {
  const { loop, execution } = language.manifestEntry ?? {};
  if (mode !== undefined && execution !== 'both' && execution !== mode)
    return `${language.name} has no mode "${mode}".`;
  const schemas = language.ownArguments;
  const stray = Object.keys(ownArguments).find((name) => !schemas.has(name));
  if (stray !== undefined)
    return `"ownArguments" has ${quote(stray)}, which is not one of the execute tool’s own arguments.`;
  const kinds = Object.fromEntries(Array.from(schemas, ([name, schema]) => [name, kindOf(schema)]));
  return optionFault(loop?.execute ?? language.name, ownArguments, kinds);
}

/** Reads the `type` and the `enum` of an argument's schema. The rest of a schema is the Server's to enforce. */
function kindOf(schema: unknown): OptionKind {
  const { type, enum: values }: JsonObject = isObject(schema) ? schema : {};
  if (isArray(values) && !values.some((it) => typeof it === 'object' && it !== null)) {
    return { wanted: `one of ${JSON.stringify(values)}`, fits: (value) => values.includes(value) };
  }
  const types = [type ?? []].flat();
  if (types.length === 0) return ANYTHING;
  const typeOf = (value: unknown): string => (value === null ? 'null' : isArray(value) ? 'array' : typeof value);
  return {
    wanted: `of type ${types.join(' or ')}`,
    fits: (value) => types.includes(typeOf(value)) || (types.includes('integer') && Number.isInteger(value)),
  };
}

/** Reads the arguments of an execute tool as the options of `run`. An argument that is null or "" counts as left out. */
export function fromArguments(language: LanguageReader, given: JsonObject): RunOptions | Rejection {
  const { loop, execution } = language.manifestEntry ?? {};
  const tool = loop?.execute ?? language.name;
  const argument = language.programArgument('execute');
  if (argument === undefined)
    return notSent(`${tool} does not declare which argument takes the ${language.name} program.`);
  const members = Object.entries(given).filter(([, value]) => value !== undefined && !isBlank(value));
  const args = Object.fromEntries(members);
  const own = language.ownArguments;
  const others = Object.fromEntries([argument, ...own.keys()].map((name) => [name, ANYTHING]));
  const refusal = misuse(
    optionFault(tool, args, { ...others, ...AS_ARGUMENTS }),
    argument in args === 'program_ref' in args && `Send exactly one of "${argument}" and "program_ref".`,
    execution === 'both' && !('mode' in args) && `"mode" must be one of ${quoteAll(MODES)}.`,
  );
  if (refusal) return refusal;
  return {
    program: args[argument],
    ...Object.fromEntries(RUN_OPTIONS.map((option) => [option.name, args[option.argument]])),
    ownArguments: Object.fromEntries(members.filter(([name]) => own.has(name))),
  };
}

/** Writes all the arguments of an execute request but its program. */
export function toArguments(language: LanguageReader, options: RunOptions): JsonObject {
  const { mode = 'immediate', testRun, traceLevel, verified, ownArguments = {} } = options;
  const sent: ReservedOptions = {
    ...options,
    mode: language.manifestEntry?.execution === 'both' ? mode : undefined,
    testRun: testRun || undefined,
    traceLevel: traceLevel === 'none' && !verified ? 'summary' : traceLevel,
  };
  const reserved = RUN_OPTIONS.map(({ name, argument }) => [argument, sent[name]]);
  return Object.fromEntries([...Object.entries(ownArguments), ...reserved].filter(([, value]) => value !== undefined));
}
