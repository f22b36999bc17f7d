import type { Promoted } from '../binding.ts';
import { orSkip } from '../judge.ts';
import type { Probe } from '../probe.ts';
import { valueAt } from '../../protocol/pointer.ts';
import { isPointer, UNKNOWN, type LanguageChecks } from './check.ts';

/** Tokens are opaque, so any other than the current one is stale (opaque-equality-only). */
const STALE_TOKEN = 'conformance_stale_token';

function promote(probe: Probe): Promise<Promoted> {
  return probe.part(probe.binding.promote, 'promote hook').call(probe.binding, probe.means.session);
}

/** A pointer to a member that is missing still leads into the input, as long as its parent is there. */
function leadsInto(input: unknown, path: unknown): boolean {
  return isPointer(path) && valueAt(input, path.replace(/\/[^/]*$/, '')) !== undefined;
}

/** The execute requests that must stop before anything runs: stages 1 to 4 of II 6.5.2. */
export const REFUSAL_CHECKS: LanguageChecks = {
  async 'PIL-EXECUTE-GUARD-B'(probe, judge) {
    const sample = probe.sample('invalid');
    const before = await probe.state();
    const reply = judge.action(await probe.execute(sample));
    judge.equal('`validation_error`', reply.at('/outcome/status'), 'validation_error');
    judge.holds('diagnostic', reply.each('/diagnostics', 'code').length > 0, 'one or more', reply.at('/diagnostics'));
    judge.holds('`run_id`', typeof reply.at('/run_id') === 'string', 'a string', reply.at('/run_id'));
    judge.equal('state of the Engine', await probe.state(), before);
  },

  async 'PIL-EXECUTE-DRIFT-B'(probe, judge) {
    const sample = probe.sample('valid');
    const before = await probe.state();
    const reply = judge.action(await probe.execute(sample, { expected_catalog_version: STALE_TOKEN }));
    judge.equal('`catalog_drift`', reply.at('/outcome/status'), 'catalog_drift');
    judge.equal('state of the Engine', await probe.state(), before);
  },

  async 'PIL-EXECUTE-DRIFT-BEFORE-VALIDATION-B'(probe, judge) {
    const reply = judge.action(await probe.execute(probe.sample('invalid'), { expected_catalog_version: STALE_TOKEN }));
    judge.equal('`catalog_drift`', reply.at('/outcome/status'), 'catalog_drift');
  },

  async 'PIL-EXECUTE-PROMOTION-DRIFT-B'(probe, judge) {
    const breakPromotion = probe.part(probe.binding.breakPromotion, 'breakPromotion hook');
    const { ref, input } = await promote(probe);
    await breakPromotion.call(probe.binding, probe.means.session);
    const before = await probe.state();
    const reply = judge.action(await probe.execute(undefined, { program_ref: ref, input }));
    judge.equal('`promotion_drift`', reply.at('/outcome/status'), 'promotion_drift');
    judge.equal('state of the Engine', await probe.state(), before);
  },

  async 'PIL-EXECUTE-BOTH-RUNNABLES-B'(probe, judge) {
    const sample = probe.sample('valid');
    const ref = probe.binding.promote ? (await promote(probe)).ref : UNKNOWN;
    judge.action(await probe.execute(sample, { program_ref: ref }));
  },

  async 'PIL-EXECUTE-NO-RUNNABLE-B'(probe, judge) {
    judge.action(await probe.execute(undefined, { input: {} }));
  },

  async 'PIL-EXECUTE-INPUT-BINDING-B'(probe, judge) {
    const { ref, badInput } = await promote(probe);
    const input = probe.part(badInput, 'badInput in what promote returns');
    const reply = judge.action(await probe.execute(undefined, { program_ref: ref, input }));
    const codes = reply.each('/diagnostics', 'code');
    const paths = reply.each('/diagnostics', 'path').filter((_, index) => codes[index] === 'input_binding');
    judge.equal('`validation_error`', reply.at('/outcome/status'), 'validation_error');
    judge.includes('`input_binding`', codes, 'input_binding');
    judge.without(
      'JSON Pointer',
      paths.filter((path) => !leadsInto(input, path)),
    );
  },

  async 'PIL-EXECUTE-UNKNOWN-TRACE-LEVEL-B'(probe, judge) {
    const reply = judge.action(await probe.execute(probe.sample('valid'), { trace_level: 'verbose' }));
    judge.equal('a tool result', reply.inMessage('/error'), undefined);
  },

  async 'PIL-EXECUTE-TEST-RUN-UNDECLARED-B'(probe, judge) {
    probe.needsUndeclared('execute.test_run');
    judge.action(await probe.execute(probe.sample('valid'), { test_run: true }));
  },

  async 'PIL-EXECUTE-MODE-MISSING-B'(probe, judge) {
    const { name, execution } = probe.language;
    orSkip(execution === 'both', `${name} has the execution ${execution}, not both.`);
    judge.action(await probe.execute(probe.sample('valid'), { mode: undefined }));
  },

  async 'PIL-EXECUTE-STORE-UNSUPPORTED-B'(probe, judge) {
    const { name, retention } = probe.language;
    orSkip(retention === 'none', `${name} has the retention ${retention}, not none.`);
    judge.action(await probe.execute(probe.sample('valid'), { store: true }));
  },

  async 'PIL-EXECUTE-INTERNAL-B'(probe, judge) {
    const sample = probe.sample('crashesValidator');
    const before = await probe.state();
    judge.action(await probe.execute(sample));
    judge.equal('transport is unharmed', (await probe.learn()).error, undefined);
    judge.equal('state of the Engine', await probe.state(), before);
  },
};
