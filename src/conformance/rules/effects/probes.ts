import { CLOSED_SETS_TOPIC, MANIFEST_TOOL } from '../../../protocol/constants.ts';
import type { JsonObject } from '../../../protocol/json.ts';
import { quote } from '../../../protocol/suggest.ts';
import type { Sample } from '../../binding.ts';
import { allParts, answerOf, argumentOf, broken, describe, kept, watch, withVariations } from '../../judging/probe.ts';
import type { Observation, Probe, Spot, Watched } from '../../judging/probe.ts';
import { promiseOfNoEffects } from '../../reading/promises.ts';
import type { ObservedReply } from '../../reply.ts';
import { appliesIf, skipUnless } from '../../skip.ts';
import { STALE_TOKEN, UNKNOWN, type Subject } from '../../subject.ts';
import { graftedOnto } from '../../judging/variations.ts';
import type { ByRule } from '../method.ts';

/** The arguments that ask for a real deployment. */
const deploying = (subject: Subject): JsonObject => ({
  mode: subject.language.execution === 'both' ? 'deploy' : undefined,
  test_run: undefined,
});

/** A state that a real Run leaves as it was cannot show that anything else had no effects. */
export async function needsVisibleEffect(subject: Subject): Promise<void> {
  if (subject.lacks('effects') || !subject.declares('execute')) return;
  const { change } = await watch(subject, () => subject.execute(subject.sample('valid'), { test_run: undefined }));
  const reason =
    'A real Run of programs.valid changed nothing that the state hook reads, so the harness could not detect an effect.';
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
    : broken(
        'A deployment reported success, but the state of the Engine does not show that anything was installed.',
        ...spots,
      );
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

async function refusalIsIdle(subject: Subject, flaw: string, sample?: Sample, args?: JsonObject): Promise<Observation> {
  const { reply, change, readings } = await watch(subject, () => subject.execute(sample, args));
  const what = `A request with ${flaw} got ${describe(reply)}`;
  // A request that should have been refused, and was not, is for the checks of the log.
  skipUnless(!reply.hasStarted, `${what}.`, `programs.${args ? 'valid' : 'invalid'}`);
  const spots = [answerOf(reply, reply.error ? '/error' : '/outcome'), ...readings];
  return change
    ? broken(`${what}, and changed the state of the Engine ${change}.`, ...spots)
    : kept(`${what}, and had no effect.`, ...spots);
}

/** Sends the token that was current until the binding changed the catalog. */
async function outdatedToken(subject: Subject): Promise<Observation> {
  const [sample, token] = [subject.sample('valid'), await subject.currentToken()];
  await subject.validate(sample);
  await subject.changeCatalog();
  // The token is not read again first, since that could refresh what a careless Server compares with.
  const { reply, change, readings } = await watch(subject, () =>
    subject.execute(sample, { expected_catalog_version: token }),
  );
  skipUnless(
    (await subject.currentToken()) !== token,
    'The catalog version stayed the same after the change to the catalog.',
  );
  const what = `After the catalog had changed, a request with the old catalog version got ${describe(reply)}`;
  const spots = [answerOf(reply, '/outcome'), argumentOf(reply, 'expected_catalog_version'), ...readings];
  if (change) return broken(`${what}, and changed the state of the Engine ${change}.`, ...spots);
  return (reply.at('/outcome/status') === 'catalog_drift' ? kept : broken)(`${what}.`, ...spots);
}

const FAILING_PROGRAMS = {
  secondStepFails: 'A program whose second step fails',
  failsCleanly: 'A program that fails with an ordinary error',
  runaway: 'A program that goes beyond a limit',
};

async function failureOwnsUp(subject: Subject, name: keyof typeof FAILING_PROGRAMS): Promise<Observation> {
  const sample = subject.sample(name);
  const send = (): Promise<ObservedReply> =>
    subject.execute(sample, { trace_level: name === 'runaway' ? 'none' : undefined });
  const { reply, change, readings } = await watch(subject, send, subject.given.effects ? 'effects' : 'state');
  const what = `${FAILING_PROGRAMS[name]} got ${describe(reply)}`;
  skipUnless(reply.at('/outcome/ok') === false, `programs.${name} got ${describe(reply)}.`, `programs.${name}`);
  const [status, spots] = [String(reply.at('/outcome/status')), [answerOf(reply, '/outcome/status'), ...readings]];
  if (!change) return kept(`${what}, and left no effect.`, ...spots);
  const left = `${what}, and changed the state of the Engine ${change}.`;
  if (!reply.hasStarted) return broken(`${left} That status means that nothing ran.`, ...spots);
  if (status === 'partial') return kept(left, ...spots);
  if (status === 'error')
    return broken(`${left} The status must be "partial" or one that the Engine defines.`, ...spots);
  const { id } = (await subject.guides()).find(({ topics }) => topics.includes(CLOSED_SETS_TOPIC)) ?? {};
  const guide = await subject.learn({ id });
  const promise = promiseOfNoEffects(guide.need('GuideFetchResult').guide.body ?? '', status);
  return promise === undefined
    ? kept(left, ...spots)
    : broken(`${left} The closed-sets guide says: “${promise}”.`, ...spots, answerOf(guide, '/guide/body'));
}

/** Runs a program once for real as well, in case a Server takes the mere presence of `test_run` for `true`. */
async function realRun(subject: Subject): Promise<Observation> {
  appliesIf(subject.declares('execute.test_run'), 'The Language does not support test runs.');
  const run = (test_run?: boolean) => watch(subject, () => subject.execute(subject.sample('valid'), { test_run }));
  const { reply, change, readings } = await run(false);
  skipUnless(reply.at('/outcome/ok') === true, `programs.valid got ${describe(reply)}.`);
  if (change) return kept('A Run with `test_run: false` took effect.');
  skipUnless((await run()).change, 'No Run of programs.valid changed anything that the state hook reads.');
  return broken(
    'A Run with `test_run: false` had no effect, but the same Run without `test_run` did have an effect.',
    argumentOf(reply, 'test_run'),
    ...readings,
  );
}

/** Only the same key makes two requests one. */
async function separateRuns(
  subject: Subject,
  what: string,
  keys: readonly (string | undefined)[],
): Promise<Observation> {
  const seen = new Map<unknown, ObservedReply>();
  for (const idempotency_key of keys) {
    const reply = await subject.execute(subject.sample('valid'), { idempotency_key });
    skipUnless(reply.hasStarted, `programs.valid got ${describe(reply)}.`);
    const earlier = seen.get(reply.at('/run_id'));
    if (earlier)
      return broken(`Two requests ${what} got the same Run.`, answerOf(reply, '/run_id'), answerOf(earlier, '/run_id'));
    seen.set(reply.at('/run_id'), reply);
  }
  return kept(`Requests ${what} each got a Run of their own.`);
}

/** Gives the programs that have steps of other sorts than `programs.valid` may have. */
function otherSamples({ given }: Subject): Sample[] {
  const { branching, looping, secondStepFails, failsCleanly, invalid } = given.programs ?? {};
  return [branching, looping, secondStepFails, failsCleanly, invalid].filter((sample) => sample !== undefined);
}

async function changesNothing(
  subject: Subject,
  what: string,
  send: () => Promise<ObservedReply>,
): Promise<Observation> {
  const { reply, change, readings } = await watch(subject, send);
  const spots = [argumentOf(reply), ...readings];
  return change
    ? broken(`${what} changed the state of the Engine ${change}.`, ...spots)
    : kept(`${what} left the state of the Engine as it was.`, ...spots);
}

/** The further test runs: of other programs, and by reference. */
function furtherTestRuns(subject: Subject): (() => Promise<Observation>)[] {
  if (!subject.declares('execute.test_run')) return [];
  const args = { test_run: true };
  return [
    ...otherSamples(subject).map(
      (sample) => () => changesNothing(subject, 'A test run of another program', () => subject.execute(sample, args)),
    ),
    async () => {
      const [first, ...more] = await graftedOnto(subject, subject.sample('valid'));
      appliesIf(first !== undefined, 'The samples have no lists of steps to combine.');
      const tried = (sample: Sample) => () =>
        changesNothing(subject, 'A test run of steps from several samples', () => subject.execute(sample, args));
      return withVariations(tried(first), ...more.map(tried));
    },
    async () => {
      const promoted = await subject.hook('promote')();
      return changesNothing(subject, 'A test run of a promoted program', () => subject.executeRef(promoted, args));
    },
  ];
}

/** The rules that only the state of the Engine can settle. */
export const EFFECT_PROBES: ByRule<Probe> = {
  'discover-no-side-effects': {
    how: 'The harness reads the state of the Engine before and after it calls `pilotage_manifest`. The state must be the same both times.',
    unchecked: 'The harness notices an effect only if it changes what the binding’s `state` hook returns.',
    requires: [],
    onLanguage: (subject) => changesNothing(subject, 'Discovery', () => subject.means.session.callTool(MANIFEST_TOOL)),
  },

  'validate-no-side-effects': {
    how: 'The harness validates programs that have effects. The state of the Engine must be the same after each.',
    unchecked:
      'The harness notices that a catalog entry was invoked only if that changes what the `state` hook returns.',
    requires: ['validate'],
    async onLanguage(subject) {
      const validating = (sample: Sample) => () =>
        changesNothing(subject, 'Validating a program', () => subject.validate(sample));
      const { deployable } = subject.given.programs ?? {};
      const others = [...otherSamples(subject), ...(deployable ? [deployable] : [])];
      const seen = await withVariations(validating(subject.sample('valid')), ...others.map(validating));
      if (seen.status === 'passed') await needsVisibleEffect(subject);
      return seen;
    },
  },

  'execution-mode-semantics': {
    how: 'A test run must leave the state of the Engine as it was, and a Run with `test_run: false` must not be treated as a test run. After a deployment, the state must show that the program is installed, and the program’s steps must not have run. Two requests that do not share an idempotency key must each start a Run of their own.',
    unchecked:
      'The harness triggers no event, so it does not see a deployed program run, and cannot compare such a Run with the plan.',
    requires: ['execute'],
    onLanguage: (subject) =>
      withVariations(
        () =>
          allParts(
            () => testRun(subject),
            () => deployment(subject),
          ),
        ...furtherTestRuns(subject),
        () => realRun(subject),
        () => separateRuns(subject, 'without a key', [undefined, undefined]),
        async () => {
          appliesIf(subject.declares('execute.idempotency'), 'The Language does not support idempotency keys.');
          const key = subject.freshKey();
          return separateRuns(subject, 'whose keys are alike but not equal', [key, key.toUpperCase(), `${key}-2`]);
        },
      ),
  },

  'risk-consistent': {
    how: 'The harness also runs each program that the Server describes as read-only. The state of the Engine must be the same afterwards.',
    unchecked: null,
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
          return broken(
            `The Server describes a program as read-only, but a Run of that program changed the state of the Engine ${change}.`,
            ...spots,
          );
        if (reply.hasStarted)
          seen ??= kept('The programs that the Server describes as read-only changed nothing when they ran.', ...spots);
      }
      skipUnless(seen, 'The harness ran no program that the Server describes as read-only.', 'programs.readOnly');
      return seen;
    },
  },

  containment: {
    how: 'The harness runs a program for which the binding lists the expected calls. The trace must have no other call.',
    unchecked:
      'The harness relies on the trace of one inline program. It does not see anything that the Engine leaves out of that trace, or what a `program_ref` runs. The harness compares only the names of the called entries, and not what the program does with those entries. If the program calls a stored program, the steps of the stored program are not judged.',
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
    how: 'The harness also executes a program with a made-up catalog version. It then changes the catalog, and executes the program with the old version. Neither request may change the state of the Engine.',
    unchecked: null,
    requires: ['execute', 'catalog'],
    onLanguage: (subject) =>
      withVariations(
        () =>
          refusalIsIdle(subject, 'a stale catalog version', subject.sample('valid'), {
            expected_catalog_version: STALE_TOKEN,
          }),
        () => outdatedToken(subject),
      ),
  },

  'execute-revalidates': {
    how: 'The harness also executes an invalid program without validating it, and the state of the Engine must be the same afterwards.',
    unchecked:
      'The harness compares the answers to execute and validate requests only for the few programs that the binding gives.',
    requires: ['execute'],
    onLanguage: (subject) => refusalIsIdle(subject, 'an invalid program', subject.sample('invalid')),
  },

  'execute-processing-order': {
    how: 'The harness also sends requests that the Server must refuse before anything runs, such as a request with an unknown `mode` or a wrong input. The state of the Engine must be the same after each refused request.',
    unchecked: null,
    requires: ['execute'],
    onLanguage(subject) {
      const flawed = (what: string, flaw: JsonObject) => () =>
        refusalIsIdle(subject, what, subject.sample('valid'), flaw);
      return withVariations(
        flawed('an unknown `trace_level`', { trace_level: 'verbose' }),
        flawed('both a program and a `program_ref`', { program_ref: UNKNOWN }),
        flawed('an unknown `mode`', { mode: 'sometime' }),
        flawed('an input that does not fit', { input: { [UNKNOWN]: true } }),
        flawed('a context that does not fit', { context: subject.language.context_schema ? undefined : {} }),
        ...(subject.language.retention === 'none' ? [flawed('`store: true`', { store: true })] : []),
        ...(subject.declares('execute.test_run') ? [] : [flawed('an undeclared test run', { test_run: true })]),
        async () => {
          const { ref, badInput } = await subject.hook('promote')();
          skipUnless(badInput !== undefined, 'The promote hook gave no badInput for the promoted program.');
          return refusalIsIdle(subject, 'a ref and a wrong input', undefined, { program_ref: ref, input: badInput });
        },
      );
    },
  },

  'partial-failure-response': {
    how: 'The harness also reads the state of the Engine before and after a Run that fails. If the Run has left an effect, its status must be `partial` or one that the Engine defines. The closed-sets guide must not say that this status has no effects.',
    unchecked: 'If the guide says in unfamiliar words that a status has no effects, the harness misses that statement.',
    requires: ['execute'],
    onLanguage: (subject) =>
      withVariations(
        () => failureOwnsUp(subject, 'secondStepFails'),
        () => failureOwnsUp(subject, 'failsCleanly'),
        () => failureOwnsUp(subject, 'runaway'),
      ),
  },
};
