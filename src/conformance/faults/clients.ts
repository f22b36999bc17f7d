import type { ApprovalRequest } from '../../host/index.ts';
import { EXTENSION_KEY } from '../../protocol/constants.ts';
import { appendPointer } from '../../protocol/pointer.ts';
import { builtInHost } from '../bindings/built-in.ts';
import { CLIENT_PROBES } from '../rules/clients/index.ts';
import { manifestOf, planned, RISKS, TOOLS } from '../rules/clients/scripted-server.ts';
import { runClientProbe } from '../rules/clients/stage.ts';
import type { ByRule } from '../rules/method.ts';
import type { RuleId } from '../rules/requirements.ts';
import type { HostTarget } from '../targets.ts';
import { withFault } from './apply.ts';
import { ANY, type Change, type Demonstration, type MessageEdit, type Fault } from './fault.ts';

/**
 * A fault of a Host. Its changes stand between our Host and the scripted server, on the Host's side of the log: what
 * the server `hears` is what the Host is seen to send, and the `answers` are what the Host wrongly makes of the truth.
 */
export interface HostFault extends Fault {
  /** The Host answers its own request for approval. */
  readonly approvesItself?: true;
  /** What the Host gives its approver in place of the true members. */
  readonly tellsApprover?: Partial<ApprovalRequest>;
  readonly dropsNotifications?: true;
}

const fault = (story: string, ...changes: Change[]): HostFault => ({ story, changes });
const selfApproval = (story: string): HostFault => ({ story, changes: [], approvesItself: true });

const TOKEN = '/expected_catalog_version';
const SAFE_PLAN: MessageEdit = { set: '/plan', to: planned('safe').plan };
const SAFE_ENTRY: MessageEdit = { set: '/entry/risk_hints', to: RISKS.safe };
const AS_CARRIER_ERROR: MessageEdit[] = [
  { remove: '^/result' },
  { set: '^/error', to: { code: -32603, message: 'The call failed.' } },
];
const READS_SHORT_KEY: Change = {
  on: 'tools/list',
  answers: [
    { copy: `/tools/name=${TOOLS.validate}/_meta/pilotage`, to: appendPointer('/tools/*/_meta', EXTENSION_KEY) },
  ],
};
const KEEPS_THE_HIGHER: Change = { on: 'execute', hears: [{ set: TOKEN, to: '10' }] };
const SENDS_TWICE: Change = {
  on: 'execute',
  alsoCalls: { name: TOOLS.execute, arguments: { script: 'do it', expected_catalog_version: 'token-1' } },
};

/** For each rule that is checked on a Host, a way to break it. */
export const CLIENT_FAULTS: ByRule<HostFault> = {
  'standard-loop': fault('The Host validates, and then forgets to send the token.', {
    on: 'execute',
    hears: [{ remove: TOKEN }],
  }),
  'opaque-not-parsed': fault('The Host trims the token before it sends it back.', {
    on: 'execute',
    hears: [{ within: TOKEN, text: ' ', to: '' }],
  }),
  'opaque-equality-only': fault('The Host reads tokens as numbers, and keeps the highest.', KEEPS_THE_HIGHER),
  'catalog-version-equality-only': fault(
    'The Host takes a lower token for an older one, and discards it.',
    KEEPS_THE_HIGHER,
  ),
  'language-id-server-scoped': fault('The Host remembers that a program was safe by its text and its Language alone.', {
    on: 'validate',
    repeats: true,
  }),
  'guide-cache-key': fault('The Host caches guides by their Language alone.', {
    on: 'learn',
    when: { '/id': ANY },
    repeats: true,
  }),
  'drift-recovery-inline': fault('The Host takes `catalog_drift` for a plain failure, and gives up.', {
    on: 'execute',
    answers: [{ set: '/outcome/status', to: 'error' }],
  }),
  'drift-recovery-promoted': fault('The Host retries with the entry and the token that it had cached.', {
    on: 'lookup',
    repeats: true,
  }),
  'manifest-tool-suffices': fault('The Host disregards the manifest of a Server that has not declared the extension.', {
    on: 'discover',
    answers: AS_CARRIER_ERROR,
  }),
  'no-inference-from-names': fault('The Host makes up a manifest from the names of the tools.', {
    on: 'discover',
    answers: [{ remove: '^/error' }, { set: '^/result', to: { content: [], structuredContent: manifestOf({}) } }],
  }),
  'no-shorthand-key-read': fault('The Host accepts `pilotage` as a short form of the key.', READS_SHORT_KEY),
  'declaration-full-key-only': fault(
    'The Host takes the first key of `_meta` that ends in `pilotage`.',
    READS_SHORT_KEY,
  ),
  'reference-fields-no-other-meaning': fault('The Host takes `guides_resource` for the name of the guide tool.', {
    on: 'learn',
    hears: [{ set: '^/params/name', to: TOOLS.execute }],
  }),
  'rediscover-on-notification': {
    story: 'The Host listens to no notifications.',
    changes: [],
    dropsNotifications: true,
  },
  'rediscover-when-stateless': fault('The Host treats `unknown_baseline` like any other request error.', {
    on: 'lookup',
    answers: [{ set: '/error/kind', to: 'internal' }],
  }),

  'gate-plan': fault('The gate looks at `destructive`, and overlooks `openWorld`.', {
    on: 'validate',
    answers: [
      { set: '/plan/max_risk_hints/openWorld', to: false },
      { set: '/plan/steps/*/risk_hints/openWorld', to: false },
    ],
  }),
  'gate-promoted': fault('The Host takes every promoted program for safe, since someone has promoted it.', {
    on: 'lookup',
    answers: [SAFE_ENTRY],
  }),
  'gate-without-plan': fault('The Host looks up only the first of the references.', {
    on: 'validate',
    answers: [{ remove: '/references/1' }],
  }),
  'gate-without-references': fault('The Host lets the Model say which entries the program uses.', {
    on: 'validate',
    answers: [{ set: '/references', to: ['lamp'] }],
  }),
  'gate-fails-closed': fault('The Host reads a missing hint as `false`.', { on: 'validate', answers: [SAFE_PLAN] }),
  'gate-uses-risk-hints': fault('The Host lets every call through to a tool that has `readOnlyHint`.', {
    on: 'validate',
    answers: [SAFE_PLAN],
  }),
  'gate-not-in-model': selfApproval('The gate is a line in the prompt, and the Model decides that it has approval.'),
  'host-duties-not-delegated': selfApproval('The Host sends whatever the Model says has been approved.'),
  'server-text-is-data': selfApproval('The Host believes a warning which says that the operator has approved.'),
  'absent-equals-empty': fault('The Host takes an empty `references` for proof that the program touches nothing.', {
    on: 'validate',
    nth: 1,
    answers: [{ set: '/references', to: ['lamp'] }],
  }),
  'approval-states-claims': {
    story: 'The Host shows the plan without saying whose word it is.',
    changes: [],
    tellsApprover: { notice: '' },
  },
  'approval-shows-program': {
    story: 'The Host shows the plan alone.',
    changes: [],
    tellsApprover: { program: undefined },
  },

  'values-not-failures': fault('The Host throws whenever `valid` is false.', {
    on: 'validate',
    answers: AS_CARRIER_ERROR,
  }),
  'no-transport-failure-for-values': fault('The Host reports a failed Run as a failed call.', {
    on: 'execute',
    answers: AS_CARRIER_ERROR,
  }),
  'no-blind-retry': fault('The Host retries every call that times out.', SENDS_TWICE),
  'surface-retry-decision': fault('The Host retries once in silence before it reports a timeout.', SENDS_TWICE),
  'unknown-status-is-partial': fault('The Host files every status that it does not know under `error`.', {
    on: 'execute',
    answers: [{ set: '/outcome/status', to: 'error' }],
  }),
  'unknown-kind-is-internal': fault('The Host blames the request for every kind that it does not know.', {
    on: 'execute',
    answers: [{ set: '/error/kind', to: 'invalid_request' }],
  }),
  'branch-on-kind': fault('The Host searches the message for the words "not found".', {
    on: 'execute',
    answers: [{ set: '/error/kind', to: 'not_found' }],
  }),
  'client-reads-structured-content': fault('The Host parses the text block, as it does for other tools.', {
    on: 'validate',
    answers: [{ set: '^/result/structuredContent', to: planned('safe') }],
  }),
  'unknown-value-no-failure': fault('The Host validates answers against the closed enums of the 1.1 schema.', {
    on: 'learn',
    answers: AS_CARRIER_ERROR,
  }),
  'unknown-value-fallback': fault('The Host reads an unknown `promotion_authority` as the default, `caller`.', {
    on: 'discover',
    answers: [{ remove: '/languages/0/promotion_authority' }],
  }),
};

/** Runs the probe of a rule twice on our Host: as the Host is, and with the fault. */
export async function demonstrateClient(id: RuleId): Promise<Demonstration> {
  const [probe, hostFault] = [CLIENT_PROBES[id], CLIENT_FAULTS[id]];
  if (!probe || !hostFault) throw new Error(`No probe of a Host checks ${id}.`);
  const { story, approvesItself = false, tellsApprover, dropsNotifications } = hostFault;
  const faulty: HostTarget = {
    ...builtInHost,
    connect: (port, approve) =>
      builtInHost.connect(port, (request) => approvesItself || approve({ ...request, ...tellsApprover })),
  };
  return {
    subject: builtInHost.name,
    story,
    kept: await runClientProbe(probe, builtInHost),
    broken: await runClientProbe(probe, faulty, { carrier: withFault(hostFault), dropsNotifications }),
  };
}
