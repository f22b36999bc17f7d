import { isDuration } from '../../../protocol/capabilities.ts';
import { TRACE_LEVELS } from '../../../protocol/constants.ts';
import { isObject, isOneOf } from '../../../protocol/json.ts';
import { baseId, iterationsOf } from '../../../protocol/trace-ids.ts';
import { answerOf, gistOf, hasMembers, must, repeats, type LogCheck, type Observations } from '../../judging/check.ts';
import { comparisons, decides, idOf } from '../../judging/comparison.ts';
import type { LoggedValue } from '../../reading/field.ts';
import type { ParsedLog } from '../../reading/index.ts';
import { groupBy } from '../../reading/messages.ts';
import type { ByRule } from '../method.ts';

const TRACE_ID_PART = /^[^#]+(#[1-9]\d*)*$/;
const DECISION = { at: 'a string', took: 'a string', because: 'a string' } as const;
const aTrace = { needs: 'a trace', hook: 'programs.valid', only: 'execute' } as const;

/** The lower of some trace levels. Those that are not given do not count. */
export function lowest(...levels: (LoggedValue | undefined)[]): string | undefined {
  return TRACE_LEVELS.find((level) => levels.some((it) => it?.value === level));
}

/** Observes `input` or `output`. A step that failed may have had neither. */
function* carries(log: ParsedLog, name: 'input' | 'output'): Observations {
  const constructs = new Set(
    comparisons(log).flatMap(({ pairs, isConstruct }) =>
      pairs.filter(({ step }) => step && isConstruct(idOf(step))).map(({ entry }) => entry),
    ),
  );
  for (const { field, entries } of log.traces) {
    const level = field.at('level');
    for (const entry of entries) {
      const [member, id] = [entry.at(name), entry.at('id')];
      if (decides(entry) || constructs.has(entry))
        yield must(!member.exists, `The branch or loop ${id} has an ${name}.`, member);
      else if (level.value === 'full' && entry.at('outcome', 'ok').value === true)
        yield must(member.exists, `The step ${id} has no ${name}, in a trace of level full.`, member, level);
      else if (level.value === 'summary' && name === 'input')
        yield must(!member.exists, `The step ${id} has an input, in a trace of level summary.`, member, level);
    }
  }
}

/** Observes that all the traces of one Run, inline or fetched and at any level, tell the same story. */
function* agreeOnRun({ traces }: ParsedLog): Observations {
  const storyOf = (entries: readonly LoggedValue[]): string =>
    entries
      .filter((entry) => !idOf(entry).includes('/'))
      .map((entry) => `${idOf(entry)} ${entry.at('outcome', 'status').json}`)
      .join();
  for (const [run, [first, ...others]] of groupBy(traces, (trace) => trace.run)) {
    for (const other of others) {
      if (run && first && first.field.at('run_id').value === other.field.at('run_id').value)
        yield must(
          storyOf(other.entries) === storyOf(first.entries),
          'Two traces of one Run differ in their steps, or in the status of a step.',
          other.field.at('steps'),
          first.field.at('steps'),
        );
    }
  }
}

/** Observes that a loop which went on several times has entries for as many iterations. */
function* tracesEachIteration(log: ParsedLog): Observations {
  for (const { pairs, steps, around, isSuccess } of comparisons(log)) {
    const bodies = groupBy(steps, (step) => step.at('loop').text);
    const within = groupBy(pairs, ({ entry, step }) => step?.at('loop').exists && around(entry, step.at('loop').text));
    for (const { entry: loop } of isSuccess ? pairs : []) {
      const turns = loop.at('decisions').items.filter((it) => it.at('took').value === 'continue').length;
      if (turns < 2 || !bodies.has(baseId(idOf(loop)))) continue;
      const traced = new Set(within.get(loop)?.map(({ entry }) => iterationsOf(idOf(entry)).at(-1))).size;
      yield must(
        traced >= turns,
        `The loop ${loop.at('id')} continued ${turns} times, and the trace has the steps of ${traced} of those iterations.`,
        loop.at('decisions'),
      );
    }
  }
}

/** The checks on the form of a trace. */
export const TRACE_CHECKS: ByRule<LogCheck> = {
  'trace-fields': {
    how: 'Every trace must have its level, its steps and the `run_id` of its response. No two Runs of a Session may share a `run_id`. If the retention is a duration, Runs of different Sessions may not share a `run_id` either.',
    unchecked:
      'A `run_id` is compared only with the ids of the Runs that were seen. Ids from different Sessions are compared only if the retention is a duration.',
    ...aTrace,
    *observe({ traces, runs }) {
      for (const { field, call } of traces) {
        yield* hasMembers(field, 'a trace', {
          run_id: 'a string',
          level: ['summary', 'full'],
          steps: 'an array',
          'stats?': 'an object',
        });
        const [own, outer] = [field.at('run_id'), call.body.at('run_id')];
        if (own.exists && outer.exists)
          yield must(
            own.value === outer.value,
            `The trace has the run_id ${own}, but its response has the run_id ${outer}.`,
            own,
            outer,
          );
      }
      const named = runs.filter(({ body, mayBeReplay }) => body.at('run_id').exists && !mayBeReplay);
      for (const [{ body, session, language }, earlier] of repeats(
        named,
        (run) => run.session.server + run.body.at('run_id').json,
      )) {
        // Another Session may be with another process, which is another Server unless its Runs outlast it.
        const isSameServer = session === earlier.session || isDuration(language?.entry.at('retention').text);
        if (isSameServer && !earlier.args.at('idempotency_key').exists)
          yield must(
            false,
            `Two Runs have the run_id ${body.at('run_id')}.`,
            body.at('run_id'),
            earlier.body.at('run_id'),
          );
      }
    },
  },
  'trace-step-fields': {
    how: 'Every trace step must have the defined fields. If the plan shows that a step is a branch or a loop, the step must also have `decisions`.',
    unchecked:
      'Without a plan, the harness cannot tell which steps are branches or loops and therefore need `decisions`. A step that failed is not required to have decisions, since it may have failed before it decided. Whether `t_ms` is a true duration is not judged.',
    ...aTrace,
    *observe(log) {
      for (const entry of log.traces.flatMap(({ entries }) => entries)) {
        yield* hasMembers(entry, `the trace step ${entry.at('id')}`, {
          id: 'a string',
          'calls?': 'a string',
          outcome: 'an object',
          't_ms?': 'an integer',
          'decisions?': 'an array',
        });
      }
      for (const { pairs, isConstruct } of comparisons(log)) {
        for (const { entry, step } of pairs) {
          if (step && isConstruct(idOf(step)) && entry.at('outcome', 'ok').value === true)
            yield must(decides(entry), `The branch or loop ${entry.at('id')} has no decisions.`, entry.at('decisions'));
        }
      }
    },
  },
  'trace-step-input': {
    how: 'At level `full`, every step that succeeded must have `input`, unless it is a branch or a loop. A branch or a loop must not have `input`, and neither may any step at level `summary`. The harness also sends `0`, `false` and empty values through its Runs.',
    unchecked: 'A step that failed is not required to have an `input`, since it may have failed before it had one.',
    ...aTrace,
    observe: (log) => carries(log, 'input'),
  },
  'trace-step-output': {
    how: 'At level `full`, every step that succeeded must have `output`, unless it is a branch or a loop. A branch or a loop must not have `output` at any level. The harness also sends `0`, `false` and empty values through its Runs.',
    unchecked:
      'A step that failed is not required to have an `output`, since the specification does not say what it would hold. Whether an output in a `full` trace was shortened is not judged.',
    ...aTrace,
    needs: 'a trace of level full, or one with a branch or a loop',
    observe: (log) => carries(log, 'output'),
  },
  'decision-shape': {
    how: 'Every decision must have `took`, `because` and `at`, and `at` must name the step that made the decision. A loop may instead summarise its decisions in a form that the Engine defines. A branch must name its arm as the plan does, and a loop must say `continue` or `exit`.',
    unchecked:
      'Only a person can tell whether `because` states the condition, and whether the guide describes how the Engine summarises the decisions of a loop.',
    needs: 'a trace with a branch or a loop',
    hook: 'programs.branching',
    only: 'execute',
    *observe(log) {
      const branches = new Set(
        comparisons(log).flatMap(({ steps, entriesOf }) =>
          steps.flatMap((step) => entriesOf(step.at('arm', 'branch').text)),
        ),
      );
      for (const entry of log.traces.flatMap(({ entries }) => entries)) {
        for (const decision of entry.at('decisions').items) {
          // A loop may sum up its decisions in a form of the Engine's own.
          const isOwnForm = !isObject(decision.value) || decision.keys.some((key) => !Object.hasOwn(DECISION, key));
          if (isOwnForm && !branches.has(entry)) continue;
          const at = decision.at('at');
          yield* hasMembers(decision, `a decision of ${entry.at('id')}`, DECISION);
          yield must(
            baseId(at.text ?? '') === baseId(idOf(entry)),
            `The at field of a decision of ${entry.at('id')} is ${at}, and must name that step.`,
            at,
            entry.at('id'),
          );
        }
      }
      for (const { pairs, steps, around } of comparisons(log)) {
        const loops = new Set(steps.map((step) => step.at('loop').text));
        for (const { entry, step } of pairs) {
          // A single decision may be a summary, in words of the Engine's own.
          const turns = loops.has(baseId(idOf(entry))) ? entry.at('decisions').items : [];
          for (const turn of turns.length > 1 ? turns.filter((it) => it.at('took').exists) : [])
            yield* hasMembers(turn, `a decision of the loop ${entry.at('id')}`, { took: ['continue', 'exit'] });
          const branch = step?.at('arm', 'branch').text;
          const label = branch === undefined ? undefined : around(entry, branch)?.at('decisions').items[0]?.at('took');
          if (!label) continue;
          const isPlanned = steps.some(
            (it) => it.at('arm', 'branch').value === branch && it.at('arm', 'label').value === label.value,
          );
          yield must(
            isPlanned,
            `The branch "${branch}" took ${label}, and the plan calls that arm ${step?.at('arm', 'label')}.`,
            label,
            step?.at('arm', 'label'),
          );
        }
      }
    },
  },
  'summary-supported': {
    how: 'A well-formed execute request for the level `summary` must not be refused, and a Run that starts must come with a trace of that level.',
    unchecked:
      'The check reads only the level that the trace states. A summary that leaves steps out still passes, even if it lists only the failed steps.',
    ...aTrace,
    needs: 'a Run at level summary',
    *observe({ runs }) {
      for (const run of runs.filter(
        ({ args, isPlain, validation }) =>
          isPlain && args.at('trace_level').value === 'summary' && validation?.body.at('valid').value !== false,
      )) {
        if (run.isStarted)
          yield must(
            run.mayBeReplay || run.body.at('trace', 'level').value === 'summary',
            'The request asked for the level summary, but the response has no trace of that level.',
            run.body.at('trace'),
            run.args.at('trace_level'),
          );
        else if (
          run.channel !== 'answer' &&
          run.validation &&
          !run.args.at('test_run').exists &&
          !run.args.at('store').exists
        )
          yield must(
            false,
            `A valid program was sent at level summary, and got ${answerOf(run)}.`,
            gistOf(run),
            run.args.at('trace_level'),
          );
      }
    },
  },
  'effective-level-stated': {
    how: 'The trace in an execute response must be at the lower of two levels: the level asked for, and the highest trace level of the Language.',
    unchecked:
      'The check skips fetched traces and the answers to a repeated idempotency key. It does not judge whether a trace has the detail of the level that it states.',
    ...aTrace,
    *observe({ traces }) {
      for (const { field, run, call } of traces) {
        const [asked, ceiling, level] = [
          call.args.at('trace_level'),
          call.language?.entry.at('trace'),
          field.at('level'),
        ];
        if (run !== call || run.mayBeReplay || run.faults.length > 0 || !(ceiling?.exists || asked.value === 'summary'))
          continue;
        const effective = lowest(asked, ceiling);
        if (isOneOf(['summary', 'full'], effective))
          yield must(
            level.value === effective,
            `The level of the trace is ${level}, and the effective level is "${effective}".`,
            level,
            asked.exists ? asked : ceiling,
          );
      }
    },
  },
  'trace-flat-order': {
    how: 'Every step must be at the top level of the trace, and no trace id may appear there twice. A branch or loop must come before the steps within it. Each iteration of a loop must be in the trace, in order. All the traces of one Run must have the same steps.',
    unchecked: 'The true order and number of the steps are known only for the programs whose steps the binding lists.',
    ...aTrace,
    *observe(log) {
      yield* agreeOnRun(log);
      yield* tracesEachIteration(log);
      for (const { entries, field } of log.traces) {
        const ids = new Set(entries.map(idOf));
        yield must(true, '', field.at('steps'));
        for (const [entry, earlier] of repeats(entries.filter(idOf), idOf))
          yield must(false, `The trace has ${entry.at('id')} twice.`, entry.at('id'), earlier.at('id'));
        for (const inner of entries.flatMap((entry) => ['steps', 'children'].flatMap((name) => entry.at(name).items))) {
          if (inner.at('outcome').exists)
            yield must(
              ids.has(idOf(inner)),
              `The step ${inner.at('id')} is nested in another entry, and is not at the top level.`,
              inner,
            );
        }
        for (const [entry, earlier] of repeats(entries, (it) => idOf(it).replace(/#\d+$/, '#'))) {
          const [now = 0, then = 0] = [entry, earlier].map((it) => iterationsOf(idOf(it)).at(-1));
          if (now < then)
            yield must(
              false,
              `The trace has ${entry.at('id')} after ${earlier.at('id')}.`,
              entry.at('id'),
              earlier.at('id'),
            );
        }
      }
      for (const { pairs, around } of comparisons(log)) {
        const position = new Map(pairs.map(({ entry }, index) => [entry, index]));
        for (const [index, { entry, step }] of pairs.entries()) {
          for (const outer of [step?.at('arm', 'branch').text, step?.at('loop').text].map(
            (id) => id && around(entry, id),
          )) {
            if (outer)
              yield must(
                (position.get(outer) ?? 0) <= index,
                `The trace has ${entry.at('id')} before ${outer.at('id')}, which was reached first.`,
                entry.at('id'),
                outer.at('id'),
              );
          }
        }
      }
    },
  },
  'trace-step-identity': {
    how: 'A trace id must have one `#n` suffix for each loop that encloses its step in the plan. The iterations must be numbered from 1, without a gap. If an id has a `/`, the part before the last `/` must be the id of another trace entry.',
    unchecked:
      'The harness cannot tell how many loops enclose a step if there is no plan, or if the step is in a sub-program.',
    ...aTrace,
    *observe(log) {
      for (const { entries } of log.traces) {
        const iteration = (id: string, counters: readonly number[]): string =>
          `${id.slice(0, id.lastIndexOf('/') + 1)}${counters.join()}`;
        const ids = new Set(entries.map(idOf));
        const begun = new Set(entries.map((entry) => iteration(idOf(entry), iterationsOf(idOf(entry)))));
        for (const entry of entries.filter(idOf)) {
          const [id, field] = [idOf(entry), entry.at('id')];
          yield must(
            id.split('/').every((part) => TRACE_ID_PART.test(part)),
            `The trace id ${field} is malformed. It must be a step id followed by one #n for each enclosing loop, with n counted from 1.`,
            field,
          );
          if (id.includes('/'))
            yield must(
              ids.has(id.slice(0, id.lastIndexOf('/'))),
              `The trace id ${field} does not begin with the trace id of a step that called it.`,
              field,
            );
          const counters = iterationsOf(id);
          const last = counters.at(-1) ?? 1;
          if (last > 1)
            yield must(
              begun.has(iteration(id, [...counters.slice(0, -1), last - 1])),
              `The trace has ${field}, but has no step from the previous iteration.`,
              field,
            );
        }
      }
      for (const { pairs, steps } of comparisons(log)) {
        const loopOf = new Map(steps.map((step) => [idOf(step), step.at('loop').text]));
        for (const { entry, step } of pairs.filter((pair) => pair.step?.at('loop').exists)) {
          let depth = 0;
          for (let id = loopOf.get(baseId(idOf(entry))); id !== undefined && depth <= steps.length; id = loopOf.get(id))
            depth++;
          yield must(
            iterationsOf(idOf(entry)).length === depth,
            `The trace id ${entry.at('id')} must have one #n suffix for each loop around its step, ${depth} in all.`,
            entry.at('id'),
            step?.at('loop'),
          );
        }
      }
    },
  },
};
