import type { ByRule } from '../../../conformance/rules/method.ts';

/** A place in the last answer of a tool or a method that has it. */
export type Premise = readonly [toolOrMethod: string, pointer: string];

const BODY = '/result/structuredContent';
const declared = (member: string): Premise => ['pilotage_manifest', `${BODY}/languages/0/${member}`];

/** What a reader must see to follow a fault, although the checker does not point at it. */
export const PREMISES: ByRule<readonly Premise[]> = {
  'gate-without-plan': [['pilotage_catalog', `${BODY}/entry/risk_hints`]],
  'client-reads-structured-content': [['validate_script', '/result/content/0/text']],
  'unknown-value-fallback': [declared('promotion_authority')],
  'manifest-tool-suffices': [['pilotage_manifest', `${BODY}/pilotage`]],
  'gate-uses-risk-hints': [['tools/list', '/result/tools/4/annotations']],
};
