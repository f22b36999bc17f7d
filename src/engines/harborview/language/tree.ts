// A valid flow, with every name resolved. The planner and the interpreter see nothing else.
import type { ActionEntry, DeviceState, InputType, Path, Trigger } from '../grammar/index.ts';

export type Scalar = string | number | boolean | null;

/** What an expression can give: a scalar, or the whole output of a step. */
export type Value = Scalar | DeviceState;

export type Expression = Literal | Reference | Comparison | Junction | Negation;

export interface Literal {
  readonly op: 'literal';
  readonly value: Scalar;
}

export interface Reference {
  readonly op: 'path';
  readonly path: Path;
  readonly text: string;
}

export interface Comparison {
  readonly op: 'gt' | 'lt' | 'eq';
  readonly left: Expression;
  readonly right: Expression;
}

export interface Junction {
  readonly op: 'and' | 'or';
  readonly operands: readonly Expression[];
}

export interface Negation {
  readonly op: 'not';
  readonly operand: Expression;
}

/** Expressions by name, in the order written. */
export type Bindings = readonly (readonly [name: string, expression: Expression])[];

export type Step = CallStep | BranchStep | LoopStep | SetStep;

/** A device that a call may reach, and the action as that device has it. */
export interface CallTarget {
  readonly device: string;
  readonly action: ActionEntry;
}

export interface CallStep {
  readonly do: 'call';
  readonly id: string;
  /** Whether the device is `$.item`. Then there is a target for each device of the loop, else exactly one. */
  readonly onItem: boolean;
  readonly targets: readonly CallTarget[];
  readonly with: Bindings;
}

export interface BranchStep {
  readonly do: 'branch';
  readonly id: string;
  readonly when: Expression;
  readonly then: readonly Step[];
  readonly else: readonly Step[];
}

export interface LoopStep {
  readonly do: 'for_each';
  readonly id: string;
  /** Fixed when the flow is checked, so a promoted flow keeps them. */
  readonly devices: readonly string[];
  readonly steps: readonly Step[];
}

export interface SetStep {
  readonly do: 'set';
  readonly id: string;
  readonly value: Expression;
}

export interface Field {
  readonly name: string;
  readonly type: InputType;
  readonly required: boolean;
}

export interface Flow {
  readonly fields: readonly Field[];
  readonly trigger: Trigger | undefined;
  readonly steps: readonly Step[];
  readonly output: Bindings | undefined;
  /** Every device that a call, a loop or the trigger names. */
  readonly devices: readonly string[];
}
