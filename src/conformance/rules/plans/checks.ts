import { aggregateRisk, isRiskHints } from '../../../protocol/risk.ts';
import { baseId, hasReservedCharacter, iterationsOf } from '../../../protocol/trace-ids.ts';
import { HAS_RISK, hasMembers, must, repeats, type LogCheck, type Observations } from '../../judging/check.ts';
import { comparisons, decides, idOf } from '../../judging/comparison.ts';
import type { LoggedValue } from '../../reading/field.ts';
import type { Found, ParsedLog } from '../../reading/index.ts';
import type { ByRule } from '../method.ts';

const HINTS = { readOnly: 'a boolean', destructive: 'a boolean', openWorld: 'a boolean' } as const;
const SAFE_LEVEL = /^(safe|harmless|read|read[-_ ]?only)$/i;
const aPlan = { needs: 'a plan', hook: 'programs.valid', only: 'plan' } as const;

const stepsOf = ({ field }: Found): LoggedValue[] => field.at('steps').items;

const isHarmless = (step: LoggedValue): boolean =>
  step.at('risk_hints', 'readOnly').value === true && step.at('risk_hints', 'openWorld').value === false;

function hasOnlyWarnings(body: LoggedValue): boolean {
  const { items } = body.at('diagnostics');
  return items.length > 0 && items.every((it) => it.at('severity').value === 'warning');
}

function* isPlanStep(step: LoggedValue): Observations {
  const noun = `the plan step ${step.at('id')}`;
  yield* hasMembers(step, noun, {
    id: 'a string',
    'calls?': 'a string',
    'arm?': 'an object',
    'loop?': 'a string',
    risk: 'a string',
    risk_hints: 'an object',
  });
  if (step.at('risk_hints').exists) yield* hasMembers(step.at('risk_hints'), `the risk_hints of ${noun}`, HINTS);
  if (step.at('arm').exists)
    yield* hasMembers(step.at('arm'), `the arm of ${noun}`, { branch: 'a string', label: 'a string' });
}

/** The catalog entries and the plan steps. */
const riskBearers = ({ entries, plans }: ParsedLog): Found[] => [
  ...entries,
  ...plans.flatMap((plan) => stepsOf(plan).map((field) => ({ field, call: plan.call }))),
];

/** The checks on plans and on risk. */
export const PLAN_CHECKS: ByRule<LogCheck> = {
  'risk-both-forms': {
    how: 'Every catalog entry and plan step must have a risk, and `risk_hints` with all three booleans.',
    unchecked:
      'The harness reads only plan steps and the catalog entries that `list` or `get` returns. It does not read an entry that arrives another way, such as in a resource.',
    needs: 'a catalog entry or a plan',
    only: HAS_RISK,
    *observe(log) {
      for (const { field } of riskBearers(log)) {
        yield* hasMembers(field, String(field.at('id')), { risk: 'a string', risk_hints: 'an object' });
        if (field.at('risk_hints').exists)
          yield* hasMembers(field.at('risk_hints'), `the risk_hints of ${field.at('id')}`, HINTS);
      }
    },
  },
  'risk-consistent': {
    how: 'A destructive catalog entry or plan step must not also be read-only. Its risk level must not have a name such as `safe`, and must not also be used for a read-only entry or step.',
    unchecked:
      'The Engine chooses the names of its risk levels, so only a person can tell whether each level means what its hints say.',
    needs: 'a catalog entry or a plan',
    only: HAS_RISK,
    *observe(log) {
      const bearers = riskBearers(log).filter(({ field }) => isRiskHints(field.at('risk_hints').value));
      const level = ({ field, call }: Found): string =>
        `${call.session.server} ${call.language?.name} ${field.at('risk').json}`;
      const readOnly = new Map(
        bearers
          .filter(({ field }) => field.at('risk_hints', 'readOnly').value)
          .map((it) => [level(it), it.field.at('risk_hints', 'readOnly')]),
      );
      for (const bearer of bearers) {
        const [risk, destructive] = [bearer.field.at('risk'), bearer.field.at('risk_hints', 'destructive')];
        const isShownSafe = SAFE_LEVEL.test(risk.text ?? '') || readOnly.has(level(bearer));
        yield must(
          !(isShownSafe && destructive.value),
          `${bearer.field.at('id')} is destructive, but its risk level ${risk} has a name that suggests safety or is also used for something read-only.`,
          risk,
          destructive,
        );
      }
    },
  },
  'risk-aggregation': {
    how: 'The harness combines the hints of the steps in each plan. The result must match the plan’s `max_risk_hints`.',
    unchecked: 'How a Client combines risks does not show in a plan.',
    ...aPlan,
    *observe({ plans }) {
      for (const plan of plans) {
        const hints = stepsOf(plan).map((step) => step.at('risk_hints').value);
        if (!hints.every(isRiskHints) || !plan.field.at('max_risk_hints').exists) continue;
        for (const [name, value] of Object.entries(aggregateRisk(hints))) {
          const given = plan.field.at('max_risk_hints', name);
          yield must(
            given.value === value,
            `max_risk_hints.${name} is ${given}, but combining the hints of the steps gives ${value}.`,
            given,
          );
        }
      }
    },
  },
  'plan-when-valid': {
    how: 'Where `plan` is declared, every validate response with `valid: true` must have a plan. So must a response that has warnings and no other diagnostics.',
    unchecked: 'Any object counts as the plan, even an empty one.',
    ...aPlan,
    needs: 'the validation of a valid program',
    observe: ({ answersTo }) =>
      answersTo('validate')
        .filter(
          ({ language, body }) => language?.has('plan') && (body.at('valid').value === true || hasOnlyWarnings(body)),
        )
        .flatMap(({ body }) => [...hasMembers(body, 'the response for a valid program', { plan: 'an object' })]),
  },
  'plan-fields': {
    how: 'Every plan must have well-formed `steps`, a `max_risk`, and `max_risk_hints` with all three booleans. If any step writes, `max_risk` must not be the level of steps that only read.',
    unchecked:
      'The order of the steps is not judged. If two risk levels both write, the harness does not judge which is higher.',
    ...aPlan,
    *observe({ plans }) {
      for (const plan of plans) {
        const { field } = plan;
        yield* hasMembers(field, 'a plan', { steps: 'an array', max_risk: 'a string', max_risk_hints: 'an object' });
        if (field.at('max_risk_hints').exists) yield* hasMembers(field.at('max_risk_hints'), 'max_risk_hints', HINTS);
        for (const step of stepsOf(plan)) yield* isPlanStep(step);
        const atMost = stepsOf(plan).filter((step) => step.at('risk').value === field.at('max_risk').value);
        const riskier = stepsOf(plan).find((step) => step.at('risk_hints', 'readOnly').value === false);
        if (riskier && atMost.length > 0)
          yield must(
            !atMost.every(isHarmless),
            `max_risk is ${field.at('max_risk')}, the level of steps that only read, although ${riskier.at('id')} has the level ${riskier.at('risk')}.`,
            field.at('max_risk'),
            riskier.at('risk'),
          );
      }
    },
  },
  'plan-step-fields': {
    how: 'Every plan step must have the defined fields. If the trace shows that a step calls something, the plan step must also have `calls`.',
    unchecked:
      'The harness cannot tell whether the stated risk of a step is true, or whether a step that never ran has the right `calls`, `arm` and `loop`.',
    ...aPlan,
    *observe(log) {
      for (const step of log.plans.flatMap(stepsOf)) yield* isPlanStep(step);
      for (const { entry, step } of comparisons(log).flatMap(({ pairs }) => pairs)) {
        if (step && entry.at('calls').exists)
          yield must(
            step.at('calls').exists,
            `The step ${step.at('id')} invokes ${entry.at('calls')}, but has no calls field in the plan.`,
            step.at('calls'),
            entry.at('calls'),
          );
      }
    },
  },
  'step-id-reserved-characters': {
    how: 'The ids in the plan of a valid program must hold neither `#` nor `/`.',
    unchecked: 'The ids are read from plans, so the step ids of a program that has no plan are not checked.',
    ...aPlan,
    only: undefined,
    observe: ({ plans }) =>
      plans
        .flatMap(stepsOf)
        .map((step) =>
          must(
            !hasReservedCharacter(idOf(step)),
            `The step id ${step.at('id')} holds a reserved character.`,
            step.at('id'),
          ),
        ),
  },
  'plan-control-flow-steps': {
    how: 'Each branch and each loop must have its own plan step, without `calls`. The harness finds branches and loops in the plan steps that name them, and in the decisions of the trace.',
    unchecked: 'A branch or a loop is missed if no plan step names it and no Run reaches it.',
    needs: 'the plan of a program with a branch or a loop',
    hook: 'programs.branching',
    only: 'plan',
    *observe(log) {
      for (const steps of log.plans.map(stepsOf)) {
        const byId = new Map(steps.map((step) => [step.at('id').value, step]));
        for (const name of steps
          .flatMap((step) => [step.at('arm', 'branch'), step.at('loop')])
          .filter(({ exists }) => exists)) {
          const calls = byId.get(name.value)?.at('calls');
          yield must(calls !== undefined, `The branch or loop ${name} is not a step of the plan.`, name);
          if (calls) yield must(!calls.exists, `The branch or loop ${name} has a calls field in the plan.`, calls);
        }
      }
      for (const { entry, step } of comparisons(log).flatMap(({ pairs }) => pairs)) {
        if (!decides(entry)) continue;
        yield must(
          step !== undefined,
          `The branch or loop ${entry.at('id')} is not a step of the plan.`,
          entry.at('id'),
        );
        if (step)
          yield must(
            !step.at('calls').exists,
            `The branch or loop ${step.at('id')} has a calls field in the plan.`,
            step.at('calls'),
          );
      }
    },
  },
  'plan-all-arms': {
    how: 'If a branch takes an arm that has no steps in the plan, the next step in the trace must not be a call that is missing from the plan.',
    unchecked:
      'The harness searches the plan only for the arms that a Run takes, and for the two steps that the binding names in `programs.branching`.',
    needs: 'the plan and the trace of a program with a branch',
    hook: 'programs.branching',
    only: 'plan',
    *observe(log) {
      for (const { pairs, steps, plan } of comparisons(log)) {
        for (const [index, { entry, step }] of pairs.entries()) {
          const next = pairs[index + 1];
          const took = entry.at('decisions').items[0]?.at('took');
          const arms = steps
            .filter((it) => it.at('arm', 'branch').value === step?.at('id').value)
            .map((it) => it.at('arm', 'label').value);
          if (!took || !step || !next || iterationsOf(idOf(next.entry)).length > iterationsOf(idOf(entry)).length)
            continue;
          if (!arms.includes(took.value) && !next.step && next.entry.at('calls').exists)
            yield must(
              false,
              `The branch ${step.at('id')} took the arm ${took}, whose step ${next.entry.at('id')} is not in the plan.`,
              plan.at('steps'),
              next.entry.at('id'),
            );
          else if (new Set(arms).size > 1) yield must(true, '', plan.at('steps'));
        }
      }
    },
  },
  'plan-loop-body-once': {
    how: 'No step of a loop may be in a plan twice. If the trace shows that a step ran in a loop, its plan step must have a `loop` field.',
    unchecked: 'A step of a loop’s body that is missing from the plan is noticed only if it runs.',
    needs: 'the plan of a program with a loop',
    hook: 'programs.emptyLoop',
    only: 'plan',
    *observe(log) {
      for (const steps of log.plans.map(stepsOf)) {
        const body = steps.filter((step) => step.at('loop').exists);
        for (const step of body)
          yield must(
            !idOf(step).includes('#'),
            `The plan has ${step.at('id')}, which is one iteration of a step.`,
            step.at('id'),
          );
        for (const [step] of repeats(body, (it) => baseId(idOf(it))))
          yield must(false, `The plan has the loop step ${step.at('id')} more than once.`, step.at('id'));
      }
      for (const { entry, step } of comparisons(log).flatMap(({ pairs }) => pairs)) {
        if (step && idOf(entry).includes('#'))
          yield must(
            step.at('loop').exists,
            `The step ${step.at('id')} runs in a loop, but has no loop field in the plan.`,
            step.at('loop'),
            entry.at('id'),
          );
      }
    },
  },
};
