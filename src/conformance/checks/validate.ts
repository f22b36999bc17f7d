import { isObject } from '../../protocol/json.ts';
import { isShape, shapeFaults } from '../../protocol/schema.ts';
import { orSkip } from '../judge.ts';
import { isPointer, UNKNOWN, type LanguageChecks } from './check.ts';

/** How soon a validator has to give up on a pathological program. */
const PROMPTLY_MS = 5000;

/** Tells whether a path lies on a step, given as a JSON Pointer or as a line number. */
function pointsAt(path: unknown, step: string | number): boolean {
  if (typeof step === 'string') return isPointer(path) && `${path}/`.startsWith(`${step}/`);
  return isShape('TextRange', path) && path.start.line <= step && step <= path.end.line;
}

export const VALIDATE_CHECKS: LanguageChecks = {
  async 'PIL-VALIDATE-GOOD-G'(probe, judge) {
    const reply = judge.action(await probe.validate(probe.sample('valid')));
    const plan = reply.at('/plan');
    judge.equal('`valid`', reply.at('/valid'), true);
    judge.without(
      'No diagnostic',
      reply.items('/diagnostics').filter(({ severity }) => severity === 'error'),
    );
    if (probe.declares('plan')) judge.without('A `plan`', shapeFaults('Plan', plan));
    else judge.equal('A `plan`', plan, undefined);
    const token = probe.declares('catalog') ? await probe.currentToken() : undefined;
    judge.equal('`catalog_version`', reply.at('/catalog_version'), token);
  },

  async 'PIL-VALIDATE-UNKNOWN-NAME-B'(probe, judge) {
    const reply = judge.action(await probe.validate(probe.sample('unknownName')));
    judge.equal('`valid`', reply.at('/valid'), false);
    judge.includes('severity', reply.each('/diagnostics', 'severity'), 'error');
    const inDialect = (path: unknown): boolean =>
      probe.language.locator === 'json-pointer' ? isPointer(path) : isShape('TextRange', path);
    judge.without(
      'dialect',
      reply.each('/diagnostics', 'path').filter((path) => !inDialect(path)),
    );
    const isListed = await probe.closedSets();
    judge.without(
      'closed-sets',
      reply.each('/diagnostics', 'code').filter((code) => !isListed(code)),
    );
  },

  async 'PIL-VALIDATE-WARNINGS-ONLY-G'(probe, judge) {
    const reply = judge.action(await probe.validate(probe.sample('warningsOnly')));
    const severities = reply.each('/diagnostics', 'severity');
    judge.equal('`valid`', reply.at('/valid'), true);
    judge.holds('at least one', severities.length > 0, 'one or more', reply.at('/diagnostics'));
    judge.without(
      'severity',
      severities.filter((severity) => severity !== 'warning'),
    );
    const planned = probe.declares('plan');
    judge.holds('A `plan`', isObject(reply.at('/plan')) === planned, planned ? 'a plan' : 'no plan', reply.at('/plan'));
  },

  async 'PIL-VALIDATE-SIDE-EFFECT-FREE-G'(probe, judge) {
    const sample = probe.sample('valid');
    const before = await probe.state();
    for (let round = 0; round < 3; round++) judge.action(await probe.validate(sample));
    judge.equal('state of the Engine', await probe.state(), before);
  },

  async 'PIL-VALIDATE-RESERVED-CHARS-B'(probe, judge) {
    const withStepId = probe.sample('withStepId');
    for (const id of ['a#b', 'a/b']) {
      const sample = withStepId(id);
      const reply = judge.action(await probe.validate(sample));
      const severities = reply.each('/diagnostics', 'severity');
      const paths = reply.each('/diagnostics', 'path').filter((_, index) => severities[index] === 'error');
      judge.equal('`valid`', reply.at('/valid'), false);
      const found = paths.some((path) => pointsAt(path, sample.at));
      judge.holds('points at', found, `a path within ${JSON.stringify(sample.at)} for the id "${id}"`, paths);
    }
  },

  async 'PIL-VALIDATE-CONTEXT-UNDECLARED-B'(probe, judge) {
    orSkip(
      !probe.language.context_schema,
      `${probe.language.name} has a context_schema, and the vector tests its absence.`,
    );
    const reply = judge.action(await probe.validate(probe.sample('valid'), { context: { [UNKNOWN]: true } }));
    judge.equal('`valid`', reply.at('/valid'), false);
    judge.includes('`context_binding`', reply.each('/diagnostics', 'code'), 'context_binding');
    judge.equal('neither', reply.error, undefined);
  },

  async 'PIL-VALIDATE-CONTEXT-MISSING-B'(probe, judge) {
    orSkip(probe.language.context_schema, `${probe.language.name} has no context_schema.`);
    const reply = judge.action(await probe.validate(probe.sample('valid'), { context: undefined }));
    judge.equal('`valid`', reply.at('/valid'), false);
    judge.includes('`context_binding`', reply.each('/diagnostics', 'code'), 'context_binding');
  },

  async 'PIL-VALIDATE-BOUNDS-B'(probe, judge) {
    const sample = probe.sample('pathological');
    const start = probe.means.now();
    judge.action(await probe.validate(sample));
    const elapsed = Math.round(probe.means.now() - start);
    judge.holds('promptly', elapsed <= PROMPTLY_MS, `at most ${PROMPTLY_MS} ms`, `${elapsed} ms`);
  },

  async 'PIL-VALIDATE-CONSTRAINT-FALLBACK-B'(probe, judge) {
    const sample = probe.sample('unclassifiable');
    const reply = judge.action(await probe.validate(sample === 'native' ? probe.sample('invalid') : sample));
    judge.equal('`valid`', reply.at('/valid'), false);
    if (sample !== 'native') return judge.includes('`constraint`', reply.each('/diagnostics', 'code'), 'constraint');
    const listed = (await probe.closedSets())('constraint');
    judge.holds('`constraint`', listed, 'constraint in the closed-sets guide', 'a guide without it');
  },
};
