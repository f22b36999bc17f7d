import { REQUIREMENTS, type RuleId } from '../../../conformance/rules/requirements.ts';

/** What a page calls the two sides of a comparison, and what goes wrong in it. */
export interface Wording {
  readonly heading: string;
  readonly kept: string;
  readonly broken: string;
  readonly first: string;
  readonly further: string;
  /** What a breach counts for, if it does not fail a run. */
  readonly weight?: string;
}

const DUTY: Wording = {
  heading: 'Kept and broken',
  kept: 'Kept',
  broken: 'Broken',
  first: 'The fault',
  further: 'Another case',
};

const ADVICE: Wording = {
  heading: 'Followed and not followed',
  kept: 'Followed',
  broken: 'Not followed',
  first: 'Advice not followed',
  further: 'Another case',
  weight:
    'This rule is advice. Software that has a good reason not to follow it still conforms, so the harness reports the case and does not fail the run.',
};

const OPTION: Wording = {
  ...DUTY,
  weight:
    'This rule offers an option, and to leave the option out is no fault. The check only asks whether software that takes it up does so in the form that the rule gives.',
};

/** Gives the words that fit the level of a rule. */
export function wordingOf(id: RuleId): Wording {
  const level = REQUIREMENTS.find((it) => it.id === id)?.level;
  return level === 'MAY' ? OPTION : level?.startsWith('SHOULD') ? ADVICE : DUTY;
}
