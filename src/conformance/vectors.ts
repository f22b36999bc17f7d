import vectorFile from '../../vectors/vectors.json' with { type: 'json' };
import vectorSchema from '../../vectors/vectors.schema.json' with { type: 'json' };
import type { Feature } from '../protocol/capabilities.ts';
import type { ErrorKind } from '../protocol/constants.ts';
import type { JsonObject } from '../protocol/json.ts';
import { schemaFaults, type ShapeName } from '../protocol/schema.ts';
import { closestName, quote } from '../protocol/suggest.ts';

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
    readonly assertions: readonly string[];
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
  const nearest = closestName(bare(id), names) ?? names.find((name) => bare(id) !== '' && name.includes(bare(id)));
  const repair = nearest ? `Did you mean "PIL-${nearest}"?` : `An id looks like "PIL-${names[0]}".`;
  throw new Error(`No vector ${quote(id)}. ${repair}`);
}
