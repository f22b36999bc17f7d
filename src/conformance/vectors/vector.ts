import vectorFile from '../../../vectors/vectors.json' with { type: 'json' };
import vectorSchema from '../../../vectors/vectors.schema.json' with { type: 'json' };
import type { Feature } from '../../protocol/capabilities.ts';
import type { ErrorKind, ReservedStatus } from '../../protocol/constants.ts';
import type { JsonObject } from '../../protocol/json.ts';
import { schemaFaults, type ShapeName } from '../../protocol/schema.ts';
import { closestNames, didYouMean, quote } from '../../protocol/suggest.ts';

/** What a Server vector does. */
export type Operation =
  | 'discover'
  | 'initialize'
  | 'cold_start'
  | 'learn'
  | 'lookup'
  | 'validate'
  | 'execute'
  | 'trace_fetch'
  | 'raw_tools_call'
  | 'raw_body';

/** One test description, as `vectors/vectors.schema.json` defines it. */
export interface Vector {
  readonly id: string;
  readonly title: string;
  readonly requirement: string;
  readonly requirement_ids: readonly string[];
  readonly target: 'server' | 'client';
  readonly polarity: 'good' | 'bad';
  readonly requires: readonly Feature[];
  readonly setup: string;
  readonly action: {
    readonly operation?: Operation;
    readonly arguments?: JsonObject;
    readonly body?: string;
    readonly repeat?: number | string;
    readonly scenario?: string;
  };
  readonly expected: {
    readonly structuredContent_validates?: ShapeName;
    readonly isError?: boolean;
    readonly error_kind?: ErrorKind;
    readonly jsonrpc_error?: number;
    readonly reserved_status?: ReservedStatus;
    readonly reserved_code?: string;
    readonly assertions: readonly string[];
    /** One for each assertion, in the same order. */
    readonly assertion_ids?: readonly string[];
  };
  readonly note?: string;
}

function assertVectorFile(file: unknown): asserts file is { vectors: Vector[] } {
  const [fault] = schemaFaults(vectorSchema, file);
  if (fault) throw new Error(`vectors/vectors.json breaks its schema at "${fault.path}": ${fault.message}`);
}

function readVectors(file: unknown): readonly Vector[] {
  assertVectorFile(file);
  return file.vectors;
}

/** Every vector, in the order of the file. */
export const VECTORS = readVectors(vectorFile);

const bare = (id: string): string => id.trim().toUpperCase().replace(/^PIL-/, '');

/** Finds a vector by its id, in any case and with or without `PIL-`. Throws, naming the nearest, if there is none. */
export function vectorById(id: string): Vector {
  const found = VECTORS.find((vector) => bare(vector.id) === bare(id));
  if (found) return found;
  const names = VECTORS.map((vector) => bare(vector.id));
  const near = closestNames(bare(id), names);
  const meant = near.length > 0 ? near : names.filter((name) => bare(id) !== '' && name.includes(bare(id))).slice(0, 3);
  const repair = didYouMean(meant.map((name) => `PIL-${name}`)) ?? `An id looks like "PIL-${names[0]}".`;
  throw new Error(`No vector ${quote(id)}. ${repair}`);
}

/** One thing that a vector expects. A structured member of `expected` has its own name for an id. */
export interface Expectation {
  readonly id: string;
  readonly text: string;
}

/** Lists all that a vector expects, in the order in which a trial gives its verdicts. */
export function expectationsOf({ expected }: Vector): Expectation[] {
  const { isError, structuredContent_validates: shape, error_kind: kind, jsonrpc_error: code } = expected;
  const structured = [
    isError !== undefined && { id: 'isError', text: `The result has \`isError: ${isError}\`.` },
    shape !== undefined && {
      id: 'structuredContent_validates',
      text: `\`structuredContent\` validates as \`${shape}\`.`,
    },
    kind !== undefined && { id: 'error_kind', text: `The kind of the request error is \`${kind}\`.` },
    code !== undefined && { id: 'jsonrpc_error', text: `The answer is the JSON-RPC error \`${code}\`.` },
  ];
  const listed = expected.assertions.map((text, index) => ({ id: expected.assertion_ids?.[index] ?? text, text }));
  return [...structured.filter((expectation) => expectation !== false), ...listed];
}

/** Gives just the sentences of `expectationsOf`. */
export function statementsOf(vector: Vector): string[] {
  return expectationsOf(vector).map(({ text }) => text);
}
