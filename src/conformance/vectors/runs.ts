import { RESERVED_STATUSES } from '../../protocol/constants.ts';
import { isOneOf } from '../../protocol/json.ts';
import { baseId } from '../../protocol/trace-ids.ts';
import type { ObservedReply } from '../reply.ts';
import type { LanguageChecks } from './judge.ts';

const FULL = { trace_level: 'full' };
const STEPS = '/trace/steps';

/** The step ids of a Run's own entries, without those of an expanded sub-program (II 5.8.4). */
function tracedSteps(reply: ObservedReply): string[] {
  const ids = reply.each(STEPS, 'id').map(String);
  return ids.filter((id) => !id.includes('/')).map(baseId);
}

/** The `took` of each decision, for each entry of one branch or loop. */
function decisionsOf(reply: ObservedReply, step: string): unknown[][] {
  return reply.each(STEPS, 'id').flatMap((id, index) => {
    return id === step ? [reply.each(`${STEPS}/${index}/decisions`, 'took')] : [];
  });
}

/** The Runs that start: their outcomes, their inline traces, and their replay. */
export const RUN_CHECKS: LanguageChecks = {
  async 'PIL-EXECUTE-SUCCESS-G'(subject, judge) {
    const sample = subject.sample('valid');
    const token = subject.declares('catalog') ? await subject.currentToken() : undefined;
    const reply = judge.action(await subject.execute(sample, { ...FULL, expected_catalog_version: token }));
    const [ok, status, error] = ['ok', 'status', 'error'].map((member) => reply.at(`/outcome/${member}`));
    judge.equal('outcome', { ok, status, error }, { ok: true, status: 'success', error: null });
    judge.equal('level', reply.at('/trace/level'), subject.language.trace);
    const [ids, calls] = [reply.each(STEPS, 'id'), reply.each(STEPS, 'calls')];
    judge.equal(
      'each-once',
      ids,
      sample.steps.map(({ id }) => id),
    );
    const invoking = sample.steps.filter((step) => step.calls !== undefined);
    judge.equal(
      'calls',
      invoking.map(({ id }) => ({ id, calls: calls[ids.indexOf(id)] })),
      invoking,
    );
  },

  async 'PIL-EXECUTE-IDEMPOTENT-REPLAY-G'(subject, judge) {
    const sample = subject.sample('valid');
    subject.hook('state');
    const args = { idempotency_key: subject.freshKey() };
    const first = judge.action(await subject.execute(sample, args));
    const between = await subject.state();
    const second = judge.action(await subject.execute(sample, args));
    judge.holds('runs-once', first.hasStarted, 'a started Run', first.at());
    judge.equal('runs-once', await subject.state(), between);
    judge.equal('identical', second.at('/run_id'), first.at('/run_id'));
    judge.equal('identical', second.at(), first.at());
  },

  async 'PIL-EXECUTE-IDEMPOTENT-CONFLICT-B'(subject, judge) {
    const other = subject.otherRun();
    const args = { idempotency_key: subject.freshKey() };
    await subject.startRun(args);
    judge.action(await subject.execute(other, args));
  },

  async 'PIL-TRACE-BRANCH-DECISION-G'(subject, judge) {
    const sample = subject.sample('branching');
    const { plan } = (await subject.validate(sample)).need('ValidateResponse');
    const arm = plan?.steps.find(({ id }) => id === sample.chosen)?.arm;
    if (!plan || !arm) throw new Error(`The setup needs a plan that has the step "${sample.chosen}" in an arm.`);

    const reply = judge.action(await subject.execute(sample, FULL));
    const entries = decisionsOf(reply, arm.branch);
    const once = entries.length === 1 && entries[0]?.length === 1;
    judge.holds('own-entry', once, `one entry "${arm.branch}" with one decision`, reply.at(STEPS));
    judge.equal('took', entries[0]?.[0], arm.label);
    judge.keeps('other-arms-absent', 'untaken-arms-absent');
    judge.equal('expected-present', reply.at('/outcome/status'), 'success');
    judge.includes('expected-present', tracedSteps(reply), sample.chosen);
    judge.keeps('expected-present', 'success-covers-expected');
  },

  async 'PIL-TRACE-ZERO-ITERATION-LOOP-G'(subject, judge) {
    const sample = subject.sample('emptyLoop');
    const reply = judge.action(await subject.execute(sample, FULL));
    const entries = decisionsOf(reply, sample.loop);
    judge.holds('one-entry', entries.length === 1, `one entry "${sample.loop}"`, reply.each(STEPS, 'id'));
    judge.equal('exit', entries[0], ['exit']);
    judge.without(
      'body-absent',
      tracedSteps(reply).filter((id) => sample.body.includes(id)),
    );
    judge.equal('status', reply.at('/outcome/status'), 'success');
  },

  async 'PIL-TRACE-PARTIAL-B'(subject, judge) {
    const sample = subject.sample('secondStepFails');
    const reply = judge.action(await subject.execute(sample, FULL));
    const status = reply.at('/outcome/status');
    judge.equal('not-ok', reply.at('/outcome/ok'), false);
    const own = reply.each(STEPS, 'id').findIndex((id) => !String(id).includes('/'));
    const first = { id: tracedSteps(reply)[0], ok: reply.at(`${STEPS}/${own}/outcome/ok`) };
    judge.equal('first-step', first, { id: sample.steps[0], ok: true });
    judge.without(
      'within-expected',
      tracedSteps(reply).filter((id) => !sample.steps.includes(id)),
    );
    await subject.fetchClosedSets();
    if (isOneOf(RESERVED_STATUSES, status)) judge.equal('status', status, 'partial');
    else judge.keeps('status', 'engine-statuses-listed');
  },

  async 'PIL-EXECUTE-TRACE-NONE-G'(subject, judge) {
    const reply = judge.action(await subject.execute(subject.sample('valid'), { trace_level: 'none' }));
    judge.keeps('run-id', 'none-returns-outcome', /\/run_id$/);
    judge.holds('started', reply.hasStarted, 'the outcome of a started Run', reply.at('/outcome'));
    judge.keeps('no-trace', 'execute-trace-presence');
  },

  async 'PIL-EXECUTE-ENGINE-ERROR-B'(subject, judge) {
    const reply = judge.action(await subject.execute(subject.sample('failsCleanly'), FULL));
    const [ok, status] = [reply.at('/outcome/ok'), reply.at('/outcome/status')];
    judge.equal('status', { ok, status }, { ok: false, status: 'error' });
    judge.keeps('has-message', 'outcome-fields', /Content\/outcome\/error$/);
    judge.equal('is-result', reply.error, undefined);
  },
};
