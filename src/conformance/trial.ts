import { isObject } from '../protocol/json.ts';
import { messageOf } from '../protocol/wording.ts';
import { Judge, Skip } from './judge.ts';
import type { RecordedExchange, Trial } from './report.ts';
import { redact, redactText } from './secrets.ts';
import { UnreachableError } from './survey.ts';
import type { Vector } from './vectors.ts';

/** Runs one check on one subject. Whatever stops it early is a FAIL, unless it is a SKIP or a target that is gone. */
export async function runTrial(
  vector: Vector,
  subject: string,
  check: (judge: Judge, log: RecordedExchange[]) => Promise<void>,
): Promise<Trial | Skip> {
  const judge = new Judge(vector);
  const log: RecordedExchange[] = [];
  let problem: string | undefined;
  try {
    await check(judge, log);
  } catch (error) {
    if (error instanceof Skip) return error;
    if (error instanceof UnreachableError) throw error;
    problem = messageOf(error);
  }
  const assertions = judge.results();
  const passed = problem === undefined && assertions.every(({ verdict }) => verdict === 'PASS');
  const exchanges = log.filter(({ role }) => role !== 'opening');
  return {
    subject,
    verdict: passed ? 'PASS' : 'FAIL',
    ...(problem !== undefined && { problem }),
    assertions,
    exchanges,
  };
}

/** Takes secrets out of everything in a trial that a server could have written. */
export function redactTrial(trial: Trial, secrets: readonly string[]): Trial {
  if (secrets.length === 0) return trial;
  const text = (value: string | undefined): string | undefined => value && redactText(value, secrets);
  return {
    ...trial,
    problem: text(trial.problem),
    assertions: trial.assertions.map((it) => ({
      ...it,
      expected: text(it.expected),
      actual: redact(it.actual, secrets),
    })),
    exchanges: trial.exchanges.map((exchange) => {
      const [request, response] = [redact(exchange.request, secrets), redact(exchange.response, secrets)];
      return {
        ...exchange,
        request: isObject(request) ? request : String(request),
        response: isObject(response) ? response : undefined,
      };
    }),
  };
}
