import type { JsonObject } from '../../../protocol/json.ts';
import { optional, required, type MemberRule } from './document.ts';

export const STEP_KIND_NAMES = ['call', 'branch', 'for_each', 'set'] as const;
export type StepKindName = (typeof STEP_KIND_NAMES)[number];

/** One value of a step's `do`. */
export interface StepKind {
  readonly description: string;
  /** Its members besides `id` and `do`. */
  readonly members: readonly MemberRule[];
  /** What `$.steps.<id>.output` holds afterwards, in words. */
  readonly output: string;
  /** The keys of that output, unless they depend on the action or the value. */
  readonly outputKeys?: readonly string[];
  /** A whole step that is valid in a fresh building. */
  readonly skeleton: JsonObject;
}

/** The members that every step has. */
export const STEP_MEMBERS: readonly MemberRule[] = [
  required('id', 'step-id', 'Names the step in plans, traces and paths. Unique in the whole flow, without `#` or `/`.'),
  required('do', 'step-kind', 'The kind of step.'),
];

/** The members of a loop's `in`. */
export const LOOP_SOURCE_MEMBERS: readonly MemberRule[] = [
  required('devices', 'tag', 'A tag of the catalog. The loop visits the devices that have it, in order of id.'),
  optional('kind', 'device-kind', 'Keeps only the devices of this kind.'),
];

export const STEP_KINDS: Readonly<Record<StepKindName, StepKind>> = {
  call: {
    description: 'Performs one action on one device.',
    members: [
      required('device', 'device', 'The id of a device in the catalog or, inside a loop, `$.item`.'),
      required('action', 'action', 'One of the actions of that device.'),
      optional('with', 'arguments', 'The arguments of the action: an expression for each parameter.'),
    ],
    output: 'what the action returns',
    skeleton: { id: 'on', do: 'call', device: 'light.lobby', action: 'turn_on' },
  },
  branch: {
    description: 'Chooses between two lists of steps by a condition.',
    members: [
      required('when', 'expression', 'The condition. It must give `true` or `false`.'),
      required('then', 'steps', 'The steps to run when the condition is true.'),
      optional('else', 'steps', 'The steps to run when it is false. Left out, it is an empty arm.'),
    ],
    output: '`{"took": "then"}` or `{"took": "else"}`',
    outputKeys: ['took'],
    skeleton: {
      id: 'busy',
      do: 'branch',
      when: { gt: ['$.world.occupancy', 0] },
      then: [{ id: 'on', do: 'call', device: 'light.lobby', action: 'turn_on' }],
    },
  },
  for_each: {
    description: 'Repeats a list of steps for each device that has a tag.',
    members: [
      required('in', 'loop-source', 'The devices to visit, as `{"devices": TAG}`.'),
      optional('as', 'text', 'A label for people. The current device is always `$.item`.'),
      required('steps', 'steps', 'The body of the loop.'),
    ],
    output: '`{"iterations": n}`',
    outputKeys: ['iterations'],
    skeleton: {
      id: 'lights',
      do: 'for_each',
      in: { devices: 'lighting' },
      steps: [{ id: 'on', do: 'call', device: '$.item', action: 'turn_on' }],
    },
  },
  set: {
    description: 'Evaluates an expression and keeps its value for later steps.',
    members: [required('value', 'expression', 'The expression to evaluate.')],
    output: 'the value itself',
    skeleton: { id: 'late', do: 'set', value: { gt: ['$.world.time', '21:00'] } },
  },
};
