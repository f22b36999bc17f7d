import { isRuleId, type RuleId } from '../../conformance/rules/requirements.ts';
import { methodOf, type CheckKind, type CheckMethod } from '../../conformance/rules/table.ts';
import { specIndex } from '../spec/index.ts';
import type { RequirementText } from '../spec/model.ts';
import { NOTES } from './notes/index.ts';
import type { Note } from './notes/note.ts';

/** A requirement of the text, with what its page says of it and how it is settled. */
export interface Rule extends RequirementText, Note {
  readonly id: RuleId;
  readonly method: CheckMethod;
}

/** The ways in which a rule is settled, as the index and the pages call them. */
export const WAYS: Readonly<Record<CheckKind | 'attest', string>> = {
  log: 'From the messages',
  probe: 'By a probe',
  host: 'On a Host',
  attest: 'By attestation',
};

export function waysOf({ method }: Rule): (keyof typeof WAYS)[] {
  return method.check === 'attest' ? ['attest'] : method.checks.map(({ kind }) => kind);
}

/** Joins the requirements of the text to their checks. Throws, and so fails the build, if one lacks a check, a title or a reason. */
export function checkedRules(requirements: readonly RequirementText[] = specIndex().requirements): Rule[] {
  return requirements.map(({ id, ...requirement }) => {
    if (!isRuleId(id)) throw new Error(`The harness does not know the rule ${id} yet. Run "npm run generate".`);
    const note = NOTES[id];
    if (!note) throw new Error(`The rule ${id} has no title. Give it one in src/site/requirements/notes.`);
    const method = methodOf(id);
    if (method.check === 'wire' && !note.reason)
      throw new Error(`Say why the rule ${id} matters, in src/site/requirements/notes.`);
    return { ...requirement, ...note, id, method };
  });
}
