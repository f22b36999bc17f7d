import { LANGUAGE, RUN, TRACE, VALIDATE, inManifest, inTools, requires, tools } from '../../faults/common.ts';
import { fault, move, refusal, remove, set } from '../../faults/edits.ts';
import type { LogFault } from '../../faults/fault.ts';
import { META } from '../../faults/scenes.ts';
import type { ByRule } from '../method.ts';

export const LOOP_TOOL_FAULTS: ByRule<LogFault> = {
  'loop-tools-exist': inManifest(
    'The manifest names a trace tool, `explain_run`, that the Server does not list.',
    set(`${LANGUAGE}/loop/trace`, 'explain_run'),
  ),
  'program-declaration': inTools(
    'The Server declares the program argument on its validate tool only.',
    remove(`${RUN}/_meta`),
  ),
  'multi-language-declaration': fault(
    'twoLanguages',
    'The Server adds a second Language to a tool, but still declares only the first Language and its argument.',
    tools(set(`/tools/name=validate_query${META}`, { argument: 'query', language: 'logquery/1' })),
  ),
  'shared-loop-tools': fault(
    'twoLanguages',
    'The Server lets two Languages share one program argument.',
    tools(set(`/tools/name=validate_query${META}/languages/1/argument`, 'query')),
  ),
  'reserved-names-used': inTools(
    'The Server names its test-run argument `dry_run`, and not `test_run`.',
    move(`${RUN}/inputSchema/properties/test_run`, `${RUN}/inputSchema/properties/dry_run`),
  ),
  'reserved-names-in-schema': inTools(
    'The Server honours idempotency keys, and its schema does not mention them.',
    remove(`${RUN}/inputSchema/properties/idempotency_key`),
  ),
  'reserved-names-not-repurposed': inTools(
    'The Server uses `store` for the name of a database.',
    set(`${RUN}/inputSchema/properties/store`, { type: 'string', description: 'The database to use.' }),
  ),
  'loop-request-generic': inTools(
    'The execute tool requires a `building_id`, which no generic Client could know.',
    requires(RUN, 'building_id'),
  ),
  'validate-request-generic': inTools(
    'The validate tool requires a `building_id`, where it should take a `context`.',
    requires(VALIDATE, 'flow', 'building_id'),
  ),
  'execute-declares-trace-level': inTools(
    'The Server always traces in full, and so leaves `trace_level` out of its schema.',
    remove(`${RUN}/inputSchema/properties/trace_level`),
  ),
  'execute-declares-catalog-version': inTools(
    'The Server names the argument `catalog_version`, like the field that its value comes from, and not `expected_catalog_version`.',
    move(`${RUN}/inputSchema/properties/expected_catalog_version`, `${RUN}/inputSchema/properties/catalog_version`),
  ),
  'program-ref-declared': fault(
    'promoted',
    'The Server runs promoted programs, and its schema does not say so.',
    tools(remove(`${RUN}/inputSchema/properties/program_ref`)),
  ),
  'trace-requires-run-id': inTools(
    'The trace tool makes `run_id` optional, to mean the latest Run.',
    remove(`${TRACE}/inputSchema/required`),
  ),
  'validate-requires-program': inTools(
    'The validate tool makes its program argument optional, which is right only for the execute tool.',
    remove(`${VALIDATE}/inputSchema/required`),
  ),
  'shared-validate-requires-none': fault(
    'twoLanguages',
    'The Server adds a second Language to a tool, and still requires the program argument of the first Language.',
    tools(requires('/tools/name=validate_query', 'query')),
  ),
  'runnable-not-required': inTools(
    'The execute tool requires `flow`, which makes a Run by `program_ref` impossible.',
    requires(RUN, 'flow'),
  ),
  'context-reaches-validation': fault(
    'unexpectedContext',
    'The Server rejects an unexpected `context` before validation sees it.',
    { ...refusal('validate', 'invalid_request', 'This Language takes no context.'), nth: 2 },
  ),
  'loop-schemas-permissive': inTools(
    'The schema itself demands exactly one of `flow` and `program_ref`, so a mistake never reaches Pilotage.',
    set(`${RUN}/inputSchema/oneOf`, [{ required: ['flow'] }, { required: ['program_ref'] }]),
  ),
  'loop-schema-open': inTools(
    'The Server’s schema generator sets `additionalProperties: false` on every object.',
    set(`${RUN}/inputSchema/additionalProperties`, false),
  ),
  'loop-schema-types-only': inTools(
    'The Server lists the trace levels in an `enum`.',
    set(`${RUN}/inputSchema/properties/trace_level/enum`, ['none', 'summary', 'full']),
  ),
  'program-schema-permissive': inTools(
    'The Server puts part of its grammar into the schema of the tool.',
    set(`${VALIDATE}/inputSchema/properties/flow`, { type: 'object', required: ['steps'] }),
  ),
};
