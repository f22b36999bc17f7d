import { appliesIf } from '../skip.ts';
import { STALE_TOKEN, UNKNOWN } from '../subject.ts';
import type { LanguageChecks } from './judge.ts';

/** The execute requests that must stop before anything runs: stages 1 to 4 of II 6.5.2. */
export const REFUSAL_CHECKS: LanguageChecks = {
  async 'PIL-EXECUTE-GUARD-B'(subject, judge) {
    const sample = subject.sample('invalid');
    const before = await subject.state();
    const reply = judge.action(await subject.execute(sample));
    judge.equal('status', reply.at('/outcome/status'), 'validation_error');
    judge.holds(
      'has-diagnostic',
      reply.each('/diagnostics', 'code').length > 0,
      'one or more',
      reply.at('/diagnostics'),
    );
    judge.keeps('run-id', 'execute-response-fields', /\/run_id$/);
    judge.equal('no-effects', await subject.state(), before);
  },

  async 'PIL-EXECUTE-DRIFT-B'(subject, judge) {
    const sample = subject.sample('valid');
    const before = await subject.state();
    const reply = judge.action(await subject.execute(sample, { expected_catalog_version: STALE_TOKEN }));
    judge.equal('status', reply.at('/outcome/status'), 'catalog_drift');
    judge.equal('no-effects', await subject.state(), before);
  },

  async 'PIL-EXECUTE-DRIFT-BEFORE-VALIDATION-B'(subject, judge) {
    const reply = judge.action(
      await subject.execute(subject.sample('invalid'), { expected_catalog_version: STALE_TOKEN }),
    );
    judge.equal('status', reply.at('/outcome/status'), 'catalog_drift');
  },

  async 'PIL-EXECUTE-PROMOTION-DRIFT-B'(subject, judge) {
    const breakPromotion = subject.hook('breakPromotion');
    const promoted = await subject.hook('promote')();
    await breakPromotion();
    const before = await subject.state();
    const reply = judge.action(await subject.executeRef(promoted));
    judge.equal('status', reply.at('/outcome/status'), 'promotion_drift');
    judge.equal('no-effects', await subject.state(), before);
    // Where Sessions share a catalog, later tests need the entry as it was.
    if (subject.given.mendPromotion) await subject.hook('mendPromotion')();
  },

  async 'PIL-EXECUTE-BOTH-RUNNABLES-B'(subject, judge) {
    const sample = subject.sample('valid');
    const ref = subject.given.promote ? (await subject.hook('promote')()).ref : UNKNOWN;
    judge.action(await subject.execute(sample, { program_ref: ref }));
  },

  async 'PIL-EXECUTE-NO-RUNNABLE-B'(subject, judge) {
    judge.action(await subject.execute(undefined, { input: {} }));
  },

  async 'PIL-EXECUTE-INPUT-BINDING-B'(subject, judge) {
    const { ref, badInput } = await subject.hook('promote')();
    const input = subject.part(badInput, 'promote', 'badInput in the result of its promote hook');
    const reply = judge.action(await subject.executeRef({ ref, input }));
    judge.equal('status', reply.at('/outcome/status'), 'validation_error');
    judge.includes('code', reply.each('/diagnostics', 'code'), 'input_binding');
    judge.keeps('path', 'input-finding-code', /\/path$/);
  },

  async 'PIL-EXECUTE-UNKNOWN-TRACE-LEVEL-B'(subject, judge) {
    const reply = judge.action(await subject.execute(subject.sample('valid'), { trace_level: 'verbose' }));
    judge.equal('is-tool-result', reply.inMessage('/error'), undefined);
  },

  async 'PIL-EXECUTE-TEST-RUN-UNDECLARED-B'(subject, judge) {
    subject.needsUndeclared('execute.test_run');
    judge.action(await subject.execute(subject.sample('valid'), { test_run: true }));
  },

  async 'PIL-EXECUTE-MODE-MISSING-B'(subject, judge) {
    const { name, execution } = subject.language;
    appliesIf(execution === 'both', `${name} declares the execution "${execution}", and the vector needs "both".`);
    judge.action(await subject.execute(subject.sample('valid'), { mode: undefined }));
  },

  async 'PIL-EXECUTE-STORE-UNSUPPORTED-B'(subject, judge) {
    const { name, retention } = subject.language;
    appliesIf(retention === 'none', `${name} declares the retention "${retention}", and the vector needs "none".`);
    judge.action(await subject.execute(subject.sample('valid'), { store: true }));
  },

  async 'PIL-EXECUTE-INTERNAL-B'(subject, judge) {
    const sample = subject.sample('crashesValidator');
    const before = await subject.state();
    judge.action(await subject.execute(sample));
    judge.equal('transport-unharmed', (await subject.learn()).error, undefined);
    judge.equal('no-effects', await subject.state(), before);
  },
};
