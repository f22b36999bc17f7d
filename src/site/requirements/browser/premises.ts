import type { ByRule } from '../../../conformance/rules/method.ts';

/** A place in the first answer of a tool or a method that has it, or that has this value there. */
export type Premise = readonly [toolOrMethod: string, pointer: string, value?: unknown];

const BODY = '/result/structuredContent';

/** What a reader must see to follow a fault, although the checker does not point at it. */
export const PREMISES: ByRule<readonly Premise[]> = {
  'gate-without-plan': [
    ['validate_script', `${BODY}/references`],
    ['pilotage_catalog', `${BODY}/entry/risk_hints/destructive`, true],
  ],
  'client-reads-structured-content': [['validate_script', '/result/content/0/text']],
  'manifest-tool-suffices': [['pilotage_manifest', `${BODY}/pilotage`]],
  'gate-uses-risk-hints': [['tools/list', '/result/tools/4/annotations']],
};
