import { PILOTAGE_VERSION } from '../protocol/constants.ts';
import { secureHex } from '../protocol/random.ts';
import { CLIENT_CHECKS } from './checks/index.ts';
import { Skip } from './judge.ts';
import { summarize, type Report, type Trial, type VectorResult } from './report.ts';
import { serverTrials, type Sources } from './server-trials.ts';
import { survey, type Survey } from './survey.ts';
import type { HostTarget, ServerTarget } from './targets.ts';
import { runTrial } from './trial.ts';
import { VECTORS, type Vector } from './vectors.ts';

/** What to test. */
export interface Targets {
  readonly servers: readonly ServerTarget[];
  /** Without one, the Client vectors are skipped. */
  readonly host?: HostTarget;
}

export interface HarnessOptions extends Targets, Partial<Sources> {
  /** The default is all of them. */
  readonly vectors?: readonly Vector[];
  /** Hears each result as it is reached. The next vector waits for it. */
  onResult?(result: VectorResult): unknown;
}

/** Runs each vector on every target that can reach it. Throws an `UnreachableError` if a target cannot be tested. */
export async function runVectors(options: HarnessOptions): Promise<Report> {
  const { servers, host, vectors = VECTORS, randomHex = secureHex, now = () => performance.now() } = options;
  const surveys = await Promise.all(servers.map(survey));
  const results: VectorResult[] = [];
  for (const vector of vectors) {
    const start = now();
    const attempts =
      vector.target === 'client'
        ? [await tryOnHost(vector, host)]
        : await tryOnServers(vector, surveys, { randomHex, now });
    const result = conclude(vector, attempts, Math.round(now() - start));
    results.push(result);
    await options.onResult?.(result);
  }
  return {
    version: 1,
    pilotage: PILOTAGE_VERSION,
    targets: [...servers, ...(host ? [host] : [])].map(({ name }) => name),
    notices: surveys.flatMap(({ misfit }) => (misfit ? [`${misfit} Only the vectors that need no program ran.`] : [])),
    summary: summarize(results),
    results,
  };
}

async function tryOnHost(vector: Vector, host: HostTarget | undefined): Promise<Trial | Skip> {
  const check = CLIENT_CHECKS[vector.id];
  if (!check) throw new Error(`The harness has no check for ${vector.id}.`);
  if (!host) return new Skip('It tests a Client, and only a Server is under test.');
  return runTrial(vector, host.name, (judge, log) => check(host, judge, log));
}

async function tryOnServers(vector: Vector, surveys: readonly Survey[], sources: Sources): Promise<(Trial | Skip)[]> {
  const attempts: (Trial | Skip)[] = [];
  for (const surveyed of surveys) {
    if (surveyed.target.only?.includes(vector.id) ?? true)
      attempts.push(...(await serverTrials(vector, surveyed, sources)));
  }
  return attempts.length > 0 ? attempts : [new Skip('It tests a Server, and none is under test for it.')];
}

function conclude(vector: Vector, attempts: readonly (Trial | Skip)[], duration_ms: number): VectorResult {
  const { id, title, requirement_ids } = vector;
  const trials = attempts.filter((attempt): attempt is Trial => !(attempt instanceof Skip));
  const tail = { requirement_ids, duration_ms, trials };
  if (trials.length === 0) {
    const reasons = new Set(attempts.filter((attempt) => attempt instanceof Skip).map(({ message }) => message));
    return { id, title, verdict: 'SKIP', reason: [...reasons].join(' '), ...tail };
  }
  const failed = trials.find(({ verdict }) => verdict === 'FAIL');
  return failed
    ? { id, title, verdict: 'FAIL', reason: whyFailed(failed), ...tail }
    : { id, title, verdict: 'PASS', ...tail };
}

/** Names the first statement that was found false, or else what kept the check from judging. */
function whyFailed({ assertions, problem }: Trial): string {
  const failures = assertions.filter(({ verdict }) => verdict === 'FAIL');
  const broken = failures.find(({ expected }) => expected !== undefined);
  return broken ? `Does not hold: ${broken.text}` : (problem ?? `Not checked: ${failures[0]?.text}`);
}
