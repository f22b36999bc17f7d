import { REQUIREMENTS, type RuleId } from '../../conformance/rules/requirements.ts';
import { methodOf, type CheckKind, type CheckMethod } from '../../conformance/rules/table.ts';
import { specIndex } from '../spec/index.ts';
import type { RequirementText } from '../spec/model.ts';

/** A requirement of the text, with how it is settled. */
export interface Rule extends RequirementText {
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

const LIST = 'src/conformance/rules/requirements.ts';

/** Joins the requirements of the text to their checks. Throws, and so fails the build, if the two do not agree. */
export function checkedRules(requirements: readonly RequirementText[] = specIndex().requirements): Rule[] {
  const stray = REQUIREMENTS.find(({ id }) => !requirements.some((it) => it.id === id));
  if (stray) throw new Error(`${LIST} has the rule ${stray.id}, which is in no Part.`);
  return requirements.map((requirement) => {
    const { id, part, section, level, party } = requirement;
    const known = REQUIREMENTS.find((it) => it.id === id);
    if (known?.section === `${part} ${section}` && known.level === level && known.party === party) {
      return { ...requirement, id: known.id, method: methodOf(known.id) };
    }
    const repair = known ? 'Correct its row.' : 'Add that row, and give the rule a check or an attestation.';
    throw new Error(`${LIST} lacks ['${id}', '${part} ${section}', '${level}', '${party}']. ${repair}`);
  });
}
