// A Server may answer any request with an internal error and break no rule, so that is counted apart from the rules.
import { canonicalJson } from '../protocol/json.ts';
import { count } from '../protocol/wording.ts';
import type { LoggedCall } from './reading/calls.ts';
import type { ParsedLog } from './reading/index.ts';
import { groupBy } from './reading/messages.ts';
import type { Trouble } from './report.ts';

const INTERNAL_ERROR = -32603;
/** Fewer crashes of one tool than this fail a run only if the harness saw the tool do nothing else. */
const FEWEST_FATAL = 3;

function hasCrashed({ response, body, byTester }: LoggedCall): boolean {
  // A saved log may merely have lost an answer, but the harness knows that none came.
  if (!response.exists) return byTester;
  return response.at('error', 'code').value === INTERNAL_ERROR || body.at('error', 'kind').value === 'internal';
}

/** Names each tool that crashed. `provoking` are the programs that are meant to make it crash or give up. */
export function crashesIn({ calls }: ParsedLog, subject: string, provoking: readonly unknown[] = []): Trouble[] {
  const excused = new Set(provoking.map((program) => canonicalJson(program)));
  const isExcused = ({ program }: LoggedCall): boolean => excused.size > 0 && excused.has(program?.json ?? '');
  const sound = calls.filter((call) => call.isWellFormed && !isExcused(call));
  return [...groupBy(sound, ({ tool }) => tool)].flatMap(([tool, all]) => {
    const crashes = all.filter(hasCrashed).length;
    if (crashes === 0) return [];
    const text = `On ${subject}, ${crashes} of ${count(all.length, 'well-formed call')} to \`${tool}\` got an internal error or no answer. See the server’s own log.`;
    const isConstant = crashes === all.length && all.every(({ byTester }) => byTester);
    return [{ text, failsRun: isConstant || (crashes >= FEWEST_FATAL && crashes * 2 > all.length) }];
  });
}
