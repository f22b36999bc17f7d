import { PILOTAGE_VERSION } from '../protocol/constants.ts';
import { isArray, isObject, isOneOf } from '../protocol/json.ts';
import { CALLBACK, checkOptions, OBJECT, SIGNAL, type OptionKind, type OptionKinds } from '../protocol/options.ts';
import { valueAt } from '../protocol/pointer.ts';
import { secureHex } from '../protocol/random.ts';
import { count } from '../protocol/wording.ts';
import { TRAIT_NEEDED, TRAITS } from './binding.ts';
import { tourHost } from './judging/host-tour.ts';
import { runProbe } from './judging/probe.ts';
import { tour } from './judging/server-tour.ts';
import { runClientProbe, type ClientProbe } from './judging/stage.ts';
import { readLog } from './reading/index.ts';
import { isForClients, summarize, type Report, type RuleResult, type Trouble, type VectorResult } from './report.ts';
import type { WireLog } from './rules/log.ts';
import type { ByRule } from './rules/method.ts';
import { CLIENT_PROBES, PROBES } from './rules/probes.ts';
import { isRuleId, REQUIREMENTS, type RuleId } from './rules/requirements.ts';
import { Redactor } from './secrets.ts';
import { sharedStateGuard } from './shared-state.ts';
import { Skip } from './skip.ts';
import { inLightOfVectors, ruleResults, citedVerdictsOf, type CitedVerdict } from './statement.ts';
import { describeServer, UnreachableError, type Survey } from './survey.ts';
import { stoppable, type HostTarget, type ServerTarget } from './targets.ts';
import { Tester, type Sources } from './tester.ts';
import { crashesIn } from './troubles.ts';
import { tryVector, vectorResult } from './vectors/trial.ts';
import { VECTORS, type Vector } from './vectors/vector.ts';

/** What to test. */
export interface Targets {
  readonly servers: readonly ServerTarget[];
  /** Without one, the Client vectors are skipped, and the rules for Clients do not apply. */
  readonly host?: HostTarget;
}

export interface HarnessOptions extends Targets, Partial<Sources> {
  /** The default is all of them. */
  readonly vectors?: readonly Vector[];
  /** The rules to provoke exchanges for. The default is all, or none if `vectors` is given. */
  readonly rules?: readonly RuleId[];
  /** Stops the run. No further request is sent, and the report is marked as `interrupted`. */
  readonly signal?: AbortSignal;
  /** Hears each result as it is reached. The next vector waits for it. */
  onResult?(result: VectorResult): unknown;
  /** Hears of each vector and probe that has ended. The next waits for it, and a throw ends the run. */
  onProgress?(done: number, total: number): unknown;
}

const listOf = (wanted: string, fits: OptionKind['fits']): OptionKind => ({
  wanted: `an array of ${wanted}`,
  fits: (value) => isArray(value) && value.every(fits),
});

const HARNESS_OPTIONS: OptionKinds<HarnessOptions> = {
  servers: listOf('targets', isObject),
  host: OBJECT,
  vectors: listOf('vectors, as vectorById gives them', isObject),
  rules: listOf('ids of rules', (value) => typeof value === 'string' && isRuleId(value)),
  signal: SIGNAL,
  randomHex: CALLBACK,
  now: CALLBACK,
  onResult: CALLBACK,
  onProgress: CALLBACK,
};

const PROCESSES_AT_ONCE = 3;

const CLIENT_RULES = REQUIREMENTS.filter(isForClients).map(({ id }) => id);

/**
 * Runs the vectors, then the probes, and holds every exchange to the rules. Throws an `UnreachableError` if a target
 * cannot be tested, or stops answering; its `report` has what was found until then.
 */
export async function runVectors(options: HarnessOptions): Promise<Report> {
  checkOptions('runVectors', options, HARNESS_OPTIONS);
  const { servers, host, vectors = VECTORS, randomHex = secureHex, now = () => performance.now() } = options;
  const { signal, rules = options.vectors ? [] : REQUIREMENTS.map(({ id }) => id) } = options;
  const redactor = new Redactor(servers.flatMap(({ secrets = [] }) => secrets));
  const testers: Tester[] = [];
  const results: VectorResult[] = [];
  const testimony: CitedVerdict[] = [];
  const hostStops: string[] = [];

  async function runVector(vector: Vector): Promise<void> {
    const start = now();
    const attempts = await tryVector(vector, testers, host);
    signal?.throwIfAborted();
    const result = redactor.result(vectorResult(vector, attempts, Math.round(now() - start)));
    results.push(result);
    await options.onResult?.(result);
  }

  function report(interrupted?: string): Report {
    const untried = vectors.slice(results.length).map((vector) => vectorResult(vector, [NOT_TRIED], 0));
    const heard = [
      ...testimony,
      ...testers.flatMap(logTestimony),
      ...(host ? [] : WITHOUT_HOST),
      ...(servers.length > 0 ? [] : WITHOUT_SERVER),
    ];
    const rulings = ruleResults(heard, { server: servers.length > 0, client: host !== undefined });
    const requirements = inLightOfVectors(rulings, results).map((result) => redactor.rule(result));
    const isUntestedOnHost = (rule: RuleResult): boolean =>
      rule.status === 'not-tested' && isForClients(rule) && isOneOf(rules, rule.id);
    const misfits = testers.flatMap(({ survey }) => survey.misfit ?? []);
    return {
      version: 1,
      pilotage: PILOTAGE_VERSION,
      date: new Date().toISOString(),
      targets: [...servers, ...(host ? [host] : [])].map(({ name }) => redactor.text(name)),
      servers: testers.map(({ survey }) => redactor.server(describeServer(survey))),
      notices: [
        ...misfits.map((misfit) => redactor.text(`${misfit} Only the checks that need no program ran.`)),
        ...(servers.length > 0 ? [] : requirements.filter(isUntestedOnHost)).map(
          ({ id, evidence }) => `\`${id}\` was not tested. ${evidence}`,
        ),
      ],
      troubles: [
        ...testers.flatMap(troublesOf).map((trouble) => ({ ...trouble, text: redactor.text(trouble.text) })),
        ...hostStops.slice(0, 1).map((first) => ({
          text: `The Host stopped during ${count(hostStops.length, 'probe')}. It first stopped in the probe of ${first}`,
          failsRun: true,
        })),
      ],
      ...(interrupted !== undefined && { interrupted }),
      summary: summarize([...results, ...untried]),
      results: [...results, ...untried],
      requirements,
    };
  }

  try {
    for (const target of servers) {
      testers.push(await Tester.of(signal ? stoppable(target, signal) : target, { randomHex, now }));
    }
    const steps = [
      ...vectors.map((vector) => () => runVector(vector)),
      ...testers.flatMap((tester) => serverSteps(tester, rules, testimony)),
      ...(host ? hostSteps(host, rules, testimony, hostStops) : []),
    ];
    for (const [index, step] of steps.entries()) {
      const heard = testimony.length;
      await step();
      // A probe that was cut short may take the silence for a fault.
      if (signal?.aborted) testimony.length = heard;
      signal?.throwIfAborted();
      await options.onProgress?.(index + 1, steps.length);
    }
  } catch (error) {
    if (signal?.aborted) return report('It was stopped on request.');
    if (error instanceof UnreachableError) error.report = report(error.message);
    throw error;
  }
  return report();
}

const NOT_TRIED = new Skip('The run ended before this vector.');

const WITHOUT_HOST = REQUIREMENTS.filter(({ id }) => CLIENT_RULES.includes(id) || id in CLIENT_PROBES).map(
  ({ id }): CitedVerdict => ({
    id,
    status: 'not-applicable',
    evidence: 'This rule is checked on a Client, and only a Server is under test.',
    marks: [],
    subject: '',
    log: [],
  }),
);

const WITHOUT_SERVER = REQUIREMENTS.filter(({ party }) => party === 'Server' || party === 'Engine').map(
  ({ id }): CitedVerdict => ({
    id,
    status: 'not-applicable',
    evidence: 'This rule is checked on a Server, and only a Host is under test.',
    marks: [],
    subject: '',
    log: [],
  }),
);

/** Pairs each probe with the wanted rules that it checks, so that one which checks several runs once. */
function wanted<Probe>(probes: ByRule<Probe>, rules: readonly string[]): [Probe, RuleId[]][] {
  const ids = new Map<Probe, RuleId[]>();
  for (const [id, probe] of Object.entries(probes)) {
    if (isRuleId(id) && rules.includes(id)) ids.set(probe, [...(ids.get(probe) ?? []), id]);
  }
  return [...ids];
}

function serverSteps(tester: Tester, rules: readonly RuleId[], testimony: CitedVerdict[]): (() => Promise<void>)[] {
  const { name: subject, only } = tester.survey.target;
  const probes = wanted(PROBES, only ? rules.filter((id) => only.includes(id)) : rules);
  const guard = sharedStateGuard(tester);
  return [
    ...(only || rules.length === 0 ? [] : [() => tour(tester)]),
    ...probes.map(([probe, ids]) => async () => {
      const start = tester.log.length;
      const found = await runProbe(probe, tester);
      const verdict = found && (await guard(found, tester.log.slice(start)));
      if (verdict)
        testimony.push(
          ...ids.map((id): CitedVerdict => ({ ...verdict, id, subject, log: tester.log, isProbed: true })),
        );
    }),
  ];
}

function hostSteps(
  host: HostTarget,
  rules: readonly RuleId[],
  testimony: CitedVerdict[],
  stops: string[],
): (() => Promise<void>)[] {
  // A scripted server breaks rules on purpose, so only the Host's side of a log is judged.
  const hear = (log: WireLog): void => {
    testimony.push(
      ...citedVerdictsOf(host.name, log, CLIENT_RULES).filter(({ status }) => status !== 'not-applicable'),
    );
  };
  const probes = wanted(CLIENT_PROBES, rules);
  // Most of the time of a Host that is a process goes into starting it, so the next few probes begin early.
  const ahead = host.isProcess ? PROCESSES_AT_ONCE : 1;
  const begun = new Map<ClientProbe, ReturnType<typeof runClientProbe>>();
  const begin = (probe: ClientProbe): ReturnType<typeof runClientProbe> => {
    const running = begun.get(probe) ?? runClientProbe(probe, host);
    running.catch(() => undefined);
    begun.set(probe, running);
    return running;
  };
  return [
    ...(rules.length === 0 ? [] : [async () => hear(await tourHost(host))]),
    ...probes.map(([probe, ids], index) => async () => {
      for (const [next] of probes.slice(index, index + ahead)) void begin(next);
      const { log, verdict, stopped } = await begin(probe);
      if (stopped !== undefined) stops.push(`${ids.join(' and ')}: ${stopped}`);
      testimony.push(...ids.map((id): CitedVerdict => ({ ...verdict, id, subject: host.name, log, isProbed: true })));
      hear(log);
    }),
  ];
}

function troublesOf({ survey: { target, binding }, log }: Tester): Trouble[] {
  const { crashesValidator, pathological } = binding?.programs ?? {};
  const provoking = [crashesValidator, pathological].flatMap((sample) => (sample ? [sample.program] : []));
  return [...(target.troubles?.() ?? []), ...crashesIn(readLog(log), target.name, provoking)];
}

/** Judges all that passed with one server. */
function logTestimony({ survey, log }: Tester): CitedVerdict[] {
  const { name, only } = survey.target;
  return citedVerdictsOf(name, log)
    .filter(({ id, status }) => !CLIENT_RULES.includes(id) && (!only || status === 'passed' || status === 'failed'))
    .map((testimony) => inLightOfBinding(testimony, survey));
}

/** A log cannot tell what the binding knows: that the Language lacks what a check waits for, or that a hook is there. */
function inLightOfBinding(testimony: CitedVerdict, { binding, manifest }: Survey): CitedVerdict {
  const { hook, ...rest } = testimony;
  if (hook === undefined || !binding || manifest?.languages.length !== 1) return testimony;
  const trait = new Map(Object.entries(TRAIT_NEEDED)).get(hook.replace('programs.', ''));
  if (trait && binding.lacks?.includes(trait)) {
    return { ...rest, status: 'not-applicable', evidence: `${binding.language} has no ${TRAITS[trait]}.` };
  }
  return valueAt(binding, `/${hook.replaceAll('.', '/')}`) === undefined ? testimony : rest;
}
