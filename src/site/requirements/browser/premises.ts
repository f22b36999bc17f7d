import type { ByRule } from '../../../conformance/rules/method.ts';

/** A place in the first answer of a tool or a method that has it, or that has this value there. */
export type Premise = readonly [toolOrMethod: string, pointer: string, value?: unknown];

const BODY = '/result/structuredContent';

const NO_PLAN: Premise = ['pilotage_manifest', `${BODY}/languages/0/capabilities/plan`];
const RAN: Premise = ['run_script', `${BODY}/outcome/ok`];
const DRIFTED: Premise = ['run_flow', `${BODY}/outcome/status`, 'catalog_drift'];
const token = (value: string): Premise => ['validate_script', `${BODY}/catalog_version`, value];

/** What a reader must see to follow a fault, although the checker does not point at it. */
export const PREMISES: ByRule<readonly Premise[]> = {
  'new-key-after-change': [DRIFTED],
  'drift-recovery-fresh-key': [DRIFTED],
  'no-execute-while-invalid': [['validate_flow', `${BODY}/valid`, true]],
  'opaque-equality-only': [token('20')],
  'catalog-version-equality-only': [token('20')],
  'drift-recovery-inline': [token('token-2')],
  'drift-recovery-promoted': [['pilotage_catalog', `${BODY}/catalog_version`, 'token-2']],
  'language-id-server-scoped': [
    ['validate_script', `${BODY}/plan/max_risk`, 'safe'],
    ['validate_script', `${BODY}/plan/max_risk`, 'destructive'],
  ],
  'guide-cache-key': [['pilotage_get_guide', `${BODY}/guide/body`, 'Write nouns first.']],
  'no-shorthand-key-read': [RAN],
  'declaration-full-key-only': [RAN],
  'ignore-unknown-members': [RAN],
  'ignore-unknown-settings': [RAN],
  'gate-without-references': [NO_PLAN],
  'gate-without-plan': [
    NO_PLAN,
    ['validate_script', `${BODY}/references`],
    ['pilotage_catalog', `${BODY}/entry/risk_hints/destructive`, true],
  ],
  'client-reads-structured-content': [['validate_script', '/result/content/0/text']],
  'loop-tools-exist': [['tools/list', '/result/tools/5/name', 'trace_run']],
  'reserved-names-used': [['tools/list', '/result/tools/4/inputSchema/properties/test_run']],
  'guide-tool': ['language', 'id', 'topic'].map((name) => [
    'tools/list',
    `/result/tools/1/inputSchema/properties/${name}/type`,
  ]),
  'manifest-tool-suffices': [['pilotage_manifest', `${BODY}/pilotage`]],
  'plan-loop-body-once': [['validate_flow', `${BODY}/plan/steps/1/loop`]],
  'risk-aggregation': [0, 1].map((step) => ['validate_flow', `${BODY}/plan/steps/${step}/risk_hints/readOnly`]),
  'catalog-entry-fields': [['pilotage_catalog', `${BODY}/entry/risk_hints`]],
  'store-independent-of-level': [['pilotage_manifest', `${BODY}/languages/0/trace`]],
  'retention-honored': [['pilotage_manifest', `${BODY}/languages/0/retention`]],
  'shared-validate-requires-none': [['tools/list', '/result/tools/3/_meta/io.github.jafarsa0~1pilotage/languages']],
  'request-error-shape': [['pilotage_catalog', '/result/isError', true]],
  'gate-uses-risk-hints': [['tools/list', '/result/tools/4/annotations']],
};
