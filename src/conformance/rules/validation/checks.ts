import { isOneOf } from '../../../protocol/json.ts';
import {
  answerOf,
  faultsAgainst,
  gistOf,
  hasMembers,
  must,
  type LogCheck,
  type LogObservation,
  type Observations,
  type CheckScope,
} from '../../judging/check.ts';
import type { LoggedCall } from '../../reading/calls.ts';
import type { LoggedValue } from '../../reading/field.ts';
import type { ParsedLog } from '../../reading/index.ts';
import { groupBy } from '../../reading/messages.ts';
import { isPointer, isRange, liesIn, pointsInto } from '../../reading/paths.ts';
import { byCatalog, haveSameProgram } from '../../reading/runs.ts';
import type { ByRule } from '../method.ts';

const BINDING_CODES = ['input_binding', 'context_binding'];

const WITH_CONTEXT: CheckScope = {
  applies: ({ entry }) => entry.at('context_schema').exists,
  otherwise: 'No Language declares a context_schema.',
};
export const WITHOUT_CONTEXT: CheckScope = {
  applies: ({ entry }) => !entry.at('context_schema').exists,
  otherwise: 'Every Language declares a context_schema.',
};

const hasCode = ({ body }: LoggedCall, code: string): boolean =>
  body.at('diagnostics').items.some((it) => it.at('code').value === code);

const errorsOf = ({ body }: LoggedCall): LoggedValue[] =>
  body.at('diagnostics').items.filter((it) => it.at('severity').value === 'error');

const placeOf = (diagnostic: LoggedValue): string => diagnostic.at('code').json + diagnostic.at('path').json;

/** Says what is wrong with the context of a request, to complete "The request …". */
export function contextFault({ args, language }: LoggedCall): string | undefined {
  const [context, schema] = [args.at('context'), language?.entry.at('context_schema')];
  if (!schema || context.value === null) return undefined;
  if (!schema.exists)
    return context.exists ? 'has a context, although the Language declares no context_schema' : undefined;
  if (!context.exists) return 'has no context, although the Language declares a context_schema';
  return faultsAgainst(schema, context.value)?.length
    ? 'has a context that does not fit the context_schema'
    : undefined;
}

/** Observes the validations with a bad context. A validator may stop early at a program that has faults of its own. */
function* reportsContext({ answersTo, runs }: ParsedLog, hasSchema?: boolean): Observations {
  const validations = answersTo('validate');
  const sound = new Set(
    validations.filter(({ body }) => body.at('valid').value === true).map(({ program }) => program?.json),
  );
  const executions = runs.filter(
    ({ isStarted, status, mayBeReplay }) => !mayBeReplay && (isStarted || status === 'validation_error'),
  );
  for (const call of [...validations, ...executions]) {
    const fault = contextFault(call);
    if (
      !fault ||
      (hasSchema ?? call.language?.entry.at('context_schema').exists) !==
        call.language?.entry.at('context_schema').exists
    )
      continue;
    const isReported = hasCode(call, 'context_binding');
    // A Run may also be refused for its input, before its context is looked at.
    if (isReported || (sound.has(call.program?.json) && !hasCode(call, 'input_binding')))
      yield must(
        isReported,
        `The request ${fault}, and got no context_binding diagnostic.`,
        call.body.at('diagnostics'),
        call.args.at('context'),
      );
  }
}

/** Observes the validations without a context, which show whether the Language needs one. */
function schemaMatchesNeed({ answersTo }: ParsedLog, bothWays: boolean): LogObservation[] {
  return answersTo('validate').flatMap((call) => {
    const schema = call.language?.entry.at('context_schema');
    if (!schema || call.args.at('context').exists) return [];
    if (hasCode(call, 'context_binding'))
      return [
        must(
          schema.exists,
          'The Server asks for a context, and the Language declares no context_schema.',
          schema,
          call.body.at('diagnostics'),
        ),
      ];
    if (!bothWays || call.body.at('valid').value !== true) return [];
    return [
      must(
        !schema.exists,
        'The Language declares a context_schema, and a program is valid without any context.',
        schema,
        call.body.at('valid'),
      ),
    ];
  });
}

/** The checks on diagnostics, validity, and the binding of input and context. */
export const VALIDATION_CHECKS: ByRule<LogCheck> = {
  'diagnostic-fields': {
    how: 'Every diagnostic must have the defined fields. Its path must point into the program, in the form that the Language declares in `locator`. To trigger diagnostics, the harness damages the programs of the binding in many small ways.',
    unchecked:
      'Only someone who knows the Language can tell whether every finding is reported, and whether a path leads to the exact place of the fault.',
    needs: 'a diagnostic',
    hook: 'programs.invalid',
    *observe({ diagnostics }) {
      const linesOf = new Map<LoggedCall, string[] | undefined>();
      for (const { field, call } of diagnostics) {
        if (!linesOf.has(call)) linesOf.set(call, call.program?.text?.split(/\r\n|\n/));
        const lines = linesOf.get(call);
        yield* hasMembers(field, 'a diagnostic', {
          severity: ['error', 'warning'],
          code: 'a string',
          message: 'a string',
          'hint?': 'a string',
        });
        const [path, range, locator] = [field.at('path'), field.at('range'), call.language?.entry.at('locator')];
        const dialect = isOneOf(BINDING_CODES, field.at('code').value) ? undefined : locator?.value;
        if (dialect === 'text-range')
          yield must(
            isRange(path) || (path.value === '' && !lines),
            `The path of a diagnostic is ${path}, and must be a text range, counted from 1.`,
            path,
            locator,
          );
        else
          yield must(
            isPointer(path) || (dialect !== 'json-pointer' && isRange(path)),
            `The path of a diagnostic is ${path}, which is not a JSON Pointer.`,
            path,
            locator,
          );
        if (dialect === 'json-pointer' && call.program)
          yield must(
            pointsInto(path, call.program),
            `The path ${path} does not point into the program.`,
            path,
            call.program,
          );
        if (dialect === 'text-range' && lines && isRange(path))
          yield must(
            liesIn(path, lines),
            'The range of a diagnostic runs backwards, or lies outside the program.',
            path,
            call.program,
          );
        if (range.exists)
          yield must(isRange(range), 'The range of a diagnostic is not a text range, counted from 1.', range);
      }
    },
  },
  'validity-rule': {
    how: 'In every validate response, `valid` must be `true` if and only if no diagnostic has the severity `error`.',
    unchecked: null,
    needs: 'a validation',
    hook: 'programs.valid',
    observe: ({ answersTo }) =>
      answersTo('validate').map(({ body }) => {
        const error = body
          .at('diagnostics')
          .items.map((it) => it.at('severity'))
          .find(({ value }) => value === 'error');
        return must(
          body.at('valid').value === !error,
          `The member valid is ${body.at('valid')}, although ${error ? 'a' : 'no'} diagnostic is an error.`,
          body.at('valid'),
          error,
        );
      }),
  },
  'input-finding-code': {
    how: 'The harness compares requests that differ only in their input. If one request starts a Run and the other is refused as invalid, the refusal must have an `input_binding` diagnostic. The path of every `input_binding` diagnostic must point into the input.',
    unchecked:
      'An input fault that is reported under another code is noticed only when two things hold: the same request starts a Run with a different input, and the response has no `input_binding` diagnostic. A path that points at the wrong part of the input is not noticed.',
    needs: 'a Run with an input that does not fit',
    hook: 'promote',
    only: 'execute',
    *observe({ diagnostics, runs }) {
      for (const { field, call } of diagnostics.filter((it) => it.field.at('code').value === 'input_binding')) {
        yield must(
          pointsInto(field.at('path'), call.args.at('input')),
          `The path of a finding on the input is ${field.at('path')}, which does not point into the input.`,
          field.at('path'),
          call.args.at('input'),
        );
      }
      for (const group of byCatalog(runs.filter(({ token }) => token))) {
        const alike = groupBy(group, ({ args, token, program }) =>
          [
            token?.json,
            program?.json,
            ...['program_ref', 'context', 'mode', 'test_run'].map((name) => args.at(name).json),
          ].join(),
        );
        for (const same of alike.values()) {
          for (const run of same.filter(({ status }) => status === 'validation_error')) {
            if (!same.some((other) => other.isStarted && other.args.at('input').json !== run.args.at('input').json))
              continue;
            yield must(
              hasCode(run, 'input_binding'),
              'This refused Run differs only in its input from a Run that started, and no diagnostic has the code input_binding.',
              run.body.at('diagnostics'),
              run.args.at('input'),
            );
          }
        }
      }
    },
  },
  'context-finding-code': {
    how: 'A bad context must get the code `context_binding`. The path must point into the context, or be empty if the context is missing or unexpected.',
    unchecked:
      'A fault in the context that is reported under another code is not noticed if the context is `null`, if it breaks only a `format`, or if the program has errors of its own.',
    needs: 'a validation with a bad context',
    hook: 'programs.valid',
    *observe(log) {
      for (const { field, call } of log.diagnostics.filter((it) => it.field.at('code').value === 'context_binding')) {
        const [path, context] = [field.at('path'), call.args.at('context')];
        if (!context.exists || call.language?.entry.at('context_schema').exists === false)
          yield must(
            path.value === '',
            `The context is ${context.exists ? 'unexpected' : 'missing'}, so the path must be "", and it is ${path}.`,
            path,
          );
        else
          yield must(
            pointsInto(path, context),
            `The path of a finding on the context is ${path}, which does not point into the context.`,
            path,
            context,
          );
      }
      yield* reportsContext(log);
    },
  },
  'context-schema-presence': {
    how: 'A validation without context must get a `context_binding` diagnostic if and only if the Language has a `context_schema`.',
    unchecked:
      'Only the code of the validator shows whether programs really need the context that the Server asks for.',
    needs: 'a validation without context',
    hook: 'programs.valid',
    observe: (log) => schemaMatchesNeed(log, true),
  },
  'context-schema-declared': {
    how: 'If a validation without a context gets a diagnostic that asks for a context, the Language must have a `context_schema`.',
    unchecked:
      'The harness does not notice a validator that never asks for a context and silently invents the definitions that it needs.',
    needs: 'a validation without context',
    hook: 'programs.valid',
    only: WITH_CONTEXT,
    observe: (log) => schemaMatchesNeed(log, false),
  },
  'context-required': {
    how: 'A valid program is validated and executed with contexts that are missing, have the wrong type or lack a member. Each context that does not fit the `context_schema` must get a `context_binding` diagnostic.',
    unchecked:
      'A bad context is not judged if it is `null`, if it breaks only a `format`, or if the program has errors of its own.',
    needs: 'a validation with a bad context',
    hook: 'context',
    only: WITH_CONTEXT,
    observe: (log) => reportsContext(log, true),
  },
  'context-undeclared-rejected': {
    how: 'A valid program is validated and executed with a context, which may be just `{}`, `0` or `false`. If the Language has no `context_schema`, each request must get a `context_binding` diagnostic.',
    unchecked: 'A context is not judged if it is `null`, or if the program has errors of its own.',
    needs: 'a validation with an unexpected context',
    hook: 'programs.valid',
    only: WITHOUT_CONTEXT,
    observe: (log) => reportsContext(log, false),
  },
  'execute-context-checked': {
    how: 'A request whose context is missing, is unexpected or does not fit the `context_schema` must be refused before any step runs.',
    unchecked: 'A context is not judged if it is `null`, or if it breaks only a `format`.',
    needs: 'an execute request with a bad context',
    hook: 'programs.valid',
    only: 'execute',
    *observe({ runs }) {
      for (const run of runs.filter(
        ({ isStarted, status, mayBeReplay }) => !mayBeReplay && (isStarted || status === 'validation_error'),
      )) {
        const fault = contextFault(run);
        if (fault)
          yield must(
            !run.isStarted,
            `The request ${fault}, and got ${answerOf(run)}.`,
            gistOf(run),
            run.args.at('context'),
          );
      }
    },
  },
  'execute-revalidates': {
    how: 'Under the same catalog, execute must agree with validate. It must refuse an invalid program with `validation_error` and the same errors, and must not refuse a valid program because of its warnings.',
    unchecked: null,
    needs: 'an invalid program that is validated and then executed',
    hook: 'programs.invalid',
    only: 'execute',
    *observe({ runs }) {
      for (const run of runs.filter(
        ({ isPlain, isStale, status }) => isPlain && !isStale && status !== 'catalog_drift',
      )) {
        const { validation, body } = run;
        if (!validation || !haveSameProgram(run, validation)) continue;
        if (validation.body.at('valid').value !== false) {
          if (run.status !== 'validation_error') continue;
          // Where there are two modes, a valid program may still not suit the one that was asked for.
          const hasOneMode = run.language?.entry.at('execution').value === 'immediate';
          if (
            errorsOf(run).length === 0 ||
            (hasOneMode && !run.args.at('input').exists && !hasCode(run, 'input_binding'))
          )
            yield must(
              false,
              'The validate tool found the program valid, but the execute tool refused it as invalid.',
              gistOf(run),
              validation.body.at('valid'),
            );
          continue;
        }
        yield must(
          run.status === 'validation_error',
          `The validate tool found the program invalid, but the execute request got ${answerOf(run)}.`,
          gistOf(run),
          validation.body.at('valid'),
        );
        if (run.status !== 'validation_error') continue;
        const attached = new Set(errorsOf(run).map(placeOf));
        yield must(
          attached.size > 0,
          'The Run is refused as invalid, with no error among its diagnostics.',
          body.at('diagnostics'),
        );
        for (const error of hasCode(run, 'input_binding') ? [] : errorsOf(validation))
          yield must(
            attached.has(placeOf(error)),
            `The validate tool reported the error ${error.at('code')}, but the refused Run has no error with the same code and path.`,
            body.at('diagnostics'),
            error,
          );
      }
    },
  },
  'promoted-input-checked': {
    how: 'A promoted program is run with inputs that are missing, have the wrong type or lack a member. No Run may start with an input that does not fit the `input_schema` of its catalog entry.',
    unchecked: 'An input is not judged if it breaks only a `format`.',
    needs: 'a promoted entry, and a Run of it with an input that does not fit',
    hook: 'promote',
    only: 'catalog',
    *observe({ runs, entries }) {
      for (const run of runs.filter(
        ({ isStarted, status, mayBeReplay }) => !mayBeReplay && (isStarted || status === 'validation_error'),
      )) {
        const [ref, input] = [run.args.at('program_ref'), run.args.at('input')];
        const schema = ref.exists
          ? entries
              .findLast(({ field, call }) => call.session === run.session && field.at('id').value === ref.value)
              ?.field.at('input_schema')
          : undefined;
        // An input that is left out may be read as an empty object, or as null.
        const readings = input.exists && input.value !== null ? [input.value] : [{}, null];
        if (schema && readings.every((value) => faultsAgainst(schema, value)?.length))
          yield must(
            !run.isStarted,
            `The input does not fit the input_schema of ${ref}, and the Run started.`,
            gistOf(run),
            input,
            schema,
          );
      }
    },
  },
  'references-without-plan': {
    how: 'If a Language has no plans, the `references` of a valid program should list every catalog entry that its trace then shows it calling.',
    unchecked:
      'The harness does not look for an entry that the program uses only in an arm or a loop that did not run.',
    needs: 'a program that is validated and then executed',
    hook: 'programs.valid',
    only: {
      applies: ({ has }) => has('catalog') && !has('plan'),
      otherwise: 'No Language declares catalog without also declaring plan.',
    },
    *observe({ traces }) {
      for (const { run, entries } of traces) {
        if (!run?.validation || run.isDeployment || !run.language?.has('catalog') || run.language.has('plan')) continue;
        const references = run.validation.body.at('references');
        for (const calls of entries
          .filter((entry) => !entry.at('id').text?.includes('/'))
          .map((entry) => entry.at('calls'))) {
          if (calls.exists)
            yield must(
              references.includes(calls.value),
              `The program calls ${calls}, which its references do not list.`,
              references,
              calls,
            );
        }
      }
    },
  },
};
