import { MANIFEST_TOOL } from '../../../protocol/constants.ts';
import { isOneOf } from '../../../protocol/json.ts';
import { quote, quoteAll } from '../../../protocol/suggest.ts';
import type { Sample } from '../../binding.ts';
import {
  allParts,
  answerOf,
  argumentOf,
  broken,
  describe,
  kept,
  withVariations,
  type Observation,
  type Probe,
} from '../../judging/probe.ts';
import { isSame, type ObservedReply } from '../../reply.ts';
import { appliesIf, skipUnless } from '../../skip.ts';
import type { Subject } from '../../subject.ts';
import { readAround } from '../catalog/requests.ts';
import type { ByRule } from '../method.ts';

/** An Engine that fails in itself has met the machine's limit, and no bound of its own. */
const hasCrashed = (reply: ObservedReply): boolean =>
  reply.at('/error/kind') === 'internal' || reply.inMessage('/error/code') === -32603;

/** Judges the trace of a program at both levels, since a Server may build them in different ways. */
function atBothLevels(
  subject: Subject,
  name: 'valid' | 'branching',
  judge: (reply: ObservedReply) => Observation,
): Promise<Observation> {
  const at = async (trace_level: string): Promise<Observation> => {
    const reply = await subject.execute(subject.sample(name), { trace_level });
    const isTraced = reply.at('/outcome/ok') === true && reply.at('/trace') !== undefined;
    skipUnless(
      isTraced,
      `programs.${name} got ${describe(reply)}, so there is no trace of a successful Run to compare.`,
      `programs.${name}`,
    );
    return judge(reply);
  };
  return at('full').then((seen) => (seen.status === 'failed' ? seen : at('summary')));
}

const BOUND_NAMES_NEED_CATALOG: Probe = {
  how: 'If a well-formed program is invalid because it uses a name that does not exist, the manifest must declare `catalog`.',
  unchecked: 'If there is no catalog, the harness relies on the binding to say whether validity depends on live state.',
  requires: [],
  async onLanguage(subject) {
    const { name } = subject.language;
    const manifest = await subject.means.session.callTool(MANIFEST_TOOL);
    const spot = answerOf(manifest, `/languages/${manifest.each('/languages', 'name').indexOf(name)}/capabilities`);
    if (subject.declares('catalog')) return kept(`${name} declares \`catalog\`.`, spot);
    subject.needs('bound-names');
    const reply = await subject.validate(subject.sample('unknownName'));
    skipUnless(reply.at('/valid') === false, `programs.unknownName got ${describe(reply)}.`, 'programs.unknownName');
    const evidence = `${name} refuses a name that does not exist, and does not declare \`catalog\`.`;
    return broken(evidence, spot, answerOf(reply, '/diagnostics'));
  },
};

/** The rules that take a program, or a change, of which the binding knows what it deserves. */
export const PROGRAM_PROBES: ByRule<Probe> = {
  'catalog-for-bound-names': BOUND_NAMES_NEED_CATALOG,
  'catalog-obligation': BOUND_NAMES_NEED_CATALOG,

  'catalog-version-changes': {
    how: 'The harness also uses the binding to edit or add a catalog entry. The `catalog_version` must then change.',
    unchecked:
      'Only the one change that the binding makes is tried. The harness does not try every field, or both adding and removing an entry.',
    requires: ['catalog'],
    async onLanguage(subject) {
      const hook = subject.given.changeEntry || !subject.given.promote ? 'changeEntry' : 'promote';
      const change = subject.hook(hook);
      const before = await subject.pages();
      await readAround(subject, change);
      const after = await subject.pages();
      const entries = (pages: ObservedReply[]): unknown[] =>
        pages
          .flatMap((page) => page.items('/items').map(({ revision, ...entry }) => entry))
          .sort((a, b) => String(a.id).localeCompare(String(b.id)));
      skipUnless(
        !isSame(entries(before), entries(after)),
        `The ${hook} hook changed nothing that the caller can see.`,
        'changeEntry',
      );
      const firstPages = [...after.slice(0, 1), ...before.slice(0, 1)];
      const spots = firstPages.map((page) => answerOf(page, '/catalog_version'));
      return new Set(firstPages.map((page) => page.at('/catalog_version'))).size === 1
        ? broken('The entries of the catalog changed, but its `catalog_version` did not.', ...spots)
        : kept('The `catalog_version` changed when the entries of the catalog changed.', ...spots);
    },
  },

  'reject-reserved-characters': {
    how: 'The harness validates an otherwise valid program with `#` or `/` at the start, in the middle or at the end of a step id. Each such program must get an error diagnostic, and must not start a Run when it is executed.',
    unchecked:
      'Only the one step that the binding names is tried, so a step inside a branch or a loop may go untested. On execution, any refusal is accepted, with or without a diagnostic.',
    requires: ['validate'],
    async onLanguage(subject) {
      const withStepId = subject.sample('withStepId');
      const control = await subject.validate(withStepId('ab'));
      skipUnless(
        control.at('/valid') === true,
        `With a plain step id, programs.withStepId got ${describe(control)}.`,
        'programs.withStepId',
      );
      const spots = [];
      for (const id of ['a#b', 'a/b', '#a', 'a#1', 'a/']) {
        const reply = await subject.validate(withStepId(id));
        if (reply.at('/valid') !== false || !reply.each('/diagnostics', 'severity').includes('error')) {
          const evidence = `The step id ${quote(id)} got ${describe(reply)}, and no error diagnostic rejects it.`;
          return broken(evidence, answerOf(reply, '/valid'), argumentOf(reply));
        }
        spots.push(answerOf(reply, '/valid'));
        const run = subject.declares('execute') ? await subject.execute(withStepId(id)) : undefined;
        if (run?.hasStarted) {
          const evidence = `A program with the step id ${quote(id)} was executed, and got ${describe(run)}.`;
          return broken(evidence, answerOf(run, '/outcome'), argumentOf(run));
        }
      }
      return kept('Step ids with `#` and with `/` were rejected by a diagnostic.', ...spots);
    },
  },

  'constraint-fallback': {
    how: 'The harness validates a program whose fault no specific code describes. A diagnostic must have the code `constraint`.',
    unchecked:
      'Only the one fault that the binding supplies is tried. Any diagnostic with the code `constraint` is enough to pass, even if it is about another fault.',
    requires: ['validate'],
    async onLanguage(subject) {
      const sample = subject.sample('unclassifiable');
      appliesIf(sample !== 'native', 'The validator has a specific code for every fault.');
      const reply = await subject.validate(sample);
      const codes = reply.each('/diagnostics', 'code');
      skipUnless(codes.length > 0, `programs.unclassifiable got ${describe(reply)}.`, 'programs.unclassifiable');
      const spot = answerOf(reply, `/diagnostics/${Math.max(0, codes.indexOf('constraint'))}/code`);
      return codes.includes('constraint')
        ? kept('A fault that no specific code describes got the code `constraint`.', spot)
        : broken(`A fault that no specific code describes got the code ${quote(String(codes[0]))}.`, spot);
    },
  },

  'error-status-fallback': {
    how: 'The harness runs a program that fails in a way for which there is no more specific status. The status must be `error`.',
    unchecked:
      'The harness does not judge whether the Server also uses `error` for failures that have a more specific status.',
    requires: ['execute'],
    async onLanguage(subject) {
      const reply = await subject.execute(subject.sample('failsCleanly'));
      const hasFailed = reply.hasStarted && reply.at('/outcome/ok') === false;
      skipUnless(hasFailed, `programs.failsCleanly got ${describe(reply)}.`, 'programs.failsCleanly');
      const evidence = `A failure that no more specific status describes got ${describe(reply)}.`;
      return (reply.at('/outcome/status') === 'error' ? kept : broken)(evidence, answerOf(reply, '/outcome/status'));
    },
  },

  'plan-all-arms': {
    how: 'The harness also validates a program with a branch. The plan must have the steps of both arms, each with its `arm`.',
    unchecked:
      'The harness searches the plan only for the arms that a Run takes, and for the two steps that the binding names in `programs.branching`.',
    requires: ['plan'],
    async onLanguage(subject) {
      const sample = subject.sample('branching');
      const reply = await subject.validate(sample);
      const steps = reply.need('ValidateResponse').plan?.steps;
      skipUnless(steps, `programs.branching got ${describe(reply)}, and no plan.`, 'programs.branching');
      const spot = answerOf(reply, '/plan/steps');
      const lost = [sample.chosen, sample.other].find((id) => id && !steps.some((step) => step.id === id && step.arm));
      if (lost) return broken(`The plan does not have the step ${quote(lost)} with its \`arm\`.`, spot);
      // An arm may be missing by right, if its steps have no outside effect (plan-omit-pure-steps).
      const labels = new Set(steps.flatMap(({ arm }) => arm?.label ?? []));
      skipUnless(
        labels.size > 1,
        'The plan has only one arm. The other arm may have no outside effect, in which case a plan may leave it out.',
        'programs.branching.other',
      );
      return kept('The plan has the steps of both arms of a branch.', spot);
    },
  },

  'trace-flat-order': {
    how: 'The harness also runs a program whose steps the binding lists. At the levels `full` and `summary`, the trace must have each of those steps once, in that order.',
    unchecked: 'The true order and number of the steps are known only for the programs whose steps the binding lists.',
    requires: ['execute'],
    async onLanguage(subject) {
      const listed = subject.sample('valid').steps.map(({ id }) => id);
      skipUnless(listed.length > 0, 'The binding lists no steps of programs.valid.', 'programs.valid');
      return atBothLevels(subject, 'valid', (reply) => {
        const traced = reply.each('/trace/steps', 'id').filter((id) => isOneOf(listed, id));
        const spot = answerOf(reply, '/trace/steps');
        return isSame(traced, listed)
          ? kept(`The trace has ${quoteAll(listed)}, in the order in which they ran.`, spot)
          : broken(
              `The program runs ${quoteAll(listed)}, but its trace lists those steps as ${JSON.stringify(traced)}.`,
              spot,
            );
      });
    },
  },

  'trace-names-calls': {
    how: 'The harness also runs a program whose calls the binding lists. This works even where there is no plan. At the levels `full` and `summary`, the trace must name each of those calls.',
    unchecked: 'Without a plan, only the calls that the binding lists are known.',
    requires: ['execute'],
    async onLanguage(subject) {
      const { steps } = subject.sample('valid');
      return atBothLevels(subject, 'valid', (reply) => {
        const entries = reply.items('/trace/steps');
        const calling = entries.flatMap(({ id, calls }, index) => {
          const due = steps.find((step) => step.id === id)?.calls;
          return due ? [{ id: String(id), due, calls, spot: answerOf(reply, `/trace/steps/${index}/calls`) }] : [];
        });
        skipUnless(calling.length > 0, 'No step of programs.valid calls anything.', 'programs.valid');
        const wrong = calling.find(({ due, calls }) => calls !== due);
        return wrong
          ? broken(
              `The step ${quote(wrong.id)} invokes ${quote(wrong.due)}, and its trace entry does not say so.`,
              wrong.spot,
            )
          : kept('Each entry of the trace names what it invoked.', ...calling.map(({ spot }) => spot));
      });
    },
  },

  'untaken-arms-absent': {
    how: 'The harness also runs a program with a branch. This works even where there is no plan. The binding names a step in the arm that is not taken. That step must not be in the trace at level `full` or `summary`.',
    unchecked: null,
    requires: ['execute'],
    async onLanguage(subject) {
      const other = subject.part(subject.sample('branching').other, 'programs.branching.other');
      return atBothLevels(subject, 'branching', (reply) => {
        const index = reply.each('/trace/steps', 'id').indexOf(other);
        return index < 0
          ? kept(`The trace does not have ${quote(other)}, whose arm was not chosen.`, answerOf(reply, '/trace/steps'))
          : broken(
              `The trace has ${quote(other)}, whose arm was not chosen.`,
              answerOf(reply, `/trace/steps/${index}`),
            );
      });
    },
  },

  'bounded-evaluation': {
    how: 'The harness validates a program that is beyond the Engine’s own bounds. It also validates and runs each program that the binding gives for a limit on time, steps, memory, recursion or expansion. The Engine must stop without crashing. If the binding states the Engine’s time limit, validation must end within that limit.',
    unchecked:
      'A limit is tried only if the binding gives a program that goes beyond it, and the memory that the Engine uses cannot be seen.',
    requires: ['validate'],
    onLanguage(subject) {
      const { runaway, beyondLimits } = subject.given.programs ?? {};
      const isStopped = (limit: string, sample: Sample) => async () => {
        const replies = [await subject.validate(sample)];
        if (subject.declares('execute')) replies.push(await subject.execute(sample, { trace_level: 'none' }));
        const wrong = replies.find((reply) => hasCrashed(reply) || reply.at('/outcome/ok') === true);
        if (wrong)
          return broken(`A program beyond ${limit} got ${describe(wrong)}.`, answerOf(wrong), argumentOf(wrong));
        skipUnless(
          replies.some((reply) => reply.at('/valid') !== true),
          'The program was never evaluated.',
        );
        return kept(`A program beyond ${limit} was stopped.`);
      };
      return withVariations(
        async () => {
          const { reply, elapsedMs, withinMs } = await subject.validateBounded();
          if (!reply || elapsedMs > withinMs)
            return broken(`Validation went on beyond the Engine’s own bound of ${withinMs} ms.`);
          const evidence = `A program beyond the Engine’s bounds got ${describe(reply)}.`;
          return (hasCrashed(reply) || reply.at('/valid') === true ? broken : kept)(evidence, answerOf(reply));
        },
        ...(runaway ? [isStopped('a bound on Runs', runaway)] : []),
        ...Object.entries(beyondLimits ?? {}).map(([limit, sample]) => isStopped(`the limit on ${limit}`, sample)),
      );
    },
  },

  'validation-bound-error': {
    how: 'The harness validates a program that is beyond the Engine’s own bounds. The answer must be the request error `bounds_exceeded`.',
    unchecked:
      'The binding’s program exceeds one limit, so the other limits on time, steps, memory and depth are not tried.',
    requires: ['validate'],
    async onLanguage(subject) {
      const { reply } = await subject.validateBounded();
      skipUnless(reply && reply.at('/valid') !== true, 'The Engine reported no bound.', 'programs.pathological');
      const evidence = `A bound that was hit during validation was reported as ${describe(reply)}.`;
      return (reply.at('/error/kind') === 'bounds_exceeded' ? kept : broken)(evidence, answerOf(reply));
    },
  },

  'execute-is-bounded': {
    how: 'The harness executes a program that is too large to validate, and a program whose Run would go beyond a bound. Neither may succeed or cause an internal error in the Server.',
    unchecked:
      'The binding’s programs exceed one limit in validation and one limit in a Run, so the other limits on time, steps, memory, recursion and expansion are not tried. The harness does not look for work that continues after the response.',
    requires: ['execute'],
    onLanguage(subject) {
      const stops = async (name: 'pathological' | 'runaway', what: string) => {
        const reply = await subject.execute(subject.sample(name), { trace_level: 'none' });
        const isUnbounded = hasCrashed(reply) || reply.at('/outcome/ok') === true;
        return (isUnbounded ? broken : kept)(`${what} got ${describe(reply)}.`, answerOf(reply));
      };
      return allParts(
        () => stops('pathological', 'Executing a program beyond the Engine’s bounds'),
        // Without loops, a Run is no longer than its program, so the first part is enough.
        async () => {
          if (!subject.given.programs?.runaway) subject.needs('loops');
          return stops('runaway', 'A Run that goes beyond a bound');
        },
      );
    },
  },
};
