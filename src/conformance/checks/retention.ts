import { shapeFaults } from '../../protocol/schema.ts';
import { orSkip } from '../judge.ts';
import { UNKNOWN, type LanguageChecks } from './check.ts';
import { hasStarted } from './runs.ts';

const KEPT = { store: true, trace_level: 'full' };

/** What is stored, and what comes back through the fetch door (II 6.6). */
export const RETENTION_CHECKS: LanguageChecks = {
  async 'PIL-EXECUTE-STORE-FALSE-G'(probe, judge) {
    const reply = judge.action(await probe.execute(probe.sample('valid'), { store: false }));
    const runId = reply.at('/run_id');
    judge.holds('`run_id`', typeof runId === 'string' && hasStarted(reply), 'a started Run with an id', reply.at());
    const fetched = await probe.fetchTrace(runId);
    const found = { isError: fetched.inMessage('/result/isError'), kind: fetched.at('/error/kind') };
    judge.equal('`not_found`', found, { isError: true, kind: 'not_found' });
    judge.without('`not_found`', shapeFaults('RequestError', fetched.at()));
  },

  async 'PIL-EXECUTE-STORE-RETAIN-G'(probe, judge) {
    const reply = judge.action(await probe.execute(probe.sample('valid'), { store: true, trace_level: 'none' }));
    judge.equal('no inline', reply.at('/trace'), undefined);
    const fetched = await probe.fetchTrace(reply.at('/run_id'));
    judge.equal('Fetching', fetched.error, undefined);
    judge.without('Fetching', shapeFaults('TraceFetchResponse', fetched.at()));
    judge.equal('Fetching', fetched.at('/run_id'), reply.at('/run_id'));
    judge.equal('recorded level', fetched.at('/trace/level'), probe.language.trace);
  },

  async 'PIL-TRACE-FETCH-RETAINED-G'(probe, judge) {
    const run = await probe.startRun(KEPT);
    const reply = judge.action(await probe.fetchTrace(run.run_id));
    judge.equal('equals the inline', reply.at('/trace'), run.trace);
    judge.equal('recorded level', reply.at('/trace/level'), probe.language.trace);
  },

  async 'PIL-TRACE-FETCH-LEVEL-G'(probe, judge) {
    orSkip(probe.language.trace === 'full', `${probe.language.name} does not record at the level full.`);
    const run = await probe.startRun(KEPT);
    const reply = judge.action(await probe.fetchTrace(run.run_id, 'summary'));
    judge.equal('`level`', reply.at('/trace/level'), 'summary');
    judge.without(
      '`input`',
      reply.items('/trace/steps').filter(({ input }) => input !== undefined),
    );
    judge.equal(
      'recorded steps',
      reply.each('/trace/steps', 'id'),
      run.trace?.steps.map(({ id }) => id),
    );
  },

  async 'PIL-TRACE-FETCH-LEVEL-B'(probe, judge) {
    const run = await probe.startRun(KEPT);
    judge.action(await probe.fetchTrace(run.run_id, 'none'));
  },

  async 'PIL-TRACE-FETCH-INDISTINGUISHABLE-B'(probe, judge) {
    if (probe.language.retention !== 'session' && !probe.means.hasOtherCaller) {
      probe.part(probe.binding.otherCaller, 'otherCaller');
    }
    const unkept = await probe.startRun({ store: false });
    const foreign = await (await probe.asOtherCaller()).startRun(KEPT);
    const missing = judge.action(await probe.fetchTrace(UNKNOWN));
    for (const { run_id } of [unkept, foreign]) {
      judge.identical('identical', judge.action(await probe.fetchTrace(run_id)), missing);
    }
  },
};
