import type { Feature } from './capabilities.ts';
import { MODES, TRACE_LEVELS, type Mode, type TraceLevel } from './constants.ts';
import { hashText } from './hash.ts';
import { canonicalJson, type JsonObject } from './json.ts';
import { ANYTHING, choice, FLAG, TEXT, type OptionKind } from './options.ts';

/** The options of a Run that mean the same on every Server, as this package spells them. */
export interface ReservedOptions {
  readonly ref?: string;
  readonly input?: unknown;
  readonly context?: unknown;
  /** For a Language that has both modes, the default is `immediate`. */
  readonly mode?: Mode;
  readonly testRun?: boolean;
  /** The Host sends `none` as `summary` unless `verified` is set (no-untraced-first-run). */
  readonly traceLevel?: TraceLevel;
  readonly store?: boolean;
  /** A token held from earlier. If the catalog has changed since, the first attempt is refused as drift. */
  readonly catalogVersion?: string;
  readonly idempotencyKey?: string;
}

interface RunOption {
  readonly name: keyof ReservedOptions;
  /** Its name among the arguments of an execute tool. */
  readonly argument: string;
  readonly kind: OptionKind;
  /** Whether another value makes it another request, which the same idempotency key cannot serve. */
  readonly identifies?: true;
  /** What the Language must declare for the option to be set. */
  readonly needs?: Feature;
}

/** The reserved arguments of an execute tool (III 4.4). */
export const RUN_OPTIONS: readonly RunOption[] = [
  { name: 'ref', argument: 'program_ref', kind: TEXT, identifies: true },
  { name: 'input', argument: 'input', kind: ANYTHING, identifies: true },
  { name: 'context', argument: 'context', kind: ANYTHING, identifies: true },
  { name: 'mode', argument: 'mode', kind: choice(MODES), identifies: true },
  { name: 'testRun', argument: 'test_run', kind: FLAG, identifies: true, needs: 'execute.test_run' },
  { name: 'traceLevel', argument: 'trace_level', kind: choice(TRACE_LEVELS) },
  { name: 'store', argument: 'store', kind: FLAG },
  { name: 'catalogVersion', argument: 'expected_catalog_version', kind: TEXT },
  { name: 'idempotencyKey', argument: 'idempotency_key', kind: TEXT, needs: 'execute.idempotency' },
];

export const RESERVED_ARGUMENTS = RUN_OPTIONS.map(({ argument }) => argument);

/**
 * Gives a hash that is equal for two requests if one is a repeat of the other (II 6.5.6). `testArguments` are those that
 * are the Server's own. Stores hold this hash, so it must stay the same from one release to the next.
 */
export function requestIdentity(
  language: string,
  request: ReservedOptions & { readonly program?: unknown; readonly mode: Mode; readonly testRun: boolean },
  testArguments: JsonObject | undefined,
): string {
  const options = RUN_OPTIONS.filter(({ identifies }) => identifies).map(({ name }) => [name, request[name]]);
  const { program } = request;
  return hashText(canonicalJson({ name: language, program, ...Object.fromEntries(options), testArguments }), 32);
}
