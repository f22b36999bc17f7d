import { EXTENSION_KEY } from '../../../protocol/constants.ts';
import { isObject, type JsonObject } from '../../../protocol/json.ts';
import {
  answerOf,
  CAN_DRIFT,
  faultsAgainst,
  gistOf,
  must,
  repeats,
  type LogCheck,
  type LogObservation,
  type Observations,
  type CheckScope,
} from '../../judging/check.ts';
import { fitsType, isReserved, RESERVED_TYPES } from '../../reading/calls.ts';
import type { LoggedValue } from '../../reading/field.ts';
import type { ParsedLog } from '../../reading/index.ts';
import { groupBy } from '../../reading/messages.ts';
import { declarationsOf, STAGES, type LoggedLanguage, type LoopStage } from '../../reading/surface.ts';
import type { ByRule } from '../method.ts';
import { WITHOUT_CONTEXT } from '../validation/checks.ts';

const needs = 'the manifest and the tool list';

/** The keywords of JSON Schema that narrow a value beyond its type. */
const NARROWING = [
  'enum',
  'const',
  'pattern',
  'minLength',
  'maxLength',
  'minimum',
  'maximum',
  'minItems',
  'maxItems',
  'minProperties',
  'maxProperties',
  'not',
  'required',
  'properties',
  'items',
  'exclusiveMinimum',
  'exclusiveMaximum',
  'multipleOf',
  'propertyNames',
  'patternProperties',
  'prefixItems',
  'contains',
  'additionalProperties',
];

const SAMPLES: JsonObject = { string: 'x', boolean: true, object: {}, array: [], number: 1, integer: 1 };

/** One listed loop tool, with the Languages that it serves. */
export interface LoopTool {
  readonly name: string;
  readonly stage: LoopStage;
  readonly tool: LoggedValue;
  readonly schema: LoggedValue;
  readonly properties: LoggedValue;
  readonly required: LoggedValue;
  readonly languages: readonly LoggedLanguage[];
  /** The names of its program arguments. */
  readonly programs: readonly string[];
}

/** Lists the loop tools of each tool list, once. */
export function loopTools({ surfaces }: ParsedLog, ...stages: LoopStage[]): LoopTool[] {
  const distinct = new Map(surfaces.map((surface) => [surface.toolList, surface]));
  return [...distinct.values()].flatMap((surface) =>
    (stages.length > 0 ? stages : STAGES).flatMap((stage) =>
      [...groupBy(surface.languages, (language) => language.tool(stage))].flatMap(([tool, languages]) => {
        if (!tool) return [];
        const schema = tool.at('inputSchema');
        const programs = declarationsOf(tool).flatMap((it) => it.at('argument').text ?? []);
        return [
          {
            name: tool.at('name').text ?? '',
            stage,
            tool,
            schema,
            properties: schema.at('properties'),
            required: schema.at('required'),
            languages,
            programs,
          },
        ];
      }),
    ),
  );
}

const each =
  (rule: (tool: LoopTool) => Observations, ...stages: LoopStage[]): LogCheck['observe'] =>
  (log) =>
    loopTools(log, ...stages).flatMap((tool) => [...rule(tool)]);

/** The reserved arguments that the manifest shows a tool to support (III 4.4). */
function supported({ stage, languages }: LoopTool): string[] {
  const names = languages.flatMap(({ has, entry }) => {
    const context = entry.at('context_schema').exists;
    const byStage = {
      validate: { context },
      execute: {
        context,
        trace_level: true,
        expected_catalog_version: has('catalog'),
        idempotency_key: has('execute.idempotency'),
        test_run: has('execute.test_run'),
        mode: entry.at('execution').value === 'both',
        store: has('trace_fetch'),
      },
      trace: { run_id: true, trace_level: true, question: has('trace_fetch.narrate') },
    };
    return Object.entries(byStage[stage]).flatMap(([name, isSupported]) => (isSupported ? [name] : []));
  });
  return [...new Set(names)];
}

const lists = ({ name, properties }: LoopTool, argument: string, cause?: LoggedValue): LogObservation =>
  must(
    properties.at(argument).exists,
    `The inputSchema of ${name} does not list ${argument}.`,
    properties.at(argument),
    cause,
  );

/** Observes that a tool which was seen to accept a `program_ref` lists it. */
function listsReference({ runs }: ParsedLog, tool: LoopTool): LogObservation[] {
  const run = runs.find(
    (it) =>
      it.channel === 'answer' &&
      !it.program &&
      it.args.at('program_ref').exists &&
      it.language?.tool('execute') === tool.tool,
  );
  return run ? [lists(tool, 'program_ref', run.args.at('program_ref'))] : [];
}

function narrowingIn(schema: LoggedValue, depth = 4): LoggedValue | undefined {
  const own = NARROWING.map((keyword) => schema.at(keyword)).find(
    ({ json }) => !['', '{}', '[]', 'true', '0'].includes(json),
  );
  const options = depth > 0 ? ['anyOf', 'oneOf', 'allOf'].flatMap((keyword) => schema.at(keyword).items) : [];
  return own ?? options.map((option) => narrowingIn(option, depth - 1)).find((it) => it !== undefined);
}

/** Tries some arguments on a schema, beside made-up values for whatever it requires. */
function letsThrough(
  { name, schema, properties, required, programs }: LoopTool,
  given: JsonObject,
  what: string,
): LogObservation[] {
  const sample = (argument: string): [string, unknown] => [
    argument,
    SAMPLES[properties.at(argument, 'type').text ?? 'string'] ?? {},
  ];
  const names = [...required.items.map(({ text = '' }) => text), ...programs.slice(0, 1)];
  const args = Object.fromEntries(
    [...names.map(sample), ...Object.entries(given)].filter(([, value]) => value !== undefined),
  );
  const faults = faultsAgainst(schema, args)?.filter(
    ({ path }) => path === '' || Object.hasOwn(given, path.split('/')[1] ?? ''),
  );
  return faults
    ? [
        must(
          faults.length === 0,
          `The inputSchema of ${name} rejects ${what}. The schema may reject only a request that has the wrong structure.`,
          schema,
        ),
      ]
    : [];
}

/** Whether the schema of an argument itself gives a value to send. */
const givesValue = (schema: LoggedValue): boolean => ['const', 'enum', 'default'].some((it) => schema.at(it).exists);

const needsOnlyKnown = (
  { name, required, programs, stage }: LoopTool,
  isKnown?: (argument: string) => boolean,
): LogObservation[] => {
  if (stage !== 'trace' && programs.length === 0) return [];
  const odd = required.items.find(({ text = '' }) => !isReserved(text) && !programs.includes(text) && !isKnown?.(text));
  return [
    must(!odd, `${name} requires ${odd}, which is neither its program argument nor a reserved name.`, odd ?? required),
  ];
};

function* declaresEach({ name, tool, languages, programs }: LoopTool): Observations {
  if (languages.length < 2) return;
  const list = tool.at('_meta', EXTENSION_KEY, 'languages');
  for (const language of languages)
    yield must(
      list.items.some((it) => it.at('language').value === language.name && it.at('argument').text !== undefined),
      `${name} serves several Languages, and its languages list has no argument for ${language.name}.`,
      list,
    );
  for (const [argument] of repeats(programs, String))
    yield must(false, `${name} gives two Languages the argument "${argument}".`, list);
}

const isShared =
  (stage: LoopStage): CheckScope['applies'] =>
  ({ manifest, entry }) =>
    entry.at('loop', stage).exists &&
    manifest.at('languages').items.filter((it) => it.at('loop', stage).value === entry.at('loop', stage).value).length >
      1;

const SHARED: CheckScope = {
  applies: (language) => isShared('validate')(language) || isShared('execute')(language),
  otherwise: 'No tool serves several Languages.',
};

/** The checks on the schemas and the program declarations of the loop tools. */
export const LOOP_TOOL_CHECKS: ByRule<LogCheck> = {
  'loop-tools-exist': {
    how: 'Every name in a `loop` object is looked up in `tools/list`, over all of its pages.',
    unchecked: null,
    needs,
    observe: ({ languages }) =>
      languages.flatMap(({ entry, toolList, tool }) =>
        STAGES.filter((stage) => toolList && entry.at('loop', stage).exists).map((stage) =>
          must(
            tool(stage) !== undefined,
            `The manifest names the tool ${entry.at('loop', stage)}, which tools/list lacks.`,
            entry.at('loop', stage),
          ),
        ),
      ),
  },
  'program-declaration': {
    how: 'Every validate and execute tool must name its program argument for each of its Languages, under the Pilotage key of its `_meta`.',
    unchecked: 'Only the loop tools are judged, since nothing shows whether any other tool takes a program.',
    needs,
    observe: each(
      function* ({ name, tool, stage, languages, properties }) {
        const own = properties.keys.filter((key) => !isReserved(key));
        for (const language of languages) {
          const [argument, declaration] = [language.argument(stage), tool.at('_meta', EXTENSION_KEY)];
          yield must(
            argument !== undefined,
            `${name} does not declare which argument takes a program of ${language.name}.`,
            declaration,
          );
          if (argument !== undefined && !isReserved(argument) && languages.length === 1 && own.length > 0)
            yield must(
              own.includes(argument),
              `${name} declares the program argument "${argument}", which it does not have.`,
              declaration,
              properties,
            );
        }
      },
      'validate',
      'execute',
    ),
  },
  'multi-language-declaration': {
    how: 'If several Languages name the same tool, the tool must declare them in a `languages` list, with a separate program argument for each.',
    unchecked: 'Only the loop tools are judged, since nothing shows which Languages any other tool serves.',
    needs,
    only: SHARED,
    observe: each(declaresEach, 'validate', 'execute'),
  },
  'shared-loop-tools': {
    how: 'Where Languages share a validate or execute tool, each must have a program argument of its own.',
    unchecked:
      'Only the declaration is read. The harness does not check that the tool accepts each program argument and uses it to choose the Language.',
    needs,
    only: SHARED,
    observe: each(declaresEach, 'validate', 'execute'),
  },
  'reserved-names-used': {
    how: 'If a Language supports a feature that has a reserved argument name, its loop tool must not list a name of its own in place of the reserved name.',
    unchecked:
      'The manifest does not show whether `input` and `program_ref` are supported, so another name for either is not noticed.',
    needs,
    observe: each((tool) => {
      const own = tool.properties.keys.findLast((key) => !isReserved(key) && !tool.programs.includes(key));
      if (tool.stage !== 'trace' && tool.programs.length === 0) return [];
      return supported(tool).flatMap((name) => {
        if (tool.properties.at(name).exists) return [lists(tool, name)];
        return own === undefined
          ? []
          : [
              must(
                false,
                `${tool.name} lacks the reserved argument ${name}, and has "${own}", which is not a reserved name.`,
                tool.properties.at(own),
              ),
            ];
      });
    }),
  },
  'reserved-names-in-schema': {
    how: 'Each loop tool must list the reserved arguments that it supports according to the manifest. It must also list `input` or `program_ref` if a Run is seen to use that argument.',
    unchecked: 'Support for `input` and `program_ref` is seen only if a Run uses them.',
    needs,
    *observe(log) {
      for (const tool of loopTools(log)) {
        yield* supported(tool).map((name) => lists(tool, name));
        const run = log.runs.find(
          (it) => it.isStarted && it.args.at('input').keys.length > 0 && it.language?.tool('execute') === tool.tool,
        );
        if (run) yield lists(tool, 'input', run.args.at('input'));
        yield* listsReference(log, tool);
      }
    },
  },
  'reserved-names-not-repurposed': {
    how: 'No program argument may have a reserved name, and each reserved name in a schema must accept the JSON type of its reserved meaning.',
    unchecked: 'The harness does not notice if an argument has the right type but is used with a different meaning.',
    needs,
    observe: each(function* ({ name, properties, tool }) {
      for (const argument of declarationsOf(tool).map((it) => it.at('argument')))
        yield must(
          !isReserved(argument.value),
          `${name} takes its program in ${argument}, which is a reserved name.`,
          argument,
        );
      for (const [argument, type] of Object.entries(RESERVED_TYPES)) {
        const schema = properties.at(argument);
        if (type && schema.exists)
          yield must(
            fitsType(schema, SAMPLES[type]),
            `The argument ${argument} of ${name} does not accept the type ${type}, so the reserved name is used with another meaning.`,
            schema,
          );
      }
    }),
  },
  'loop-request-generic': {
    how: 'A loop tool may require only its declared program argument, arguments with reserved names, and arguments whose schema gives a value to send (in `const`, `enum` or `default`).',
    unchecked: 'The harness does not notice if the tool’s handler needs an argument that the schema does not require.',
    needs,
    observe: each((tool) => needsOnlyKnown(tool, (argument) => givesValue(tool.properties.at(argument)))),
  },
  'validate-request-generic': {
    how: 'A validate tool may require nothing but its declared program argument and reserved names.',
    unchecked:
      'The harness does not notice if the tool’s handler needs an argument that the schema does not require. An optional argument that the Server adds is accepted.',
    needs,
    observe: each(needsOnlyKnown, 'validate'),
  },
  'execute-declares-trace-level': {
    how: 'The `inputSchema` of every execute tool must list `trace_level`.',
    unchecked: null,
    needs,
    only: 'execute',
    observe: each((tool) => [lists(tool, 'trace_level')], 'execute'),
  },
  'execute-declares-catalog-version': {
    how: 'The `inputSchema` of an execute tool must list `expected_catalog_version` if one of its Languages has a catalog.',
    unchecked: null,
    needs,
    only: CAN_DRIFT,
    observe: each(
      (tool) => (tool.languages.some(({ has }) => has('catalog')) ? [lists(tool, 'expected_catalog_version')] : []),
      'execute',
    ),
  },
  'program-ref-declared': {
    how: 'An execute tool that is seen to accept a `program_ref` must list it in its `inputSchema`.',
    unchecked:
      'The harness sees support for promoted programs only when the execute tool accepts a `program_ref`. It does not notice a Server that runs promoted programs only through another tool.',
    needs: 'the tool list, and a Run by program_ref',
    hook: 'promote',
    only: 'execute',
    observe: (log) => loopTools(log, 'execute').flatMap((tool) => listsReference(log, tool)),
  },
  'trace-requires-run-id': {
    how: 'The `inputSchema` of every trace tool must list `run_id`, and require it.',
    unchecked: null,
    needs,
    only: 'trace_fetch',
    observe: each(
      (tool) => [
        lists(tool, 'run_id'),
        must(tool.required.includes('run_id'), `${tool.name} does not require run_id.`, tool.required),
      ],
      'trace',
    ),
  },
  'validate-requires-program': {
    how: 'A validate tool that serves one Language must have its program argument under `required`.',
    unchecked: 'A tool that does not declare exactly one program argument is not judged.',
    needs,
    only: {
      applies: (language) => !isShared('validate')(language),
      otherwise: 'Every validate tool serves several Languages.',
    },
    observe: each(
      ({ name, languages, programs, required }) =>
        languages.length === 1 && programs.length === 1
          ? [
              must(
                required.includes(programs[0]),
                `${name} does not require its program argument "${programs[0]}".`,
                required,
              ),
            ]
          : [],
      'validate',
    ),
  },
  'shared-validate-requires-none': {
    how: 'A validate tool that serves several Languages must have none of its program arguments under `required`.',
    unchecked:
      'Only the `required` list at the top of the schema is read here, so a `oneOf` is not noticed. The harness does not check that the handler refuses a call with no program or with two.',
    needs,
    only: { applies: isShared('validate'), otherwise: 'No validate tool serves several Languages.' },
    observe: each(
      ({ name, languages, programs, required }) =>
        languages.length > 1
          ? programs.map((it) =>
              must(!required.includes(it), `${name} serves several Languages, and requires "${it}".`, required),
            )
          : [],
      'validate',
    ),
  },
  'runnable-not-required': {
    how: 'An execute tool must have neither a program argument nor `program_ref` under `required`.',
    unchecked:
      'Only the `required` list at the top of the schema is read, and a program argument that the tool does not declare is not recognised.',
    needs,
    only: 'execute',
    observe: each(
      ({ name, programs, required }) =>
        [...programs, 'program_ref'].map((it) => must(!required.includes(it), `${name} requires "${it}".`, required)),
      'execute',
    ),
  },
  'context-reaches-validation': {
    how: 'If a Language takes no context, the schemas of its validate and execute tools must still accept a `context` argument. A validate request with a `context` must get an ordinary result, and the result must not say that the program is valid.',
    unchecked:
      'For an execute tool only the schema is tried here. A result with `valid: false` does not need the code `context_binding`, since the program may have other faults.',
    needs,
    only: WITHOUT_CONTEXT,
    *observe(log) {
      for (const tool of loopTools(log, 'validate', 'execute').filter(({ languages }) =>
        languages.some(WITHOUT_CONTEXT.applies),
      ))
        yield* letsThrough(tool, { context: {} }, 'a context');
      for (const call of log
        .callsTo('validate')
        .filter(({ isConsidered, args }) => isConsidered && isObject(args.at('context').value))) {
        if (call.language && WITHOUT_CONTEXT.applies(call.language))
          yield must(
            call.channel === 'answer',
            `A validation with an unexpected context got ${answerOf(call)}, and no diagnostic.`,
            gistOf(call),
            call.args.at('context'),
          );
        const codes = call.body.at('diagnostics').items.map((it) => it.at('code').value);
        // A program that has other faults may be turned away for those first.
        if (call.language && WITHOUT_CONTEXT.applies(call.language) && call.body.at('valid').value === true)
          yield must(
            codes.includes('context_binding'),
            'A validation with an unexpected context got no context_binding diagnostic.',
            call.body.at('diagnostics'),
            call.args.at('context'),
          );
      }
    },
  },
  'loop-schemas-permissive': {
    how: 'The `inputSchema` of each loop tool must accept well-formed requests with bad values, such as an unknown `trace_level`, or both a program and a `program_ref`.',
    unchecked: 'A schema may still reject bad values other than the ones that are tried.',
    needs,
    observe: each(function* (tool) {
      yield* letsThrough(tool, { unheard_of: true }, 'an unknown member');
      if (tool.stage !== 'validate') yield* letsThrough(tool, { trace_level: 'verbose' }, 'an unknown trace_level');
      if (tool.stage !== 'execute') return;
      yield* letsThrough(
        tool,
        { mode: 'later', test_run: true, store: true },
        'a mode, a test_run or a store that the Language does not offer',
      );
      yield* letsThrough(tool, { program_ref: 'x' }, 'a request with both a program and a program_ref');
      yield* letsThrough(
        tool,
        Object.fromEntries(tool.programs.map((name) => [name, undefined])),
        'a request with neither a program nor a program_ref',
      );
    }),
  },
  'loop-schema-open': {
    how: 'The `inputSchema` of a loop tool must not have `additionalProperties: false`.',
    unchecked: 'Only the top level of the schema is read, so the keyword is not found inside `allOf` or behind `$ref`.',
    needs,
    observe: each(({ name, schema }) => [
      must(
        schema.at('additionalProperties').value !== false,
        `The inputSchema of ${name} has additionalProperties: false.`,
        schema.at('additionalProperties'),
      ),
    ]),
  },
  'loop-schema-types-only': {
    how: 'The schema of each reserved argument is searched for `enum`, `pattern`, bounds and the other keywords that go beyond a type.',
    unchecked:
      'A constraint that is reached through `$ref`, or that is stated outside the schema of the argument, is not found.',
    needs,
    observe: each(({ name, properties }) =>
      properties.keys.filter(isReserved).map((argument) => {
        const narrowing = narrowingIn(properties.at(argument));
        return must(
          !narrowing,
          `${name} constrains ${argument} beyond its JSON type.`,
          narrowing ?? properties.at(argument),
        );
      }),
    ),
  },
  'program-schema-permissive': {
    how: 'The schema of each program argument should restrict nothing but the JSON type.',
    unchecked: 'A constraint on the program that is reached through `$ref` is not found.',
    needs,
    observe: each(({ name, properties, programs }) =>
      programs.map((argument) => {
        const narrowing = narrowingIn(properties.at(argument));
        return must(
          !narrowing,
          `${name} constrains its program argument "${argument}" beyond its JSON type.`,
          narrowing ?? properties.at(argument),
        );
      }),
    ),
  },
};
