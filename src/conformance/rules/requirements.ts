import { ROWS } from './rows.ts';

type Row = (typeof ROWS)[number];
export type RuleId = Row[0];
export type Level = Row[2];
export type Party = Row[3];

/** What a report needs to know about a rule. */
export interface Requirement {
  readonly id: RuleId;
  /** The Part and the section, such as `II 5.8.4`. */
  readonly section: string;
  readonly level: Level;
  readonly party: Party;
}

/** Every requirement, in the order of the specification. */
export const REQUIREMENTS = ROWS.map(([id, section, level, party]): Requirement => ({ id, section, level, party }));

/** Tells whether a text is the id of a requirement. */
export function isRuleId(id: string): id is RuleId {
  return ROWS.some(([known]) => known === id);
}

/** Tells whether breaking a rule fails a run. A broken SHOULD is only reported. */
export function isMandatory({ level }: Pick<Requirement, 'level'>): boolean {
  return level === 'MUST' || level === 'MUST NOT';
}
