import { must, repeats, type LogCheck, type Observations } from '../../judging/check.ts';
import { comparisons, decides, idOf, isGenerated, took, type PlanComparison } from '../../judging/comparison.ts';
import type { LoggedValue } from '../../reading/field.ts';
import type { FoundTrace, ParsedLog } from '../../reading/index.ts';
import type { ByRule } from '../method.ts';

const both = { needs: 'the plan and the trace of one program', hook: 'programs.valid', only: 'plan' } as const;

type OfComparison = (comparison: PlanComparison) => Observations;

const each = (...rules: OfComparison[]): LogCheck['observe'] =>
  function* (log) {
    for (const comparison of comparisons(log)) for (const rule of rules) yield* rule(comparison);
  };

/** In a loop one step may call another entry each time. A Server may also name further targets in members of its own. */
const callsAsPlanned = (entry: LoggedValue, step: LoggedValue): boolean =>
  step.at('loop').exists || step.json.includes(entry.at('calls').json);

const callsWhatWasPlanned: OfComparison = function* ({ pairs }) {
  for (const { entry, step } of pairs) {
    if (step && entry.at('calls').exists)
      yield must(
        !step.at('calls').exists || callsAsPlanned(entry, step),
        `The step ${entry.at('id')} called ${entry.at('calls')}, but the plan says that it calls ${step.at('calls')}.`,
        entry.at('calls'),
        step.at('calls'),
      );
  }
};

const unplanned = ({ pairs }: PlanComparison): LoggedValue[] =>
  pairs.flatMap(({ entry, step }) => (step ? [] : [entry]));

const runsOnlyItsProgram: OfComparison = (comparison) =>
  unplanned(comparison)
    .filter((entry) => entry.at('calls').exists)
    .map((entry) =>
      must(
        comparison.isInProgram(entry),
        `The Run executed ${entry.at('id')}, which calls ${entry.at('calls')} and is not in the program.`,
        entry,
        comparison.plan.at('steps'),
      ),
    );

const runsOnlyPlanned: OfComparison = (comparison) =>
  unplanned(comparison).map((entry) =>
    must(
      comparison.mayBeOmitted(entry),
      `The Run executed ${entry.at('id')}, which is not in the plan.`,
      entry,
      comparison.plan.at('steps'),
    ),
  );

const coversExpected: OfComparison = function* ({ isSuccess, steps, isExpected, entriesOf, trace }) {
  for (const step of isSuccess ? steps.filter(isExpected) : []) {
    yield must(
      entriesOf(idOf(step)).length > 0,
      `The Run is a success, and its trace lacks the expected step ${step.at('id')}.`,
      trace.field.at('steps'),
      step.at('id'),
    );
  }
};

const keepsToArms: OfComparison = function* ({ pairs, around }) {
  for (const { entry, step } of pairs) {
    const arm = step?.at('arm');
    const branch = arm?.exists ? around(entry, arm.at('branch').text) : undefined;
    if (!arm || !branch || !decides(branch)) continue;
    const decision = branch.at('decisions').items[0]?.at('took');
    yield must(
      took(branch, arm.at('label').value),
      `The trace has the step ${entry.at('id')} from the arm ${arm.at('label')}, but the branch took ${decision}.`,
      entry,
      decision,
      arm,
    );
  }
};

const hasItsConstructs: OfComparison = function* ({ pairs, entriesOf }) {
  for (const { entry, step } of pairs) {
    for (const name of step ? [step.at('arm', 'branch'), step.at('loop')].filter(({ exists }) => exists) : []) {
      yield must(
        entriesOf(name.text).length > 0,
        `The trace has the step ${entry.at('id')}, but no entry for the branch or loop ${name} that contains the step.`,
        entry.at('id'),
        name,
      );
    }
  }
};

const staysWithin: OfComparison = (comparison) => [
  ...runsOnlyPlanned(comparison),
  ...callsWhatWasPlanned(comparison),
  ...keepsToArms(comparison),
  ...hasItsConstructs(comparison),
];

/** Observes that a program whose text does not hold its step ids gets the same ones each time. */
function* repeatsItsIds({ plans, traces }: ParsedLog): Observations {
  // With decisions or a failure, two Runs of one program may rightly take different paths.
  const isStraight = ({ run, call, entries }: FoundTrace): boolean =>
    run === call && run.status === 'success' && !run.isDeployment && !run.mayBeReplay && !entries.some(decides);
  const lists = [
    ...plans.map(({ field, call }) => ({ field, call, token: call.body.at('catalog_version') })),
    ...traces.filter(isStraight).map(({ field, call, run }) => ({ field, call, token: run?.token })),
  ].filter(
    ({ field, call, token }) =>
      (token?.exists || !call.language?.has('catalog')) && isGenerated(field.at('steps').items, call.program),
  );
  const ids = (field: LoggedValue): string => field.at('steps').items.map(idOf).sort().join(', ');
  for (const [later, earlier] of repeats(lists, ({ call, token }) =>
    [call.session.server, call.tool, token?.json, call.program?.json].join(),
  )) {
    yield must(
      ids(later.field) === ids(earlier.field),
      `The same program got the step ids ${ids(earlier.field)} one time, and ${ids(later.field)} the next time.`,
      later.field.at('steps'),
      earlier.field.at('steps'),
    );
  }
}

/** The checks that lay a trace beside its plan, or beside another trace of the same program. */
export const CORRESPONDENCE_CHECKS: ByRule<LogCheck> = {
  'no-unvalidated-operation': {
    how: 'Every trace entry that calls something must be a step of the program. Outside a loop, the entry must call what the plan said.',
    unchecked: 'An operation that the Engine performs and leaves out of its trace is not seen.',
    ...both,
    observe: each(runsOnlyItsProgram, callsWhatWasPlanned),
  },
  'trace-names-calls': {
    how: 'If a step has `calls` in the plan, its trace entry must have `calls` too. Outside a loop, the two values must be the same.',
    unchecked: 'A step that failed, or that lies inside a called program, is not judged.',
    ...both,
    only: 'execute',
    observe: each(function* ({ pairs }) {
      for (const { entry, step } of pairs) {
        const calls = entry.at('calls');
        if (!step?.at('calls').exists || entry.at('outcome', 'ok').value !== true) continue;
        yield must(
          calls.exists && callsAsPlanned(entry, step),
          `The step ${entry.at('id')} invokes ${step.at('calls')}, but its calls field in the trace is ${calls}.`,
          calls,
          step.at('calls'),
        );
      }
    }),
  },
  'trace-matches-plan': {
    how: 'The harness works out which steps should have run (the expected set) from the plan and the decisions in the trace. The trace must have no other steps. After a success, the trace must have every expected step.',
    unchecked:
      'A plan may leave out a step that invokes nothing or only reads (II 5.6). The harness therefore accepts such a step in the trace, as long as the step is in the program. A loop’s body counts as expected if it appears in the trace, whatever the loop’s decisions say.',
    ...both,
    observe: each(staysWithin, coversExpected),
  },
  'no-plan-if-divergent': {
    how: 'If a Language declares `plan`, every trace must follow the plan that was made for its program under the same catalog.',
    unchecked: 'A few Runs that follow their plans do not prove that every Run will.',
    ...both,
    observe: each(staysWithin, coversExpected),
  },
  'success-covers-expected': {
    how: 'After a success, the trace must have every step that should have run (the expected set). Steps are matched by their base id, without any iteration suffix.',
    unchecked:
      'A Run is judged only if the log has the plan of its inline program, so a Run by `program_ref` is never judged. The harness trusts the trace about which arms and loops were entered.',
    ...both,
    observe: each(coversExpected),
  },
  'incomplete-within-expected': {
    how: 'The harness works out which steps could have run (the expected set) from the plan and the decisions in the trace. If the Run failed, every trace entry must be one of those steps, unless the entry has a `/` in its id.',
    unchecked:
      'A plan may leave out a step that invokes nothing or only reads (II 5.6). The harness therefore accepts such a step in the trace, as long as the step is in the program.',
    needs: 'the plan and the trace of a Run that fails',
    hook: 'programs.secondStepFails',
    only: 'plan',
    observe: each((comparison) =>
      comparison.trace.call.body.at('outcome', 'ok').value === false ? staysWithin(comparison) : [],
    ),
  },
  'untaken-arms-absent': {
    how: 'If the plan puts a traced step in one arm of a branch, the trace must show that the branch took that arm in the same iteration.',
    unchecked: 'The branches inside a called program are not judged, since the plan does not show their arms.',
    needs: 'the plan and the trace of a program with a branch',
    hook: 'programs.branching',
    only: 'execute',
    observe: each(keepsToArms),
  },
  'reached-control-flow-traced': {
    how: 'Every branch and loop that a Run reached must be in its trace. If the body of a loop never ran, the loop must have exactly one decision, `exit`.',
    unchecked:
      'Without a plan, nothing shows which branches and loops a Run reached. After a failure, only the branches and loops that contain a traced step are looked for.',
    needs: 'the plan and the trace of a program with a branch or a loop',
    hook: 'programs.emptyLoop',
    only: 'execute',
    observe: each(hasItsConstructs, function* ({ isSuccess, steps, isConstruct, isExpected, entriesOf, trace }) {
      for (const step of isSuccess ? steps.filter((it) => isConstruct(idOf(it)) && isExpected(it)) : []) {
        const entries = entriesOf(idOf(step));
        yield must(
          entries.length > 0,
          `The Run reached the branch or loop ${step.at('id')}, which is not in its trace.`,
          trace.field.at('steps'),
          step.at('id'),
        );
        const body = steps.filter((it) => it.at('loop').value === idOf(step));
        if (body.length === 0 || body.some((it) => entriesOf(idOf(it)).length > 0)) continue;
        for (const entry of entries)
          yield must(
            entry.at('decisions').items.length === 1 && took(entry, 'exit'),
            `The body of the loop ${entry.at('id')} never ran, so the loop must have exactly one decision, exit.`,
            entry.at('decisions'),
          );
      }
    }),
  },
  'generated-step-ids': {
    how: 'If the text of a program has no step ids, two plans of that program must have the same ids. Two Runs of the program must also have the same ids, if neither Run has a branch.',
    unchecked:
      'Ids are compared only for the programs that were sent twice under one catalog, and the Server is not restarted in between.',
    needs: 'a program without step ids of its own, validated or run twice',
    hook: 'programs.valid',
    observe: repeatsItsIds,
  },
  'generated-step-ids-stable': {
    how: 'If the text of a program does not give a step an id, the Server chooses the id. That id must be the same in the plan and in the trace, and every time the program is sent under the same `catalog_version`.',
    unchecked:
      'Only a reader can tell whether the closed-sets guide describes how the ids are generated, and whether an id means the same statement in the plan and in the trace.',
    needs: 'a program without step ids of its own, validated or run twice',
    hook: 'programs.valid',
    *observe(log) {
      yield* repeatsItsIds(log);
      yield* each(function* ({ hasGeneratedIds, mayBeOmitted, pairs }) {
        for (const { entry, step } of hasGeneratedIds ? pairs : []) {
          if (step || !mayBeOmitted(entry))
            yield must(
              step !== undefined,
              `The trace has the id ${entry.at('id')}, which the plan did not give.`,
              entry.at('id'),
            );
        }
      })(log);
    },
  },
};
