import { REFUSAL_STATUSES, RESERVED_STATUSES } from '../../../protocol/constants.ts';
import { isObject, isOneOf } from '../../../protocol/json.ts';
import {
  answerOf,
  CAN_DRIFT,
  gistOf,
  hasMembers,
  must,
  refusesFault,
  type LogCheck,
  type LogObservation,
} from '../../judging/check.ts';
import type { LoggedValue } from '../../reading/field.ts';
import type { ParsedLog } from '../../reading/index.ts';
import type { LoggedRun } from '../../reading/runs.ts';
import type { ByRule } from '../method.ts';
import { contextFault } from '../validation/checks.ts';

const aRun = { needs: 'a Run', hook: 'programs.valid', only: 'execute' } as const;
const aStaleRun = {
  needs: 'an execute request with a stale expected_catalog_version',
  hook: 'programs.valid',
  only: CAN_DRIFT,
} as const;

const answered = ({ runs }: ParsedLog): LoggedRun[] => runs.filter(({ channel }) => channel === 'answer');
const isUntraced = ({ args }: LoggedRun): boolean => args.at('trace_level').value === 'none';

/** The outcomes of Runs, fetched Runs and steps. */
function outcomes({ answersTo, traces }: ParsedLog): LoggedValue[] {
  const holders = [
    ...[...answersTo('execute'), ...answersTo('trace')].map(({ body }) => body),
    ...traces.flatMap(({ entries }) => entries),
  ];
  return holders.map((holder) => holder.at('outcome')).filter(({ exists }) => exists);
}

const staleRuns = ({ runs }: ParsedLog): LoggedRun[] =>
  runs.filter(
    ({ isStale, isPlain, channel, faults }) => isStale && (channel === 'answer' ? faults.length === 0 : isPlain),
  );

function refusesDrift(run: LoggedRun): LogObservation {
  const expected = run.args.at('expected_catalog_version');
  return must(
    run.status === 'catalog_drift',
    `The request expects the catalog version ${expected}, but the current version is ${run.token}. The request got ${answerOf(run)}.`,
    gistOf(run),
    expected,
    run.token,
  );
}

/** The checks on execute: its response, its statuses and its five stages. */
export const RUN_CHECKS: ByRule<LogCheck> = {
  'outcome-fields': {
    how: 'The outcome of every Run and step must have `ok` and `status`, and an `error` that is null if and only if `ok` is true.',
    unchecked: 'Whether the text of an `error` is a readable summary of the failure is for a person to judge.',
    ...aRun,
    *observe(log) {
      for (const outcome of outcomes(log)) {
        yield* hasMembers(outcome, 'an outcome', { ok: 'a boolean', status: 'a string' });
        const [ok, error] = [outcome.at('ok'), outcome.at('error')];
        yield must(
          ok.value ? error.value === null : error.text !== undefined,
          `An outcome has ok: ${ok}, so its error must be ${ok.value ? 'null' : 'a string'}, and it is ${error}.`,
          error,
          ok,
        );
      }
    },
  },
  'reserved-statuses-exact': {
    how: 'Each reserved status must come with the value of `ok` and the cause that are defined for it. An invalid program must be refused as `validation_error`, and a request with a stale `expected_catalog_version` as `catalog_drift`.',
    unchecked:
      'The harness takes the Server’s word that a Run succeeded, and does not judge whether a refused input was really invalid.',
    ...aRun,
    *observe(log) {
      for (const outcome of outcomes(log)) {
        const [ok, status] = [outcome.at('ok'), outcome.at('status')];
        if (isOneOf(['success', ...REFUSAL_STATUSES], status.value))
          yield must(
            ok.value === (status.value === 'success'),
            `The status ${status} comes with ok: ${ok}.`,
            status,
            ok,
          );
      }
      for (const run of answered(log).filter(({ mayBeReplay }) => !mayBeReplay)) {
        const { args, outcome, status, body } = run;
        const [field, expected] = [outcome.at('status'), args.at('expected_catalog_version')];
        if (status === 'catalog_drift')
          yield must(
            expected.exists && !run.isCurrent,
            `The status is "catalog_drift", although the request has ${expected.exists ? 'an up-to-date' : 'no'} expected_catalog_version.`,
            field,
            expected,
          );
        if (
          outcome.at('ok').value === true &&
          run.language?.closedSets &&
          status !== undefined &&
          status !== 'success'
        ) {
          yield must(
            run.language.closedSets.lists(status),
            `A Run that succeeded has the status ${field}, which is neither "success" nor a status that the closed-sets guide lists.`,
            field,
          );
        }
        if (!run.isStarted || outcome.at('ok').value !== false || body.at('trace').exists || run.faults.length > 0)
          continue;
        if (run.isStale)
          yield must(
            false,
            `A Run with a stale expected_catalog_version is refused as ${field}, and not as "catalog_drift".`,
            field,
            expected,
          );
        else if (run.validation?.body.at('valid').value === false)
          yield must(
            false,
            `An invalid program is refused as ${field}, and not as "validation_error".`,
            field,
            run.validation.body.at('valid'),
          );
      }
    },
  },
  'execute-response-fields': {
    how: 'Every execute response must have a `run_id` and an outcome. If the status is `validation_error`, the response must also have diagnostics.',
    unchecked:
      'The contents of the outcome and of each diagnostic are not judged. The check skips a Run that is answered with an error or without `structuredContent`.',
    ...aRun,
    observe: (log) =>
      answered(log).flatMap(({ body, status }) => [
        ...hasMembers(body, 'an execute response', {
          run_id: 'a string',
          outcome: 'an object',
          [status === 'validation_error' ? 'diagnostics' : 'diagnostics?']: 'an array',
        }),
      ]),
  },
  'execute-trace-presence': {
    how: 'An execute response must have a trace if and only if the Run started and the level asked for is not `none`.',
    unchecked:
      'The check skips the answer to a request that repeats an idempotency key. It also skips a Run whose request should have got a request error.',
    ...aRun,
    observe: (log) =>
      answered(log)
        .filter(({ mayBeReplay, status, faults }) => !mayBeReplay && status !== undefined && faults.length === 0)
        .map((run) => {
          const isDue = run.isStarted && !isUntraced(run);
          const words = isDue
            ? 'The Run started, and its response has no trace.'
            : `The response has a trace, although ${run.isStarted ? 'the level is none' : 'the Run was refused'}.`;
          return must(
            isDue ? isObject(run.body.at('trace').value) : !run.body.at('trace').exists,
            words,
            run.body.at('trace'),
            run.isStarted ? run.args.at('trace_level') : gistOf(run),
          );
        }),
  },
  'output-only-on-success': {
    how: 'No response may have an `output` beside an outcome with `ok: false`.',
    unchecked:
      'A person has to check whether the Language yields a result, and what the closed-sets guide says that result means.',
    needs: 'a Run that is refused or fails',
    hook: 'programs.invalid',
    only: 'execute',
    observe: ({ answersTo }) =>
      [...answersTo('execute'), ...answersTo('trace')]
        .filter(({ body }) => body.at('outcome', 'ok').value === false)
        .map(({ body }) =>
          must(
            !body.at('output').exists,
            'The Run has ok: false, but its response has an output.',
            body.at('output'),
            body.at('outcome', 'ok'),
          ),
        ),
  },
  'none-returns-outcome': {
    how: 'The response to a Run at level `none` must have a `run_id` and an outcome.',
    unchecked:
      'Any object counts as the outcome. The check skips a request at level `none` that is answered with an error or without `structuredContent`.',
    ...aRun,
    needs: 'a Run at level none',
    observe: (log) =>
      answered(log)
        .filter(isUntraced)
        .flatMap(({ body }) => [
          ...hasMembers(body, 'a response at level none', { run_id: 'a string', outcome: 'an object' }),
        ]),
  },
  'partial-failure-response': {
    how: 'A Run that started and failed must have the status `partial` or a status that the Engine defines. Unless the level is `none`, it must also have the trace so far. The status `error` is accepted only if the trace shows no completed call to a catalog entry.',
    unchecked:
      'The harness does not judge whether a status that the Engine defines suits the failure, or whether the trace has every step that ran.',
    needs: 'a Run that starts and fails',
    hook: 'programs.secondStepFails',
    only: 'execute',
    *observe({ runs }) {
      for (const run of runs.filter(
        ({ isStarted, outcome, status }) => isStarted && (outcome.at('ok').value === false || status === 'partial'),
      )) {
        const { outcome, body, status = '' } = run;
        yield must(outcome.at('ok').value === false, 'A Run that did not finish has ok: true.', outcome.at('ok'));
        yield must(
          isOneOf(RESERVED_STATUSES, status) ? status !== 'success' : (run.language?.closedSets?.lists(status) ?? true),
          `A Run that did not finish has the status ${outcome.at('status')}, which is neither "partial" nor a failure status that the closed-sets guide lists.`,
          outcome.at('status'),
        );
        const completed = body
          .at('trace', 'steps')
          .items.find((step) => step.at('calls').exists && step.at('outcome', 'ok').value === true);
        if (completed)
          yield must(
            status !== 'error',
            `The Run failed after it had completed the step ${completed.at('id')}. Its status is "error", but must be "partial" or a status that the Engine defines.`,
            outcome.at('status'),
            completed.at('outcome'),
          );
        if (!isUntraced(run) && !run.mayBeReplay)
          yield must(
            body.at('trace', 'steps').exists,
            'The Run failed partway through, and the response lacks the trace so far.',
            body.at('trace'),
            outcome.at('status'),
          );
      }
    },
  },
  'runnable-selection-rejected': {
    how: 'An execute request with both a program and a `program_ref`, or with neither, must get a request error.',
    unchecked:
      'The check skips a request with no program if its tool serves several Languages. It also skips a crash that comes as a JSON-RPC error.',
    needs: 'the tool list, and an execute request with both a program and a program_ref, or with neither',
    only: 'execute',
    observe: ({ runs }) => refusesFault(runs, ['runnable'], true),
  },
  'mode-required': {
    how: 'Where a Language’s `execution` is `both`, a request with a missing or unknown `mode` must get `invalid_request`. In any other Language, a request that has a `mode` must get the same error.',
    unchecked:
      'This check does not verify that both `immediate` and `deploy` are accepted. The checks on inline programs and on execution modes do that.',
    needs: 'an execute request with a fault in its mode',
    hook: 'programs.valid',
    only: 'execute',
    observe: ({ runs }) => refusesFault(runs, ['mode']),
  },
  'store-true-unsupported': {
    how: 'Where the retention is `none`, an execute request with `store: true` must get the request error `unsupported`.',
    unchecked:
      'Any kind of request error is accepted if the request has a `program_ref` or a second fault. The check skips an answer that reports a crash or a limit.',
    needs: 'an execute request with store: true',
    hook: 'programs.valid',
    only: {
      applies: ({ entry }) => entry.at('retention').value === 'none',
      otherwise: 'No Language has the retention none.',
    },
    observe: ({ runs }) => refusesFault(runs, ['store']),
  },
  'accept-inline-programs': {
    how: 'A well-formed execute request with an inline program must become a Run, and not be turned away with an error.',
    unchecked:
      'A Server that turns inline programs away as refused Runs still passes. An error counts as a failure only if the program was validated first and the request has no `input`, `store` or `test_run`.',
    ...aRun,
    observe: ({ runs }) =>
      runs
        .filter(
          ({ isPlain, channel, validation, args }) =>
            isPlain &&
            (channel === 'answer' ||
              (validation?.body.at('valid').value === true &&
                !['store', 'test_run', 'input'].some((it) => args.at(it).exists))),
        )
        .map((run) =>
          must(run.channel === 'answer', `A valid inline program got ${answerOf(run)}.`, gistOf(run), run.program),
        ),
  },
  'accept-program-ref': {
    how: 'If a tool has just issued a `program_ref` and the catalog lists it, the execute tool must accept it. No Run may start from a `program_ref` that is not in the catalog.',
    unchecked:
      'The check requires a `program_ref` to run only if it was issued in the same Session. A `program_ref` that was in the catalog from the start is not required to run.',
    needs: 'an execute request with a program_ref',
    hook: 'promote',
    only: 'execute',
    *observe({ runs, entries, messages, callsTo }) {
      for (const run of runs.filter(
        ({ args, isConsidered, faults, mayBeReplay }) =>
          args.at('program_ref').exists && isConsidered && faults.length === 0 && !mayBeReplay,
      )) {
        const ref = run.args.at('program_ref');
        const denial = callsTo('lookup').find(
          ({ spell, args, body }) =>
            spell === run.spell && args.at('id').value === ref.value && body.at('error', 'kind').value === 'not_found',
        );
        if (run.isStarted)
          yield must(
            !denial && run.language?.has('catalog') !== false,
            `A Run started from the program_ref ${ref}, which is not in any catalog.`,
            gistOf(run),
            ref,
            denial && gistOf(denial),
          );
        const entry = entries.find(({ field, call }) => call.spell === run.spell && field.at('id').value === ref.value);
        const isIssued = messages.some(
          ({ session, index, body, args }) =>
            session === run.session &&
            index < run.index &&
            body.keys.some((key) => body.at(key).value === ref.value) &&
            !args.json.includes(ref.json),
        );
        // Without its Language, the log does not show whether the request has another fault.
        if (entry && isIssued && run.language && !run.program && !run.args.at('test_run').exists)
          yield must(
            run.channel === 'answer',
            `The catalog holds the promoted program ${ref}, and a request to run it got ${answerOf(run)}.`,
            gistOf(run),
            ref,
            entry.field.at('id'),
          );
      }
    },
  },
  'execute-processing-order': {
    how: 'A Server processes an execute request in five stages (II 6.5.2). If a request has faults at two stages, the response must report the fault at the earlier stage.',
    unchecked:
      'For an inline program, the harness cannot tell whether the Server validates the program (stage 3) before it checks the input and context (stage 4), since both stages refuse with `validation_error`.',
    needs: 'an execute request with faults at two stages',
    hook: 'programs.invalid',
    only: 'execute',
    *observe({ runs, answersTo }) {
      const invalid = new Set(
        answersTo('validate')
          .filter(({ body }) => body.at('valid').value === false)
          .map(({ program }) => program?.json),
      );
      for (const run of runs.filter(({ isConsidered, mayBeReplay }) => isConsidered && !mayBeReplay)) {
        const [fault] = run.faults;
        const isInvalid =
          run.status === 'validation_error' ||
          (run.program !== undefined && invalid.has(run.program.json)) ||
          contextFault(run) !== undefined;
        if (fault && (run.isStale || isInvalid || run.status === 'catalog_drift'))
          yield must(
            run.channel !== 'answer',
            `The request ${fault.words}. The Server must refuse it with a request error before any later check, but it got ${answerOf(run)}.`,
            gistOf(run),
            fault.field,
          );
        else if (!fault && run.isStale && isInvalid && run.channel === 'answer')
          yield must(
            run.status === 'catalog_drift',
            `The expected_catalog_version is stale, and the Server must check that argument before it checks the program. The request got ${answerOf(run)}.`,
            gistOf(run),
            run.args.at('expected_catalog_version'),
          );
      }
    },
  },
  'catalog-drift-refusal': {
    how: 'If the log shows that a request’s `expected_catalog_version` is not the current `catalog_version`, the request must be refused with `catalog_drift` and have no trace.',
    unchecked: 'A person has to read the text of the `error` to check that it reports the mismatch.',
    ...aStaleRun,
    observe: (log) =>
      staleRuns(log).flatMap((run) => [
        refusesDrift(run),
        must(
          run.outcome.at('ok').value === false && run.body.at('trace', 'steps').items.length === 0,
          'The expected_catalog_version is stale, but the response shows that something ran.',
          run.outcome.at('ok'),
          run.body.at('trace'),
        ),
      ]),
  },
  'drift-token-honored': {
    how: 'No program may be executed with an `expected_catalog_version` other than the `catalog_version` that the log shows to be current.',
    unchecked:
      'A request is judged only if the log shows that its `expected_catalog_version` is stale. A Server that refuses every value without comparing it therefore still passes.',
    ...aStaleRun,
    observe: (log) =>
      staleRuns(log)
        .filter(({ isStarted, status }) => isStarted || status === 'catalog_drift')
        .map(refusesDrift),
  },
};
