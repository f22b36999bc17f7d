import type { ByRule } from '../../rules/method.ts';
import { ANY, type MessageEdit } from '../fault.ts';
import { answers, fault, hears, refusal, remove, secondTime, set, type LogFault } from './fault.ts';
import type { SceneName } from './scenes.ts';

const STEPS = '/trace/steps';

const inRun = (scene: SceneName, story: string, ...edits: MessageEdit[]): LogFault =>
  fault(scene, story, answers('execute', ...edits));
const overlooks = (scene: SceneName, story: string, name: string): LogFault =>
  fault(scene, story, hears('execute', remove(`/${name}`)));
const addsStep = (scene: SceneName, story: string, id: string, calls: string): LogFault =>
  inRun(
    scene,
    story,
    set(`${STEPS}/-`, { id, calls, input: {}, output: {}, outcome: { ok: true, status: 'success', error: null } }),
  );

const RANDOM_IDS = fault(
  'queryTwice',
  'The Engine numbers statements with a counter that it never resets.',
  secondTime(answers('execute', set(`${STEPS}/0/id`, 'stmt-2'))),
);
const NEVER_STORES = fault(
  'stored',
  'The Server drops the record of a Run that it was told to keep.',
  hears('execute', set('/store', false)),
);
const ALWAYS_STORES = overlooks('discarded', 'The Server keeps every Run, whatever `store` says.', 'store');
const TELLS_APART = fault('discarded', 'The Server helpfully says that the Run was not stored.', {
  ...answers('trace', set('/error/message', 'This Run was made with store: false.')),
  nth: 1,
});

/** Faults in Runs, in their traces, and in what is kept of them. */
export const RUN_FAULTS: ByRule<LogFault> = {
  'outcome-fields': inRun('run', 'The Server’s serialiser leaves out members that are null.', remove('/outcome/error')),
  'reserved-statuses-exact': inRun(
    'stale',
    'The Server has a name of its own for drift.',
    set('/outcome/status', 'stale_catalog'),
  ),
  'execute-response-fields': inRun('invalidRun', 'The Server gives an id only to Runs that start.', remove('/run_id')),
  'execute-trace-presence': overlooks(
    'untraced',
    'The Server sends the trace even when none is asked for.',
    'trace_level',
  ),
  'output-only-on-success': inRun('failing', 'The Server returns what it had so far as the output of a failed Run.', {
    copy: `${STEPS}/0/output`,
    to: '/output',
  }),
  'none-returns-outcome': inRun('untraced', 'The Server takes the run_id for a part of the trace.', remove('/run_id')),
  'partial-failure-response': inRun('failing', 'The Server throws away the trace when a step fails.', remove('/trace')),
  'runnable-selection-rejected': overlooks(
    'twoRunnables',
    'Given both, the Server runs the inline program.',
    'program_ref',
  ),
  'mode-required': fault(
    'noMode',
    'The Server takes `immediate` for the default.',
    hears('execute', set('/mode', 'immediate')),
  ),
  'store-true-unsupported': overlooks('storeUnsupported', 'The Server keeps no Runs, so it ignores `store`.', 'store'),
  'accept-inline-programs': fault(
    'run',
    'The Server runs promoted programs only.',
    refusal('execute', 'invalid_request', 'Promote the flow first.'),
  ),
  'accept-program-ref': fault(
    'promoted',
    'The Server lists promoted programs, and cannot run them.',
    refusal('execute', 'invalid_request', 'Send the flow itself.'),
  ),
  'execute-processing-order': overlooks(
    'staleAndInvalid',
    'The Server validates first, and looks at the token afterwards.',
    'expected_catalog_version',
  ),
  'catalog-drift-refusal': overlooks(
    'stale',
    'The Server finds the program still valid, and so runs it despite the drift.',
    'expected_catalog_version',
  ),
  'drift-token-honored': overlooks(
    'stale',
    'The Server accepts `expected_catalog_version`, and never reads it.',
    'expected_catalog_version',
  ),

  'trace-fields': inRun('run', 'The Server gives the run_id beside the trace, and not in it.', remove('/trace/run_id')),
  'trace-step-fields': inRun(
    'run',
    'The Server measures steps in fractions of a millisecond.',
    set(`${STEPS}/0/t_ms`, 0.42),
  ),
  'trace-step-input': fault(
    'summary',
    'The Server labels a full trace as a summary, inputs and all.',
    hears('execute', set('/trace_level', 'full')),
    answers('execute', set('/trace/level', 'summary')),
  ),
  'trace-step-output': inRun(
    'run',
    'The Server records the output of the last step only.',
    remove(`${STEPS}/0/output`),
  ),
  'decision-shape': inRun(
    'branch',
    'The Server records the value of the condition in place of the label of the arm.',
    set(`${STEPS}/0/decisions/0/took`, 'true'),
  ),
  'summary-supported': fault(
    'summary',
    'The Server has one sort of trace, and refuses to shorten it.',
    refusal('execute', 'invalid_request', 'trace_level is "full" or "none".'),
  ),
  'effective-level-stated': inRun(
    'summary',
    'The Server always states its ceiling as the level.',
    set('/trace/level', 'full'),
  ),
  'trace-flat-order': inRun('branch', 'The Server records a step when it ends, so a branch comes after its arm.', {
    move: `${STEPS}/0`,
    to: `${STEPS}/-`,
  }),
  'trace-step-identity': inRun(
    'loop',
    'The Server counts iterations from 0.',
    set(`${STEPS}/1/id`, 'do#0'),
    set(`${STEPS}/2/id`, 'do#1'),
  ),
  'no-unvalidated-operation': addsStep(
    'run',
    'The Engine sends a notice of its own after each Run.',
    'notice',
    'notify.facilities',
  ),
  'trace-names-calls': inRun('summary', 'The Server leaves `calls` out of a summary.', remove(`${STEPS}/*/calls`)),
  'trace-matches-plan': inRun(
    'run',
    'The Engine sends a command to the whole floor, and not to the device in the plan.',
    set(`${STEPS}/1/calls`, 'light.floor2_east'),
  ),
  'no-plan-if-divergent': inRun(
    'run',
    'An optimiser drops a step whose output is not used, after the plan was made.',
    remove(`${STEPS}/id=count`),
  ),
  'success-covers-expected': inRun('run', 'The Server leaves reads out of the trace.', remove(`${STEPS}/id=count`)),
  'incomplete-within-expected': addsStep(
    'failing',
    'After a failure the Engine undoes its work with a step that was never planned.',
    'undo',
    'light.lobby',
  ),
  'untaken-arms-absent': inRun(
    'branch',
    'The Server lists the steps of the other arm as skipped.',
    set(`${STEPS}/-`, { id: 'off', outcome: { ok: true, status: 'skipped', error: null } }),
  ),
  'reached-control-flow-traced': inRun(
    'emptyLoop',
    'The Server traces a loop only when it has something to visit.',
    remove(`${STEPS}/0`),
  ),
  'generated-step-ids': RANDOM_IDS,
  'generated-step-ids-stable': RANDOM_IDS,

  'store-true-retains': NEVER_STORES,
  'store-true-fetchable': NEVER_STORES,
  'store-false-discards': ALWAYS_STORES,
  'store-false-not-fetchable': ALWAYS_STORES,
  'store-independent-of-level': fault(
    'storedUntraced',
    'Asked for no trace, the Engine records no more than a summary.',
    hears('trace', set('/trace_level', 'summary')),
  ),
  'retention-honored': fault(
    'fetched',
    'The Server keeps a Run only when it is told to.',
    hears('execute', set('/store', false)),
  ),
  'fetch-level': fault(
    'fetchedSummary',
    'The Server returns the stored trace as it is.',
    hears('trace', remove('/trace_level')),
  ),
  'fetch-no-more-than-recorded': fault(
    'fetched',
    'The Server fills out a stored trace from its device log.',
    answers(
      'trace',
      set(`${STEPS}/-`, { id: 'poll', calls: 'meter.power', outcome: { ok: true, status: 'success', error: null } }),
    ),
  ),
  'fetch-indistinguishable': TELLS_APART,
  'whole-result-indistinguishable': fault(
    'discarded',
    'The errors are the same, but the text block of one gives the reason away.',
    { ...answers('trace', set('^/result/content/0/text', 'That Run was not stored.')), nth: 1 },
  ),
  'idempotent-replay': overlooks(
    'repeated',
    'The Server accepts an idempotency key, and runs the program again.',
    'idempotency_key',
  ),
  'deduplication-window': fault(
    'repeated',
    'The Server forgets a key as soon as its Run has ended.',
    secondTime(hears('execute', remove('/idempotency_key'))),
  ),
  'idempotency-conflict': fault(
    'keyReused',
    'The Server looks at the key alone, and answers another program with the first result.',
    { on: 'execute', when: { '/idempotency_key': ANY }, repeats: true },
  ),
};
