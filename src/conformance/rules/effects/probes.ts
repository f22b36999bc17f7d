import { MANIFEST_TOOL } from '../../../protocol/constants.ts';
import type { JsonObject } from '../../../protocol/json.ts';
import { quote } from '../../../protocol/suggest.ts';
import type { Sample } from '../../binding.ts';
import { allParts, answerOf, argumentOf, broken, describe, kept, watch } from '../../judging/probe.ts';
import type { Observation, Probe, Spot, Watched } from '../../judging/probe.ts';
import { appliesIf, skipUnless } from '../../skip.ts';
import { STALE_TOKEN, type Subject } from '../../subject.ts';
import type { ByRule } from '../method.ts';

/** The arguments that ask for a real deployment. */
const deploying = (subject: Subject): JsonObject => ({
  mode: subject.language.execution === 'both' ? 'deploy' : undefined,
  test_run: undefined,
});

/** A state that a real Run leaves as it was cannot show that anything else had no effects. */
async function needsVisibleEffect(subject: Subject): Promise<void> {
  if (subject.lacks('effects') || !subject.declares('execute')) return;
  const { change } = await watch(subject, () => subject.execute(subject.sample('valid'), { test_run: undefined }));
  const reason = 'A real Run of programs.valid changed nothing that the state hook reads, so no effect could show.';
  skipUnless(change, reason, 'state');
}

async function testRun(subject: Subject): Promise<Observation> {
  appliesIf(subject.declares('execute.test_run'), `${subject.language.name} has no test runs, and does not deploy.`);
  const { deployable } = subject.given.programs ?? {};
  const requests = [
    () => subject.execute(subject.sample('valid'), { test_run: true }),
    ...(deployable ? [() => subject.execute(deployable, { ...deploying(subject), test_run: true })] : []),
  ];
  let seen: Observation | undefined;
  for (const request of requests) {
    const { reply, change, readings } = await watch(subject, request);
    const spots = [argumentOf(reply, 'test_run'), ...readings];
    if (change) return broken(`A test run changed the state of the Engine ${change}.`, ...spots);
    if (reply.hasStarted) seen ??= kept('A test run left the state of the Engine as it was.', ...spots);
  }
  skipUnless(seen, 'The Server started no test run.', 'programs.deployable');
  await needsVisibleEffect(subject);
  return seen;
}

async function deployment(subject: Subject): Promise<Observation> {
  appliesIf(subject.language.execution !== 'immediate', `${subject.language.name} does not deploy.`);
  const sample = subject.sample('deployable');
  let ran: Watched | undefined;
  const installed = await watch(subject, async () => {
    ran = await watch(subject, () => subject.execute(sample, deploying(subject)), 'effects');
    return ran.reply;
  });
  const { reply } = installed;
  skipUnless(reply.at('/outcome/ok') === true, `The deployment got ${describe(reply)}.`, 'programs.deployable');
  if (ran?.change) {
    const evidence = `A deployment ran its program: the effects changed ${ran.change}.`;
    return broken(evidence, argumentOf(reply), ...ran.readings);
  }
  const spots = [answerOf(reply, '/outcome'), ...installed.readings];
  return installed.change
    ? kept('A deployment installed its program, and did not run it.', ...spots)
    : broken('A deployment reported success, and the state of the Engine shows nothing installed.', ...spots);
}

/** Asks the Server whether a program is read-only: by its plan or, without one, by the entries that it references. */
async function readOnlyClaim(subject: Subject, sample: Sample): Promise<Spot[] | undefined> {
  const validation = await subject.validate(sample);
  const pointer = '/plan/max_risk_hints/readOnly';
  if (subject.declares('plan')) return validation.at(pointer) === true ? [answerOf(validation, pointer)] : undefined;
  const spots = [];
  for (const id of validation.need('ValidateResponse').references ?? []) {
    const entry = await subject.lookup('get', { id });
    if (entry.at('/entry/risk_hints/readOnly') !== true) return undefined;
    spots.push(answerOf(entry, '/entry/risk_hints/readOnly'));
  }
  return spots.length > 0 ? spots : undefined;
}

async function refusalIsIdle(subject: Subject, name: 'valid' | 'invalid', flaw?: JsonObject): Promise<Observation> {
  const sample = subject.sample(name);
  const { reply, change, readings } = await watch(subject, () => subject.execute(sample, flaw));
  const what = `A request ${flaw ? 'with a stale token' : 'with an invalid program'} got ${describe(reply)}`;
  if (change)
    return broken(`${what}, and changed the state of the Engine ${change}.`, answerOf(reply, '/outcome'), ...readings);
  skipUnless(!reply.hasStarted, `${what}.`, `programs.${name}`);
  return kept(`${what}, and had no effect.`, answerOf(reply, '/outcome'), ...readings);
}

/** The rules that only the state of the Engine can settle. */
export const EFFECT_PROBES: ByRule<Probe> = {
  'discover-no-side-effects': {
    how: 'The harness reads the state of the Engine, calls `pilotage_manifest`, and must then read the same state.',
    requires: [],
    async onLanguage(subject) {
      const { reply, change, readings } = await watch(subject, () => subject.means.session.callTool(MANIFEST_TOOL));
      const spots = [argumentOf(reply), ...readings];
      return change
        ? broken(`Discovery changed the state of the Engine ${change}.`, ...spots)
        : kept('Discovery left the state of the Engine as it was.', ...spots);
    },
  },

  'validate-no-side-effects': {
    how: 'The harness validates a program that has an effect. The state of the Engine must be the same afterwards.',
    requires: ['validate'],
    async onLanguage(subject) {
      const sample = subject.sample('valid');
      const { reply, change, readings } = await watch(subject, () => subject.validate(sample));
      const spots = [argumentOf(reply), ...readings];
      if (change) return broken(`Validating a program changed the state of the Engine ${change}.`, ...spots);
      await needsVisibleEffect(subject);
      return kept('Validating a program left the state of the Engine as it was.', ...spots);
    },
  },

  'execution-mode-semantics': {
    how: 'A test run must leave the state of the Engine as it was. A deployment must show there as installed, and its steps must not have run.',
    requires: ['execute'],
    onLanguage: (subject) =>
      allParts(
        () => testRun(subject),
        () => deployment(subject),
      ),
  },

  'risk-consistent': {
    how: 'The harness also runs each program that the Server calls read-only. The state of the Engine must be the same afterwards.',
    requires: ['execute'],
    async onLanguage(subject) {
      const { valid, readOnly, branching, secondStepFails } = subject.given.programs ?? {};
      let seen: Observation | undefined;
      for (const sample of [valid, readOnly, branching, secondStepFails]) {
        if (!sample) continue;
        const claim = await readOnlyClaim(subject, sample);
        const { reply, change, readings } = await watch(subject, () => subject.execute(sample));
        if (!claim) continue;
        const spots = [...claim, argumentOf(reply), ...readings];
        if (change)
          return broken(`A Run that was called read-only changed the state of the Engine ${change}.`, ...spots);
        if (reply.hasStarted) seen ??= kept('A Run that was called read-only changed nothing.', ...spots);
      }
      skipUnless(seen, 'No program was run that the Server calls read-only.', 'programs.readOnly');
      return seen;
    },
  },

  containment: {
    how: 'The harness runs a program whose calls the binding lists. The trace must have no other call.',
    requires: ['execute'],
    async onLanguage(subject) {
      const sample = subject.sample('valid');
      const reply = await subject.execute(sample);
      skipUnless(reply.hasStarted, `programs.valid got ${describe(reply)}.`, 'programs.valid');
      const isNamed = (id: unknown, calls: unknown): boolean =>
        sample.steps.some((step) => step.calls === calls || (step.id === id && step.calls === undefined));
      const steps = reply.items('/trace/steps');
      const stray = steps.findIndex(({ id, calls }) => calls && !String(id).includes('/') && !isNamed(id, calls));
      if (stray < 0) return kept('A Run called only what its program names.', answerOf(reply, '/trace/steps'));
      const evidence = `A Run called ${quote(String(steps[stray]?.calls))}, which its program does not name.`;
      return broken(evidence, answerOf(reply, `/trace/steps/${stray}`), argumentOf(reply));
    },
  },

  'catalog-drift-refusal': {
    how: 'The harness also sends a program with a stale token, and the state of the Engine must be the same afterwards.',
    requires: ['execute', 'catalog'],
    onLanguage: (subject) => refusalIsIdle(subject, 'valid', { expected_catalog_version: STALE_TOKEN }),
  },

  'execute-revalidates': {
    how: 'The harness also executes an invalid program without validating it, and the state of the Engine must be the same afterwards.',
    requires: ['execute'],
    onLanguage: (subject) => refusalIsIdle(subject, 'invalid'),
  },

  'idempotent-replay': {
    how: 'The harness also repeats a request with its key, and the repeat must leave the state of the Engine as it was.',
    requires: ['execute.idempotency'],
    async onLanguage(subject) {
      const [sample, args] = [subject.sample('valid'), { idempotency_key: subject.freshKey() }];
      subject.hook('state');
      const first = await subject.execute(sample, args);
      skipUnless(first.hasStarted, `programs.valid got ${describe(first)}.`, 'programs.valid');
      const { reply, change, readings } = await watch(subject, () => subject.execute(sample, args));
      const spots = [argumentOf(reply, 'idempotency_key'), ...readings, argumentOf(first, 'idempotency_key')];
      if (change) return broken(`A repeat with the same key ran again: the state changed ${change}.`, ...spots);
      await needsVisibleEffect(subject);
      return kept('A repeat with the same key had no second effect.', ...spots);
    },
  },

  'refusals-not-replayed': {
    how: 'The harness has a Run refused, mends the request and sends it with the same key. That Run must start.',
    requires: ['execute.idempotency'],
    onLanguage(subject) {
      const afterRefusal = async (sample: Sample, flaw = {}): Promise<Observation> => {
        const args = { idempotency_key: subject.freshKey() };
        const refused = await subject.execute(sample, { ...args, ...flaw });
        const isRefusal = refused.error === undefined && !refused.hasStarted;
        skipUnless(isRefusal, `The request that was to be refused got ${describe(refused)}.`);
        const again = await subject.execute(subject.sample('valid'), args);
        const spots = [answerOf(again, again.error ? '/error/kind' : '/outcome/status'), answerOf(refused, '/outcome')];
        if (again.hasStarted) return kept(`After ${describe(refused)}, the same key started a Run.`, ...spots);
        const isRecorded =
          again.at('/error/kind') === 'idempotency_conflict' ||
          again.at('/run_id') === refused.at('/run_id') ||
          (await subject.execute(subject.sample('valid'))).hasStarted;
        skipUnless(isRecorded, `programs.valid got ${describe(again)}.`, 'programs.valid');
        return broken(`A sound request got ${describe(again)}, because a refused Run had used its key.`, ...spots);
      };
      return allParts(
        async () => {
          appliesIf(subject.declares('catalog'), 'There is no token to be stale.');
          return afterRefusal(subject.sample('valid'), { expected_catalog_version: STALE_TOKEN });
        },
        () => afterRefusal(subject.sample('invalid')),
      );
    },
  },
};
