import { PILOTAGE_VERSION } from '../protocol/constants.ts';
import { secureHex } from '../protocol/random.ts';
import { summarize, type Report, type VectorResult } from './report.ts';
import { Redactor } from './secrets.ts';
import type { HostTarget, ServerTarget } from './targets.ts';
import { Tester, type Sources } from './tester.ts';
import { tryVector, vectorResult } from './vectors/trial.ts';
import { VECTORS, type Vector } from './vectors/vector.ts';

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
  const redactor = new Redactor(servers.flatMap(({ secrets = [] }) => secrets));
  const testers = await Promise.all(servers.map((target) => Tester.of(target, { randomHex, now })));
  const results: VectorResult[] = [];
  for (const vector of vectors) {
    const start = now();
    const attempts = await tryVector(vector, testers, host);
    const result = redactor.result(vectorResult(vector, attempts, Math.round(now() - start)));
    results.push(result);
    await options.onResult?.(result);
  }
  return {
    version: 1,
    pilotage: PILOTAGE_VERSION,
    targets: [...servers, ...(host ? [host] : [])].map(({ name }) => name),
    notices: testers.flatMap(({ survey: { misfit } }) =>
      misfit ? [redactor.text(`${misfit} Only the vectors that need no program ran.`)] : [],
    ),
    summary: summarize(results),
    results,
  };
}
