import { isOneOf } from '../../protocol/json.ts';
import { shapeFaults } from '../../protocol/schema.ts';
import { quote } from '../../protocol/suggest.ts';
import { appliesIf } from '../skip.ts';
import { UNKNOWN } from '../subject.ts';
import type { LanguageChecks } from './judge.ts';

const KEPT = { store: true, trace_level: 'full' };

/** What is stored, and what comes back through the fetch door (II 6.6). */
export const RETENTION_CHECKS: LanguageChecks = {
  async 'PIL-EXECUTE-STORE-FALSE-G'(subject, judge) {
    const reply = judge.action(await subject.execute(subject.sample('valid'), { store: false }));
    const runId = reply.at('/run_id');
    judge.holds('started', typeof runId === 'string' && reply.hasStarted, 'a started Run with an id', reply.at());
    const fetched = await subject.fetchTrace(runId);
    const found = { isError: fetched.inMessage('/result/isError'), kind: fetched.at('/error/kind') };
    judge.equal('not-found', found, { isError: true, kind: 'not_found' });
    judge.without('not-found', shapeFaults('RequestError', fetched.at()));
  },

  async 'PIL-EXECUTE-STORE-RETAIN-G'(subject, judge) {
    const reply = judge.action(await subject.execute(subject.sample('valid'), { store: true, trace_level: 'none' }));
    judge.keeps('no-trace', 'execute-trace-presence');
    const fetched = await subject.fetchTrace(reply.at('/run_id'));
    judge.keeps('fetched', 'store-true-fetchable');
    judge.without('fetched', shapeFaults('TraceFetchResponse', fetched.at()));
    judge.equal('fetched', fetched.at('/run_id'), reply.at('/run_id'));
    judge.equal('level', fetched.at('/trace/level'), subject.language.trace);
  },

  async 'PIL-TRACE-FETCH-RETAINED-G'(subject, judge) {
    const levels = subject.language.trace === 'full' ? ['summary', 'full'] : ['summary'];
    for (const [index, level] of levels.entries()) {
      const run = await subject.startRun({ store: true, trace_level: level });
      const reply = judge.action(await subject.fetchTrace(run.run_id));
      const recorded = reply.at('/trace/level');
      const allowed = levels.slice(index);
      judge.holds('level', isOneOf(allowed, recorded), allowed.map(quote).join(' or '), recorded);
      const atLevel = recorded === level ? reply : await subject.fetchTrace(run.run_id, level);
      judge.equal('same-trace', atLevel.at('/trace'), run.trace);
    }
  },

  async 'PIL-TRACE-FETCH-LEVEL-G'(subject, judge) {
    appliesIf(subject.language.trace === 'full', `${subject.language.name} does not record at the level full.`);
    const run = await subject.startRun(KEPT);
    const reply = judge.action(await subject.fetchTrace(run.run_id, 'summary'));
    judge.equal('level', reply.at('/trace/level'), 'summary');
    judge.without(
      'no-input',
      reply.items('/trace/steps').filter(({ input }) => input !== undefined),
    );
    judge.equal(
      'same-steps',
      reply.each('/trace/steps', 'id'),
      run.trace?.steps.map(({ id }) => id),
    );
  },

  async 'PIL-TRACE-FETCH-LEVEL-B'(subject, judge) {
    const run = await subject.startRun(KEPT);
    judge.action(await subject.fetchTrace(run.run_id, 'none'));
  },

  async 'PIL-TRACE-FETCH-INDISTINGUISHABLE-B'(subject, judge) {
    const { isAnonymous, connectAsOther } = subject.target;
    if (!(isAnonymous && subject.language.retention === 'session')) subject.part(connectAsOther, 'otherCaller');
    const unkept = await subject.startRun({ store: false });
    const foreign = await (await subject.asOtherCaller()).startRun(KEPT);
    const missing = judge.action(await subject.fetchTrace(UNKNOWN));
    for (const { run_id } of [unkept, foreign]) {
      judge.identical('identical', judge.action(await subject.fetchTrace(run_id)), missing);
    }
  },
};
