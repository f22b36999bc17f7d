import { isObject } from '../../protocol/json.ts';
import { shapeFaults } from '../../protocol/schema.ts';
import { appliesIf } from '../skip.ts';
import { UNKNOWN } from '../subject.ts';
import type { LanguageChecks } from './judge.ts';

export const VALIDATE_CHECKS: LanguageChecks = {
  async 'PIL-VALIDATE-GOOD-G'(subject, judge) {
    const reply = judge.action(await subject.validate(subject.sample('valid')));
    const plan = reply.at('/plan');
    judge.equal('valid', reply.at('/valid'), true);
    judge.without(
      'no-errors',
      reply.items('/diagnostics').filter(({ severity }) => severity === 'error'),
    );
    if (subject.declares('plan')) judge.without('plan', shapeFaults('Plan', plan));
    else judge.equal('plan', plan, undefined);
    const token = subject.declares('catalog') ? await subject.currentToken() : undefined;
    judge.equal('token', reply.at('/catalog_version'), token);
  },

  async 'PIL-VALIDATE-UNKNOWN-NAME-B'(subject, judge) {
    const reply = judge.action(await subject.validate(subject.sample('unknownName')));
    judge.equal('invalid', reply.at('/valid'), false);
    judge.includes('has-error', reply.each('/diagnostics', 'severity'), 'error');
    judge.keeps('dialect', 'diagnostic-fields', /\/path$/);
    await subject.fetchClosedSets();
    judge.keeps('code-listed', 'diagnostic-code-closed');
  },

  async 'PIL-VALIDATE-WARNINGS-ONLY-G'(subject, judge) {
    const reply = judge.action(await subject.validate(subject.sample('warningsOnly')));
    const severities = reply.each('/diagnostics', 'severity');
    judge.equal('valid', reply.at('/valid'), true);
    judge.holds('has-diagnostic', severities.length > 0, 'one or more', reply.at('/diagnostics'));
    judge.without(
      'only-warnings',
      severities.filter((severity) => severity !== 'warning'),
    );
    const planned = subject.declares('plan');
    judge.holds('plan', isObject(reply.at('/plan')) === planned, planned ? 'a plan' : 'no plan', reply.at('/plan'));
  },

  async 'PIL-VALIDATE-SIDE-EFFECT-FREE-G'(subject, judge) {
    const sample = subject.sample('valid');
    const before = await subject.state();
    for (let round = 0; round < 3; round++) judge.action(await subject.validate(sample));
    judge.equal('no-effects', await subject.state(), before);
  },

  async 'PIL-VALIDATE-RESERVED-CHARS-B'(subject, judge) {
    const withStepId = subject.sample('withStepId');
    for (const id of ['a#b', 'a/b']) {
      const reply = judge.action(await subject.validate(withStepId(id)));
      judge.equal('invalid', reply.at('/valid'), false);
      judge.includes('has-error', reply.each('/diagnostics', 'severity'), 'error');
    }
  },

  async 'PIL-VALIDATE-CONTEXT-UNDECLARED-B'(subject, judge) {
    appliesIf(
      !subject.language.context_schema,
      `${subject.language.name} has a context_schema, and the vector tests its absence.`,
    );
    const reply = judge.action(await subject.validate(subject.sample('valid'), { context: { [UNKNOWN]: true } }));
    judge.equal('invalid', reply.at('/valid'), false);
    judge.includes('code', reply.each('/diagnostics', 'code'), 'context_binding');
    judge.equal('is-result', reply.error, undefined);
  },

  async 'PIL-VALIDATE-CONTEXT-MISSING-B'(subject, judge) {
    appliesIf(subject.language.context_schema, `${subject.language.name} has no context_schema.`);
    const reply = judge.action(await subject.validate(subject.sample('valid'), { context: undefined }));
    judge.equal('invalid', reply.at('/valid'), false);
    judge.includes('code', reply.each('/diagnostics', 'code'), 'context_binding');
  },

  async 'PIL-VALIDATE-BOUNDS-B'(subject, judge) {
    const { reply, elapsedMs, withinMs } = await subject.validateBounded();
    judge.holds('within-bound', elapsedMs <= withinMs, `at most ${withinMs} ms`, `${elapsedMs} ms`);
    if (reply) judge.action(reply);
  },

  async 'PIL-VALIDATE-CONSTRAINT-FALLBACK-B'(subject, judge) {
    const sample = subject.sample('unclassifiable');
    const reply = judge.action(await subject.validate(sample === 'native' ? subject.sample('invalid') : sample));
    judge.equal('invalid', reply.at('/valid'), false);
    await subject.fetchClosedSets();
    if (sample === 'native') judge.keeps('code', 'reserved-diagnostic-codes');
    else judge.includes('code', reply.each('/diagnostics', 'code'), 'constraint');
    judge.keeps('codes-listed', 'diagnostic-code-closed');
  },
};
