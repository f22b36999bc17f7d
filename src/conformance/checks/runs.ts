import { REFUSAL_STATUSES, RESERVED_STATUSES } from '../../protocol/constants.ts';
import { expectedSteps } from '../../protocol/correspondence.ts';
import { isOneOf } from '../../protocol/json.ts';
import { isShape } from '../../protocol/schema.ts';
import { baseId } from '../../protocol/trace-ids.ts';
import type { Probe } from '../probe.ts';
import type { Reply } from '../reply.ts';
import type { LanguageChecks } from './check.ts';

const FULL = { trace_level: 'full' };
const STEPS = '/trace/steps';

/** Tells whether execution began (II 3.6). */
export function hasStarted(reply: Reply): boolean {
  const status = reply.at('/outcome/status');
  return typeof status === 'string' && !isOneOf(REFUSAL_STATUSES, status);
}

/** The step ids of a Run's own entries, without those of an expanded sub-program (II 5.8.4). */
function tracedSteps(reply: Reply): string[] {
  const ids = reply.each(STEPS, 'id').map(String);
  return ids.filter((id) => !id.includes('/')).map(baseId);
}

/** The `took` of each decision, for each entry of one branch or loop. */
function decisionsOf(reply: Reply, step: string): unknown[][] {
  return reply.each(STEPS, 'id').flatMap((id, index) => {
    return id === step ? [reply.each(`${STEPS}/${index}/decisions`, 'took')] : [];
  });
}

const freshKey = (probe: Probe): string => `conformance-${probe.means.randomHex(16)}`;

/** The Runs that start: their outcomes, their inline traces, and their replay. */
export const RUN_CHECKS: LanguageChecks = {
  async 'PIL-EXECUTE-SUCCESS-G'(probe, judge) {
    const sample = probe.sample('valid');
    const token = probe.declares('catalog') ? await probe.currentToken() : undefined;
    const reply = judge.action(await probe.execute(sample, { ...FULL, expected_catalog_version: token }));
    const [ok, status, error] = ['ok', 'status', 'error'].map((member) => reply.at(`/outcome/${member}`));
    judge.equal('The outcome', { ok, status, error }, { ok: true, status: 'success', error: null });
    judge.equal('effective level', reply.at('/trace/level'), probe.language.trace);
    const [ids, calls] = [reply.each(STEPS, 'id'), reply.each(STEPS, 'calls')];
    judge.equal(
      'appears once',
      ids,
      sample.steps.map(({ id }) => id),
    );
    const invoking = sample.steps.filter((step) => step.calls !== undefined);
    judge.equal(
      'in `calls`',
      invoking.map(({ id }) => ({ id, calls: calls[ids.indexOf(id)] })),
      invoking,
    );
  },

  async 'PIL-EXECUTE-IDEMPOTENT-REPLAY-G'(probe, judge) {
    const sample = probe.sample('valid');
    probe.part(probe.binding.state, 'state hook');
    const args = { idempotency_key: freshKey(probe) };
    const first = judge.action(await probe.execute(sample, args));
    const between = await probe.state();
    const second = judge.action(await probe.execute(sample, args));
    judge.holds('runs once', hasStarted(first), 'a started Run', first.at());
    judge.equal('runs once', await probe.state(), between);
    judge.equal('identical', second.at('/run_id'), first.at('/run_id'));
    judge.equal('identical', second.at(), first.at());
  },

  async 'PIL-EXECUTE-IDEMPOTENT-CONFLICT-B'(probe, judge) {
    const sample = probe.sample('valid');
    const input = probe.part(sample.otherInput, 'programs.valid.otherInput');
    const args = { idempotency_key: freshKey(probe) };
    await probe.startRun(args);
    judge.action(await probe.execute(sample, { ...args, input }));
  },

  async 'PIL-TRACE-BRANCH-DECISION-G'(probe, judge) {
    const sample = probe.sample('branching');
    const { plan } = (await probe.validate(sample)).need('ValidateResponse');
    const arm = plan?.steps.find(({ id }) => id === sample.chosen)?.arm;
    if (!plan || !arm) throw new Error(`The setup needs a plan that has the step "${sample.chosen}" in an arm.`);

    const reply = judge.action(await probe.execute(sample, FULL));
    const entries = decisionsOf(reply, arm.branch);
    const traced = tracedSteps(reply);
    const once = entries.length === 1 && entries[0]?.length === 1;
    judge.holds('entry of its own', once, `one entry "${arm.branch}" with one decision`, reply.at(STEPS));
    judge.equal('`took`', entries[0]?.[0], arm.label);
    const others = plan.steps.filter((step) => step.arm?.branch === arm.branch && step.arm.label !== arm.label);
    judge.without(
      'another arm',
      others.map(({ id }) => id).filter((id) => traced.includes(id)),
    );
    const trace = reply.at('/trace');
    const expected = isShape('Trace', trace) ? expectedSteps(plan, trace).map(({ id }) => id) : [];
    judge.equal('expected set', reply.at('/outcome/status'), 'success');
    judge.without(
      'expected set',
      [...new Set([sample.chosen, ...expected])].filter((id) => !traced.includes(id)),
    );
  },

  async 'PIL-TRACE-ZERO-ITERATION-LOOP-G'(probe, judge) {
    const sample = probe.sample('emptyLoop');
    const reply = judge.action(await probe.execute(sample, FULL));
    const entries = decisionsOf(reply, sample.loop);
    judge.holds('exactly one entry', entries.length === 1, `one entry "${sample.loop}"`, reply.each(STEPS, 'id'));
    judge.equal('`exit`', entries[0], ['exit']);
    judge.without(
      'the body',
      tracedSteps(reply).filter((id) => sample.body.includes(id)),
    );
    judge.equal('`success`', reply.at('/outcome/status'), 'success');
  },

  async 'PIL-TRACE-PARTIAL-B'(probe, judge) {
    const sample = probe.sample('secondStepFails');
    const reply = judge.action(await probe.execute(sample, FULL));
    const status = reply.at('/outcome/status');
    judge.equal('`ok`', reply.at('/outcome/ok'), false);
    const first = { id: reply.at(`${STEPS}/0/id`), ok: reply.at(`${STEPS}/0/outcome/ok`) };
    judge.equal('begins with', first, { id: sample.steps[0], ok: true });
    judge.without(
      'expected set',
      tracedSteps(reply).filter((id) => !sample.steps.includes(id)),
    );
    const fits = isOneOf(RESERVED_STATUSES, status) ? status === 'partial' : (await probe.closedSets())(status);
    judge.holds('The status', fits, '"partial", or a status of the Engine that its guide lists', status);
  },

  async 'PIL-EXECUTE-TRACE-NONE-G'(probe, judge) {
    const reply = judge.action(await probe.execute(probe.sample('valid'), { trace_level: 'none' }));
    judge.holds('`run_id`', typeof reply.at('/run_id') === 'string', 'a string', reply.at('/run_id'));
    judge.holds('`outcome`', hasStarted(reply), 'the outcome of a started Run', reply.at('/outcome'));
    judge.equal('no `trace`', reply.at('/trace'), undefined);
  },

  async 'PIL-EXECUTE-ENGINE-ERROR-B'(probe, judge) {
    const reply = judge.action(await probe.execute(probe.sample('failsCleanly'), FULL));
    const [ok, status, error] = ['ok', 'status', 'error'].map((member) => reply.at(`/outcome/${member}`));
    judge.equal('`ok` is false', { ok, status }, { ok: false, status: 'error' });
    judge.holds('is a string', typeof error === 'string', 'a string', error);
    judge.equal('neither', reply.error, undefined);
  },
};
