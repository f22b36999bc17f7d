import type { Catalog } from '../../../../server/index.ts';
import { isDeviceEntry, type DeviceEntry, type InputType } from '../../grammar/index.ts';
import type { Place } from '../places.ts';
import type { Expression, Field } from '../tree.ts';
import { Diagnostics } from './diagnostics.ts';

/** The type of a step's output that is an object. A key outside `required` is there for only some devices. */
export interface RecordType {
  readonly properties: Readonly<Record<string, { readonly type: InputType }>>;
  readonly required: readonly string[];
}

/** What an expression will give. It is `unknown` after an error, so that one mistake is reported once. */
export type ValueType = InputType | 'null' | 'unknown' | RecordType;

/** An expression and its type. */
export interface Typed {
  readonly expression: Expression;
  readonly type: ValueType;
}

/** Stands in for an expression that has an error. A flow that holds one is never run. */
export const FAULTY: Typed = { expression: { op: 'literal', value: null }, type: 'unknown' };

/** Names a type for a message, with its article. */
export function describeType(type: ValueType): string {
  if (typeof type === 'object') return 'an object';
  return type === 'null' ? type : `a ${type}`;
}

/** Steps that a Run may skip: an arm, or the body of a loop without devices. */
export interface Skippable {
  /** What they are, in words. */
  readonly describe: () => string;
  /** Whether the check is still among them. If so, those before it have surely run. */
  open: boolean;
}

/** The innermost loop. Its devices are unknown if its `in` has an error. */
export interface LoopScope {
  readonly devices: readonly DeviceEntry[] | undefined;
  readonly label: string | undefined;
  /** Where its `in` is. */
  readonly sourceAt: Place;
}

/** What the check of one flow knows at the point that it has reached. */
export class Scope {
  readonly diagnostics = new Diagnostics();
  /** A field whose declaration has an error is here without a value. */
  readonly fields = new Map<string, Field | undefined>();
  readonly declared = new Set<string>();
  readonly offeredIds = new Set<string>();
  readonly finished = new Map<string, { readonly type: ValueType; readonly within: Skippable | undefined }>();
  readonly usedDevices = new Set<string>();
  readonly catalog: Catalog;
  stepCount = 0;
  nesting = 0;
  loop: LoopScope | undefined;
  within: Skippable | undefined;
  #devices: readonly DeviceEntry[] | undefined;

  constructor(catalog: Catalog) {
    this.catalog = catalog;
  }

  /** The devices of the catalog, in its order. */
  get devices(): readonly DeviceEntry[] {
    return (this.#devices ??= this.catalog.entries.filter(isDeviceEntry));
  }

  /** Checks steps that a Run may skip. */
  skippable<Result>(describe: () => string, check: () => Result): Result {
    const outer = this.within;
    const inner = { describe, open: true };
    this.within = inner;
    const result = check();
    inner.open = false;
    this.within = outer;
    return result;
  }
}
