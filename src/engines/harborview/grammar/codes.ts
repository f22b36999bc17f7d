/** The closed set of diagnostic codes, each with what it means. Warnings use the same codes. */
export const CODES = {
  invalid_document: 'A part of the flow is missing, has the wrong JSON type, or is not part of the Language.',
  duplicate_id: 'Two steps have the same id.',
  reserved_character: 'A step id holds `#` or `/`, which trace ids keep for themselves.',
  unknown_step_kind: 'The `do` of a step is missing, or is not one of the four kinds.',
  unknown_device: 'The catalog has no device with this id.',
  unknown_action: 'The device has no such action.',
  unknown_argument: 'The action has no such parameter.',
  missing_required_argument: 'The action needs an argument that `with` does not give.',
  unknown_reference: 'A path or a loop names something that is not there, or not there yet.',
  expression_error: 'A value is not a literal, a well-formed path or an operator.',
  type_error: 'A value has a type that its place cannot use.',
  bad_trigger: 'The trigger is malformed, names an event that no device has, or does not suit the mode.',
  constraint: 'A limit is broken, or a rule that has no code of its own.',
  input_binding: 'The `input` of the request does not fit the fields that the flow declares.',
  context_binding: 'The request has a `context`, and this Language takes none.',
} as const;

export type Code = keyof typeof CODES;

/** Tells one of the codes from any other string. */
export function isCode(text: string): text is Code {
  return Object.hasOwn(CODES, text);
}

export const CODE_NAMES: readonly Code[] = Object.keys(CODES).filter(isCode);
