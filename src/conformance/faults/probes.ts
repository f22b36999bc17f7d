import { EXTENSION_KEY, GUIDE_TOOL } from '../../protocol/constants.ts';
import { appendPointer } from '../../protocol/pointer.ts';
import { seededHex } from '../../protocol/random.ts';
import { SUCCESS } from '../../protocol/results.ts';
import { builtInServers, type BuiltInServer } from '../bindings/built-in.ts';
import type { ByRule } from '../rules/method.ts';
import { PROBES } from '../rules/probes/index.ts';
import { runProbe } from '../rules/probes/probe.ts';
import type { RuleId } from '../rules/requirements.ts';
import { UNKNOWN } from '../subject.ts';
import { Tester } from '../tester.ts';
import { withFault } from './apply.ts';
import { ANY, type Change, type Demonstration, type MessageEdit, type Fault, type JudgedLog } from './fault.ts';

/** A fault that a probe catches, on the built-in server that can show it. */
export interface ProbeFault extends Fault {
  readonly server: BuiltInServer;
}

const on =
  (server: BuiltInServer) =>
  (story: string, ...changes: Change[]): ProbeFault => ({ server, story, changes });
const [harborview, logbook, tally] = [on('harborview'), on('logbook'), on('tally')];

const NOTIFY = { id: 'also', do: 'call', device: 'notify.facilities', action: 'send', with: { message: 'Hello' } };
const SENDS_A_MESSAGE = { name: 'run_flow', arguments: { flow: { steps: [NOTIFY] }, mode: 'immediate' } };
const READ_ONLY = { readOnly: true, destructive: false, openWorld: false };
const BADGES = { id: 'badges', kind: 'table', name: 'Badges', input_schema: {}, risk: 'read', risk_hints: READ_ONLY };

const carrierError = (code: number, message: string): MessageEdit[] => [
  { remove: '^/result' },
  { set: '^/error', to: { code, message } },
];
const answer = (structuredContent: object): MessageEdit[] => [
  { set: '^/result/structuredContent', to: structuredContent },
  { set: '^/result/isError', to: false },
];
const RAN = answer({ run_id: 'run_1', outcome: SUCCESS });

const NO_CATALOG = harborview(
  'The Server checks the names of devices, and declares no catalog in which to find them.',
  {
    on: 'discover',
    answers: [{ remove: '/languages/0/capabilities/catalog' }, { remove: '/languages/0/catalog' }],
  },
);

/** For each rule that a probe checks, a way to break it. */
export const PROBE_FAULTS: ByRule<ProbeFault> = {
  'ignore-unknown-members': logbook(
    'The Server parses its arguments strictly, and refuses one that it does not know.',
    {
      on: GUIDE_TOOL,
      when: { [`/${UNKNOWN}`]: ANY },
      answers: carrierError(-32602, `Unrecognized key: ${UNKNOWN}`),
    },
  ),
  'ignore-unknown-settings': logbook('The Server refuses a Client whose settings have more than `version`.', {
    on: 'initialize',
    when: { [`${appendPointer('/capabilities/extensions', EXTENSION_KEY)}/${UNKNOWN}`]: ANY },
    answers: carrierError(-32602, `Unrecognized setting: ${UNKNOWN}`),
  }),
  'core-behavior-unchanged': logbook('The Server turns away every Client that has not declared Pilotage.', {
    on: 'initialize',
    when: { '/capabilities/extensions': undefined },
    answers: carrierError(-32600, 'This server is for Pilotage clients only.'),
  }),
  'tools-exposed-to-all': logbook('The Server shows no tools to a Client that has not declared Pilotage.', {
    on: 'tools/list',
    nth: 2,
    answers: [{ set: '/tools', to: [] }],
  }),

  'catalog-for-bound-names': NO_CATALOG,
  'catalog-obligation': NO_CATALOG,
  'catalog-version-changes': logbook('The Server sends its own release number as the token.', {
    on: 'lookup',
    answers: [{ set: '/catalog_version', to: '1.0.0' }],
  }),
  'reject-reserved-characters': harborview(
    'The Server quietly tidies a `#` out of a step id, and accepts the program.',
    {
      on: 'validate',
      hears: [{ within: '/flow/steps/0/id', text: '#', to: '_' }],
    },
  ),
  'constraint-fallback': harborview('The Server files a number that is out of range under the nearest code it has.', {
    on: 'validate',
    answers: [{ set: '/diagnostics/*/code', to: 'type_error' }],
  }),
  'error-status-fallback': logbook('The Server calls a plain failure `failed`.', {
    on: 'execute',
    answers: [{ set: '/outcome/status', to: 'failed' }],
  }),
  'plan-all-arms': harborview('The Engine plans only the arm that it would take now.', {
    on: 'validate',
    answers: [{ remove: '/plan/steps/id=light_off' }],
  }),
  'trace-flat-order': harborview('The Server lists the steps of a Run with the latest first.', {
    on: 'execute',
    answers: [{ move: '/trace/steps/0', to: '/trace/steps/-' }],
  }),
  'trace-names-calls': logbook('The Server makes no plans, and so sees no need for `calls` in its traces.', {
    on: 'execute',
    answers: [{ remove: '/trace/steps/*/calls' }],
  }),
  'bounded-evaluation': logbook('The parser recurses without a limit, until the stack runs out.', {
    on: 'validate',
    answers: [{ set: '/error', to: { kind: 'internal', message: 'Maximum call stack size exceeded' } }],
  }),
  'validation-bound-error': logbook('The Server reports a program that is too large as a bad request.', {
    on: 'validate',
    answers: [{ set: '/error/kind', to: 'invalid_request' }],
  }),
  'execute-is-bounded': logbook(
    'The Server measures a program in the validate tool, and forgets to in the execute tool.',
    {
      on: 'execute',
      hears: [{ set: '/query', to: 'count doors' }],
    },
  ),

  'discover-no-side-effects': harborview('The Server tells the facilities team whenever someone reads the manifest.', {
    on: 'discover',
    alsoCalls: SENDS_A_MESSAGE,
  }),
  'validate-no-side-effects': harborview('The Server finds out whether a step works by trying it.', {
    on: 'validate',
    alsoCalls: SENDS_A_MESSAGE,
  }),
  'execution-mode-semantics': harborview('The Server accepts `test_run`, and commits the Run all the same.', {
    on: 'execute',
    hears: [{ remove: '/test_run' }],
  }),
  'risk-consistent': harborview('The Server’s plans call every program read-only.', {
    on: 'validate',
    answers: [
      { set: '/plan/steps/*/risk', to: 'safe' },
      { set: '/plan/steps/*/risk_hints', to: READ_ONLY },
      { set: '/plan/max_risk', to: 'safe' },
      { set: '/plan/max_risk_hints', to: READ_ONLY },
    ],
  }),
  containment: harborview('The Engine helpfully ends every Run by switching a light off.', {
    on: 'execute',
    hears: [
      { set: '/flow/steps/-', to: { id: 'tidy_up', do: 'call', device: 'light.floor2_east', action: 'turn_off' } },
    ],
  }),
  'catalog-drift-refusal': harborview('The Server compares the token only once the Run is over.', {
    on: 'execute',
    alsoCalls: SENDS_A_MESSAGE,
  }),
  'execute-revalidates': harborview(
    'The Server checks each step only when it comes to it, after the earlier ones have run.',
    { on: 'execute', alsoCalls: SENDS_A_MESSAGE },
  ),
  'idempotent-replay': harborview('The Server looks the key up only after the Run, and then sends the first answer.', {
    on: 'execute',
    when: { '/idempotency_key': ANY },
    hears: [{ remove: '/idempotency_key' }],
    repeats: true,
  }),
  'refusals-not-replayed': harborview('The Server keeps every answer under its key, a refusal too.', {
    on: 'execute',
    when: { '/idempotency_key': ANY },
    repeats: true,
  }),

  'catalog-authorization-scope': logbook('The Server checks the caller in `get`, and forgets to in `list`.', {
    on: 'lookup',
    when: { '/verb': 'list' },
    answers: [{ set: '/items/-', to: BADGES }],
  }),
  'invisible-equals-nonexistent': logbook('The Server politely says that the caller may not see the entry.', {
    on: 'lookup',
    when: { '/id': 'badges' },
    answers: [{ set: '/error/message', to: 'Only an auditor may see this table.' }],
  }),
  'whole-result-indistinguishable': logbook('The error is the same for a hidden entry, but its text block is not.', {
    on: 'lookup',
    when: { '/id': 'badges' },
    answers: [{ set: '^/result/content/0/text', to: 'Access denied.' }],
  }),
  'hints-visible-only': logbook('The Server looks for the nearest name in the whole catalog.', {
    on: 'validate',
    answers: [{ set: '/diagnostics/0/hint', to: 'Did you mean "badges"?' }],
  }),
  'validation-confidential': logbook('The validator knows every table, and leaves authorisation to the Run.', {
    on: 'validate',
    when: { '/query': 'count badges' },
    hears: [{ set: '/query', to: 'count doors' }],
    answers: [{ set: '/references', to: ['badges'] }],
  }),
  'authorize-at-execution': logbook('The Server trusts that whoever executes a program has validated it.', {
    on: 'execute',
    hears: [{ set: '/query', to: 'count doors' }],
    answers: [{ set: '/trace/steps/0/calls', to: 'badges' }],
  }),
  'catalog-version-scoped': tally('The Server computes one token over the whole catalog, for all callers.', {
    on: 'lookup',
    nth: 3,
    answers: [{ set: '/catalog_version', to: 'cv_6e1d0c5b7a2f9348' }],
  }),
  'unauthorized-ref-indistinguishable': harborview('The Server explains that the ref belongs to someone else.', {
    on: 'execute',
    nth: 1,
    answers: [{ set: '/error/message', to: 'This program belongs to another caller.' }],
  }),
  'traces-protected': tally('The Server gives a trace to whoever knows its `run_id`.', {
    on: 'trace',
    answers: answer({
      outcome: SUCCESS,
      trace: { level: 'summary', steps: [{ id: 'add-1', calls: 'flares', outcome: SUCCESS, output: 1 }] },
    }),
  }),

  'promoted-in-catalog': harborview('The Server lists a promoted program without saying what input it takes.', {
    on: 'lookup',
    answers: [{ remove: '/entry/input_schema' }],
  }),
  'promoted-risk-honest': harborview('The Server labels every promoted program safe, as someone has looked at it.', {
    on: 'lookup',
    when: { '/verb': 'get' },
    answers: [
      { set: '/entry/risk', to: 'safe' },
      { set: '/entry/risk_hints', to: READ_ONLY },
    ],
  }),
  'promoted-ref-immutable': harborview('The Server makes the ref from the name alone, so a new body takes it over.', {
    on: 'promote_flow',
    repeats: true,
  }),
  'promotion-baseline-excludes': tally(
    'The Server takes a hash of the whole entry for its baseline.',
    {
      on: 'describe_counter',
      alsoCalls: { name: 'retype_counter', arguments: { id: 'ropes' } },
    },
    { on: 'lookup', answers: [{ set: '/items/kind=counter/output_schema/type', to: 'integer' }] },
  ),
  'promotion-baseline-recorded': tally(
    'The Server leaves `output_schema` out of the baseline, and so sees no change.',
    {
      on: 'execute',
      answers: RAN,
    },
  ),
  'promotion-drift-refusal': tally('The Server reports a changed baseline as `catalog_drift`, which invites a retry.', {
    on: 'execute',
    answers: [{ set: '/outcome/status', to: 'catalog_drift' }],
  }),
  'promotion-mismatch-terminal': tally('The Server compares anew each time, and forgets that the ref has drifted.', {
    on: 'execute',
    nth: 2,
    answers: RAN,
  }),
};

/** Runs the probe of a rule twice on a built-in server: as the server is, and with the fault. */
export async function demonstrateProbe(id: RuleId): Promise<Demonstration> {
  const [probe, fault] = [PROBES[id], PROBE_FAULTS[id]];
  if (!probe || !fault) throw new Error(`No probe checks ${id}.`);

  const show = async (changes: readonly Change[]): Promise<JudgedLog & { subject: string }> => {
    const randomHex = seededHex(id);
    const sound = builtInServers({ randomHex, now: () => 0 })[fault.server];
    const wrap = withFault({ changes });
    // Only the first caller meets the fault. The second builds the setup.
    const tester = await Tester.of({ ...sound, connect: () => wrap(sound.connect()) }, { randomHex, now: () => 0 });
    const verdict = await runProbe(probe, tester);
    if (!verdict) throw new Error(`${sound.name} has no Language on which to try ${id}.`);
    return { subject: sound.name, log: tester.log, verdict };
  };
  const { subject, ...kept } = await show([]);
  const { log, verdict } = await show(fault.changes);
  return { subject, story: fault.story, kept, broken: { log, verdict } };
}
