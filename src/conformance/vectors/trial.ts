import type { RecordedExchange, Trial, VectorResult } from '../report.ts';
import { Skip } from '../skip.ts';
import type { HostTarget } from '../targets.ts';
import { attempt, type Attempted, type Tester } from '../tester.ts';
import { CLIENT_CHECKS } from './client.ts';
import { DISCOVERY_CHECKS } from './discovery.ts';
import { Judge, type LanguageChecks, type ServerChecks } from './judge.ts';
import { LEARN_CHECKS } from './learn.ts';
import { LOOKUP_CHECKS } from './lookup.ts';
import { REFUSAL_CHECKS } from './refusals.ts';
import { RETENTION_CHECKS } from './retention.ts';
import { RUN_CHECKS } from './runs.ts';
import { VALIDATE_CHECKS } from './validate.ts';
import type { Vector } from './vector.ts';
import { UNKNOWN } from '../subject.ts';

export const SERVER_CHECKS: ServerChecks = {
  ...DISCOVERY_CHECKS,

  async 'PIL-CARRIER-UNKNOWN-TOOL-B'({ session }, judge) {
    judge.action(await session.callTool(UNKNOWN));
  },

  async 'PIL-CARRIER-MALFORMED-B'({ session }, judge) {
    judge.action(await session.sendText(judge.vector.action.body ?? ''));
  },
};

export const LANGUAGE_CHECKS: LanguageChecks = {
  ...LEARN_CHECKS,
  ...LOOKUP_CHECKS,
  ...VALIDATE_CHECKS,
  ...REFUSAL_CHECKS,
  ...RUN_CHECKS,
  ...RETENTION_CHECKS,
};

/** Tries a vector on every target that can reach it. */
export async function tryVector(
  vector: Vector,
  testers: readonly Tester[],
  host: HostTarget | undefined,
): Promise<(Trial | Skip)[]> {
  return vector.target === 'client' ? [trialOf(vector, await onHost(vector, host))] : onServers(vector, testers);
}

/** What a check has judged counts even if it then stops early, so the throw is caught here, where the Judge is. */
type Judged = Attempted<{ judge: Judge; problem?: string }> | Skip;

async function onHost(vector: Vector, host: HostTarget | undefined): Promise<Judged> {
  const check = CLIENT_CHECKS[vector.id];
  if (!check) throw new Error(`The harness has no check for ${vector.id}.`);
  if (!host) return new Skip('It tests a Client, and only a Server is under test.');
  return attempt(host.name, (exchanges) => judged(vector, (judge) => check(host, judge, exchanges)));
}

async function onServers(vector: Vector, testers: readonly Tester[]): Promise<(Trial | Skip)[]> {
  const [wholeServer, eachLanguage] = [SERVER_CHECKS[vector.id], LANGUAGE_CHECKS[vector.id]];
  const attempts: (Trial | Skip)[] = [];
  for (const tester of testers.filter(({ survey }) => survey.target.only?.includes(vector.id) ?? true)) {
    const add = (tried: Judged): number => attempts.push(trialOf(vector, tried, tester.survey.exchanges));
    if (wholeServer) {
      add(await tester.onServer((server) => judged(vector, (judge) => wholeServer(server, judge))));
    } else if (eachLanguage) {
      const onEach = tester.onLanguages(vector.requires, (it) => judged(vector, (judge) => eachLanguage(it, judge)));
      (await onEach).forEach(add);
    } else throw new Error(`The harness has no check for ${vector.id}.`);
  }
  return attempts.length > 0 ? attempts : [new Skip('It tests a Server, and no Server is under test for this vector.')];
}

async function judged(
  vector: Vector,
  check: (judge: Judge) => Promise<void>,
): Promise<{ judge: Judge; problem?: string }> {
  const judge = new Judge(vector);
  const tried = await attempt(vector.id, () => check(judge));
  if (tried instanceof Skip) throw tried;
  return { judge, problem: tried.problem };
}

/** The rules also read the exchanges of the survey, which hold the tool list. */
function trialOf(vector: Vector, tried: Judged, surveyed: readonly RecordedExchange[] = []): Trial | Skip {
  if (tried instanceof Skip) return tried;
  const { subject, exchanges, result, ...stopped } = tried;
  const { judge = new Judge(vector), problem = stopped.problem } = result ?? {};
  const assertions = judge.results([...surveyed, ...exchanges]);
  const passed = problem === undefined && assertions.every(({ verdict }) => verdict === 'PASS');
  return {
    subject,
    verdict: passed ? 'PASS' : 'FAIL',
    ...(problem !== undefined && { problem }),
    assertions,
    exchanges: exchanges.filter(({ role }) => role !== 'opening'),
  };
}

/** A vector fails if any trial does, and is skipped if nothing could be tried. */
export function vectorResult(vector: Vector, attempts: readonly (Trial | Skip)[], duration_ms: number): VectorResult {
  const { id, title, requirement_ids } = vector;
  const trials = attempts.filter((tried): tried is Trial => !(tried instanceof Skip));
  const tail = { requirement_ids, duration_ms, trials };
  if (trials.length === 0) {
    const reasons = new Set(attempts.filter((tried) => tried instanceof Skip).map(({ message }) => message));
    return { id, title, verdict: 'SKIP', reason: [...reasons].join(' '), ...tail };
  }
  const failed = trials.find(({ verdict }) => verdict === 'FAIL');
  return failed
    ? { id, title, verdict: 'FAIL', reason: whyFailed(failed), ...tail }
    : { id, title, verdict: 'PASS', ...tail };
}

/** Names the first assertion that was found false, or else what kept the check from judging. */
function whyFailed({ assertions, problem }: Trial): string {
  const failures = assertions.filter(({ verdict }) => verdict === 'FAIL');
  const broken = failures.find(({ expected }) => expected !== undefined);
  return broken ? `Does not hold: ${broken.text}` : (problem ?? `Not checked: ${failures[0]?.text}`);
}
