import { STEP_KIND_NAMES, STEP_KINDS, type StepKindName } from './steps.ts';

/** What other languages call each kind of step, and its members. */
export const FOREIGN: Record<StepKindName, { kinds: string[]; members: Record<string, string[]> }> = {
  call: { kinds: ['run', 'invoke', 'action'], members: { with: ['args', 'arguments', 'params', 'parameters'] } },
  branch: { kinds: ['if', 'when', 'condition'], members: { when: ['if', 'condition'] } },
  for_each: { kinds: ['for', 'foreach', 'each', 'loop'], members: { steps: ['body'] } },
  set: { kinds: ['let', 'assign'], members: {} },
};

/** Works out the kind that an invented step was meant to be: from the words written in it, or else from its members. */
export function meantKind(words: readonly string[], members: readonly string[]): StepKindName | undefined {
  const named = (names: readonly string[]): StepKindName | undefined =>
    STEP_KIND_NAMES.find((kind) => names.some((name) => [kind, ...FOREIGN[kind].kinds].includes(name.toLowerCase())));
  const hasMemberOf = (kind: StepKindName): boolean =>
    STEP_KINDS[kind].members.some(({ name, required }) => required && members.includes(name));
  return named(words) ?? STEP_KIND_NAMES.find(hasMemberOf) ?? named(members);
}
