export const LANGUAGE_NAME = 'buildingflow/1';

/** The types that an input field can have. */
export const INPUT_TYPES = ['string', 'number', 'boolean'] as const;
export type InputType = (typeof INPUT_TYPES)[number];

/** What the value of a member is, as far as a schema or an editor cares. */
export type Holds =
  | 'text'
  | 'boolean'
  | 'input'
  | 'fields'
  | 'input-type'
  | 'trigger'
  | 'event'
  | 'time'
  | 'steps'
  | 'step-id'
  | 'step-kind'
  | 'device'
  | 'action'
  | 'arguments'
  | 'expression'
  | 'outputs'
  | 'loop-source'
  | 'tag'
  | 'device-kind';

/** One member of an object in a flow. */
export interface MemberRule {
  readonly name: string;
  readonly required: boolean;
  readonly holds: Holds;
  /** One sentence of Markdown. */
  readonly description: string;
}

/** Describes a member that must be there. */
export function required(name: string, holds: Holds, description: string): MemberRule {
  return { name, required: true, holds, description };
}

/** Describes a member that may be left out. */
export function optional(name: string, holds: Holds, description: string): MemberRule {
  return { name, required: false, holds, description };
}

/** The members of a flow. */
export const DOCUMENT_MEMBERS: readonly MemberRule[] = [
  optional('$schema', 'text', 'The address of a JSON Schema, for your editor. Harborview ignores it.'),
  optional('name', 'text', 'A label for people. It is not a `program_ref`.'),
  optional('input', 'input', 'The values that the flow takes from the request.'),
  optional('trigger', 'trigger', 'What starts the flow once it is deployed: an event or a time of day.'),
  required('steps', 'steps', 'What the flow does, in order: at least one step.'),
  optional('output', 'outputs', 'The result of the Run: an expression for each key, evaluated after the last step.'),
];

/** The members of a flow's `input`. */
export const INPUT_MEMBERS: readonly MemberRule[] = [required('fields', 'fields', 'The fields of the input.')];

/** The members of one input field. */
export const FIELD_MEMBERS: readonly MemberRule[] = [
  required('name', 'text', 'The name under which `$.input.<field>` finds the value.'),
  required('type', 'input-type', 'The JSON type of the value.'),
  optional('required', 'boolean', 'Whether a request must supply it. The default is `false`.'),
];

/** The members of a `trigger`, which has exactly one of them. */
export const TRIGGER_MEMBERS: readonly MemberRule[] = [
  optional('event', 'event', 'Fires whenever this event happens, written `<device>.<event>`.'),
  optional('schedule', 'time', 'Fires whenever the clock reaches this time of day, written `HH:MM`.'),
];
