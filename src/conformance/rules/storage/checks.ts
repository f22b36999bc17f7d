import { durationMs } from '../../../protocol/duration.ts';
import { TRACE_LEVELS } from '../../../protocol/constants.ts';
import { isOneOf } from '../../../protocol/json.ts';
import {
  answerOf,
  gistOf,
  must,
  refuses,
  type LogCheck,
  type LogObservation,
  type Observations,
} from '../../judging/check.ts';
import { idOf } from '../../judging/comparison.ts';
import type { LoggedCall } from '../../reading/calls.ts';
import type { LoggedValue } from '../../reading/field.ts';
import type { ParsedLog } from '../../reading/index.ts';
import { groupBy } from '../../reading/messages.ts';
import { byCatalog, type LoggedRun } from '../../reading/runs.ts';
import type { ByRule } from '../method.ts';
import { lowest } from '../traces/checks.ts';

/** Tells whether a retention may end while the harness is still at work on one check. */
export function isBrief(retention = 'none'): boolean {
  const ms = durationMs(retention);
  return ms > 0 && ms < 60_000;
}

const aFetch = { hook: 'programs.valid', only: 'trace_fetch' } as const;
const aRepeat = { hook: 'programs.valid', only: 'execute.idempotency' } as const;

/**
 * A log has no clock. It settles that a record is still due only within one Session, or within one run of the harness
 * where the retention is a minute or more.
 */
function isStillDue(run: LoggedRun, later: LoggedCall): boolean {
  const retention = run.language?.entry.at('retention').text ?? '';
  if (run.otherCaller !== later.otherCaller || run.session !== later.session) return false;
  return retention === 'session' || (later.byTester && !isBrief(retention));
}

const isSoundFetch = ({ isConsidered, args, language }: LoggedCall): boolean =>
  isConsidered &&
  isOneOf([undefined, 'summary', 'full'], args.at('trace_level').value) &&
  (!args.at('question').exists || language?.has('trace_fetch.narrate') === true);

/** The sound fetches of Runs that the log holds. */
function fetches({ callsTo, runOf }: ParsedLog): { fetch: LoggedCall; run: LoggedRun }[] {
  return callsTo('trace')
    .filter(isSoundFetch)
    .flatMap((fetch) => {
      const run = runOf(fetch);
      return run && !run.mayBeReplay ? [{ fetch, run }] : [];
    });
}

function areKept(log: ParsedLog, store: true | undefined, how: string): LogObservation[] {
  return fetches(log)
    .filter(
      ({ fetch, run }) =>
        run.isStarted && run.args.at('store').value === store && (fetch.channel === 'answer' || isStillDue(run, fetch)),
    )
    .flatMap(({ fetch, run }) => [
      must(
        fetch.channel === 'answer',
        `The Run was made ${how}, but fetching it got ${answerOf(fetch)}.`,
        gistOf(fetch),
        store ? run.args.at('store') : run.body.at('run_id'),
      ),
      ...(fetch.channel === 'answer' ? [['run_id'], ['outcome', 'ok'], ['outcome', 'status']] : []).map((path) =>
        must(
          fetch.body.at(...path).json === run.body.at(...path).json,
          `The fetched Run has the ${path.at(-1)} ${fetch.body.at(...path)}, and the Run itself had ${run.body.at(...path)}.`,
          fetch.body.at(...path),
          run.body.at(...path),
        ),
      ),
    ]);
}

const areStored = (log: ParsedLog): LogObservation[] => areKept(log, true, 'with store: true');

const areDiscarded = (log: ParsedLog): LogObservation[] =>
  log.callsTo('trace').flatMap((fetch) => {
    const run = log.runOf(fetch);
    if (!run || run.mayBeReplay || run.args.at('store').value !== false) return [];
    // An error shows something only if the fetch could otherwise have succeeded.
    if (fetch.channel !== 'answer' && !(run.isStarted && isSoundFetch(fetch))) return [];
    return must(
      fetch.channel !== 'answer',
      'The Run was made with store: false, and trace fetch returned it.',
      gistOf(fetch),
      run.args.at('store'),
    );
  });

/** Compares the refusals for different sorts of absent Run. */
function* lookAlike(log: ParsedLog, partOf: (fetch: LoggedCall) => LoggedValue, noun: string): Observations {
  const sortOf = (fetch: LoggedCall): string => {
    const run = log.runOf(fetch);
    if (!run) return 'is unknown';
    if (!run.isStarted) return 'was refused';
    return run.args.at('store').value === false ? 'was not kept' : 'is not available to the caller';
  };
  const refused = log.callsTo('trace').filter((fetch) => isSoundFetch(fetch) && fetch.channel === 'request-error');
  for (const [first, ...others] of groupBy(refused, ({ session }) => session).values()) {
    for (const other of others) {
      if (!first || sortOf(other) === sortOf(first)) continue;
      const [one, two] = [first, other].map((fetch) => partOf(fetch).json);
      yield must(
        one === two,
        `The ${noun} for a Run that ${sortOf(other)} differs from the ${noun} for a Run that ${sortOf(first)}.`,
        partOf(other),
        partOf(first),
      );
    }
  }
}

const runnable = ({ program, args }: LoggedRun): string =>
  [program?.json, args.at('program_ref').json, args.at('input').json].join();

/** Pairs each use of an idempotency key with the started Run that used it first. */
function reuses({ runs }: ParsedLog): { run: LoggedRun; first: LoggedRun }[] {
  const keyed = runs.filter(
    ({ args, language, isConsidered, faults }) =>
      args.at('idempotency_key').exists && language?.has('execute.idempotency') && isConsidered && faults.length === 0,
  );
  return byCatalog(keyed)
    .flatMap((group) => [...groupBy(group, ({ args }) => args.at('idempotency_key').json).values()])
    .flatMap((uses) => {
      const first = uses.find(({ isStarted }) => isStarted);
      return first ? uses.filter(({ index }) => index > first.index).map((run) => ({ run, first })) : [];
    });
}

function* replays(log: ParsedLog, inFull: boolean): Observations {
  for (const { run, first } of reuses(log)) {
    // The specification does not say whether a request that differs in these is the same one.
    const isSame =
      runnable(run) === runnable(first) &&
      ['mode', 'test_run', 'context'].every((name) => run.args.at(name).json === first.args.at(name).json);
    const [id, firstId] = [run.body.at('run_id'), first.body.at('run_id')];
    if (!isSame || (id.value !== firstId.value && !isStillDue(first, run))) continue;
    yield must(
      id.value === firstId.value,
      `A repeated request with the same key, program or ref, and input got ${id.exists ? `the new Run ${id}` : answerOf(run)}, and not the Run ${firstId}.`,
      id.exists ? id : gistOf(run),
      firstId,
    );
    for (const name of inFull ? ['outcome', 'output'] : [])
      yield must(
        run.body.at(name).json === first.body.at(name).json,
        `The ${name} of a repeated request differs from the ${name} in the first result.`,
        run.body.at(name),
        first.body.at(name),
      );
  }
}

/** The checks on what a Server remembers: stored Runs and idempotency keys. */
export const STORAGE_CHECKS: ByRule<LogCheck> = {
  'store-true-retains': {
    how: 'A Run that started with `store: true` must still be there when it is fetched.',
    unchecked: 'The Run is fetched soon after it ends, so nothing shows that it is kept for the whole retention.',
    needs: 'a Run with store: true, and a fetch of it',
    ...aFetch,
    observe: areStored,
  },
  'store-true-fetchable': {
    how: 'If a Run started with `store: true`, a fetch in the same Session must return that Run.',
    unchecked: 'The harness neither waits for the end of the retention nor restarts the Server.',
    needs: 'a Run with store: true, and a fetch of it',
    ...aFetch,
    observe: areStored,
  },
  'store-false-discards': {
    how: 'A Run whose request said `store: false` must be gone when it is fetched.',
    unchecked: 'A copy that the Engine keeps and never shows cannot be seen from outside.',
    needs: 'a Run with store: false, and a fetch of it',
    ...aFetch,
    observe: areDiscarded,
  },
  'store-false-not-fetchable': {
    how: 'A fetch of a Run whose request said `store: false` must not return it.',
    unchecked: null,
    needs: 'a Run with store: false, and a fetch of it',
    ...aFetch,
    observe: areDiscarded,
  },
  'store-independent-of-level': {
    how: 'A Run that was made with `store: true` at level `none` must have a trace when it is fetched. The trace must be at the Language’s highest level, or at the level that the fetch asks for if that is lower.',
    unchecked:
      'Only a Run that started is judged, so this check does not catch a Server that refuses `store: true` at level `none`.',
    needs: 'a Run with store: true at level none, and a fetch of it',
    ...aFetch,
    *observe(log) {
      for (const { fetch, run } of fetches(log)) {
        if (
          !run.isStarted ||
          run.args.at('store').value !== true ||
          run.args.at('trace_level').value !== 'none' ||
          !run.language
        )
          continue;
        const [level, due] = [
          fetch.body.at('trace', 'level'),
          lowest(fetch.args.at('trace_level'), run.language.entry.at('trace')),
        ];
        if (fetch.channel === 'answer' || isStillDue(run, fetch))
          yield must(
            level.value === due,
            `The Run was stored at level none, and the level of its fetched trace is ${level}, not "${due}".`,
            level,
            run.args.at('trace_level'),
          );
      }
    },
  },
  'retention-honored': {
    how: 'A Run that started without `store` must be returned by a fetch in the same Session, and a refused Run must never be returned.',
    unchecked:
      'A log does not show for certain where a Session ends, so a fetch from another Session is judged only when the harness tests the Server itself.',
    needs: 'a Run without store, and a fetch of it',
    ...aFetch,
    observe: (log) => [
      ...areKept(log, undefined, 'without a store argument, so the retention should have kept it'),
      ...fetches(log)
        .filter(({ run }) => !run.isStarted)
        .map(({ fetch, run }) =>
          must(
            fetch.channel !== 'answer',
            `The Run was refused with ${gistOf(run)}, and trace fetch returned it.`,
            gistOf(fetch),
            gistOf(run),
          ),
        ),
    ],
  },
  'fetch-level': {
    how: 'A fetched trace must be at the lower of two levels: the level asked for, and the highest level that any fetch of that Run returns. A fetch at `none` must get `invalid_request`.',
    unchecked:
      'The harness infers the level at which a Run was recorded from the fetches themselves. It therefore does not notice a Server that always returns less detail than it recorded.',
    needs: 'a trace fetch',
    ...aFetch,
    *observe({ callsTo, answersTo }) {
      const fetched = groupBy(answersTo('trace'), ({ args }) => args.at('run_id').json);
      for (const fetch of callsTo('trace').filter(({ isConsidered }) => isConsidered)) {
        const [asked, level] = [fetch.args.at('trace_level'), fetch.body.at('trace', 'level')];
        const levels = (fetched.get(fetch.args.at('run_id').json) ?? [])
          .filter(({ session }) => session === fetch.session)
          .map(({ body }) => body.at('trace', 'level'));
        const recorded = levels.find(({ value }) => value === 'full') ?? level;
        // A Run that cannot be found is a second fault, which may be reported first.
        if (asked.value === 'none')
          yield refuses(
            fetch,
            levels.length > 0 || fetch.body.at('error', 'kind').value !== 'not_found' ? 'invalid_request' : undefined,
            'fetches a trace at level none',
            asked,
          );
        else if (level.exists && isSoundFetch(fetch))
          yield must(
            level.value === lowest(asked, recorded),
            `The fetched trace is at level ${level}, and must be at "${lowest(asked, recorded)}".`,
            level,
            asked,
          );
      }
    },
  },
  'fetch-no-more-than-recorded': {
    how: 'A fetched trace must not be above the highest trace level of its Language. If the execute response had a trace at the same level or higher, the fetched trace must not add a step to it.',
    unchecked: 'What the Server recorded cannot be seen, so detail that it adds within a step is not noticed.',
    needs: 'a trace fetch',
    ...aFetch,
    *observe({ traces }) {
      for (const { call, field, entries, run } of traces.filter((trace) => trace.call.operation === 'trace')) {
        const [level, ceiling, inline] = [
          field.at('level'),
          call.language?.entry.at('trace'),
          run?.body.at('trace', 'steps'),
        ];
        if (ceiling?.exists && isOneOf(TRACE_LEVELS, level.value))
          yield must(
            lowest(level, ceiling) === level.value,
            `The fetched trace is at level ${level}, but the highest trace level of its Language is ${ceiling}.`,
            level,
            ceiling,
          );
        const ids = new Set(inline?.items.map(idOf));
        // The record may be more detailed than the inline trace, which is then no measure of it.
        const isComparable = inline?.exists && ['full', level.value].includes(run?.body.at('trace', 'level').value);
        for (const entry of isComparable ? entries : [])
          yield must(
            ids.has(idOf(entry)),
            `The fetched trace has the step ${entry.at('id')}, which the Run did not record.`,
            entry,
            inline,
          );
      }
    },
  },
  'fetch-indistinguishable': {
    how: 'A fetch must get the same `not_found` error, word for word, whether the Run is unknown, was refused, was not kept or belongs to another caller.',
    unchecked: 'No Run that has expired is fetched, since the harness does not wait that long.',
    needs: 'fetches of two Runs that cannot be returned, each for a different reason',
    ...aFetch,
    *observe(log) {
      for (const fetch of log.callsTo('trace').filter((it) => isSoundFetch(it) && it.channel !== 'answer')) {
        const observation = refuses(
          fetch,
          'not_found',
          'fetches a Run that cannot be returned',
          fetch.args.at('run_id'),
        );
        if (!observation.isKept) yield observation;
      }
      yield* lookAlike(log, ({ body }) => body.at('error'), 'error');
    },
  },
  'whole-result-indistinguishable': {
    how: 'The harness compares the whole tool results, including `content`, for Runs that are unknown, were refused, were not kept or belong to another caller.',
    unchecked: 'No Run that has expired is fetched, since the harness does not wait that long.',
    needs: 'fetches of two Runs that cannot be returned, each for a different reason',
    hook: 'programs.valid',
    observe: (log) => lookAlike(log, ({ result }) => result, 'tool result'),
  },
  'idempotent-replay': {
    how: 'If a request has the same idempotency key, program or ref, and input as a Run that has started, the response must have that Run’s `run_id`, outcome and output.',
    unchecked:
      'The harness races two requests against each other only a few times, so a race condition that rarely occurs can be missed.',
    needs: 'a repeated request with an idempotency key',
    ...aRepeat,
    observe: (log) => replays(log, true),
  },
  'deduplication-window': {
    how: 'During the retention period, a request that repeats an idempotency key must return the first Run that used the key. This is checked for as long as the log lasts.',
    unchecked: 'The harness neither waits for the end of the retention nor restarts the Server.',
    needs: 'a repeated request with an idempotency key',
    ...aRepeat,
    observe: (log) => replays(log, false),
  },
  'idempotency-conflict': {
    how: 'If a request reuses the idempotency key of a started Run with a different program, ref or input, it must get a request error.',
    unchecked: null,
    needs: 'an idempotency key that is used again for something else',
    ...aRepeat,
    observe: (log) =>
      reuses(log)
        .filter(
          ({ run, first }) =>
            runnable(run) !== runnable(first) && (run.channel === 'request-error' || isStillDue(first, run)),
        )
        .map(({ run, first }) =>
          refuses(
            run,
            undefined,
            'uses an idempotency key again, with a different program, ref or input',
            first.args.at('idempotency_key'),
          ),
        ),
  },
};
