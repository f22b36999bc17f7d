import { STEP_KIND_NAMES, STEP_KINDS, type StepKindName } from './steps.ts';

/** What other languages call each kind of step. */
const FOREIGN_KINDS: Record<StepKindName, string[]> = {
  call: ['run', 'invoke', 'action'],
  branch: ['if', 'when', 'condition'],
  for_each: ['for', 'foreach', 'each', 'loop'],
  set: ['let', 'assign'],
};

/** What other languages call each member, wherever it stands. */
export const FOREIGN_MEMBERS: Readonly<Record<string, readonly string[]>> = {
  device: ['device_id', 'deviceid', 'entity', 'entity_id', 'target'],
  action: ['command', 'method', 'operation', 'service'],
  with: ['args', 'arguments', 'params', 'parameters', 'input', 'inputs', 'data', 'payload', 'options'],
  when: ['if', 'condition', 'cond', 'test'],
  else: ['otherwise'],
  in: ['of', 'over', 'items'],
  devices: ['tag'],
  steps: ['body', 'actions', 'sequence'],
  value: ['expr', 'expression'],
  name: ['title', 'alias'],
  trigger: ['on'],
  output: ['return', 'returns', 'result'],
};

export const NO_DELAYS =
  'There are no delays: a Run does all its steps at once. To act later, deploy a second flow with a "schedule" as its trigger.';

/** Tells the words with which other languages make a program wait. */
export function meansDelay(word: unknown): boolean {
  return typeof word === 'string' && /^(?:delay|wait|sleep|pause|timer)(?:$|[_A-Z -])/.test(word);
}

/** Works out the kind that an invented step was meant to be: from the words written in it, or else from its members. */
export function meantKind(words: readonly string[], members: readonly string[]): StepKindName | undefined {
  const named = (names: readonly string[]): StepKindName | undefined =>
    STEP_KIND_NAMES.find((kind) => names.some((name) => [kind, ...FOREIGN_KINDS[kind]].includes(name.toLowerCase())));
  const hasMemberOf = (kind: StepKindName): boolean =>
    STEP_KINDS[kind].members.some(({ name, required }) => required && members.includes(name));
  return named(words) ?? STEP_KIND_NAMES.find(hasMemberOf) ?? named(members);
}

/** How other languages put a value into text, `{{ a }}`, `${a}`, `{a}` and `$a`, and a path amid words. */
export const PLACEHOLDER =
  /\{\{([^{}]{1,200})\}\}|\$?\{([^{}]{1,200})\}|(\$\.?\p{L}(?:[\p{L}\p{N}_.-]{0,200}[\p{L}\p{N}_])?)/gu;
