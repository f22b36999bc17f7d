// The package does not ship the text of the Parts, so `npm run generate` writes this file from them.
import rules from '../../../vectors/rules.json' with { type: 'json' };
import { isOneOf } from '../../protocol/json.ts';

const LEVELS = ['MUST', 'MUST NOT', 'SHOULD', 'SHOULD NOT', 'MAY'] as const;
const PARTIES = ['Server', 'Engine', 'Client', 'Host', 'Model', 'Any'] as const;

export type Level = (typeof LEVELS)[number];
export type Party = (typeof PARTIES)[number];
export type RuleId = keyof typeof rules;

/** What a report needs to know about a rule. */
export interface Requirement {
  readonly id: RuleId;
  /** The Part and the section, such as `II 5.8.4`. */
  readonly section: string;
  readonly level: Level;
  readonly party: Party;
}

/** Every requirement, in the order of the specification. */
export const REQUIREMENTS = Object.entries(rules).map(([id, { section, level, party }]): Requirement => {
  if (isRuleId(id) && isOneOf(LEVELS, level) && isOneOf(PARTIES, party)) return { id, section, level, party };
  throw new Error(`vectors/rules.json has an unknown level or party for ${id}. Run "npm run generate".`);
});

/** Tells whether a text is the id of a requirement. */
export function isRuleId(id: string): id is RuleId {
  return Object.hasOwn(rules, id);
}

/** Tells whether breaking a rule fails a run. A broken SHOULD is only reported. */
export function isMandatory({ level }: Pick<Requirement, 'level'>): boolean {
  return level === 'MUST' || level === 'MUST NOT';
}
