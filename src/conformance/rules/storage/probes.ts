import type { JsonObject } from '../../../protocol/json.ts';
import { answerOf, broken, describe, kept, withVariations, type Observation, type Probe } from '../../judging/probe.ts';
import type { ObservedReply } from '../../reply.ts';
import { appliesIf, skipUnless } from '../../skip.ts';
import type { Subject } from '../../subject.ts';
import type { ByRule } from '../method.ts';
import { isBrief } from './checks.ts';

/** Enough to push a Run or a key out of a small cache, and few enough to leave a real Server its room. */
export const LATER_RUNS = 33;
const LATER_RUNS_WITH_EFFECTS = 2;

/** Makes later Runs, and says how many. They are many only if the binding has a program that uses nothing up. */
export async function runOthers(subject: Subject, args: () => JsonObject): Promise<number> {
  skipUnless(!isBrief(subject.language.retention), 'The retention is so short that it may end during the check.');
  const harmless = subject.lacks('effects') ? subject.sample('valid') : subject.given.programs?.readOnly;
  const count = harmless ? LATER_RUNS : LATER_RUNS_WITH_EFFECTS;
  for (let made = 0; made < count; made++) {
    await subject.execute(harmless ?? subject.sample('valid'), { trace_level: 'none', ...args() });
  }
  return count;
}

/** Holds if a Run that is kept for its Session cannot be fetched in another, even by the same caller. */
async function staysInSession(subject: Subject): Promise<Observation> {
  appliesIf(subject.language.retention === 'session', 'The retention is not `session`.');
  const run = await subject.execute(subject.sample('valid'));
  skipUnless(run.hasStarted, `programs.valid got ${describe(run)}.`, 'programs.valid');
  const fetched = await (await subject.inAnotherSession()).fetchTrace(run.at('/run_id'));
  return fetched.at('/outcome') === undefined
    ? kept('Another Session could not fetch a Run.', answerOf(fetched, '/error'), answerOf(run, '/run_id'))
    : broken(
        'The retention is `session`, and another Session fetched the Run.',
        answerOf(fetched, '/run_id'),
        answerOf(run, '/run_id'),
      );
}

/** Makes the probe that a Run with this `store` outlasts later Runs and, under a duration, its Session. */
function outlasts(store: true | undefined): Probe {
  const what = store ? 'with `store: true`' : 'without `store`';
  return {
    how: `The harness also fetches a Run ${what} after up to ${LATER_RUNS} later Runs. If the retention is a duration, it also fetches the Run from a new Session of the same caller. The Run must still be there.${store ? '' : ' Where the retention is `session`, another Session must not be able to fetch such a Run.'}`,
    unchecked: 'The harness neither waits for the end of the retention nor restarts the Server.',
    requires: ['execute', 'trace_fetch'],
    async onLanguage(subject) {
      const run = await subject.execute(subject.sample('valid'), { store });
      skipUnless(run.hasStarted, `programs.valid got ${describe(run)}.`, 'programs.valid');
      const isThere = (when: string, fetched: ObservedReply): Observation => {
        const spots = [answerOf(fetched, fetched.error ? '/error' : '/run_id'), answerOf(run, '/run_id')];
        if (!fetched.error) return kept(`A Run ${what} was fetched ${when}.`, ...spots);
        skipUnless(fetched.at('/error/kind') === 'not_found', `The fetch got ${describe(fetched)}.`);
        return broken(`A Run ${what} was not found ${when}.`, ...spots);
      };
      return withVariations(
        async () => {
          const count = await runOthers(subject, () => ({ store }));
          return isThere(`after ${count} later Runs`, await subject.fetchTrace(run.at('/run_id')));
        },
        async () => {
          skipUnless(!isBrief(subject.language.retention), 'The retention may have ended.');
          return isThere('in a new Session', await (await subject.inLaterSession()).fetchTrace(run.at('/run_id')));
        },
        ...(store ? [] : [() => staysInSession(subject)]),
      );
    },
  };
}

/** The rules on how long a Run can be fetched. */
export const STORAGE_PROBES: ByRule<Probe> = {
  'store-true-fetchable': outlasts(true),
  'retention-honored': outlasts(undefined),
};
