import { MODES, TRACE_LEVELS, type Mode, type TraceLevel } from '../protocol/constants.ts';
import { hashText } from '../protocol/hash.ts';
import { isOneOf, type JsonObject } from '../protocol/json.ts';
import { numberFault } from '../protocol/numbers.ts';
import { isRequestError, requestError } from '../protocol/results.ts';
import { requestIdentity } from '../protocol/run-options.ts';
import { quoteAll } from '../protocol/suggest.ts';
import type { RequestError } from '../protocol/wire.ts';
import { boundsRefusal } from './bounds.ts';
import type { RunRequest } from './language.ts';
import { readBody, type PromotedProgram } from './promotions.ts';
import type { Runtime } from './runtime.ts';
import { decode } from './validate.ts';

/** An execute request that has passed stage 1. */
export interface CheckedRequest extends Pick<
  RunRequest,
  'source' | 'input' | 'context' | 'mode' | 'testRun' | 'testArguments' | 'origin'
> {
  readonly promoted?: PromotedProgram;
  readonly level: TraceLevel;
  /** Whether the Run is to be kept for fetching. */
  readonly keep: boolean;
  /** Whether the caller said so, with `store: true`. */
  readonly mustKeep?: boolean;
  readonly expectedVersion?: unknown;
  /** Hashes of the idempotency key, and of what a repeat must share with the first request. */
  readonly replay?: { readonly key: string; readonly identity: string };
}

const invalid = (message: string): RequestError => requestError('invalid_request', message);

/** Stage 1 of II 6.5.2: finds the first reason that the request cannot be served, short of a key's conflict. */
export function checkRequest(runtime: Runtime, args: JsonObject): CheckedRequest | RequestError {
  const { name, retention, trace: ceiling = 'summary' } = runtime.declaration;
  const { input, context, trace_level: level = ceiling, store, expected_catalog_version: expectedVersion } = args;
  const undeclared = (member: string): RequestError => invalid(`${name} does not support ${member}. Leave it out.`);

  const runnable = selectRunnable(runtime, args);
  if (isRequestError(runnable)) return runnable;
  if (!isOneOf(TRACE_LEVELS, level)) return invalid(`trace_level must be one of ${quoteAll(TRACE_LEVELS)}.`);
  if (args.test_run !== undefined && !runtime.declares('execute.test_run')) return undeclared('test_run');
  const mode = selectMode(runtime, args.mode);
  if (typeof mode !== 'string') return mode;
  if (store === true && retention === 'none') {
    return requestError('unsupported', `${name} keeps no Runs. Leave out store, and read the inline trace.`);
  }
  if (expectedVersion !== undefined && !runtime.declares('catalog')) return undeclared('expected_catalog_version');

  const testRun = args.test_run === true;
  const pretended = Object.keys(runtime.declaration.testArguments ?? {}).filter((member) => args[member] !== undefined);
  if (pretended.length > 0 && !testRun) {
    return invalid(`Only a test run takes ${pretended.join(' and ')}, so nothing ran. Add test_run: true.`);
  }
  const testArguments = pretended.length > 0 ? Object.fromEntries(pretended.map((it) => [it, args[it]])) : undefined;
  const inexact = testArguments && numberFault(testArguments);
  if (inexact) return invalid(inexact);
  const keep = retention !== 'none' && store !== false;
  const asked: CheckedRequest = {
    ...runnable,
    input,
    context,
    mode,
    testRun,
    testArguments,
    level,
    keep,
    mustKeep: store === true,
    expectedVersion,
  };
  const key = args.idempotency_key;
  if (key === undefined) return asked;
  if (typeof key !== 'string' || !runtime.declares('execute.idempotency')) return undeclared('idempotency_key');

  const what = runnable.promoted ? { ref: runnable.promoted.entry.id } : { program: runnable.source };
  const { limits } = runtime.environment;
  // What is past a bound has never run, so it repeats nothing, and need not be hashed.
  const tooLarge =
    boundsRefusal('program', what.program, limits) ??
    boundsRefusal('input', input, limits) ??
    boundsRefusal('context', context, limits);
  const identity = tooLarge ? '' : requestIdentity(name, { ...what, input, context, mode, testRun }, testArguments);
  return { ...asked, replay: { key: hashText(JSON.stringify(key), 32), identity } };
}

/** Takes the one runnable (runnable-selection-rejected), and resolves it if it is a ref. */
export function selectRunnable(
  runtime: Runtime,
  args: JsonObject,
): Pick<CheckedRequest, 'source' | 'origin' | 'promoted'> | RequestError {
  const { name, argument, promotes } = runtime.declaration;
  const { [argument]: sent, program_ref: ref } = args;
  if (ref === undefined) {
    if (sent !== undefined) return { source: decode(runtime, sent), origin: 'inline' };
    return invalid(`There is nothing to run. Send ${argument}${promotes ? ' or program_ref' : ''}.`);
  }
  if (!promotes) return invalid(`${name} has no promoted programs. Send ${argument}, and leave out program_ref.`);
  if (sent !== undefined) return invalid(`Send either ${argument} or program_ref, not both.`);

  const promoted = typeof ref === 'string' ? runtime.promotions.get(ref) : undefined;
  return promoted ? { source: readBody(promoted).source, origin: 'ref', promoted } : noSuchRef(runtime);
}

/** The message never echoes the ref (unauthorized-ref-indistinguishable). */
export function noSuchRef({ declaration: { notes } }: Runtime): RequestError {
  return requestError(
    'not_found',
    `No promoted program has that ref. ${notes?.unknownRef ?? 'The catalog lists the promoted programs.'}`,
  );
}

/** Takes `mode` from a Language that has both, and from no other (mode-required). */
function selectMode({ declaration }: Runtime, mode: unknown): Mode | RequestError {
  const { name, execution = 'immediate' } = declaration;
  if (execution !== 'both')
    return mode === undefined ? execution : invalid(`${name} has one mode only. Leave out mode.`);
  if (isOneOf(MODES, mode)) return mode;
  return invalid('Send mode: "immediate" to run the program now, or mode: "deploy" to install it for later.');
}
