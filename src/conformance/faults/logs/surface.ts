import type { ByRule } from '../../rules/method.ts';
import type { Change, MessageEdit } from '../fault.ts';
import { answers, fault, move, protocolError, refusal, remove, set, type LogFault } from './fault.ts';
import { META } from './scenes.ts';

const LANGUAGE = '/languages/0';
const [MANIFEST, GUIDE, CATALOG, VALIDATE, RUN, TRACE] = [
  'pilotage_manifest',
  'pilotage_get_guide',
  'pilotage_catalog',
  'validate_flow',
  'run_flow',
  'trace_run',
].map((name) => `/tools/name=${name}`);

const tools = (...edits: MessageEdit[]): Change => answers('tools/list', ...edits);
const inManifest = (story: string, ...edits: MessageEdit[]): LogFault =>
  fault('opening', story, answers('discover', ...edits));
const inTools = (story: string, ...edits: MessageEdit[]): LogFault => fault('opening', story, tools(...edits));
const inHandshake = (story: string, ...edits: MessageEdit[]): LogFault =>
  fault('opening', story, answers('initialize', ...edits));
const requires = (tool: string | undefined, ...names: string[]): MessageEdit =>
  set(`${tool}/inputSchema/required`, names);

const SAME_ARGUMENT = fault(
  'twoLanguages',
  'The Server lets two Languages share one program argument.',
  tools(set(`/tools/name=validate_query${META}/languages/1/argument`, 'query')),
);

/** Faults in the handshake, the manifest and the tool list. */
export const SURFACE_FAULTS: ByRule<LogFault> = {
  'capability-declaration-exists': inManifest(
    'The Server leaves its capabilities to be guessed from the tools that it names.',
    remove(`${LANGUAGE}/capabilities`),
  ),
  'capability-floor': inManifest(
    'The Server takes its Language to be obvious, and declares no guides.',
    set(`${LANGUAGE}/capabilities/guides`, false),
  ),
  'capability-dependencies': inManifest(
    'The Server turns off `execute`, and forgets that `trace_fetch` depends on it.',
    set(`${LANGUAGE}/capabilities/execute`, false),
  ),
  'trace-obligation': inManifest(
    'The Server runs programs, and declares that it gives no traces.',
    set(`${LANGUAGE}/trace`, 'none'),
  ),
  'retention-obligation': inManifest(
    'The Server stops keeping Runs, and goes on declaring `trace_fetch`.',
    set(`${LANGUAGE}/retention`, 'none'),
  ),
  'truthful-declarations': fault(
    'search',
    'The Server declares `catalog.search` before anyone has written it.',
    refusal('lookup', 'unsupported', 'Search is not implemented yet.'),
  ),
  'manifest-consistency': inManifest(
    'The Server declares `catalog`, and does not say where the catalog is.',
    remove(`${LANGUAGE}/catalog`),
  ),
  'loop-tools-match-capabilities': inManifest(
    'The Server withdraws `trace_fetch`, and leaves its tool in the `loop` object.',
    remove(`${LANGUAGE}/capabilities/trace_fetch`),
  ),
  'manifest-retrievable-first': fault(
    'opening',
    'The Server gives its manifest only after a call of its own.',
    refusal('discover', 'invalid_request', 'Call select_building first.'),
  ),
  'manifest-accurate': fault(
    'valid',
    'The manifest promises plans, and the validator makes none.',
    answers('validate', remove('/plan')),
  ),
  'manifest-fields': inManifest(
    'The Server gives the release of the document as its version.',
    set('/pilotage', '1.1.1'),
  ),
  'language-entry-fields': inManifest(
    'The Server writes its retention for people, and not in ISO 8601.',
    set(`${LANGUAGE}/retention`, '24h'),
  ),
  'manifest-reference-fields': inManifest(
    'The Server puts the URI of its guides where the name of the tool belongs.',
    set(`${LANGUAGE}/guides`, 'pilotage://guides/buildingflow%2F1'),
  ),
  'manifest-resource-fields': inManifest(
    'The Server uses `guides_resource` as a flag.',
    set(`${LANGUAGE}/guides_resource`, true),
  ),
  'stateless-no-session-retention': fault(
    'stateless',
    'The Server serves the manifest of its Sessions to stateless Clients too.',
    answers('discover', set(`${LANGUAGE}/retention`, 'session')),
  ),
  'server-declares-extension': inHandshake(
    'The Server declares the extension under `experimental`.',
    move('/capabilities/extensions', '/capabilities/experimental'),
  ),
  'initialize-meta-manifest': inHandshake(
    'The Server puts a URI where the manifest itself belongs.',
    move(`${META}/manifest_uri`, `${META}/manifest`),
  ),
  'initialize-meta-not-empty': inHandshake(
    'The Server uses the key only to state its version.',
    set(META, { version: '1.1' }),
  ),
  'no-shorthand-key-sent': inTools(
    'The Server shortens the key of a program declaration to `pilotage`.',
    move(`${VALIDATE}${META}`, `${VALIDATE}/_meta/pilotage`),
  ),
  'welcome-text': inHandshake(
    'The Server’s instructions say what it is, and not where to begin.',
    set('/instructions', 'Harborview is a simulated smart building.'),
  ),

  'manifest-tool': inTools(
    'The Server wants a Language to be named before it says which Languages it has.',
    requires(MANIFEST, 'language'),
  ),
  'guide-tool': inTools(
    'The Server requires an `id`, so that nobody can ask for the index.',
    requires(GUIDE, 'language', 'id'),
  ),
  'catalog-tool': inTools(
    'The Server gives the catalog tool a name of its own.',
    set(`${CATALOG}/name`, 'list_devices'),
  ),
  'entry-point-description': inTools(
    'The Server lists the manifest tool without a description.',
    remove(`${MANIFEST}/description`),
  ),
  'guide-tool-description': inTools(
    'The Server lists the guide tool with an empty description.',
    set(`${GUIDE}/description`, ''),
  ),
  'catalog-tool-description': inTools(
    'The Server lists the catalog tool without a description.',
    remove(`${CATALOG}/description`),
  ),
  'loop-tool-description': inTools(
    'The description names the stage, and not the Language.',
    set(`${VALIDATE}/description`, 'Validates a program.'),
  ),
  'read-only-annotations': inTools(
    'The Server does not mark its validate tool as read-only.',
    remove(`${VALIDATE}/annotations/readOnlyHint`),
  ),
  'execute-annotations': fault(
    'entry',
    'The Server calls its execute tool harmless, although a flow can unlock a door.',
    tools(set(`${RUN}/annotations/destructiveHint`, false)),
  ),
  'output-schema-declared': inTools(
    'The Server gives its trace tool no `outputSchema`.',
    remove(`${TRACE}/outputSchema`),
  ),
  'output-schema-union': inTools(
    'The `outputSchema` describes success, and forgets the request error.',
    remove(`${VALIDATE}/outputSchema/anyOf/1`),
  ),

  'loop-tools-exist': inManifest(
    'The Server has renamed a tool, and its manifest still has the old name.',
    set(`${LANGUAGE}/loop/trace`, 'explain_run'),
  ),
  'program-declaration': inTools(
    'The Server declares the program argument on its validate tool only.',
    remove(`${RUN}/_meta`),
  ),
  'multi-language-declaration': SAME_ARGUMENT,
  'shared-loop-tools': SAME_ARGUMENT,
  'shared-validate-requires-none': fault(
    'twoLanguages',
    'The Server adds a second Language to a tool, and still requires the program of the first.',
    tools(requires('/tools/name=validate_query', 'query')),
  ),
  'reserved-names-used': inTools(
    'The Server calls a test run `dry_run`.',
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
    'The schema of the execute tool does not offer protection against drift.',
    remove(`${RUN}/inputSchema/properties/expected_catalog_version`),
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
    'The validate tool does not mark its program as required.',
    remove(`${VALIDATE}/inputSchema/required`),
  ),
  'runnable-not-required': inTools(
    'The execute tool requires `flow`, which shuts out a Run by reference.',
    requires(RUN, 'flow'),
  ),
  'context-reaches-validation': fault(
    'unexpectedContext',
    'The Server turns away an unexpected `context` before validation sees it.',
    { ...refusal('validate', 'invalid_request', 'This Language takes no context.'), nth: 2 },
  ),
  'loop-schemas-permissive': inTools(
    'The schema itself demands exactly one runnable, so a mistake never reaches Pilotage.',
    set(`${RUN}/inputSchema/oneOf`, [{ required: ['flow'] }, { required: ['program_ref'] }]),
  ),
  'loop-schema-open': inTools(
    'The Server’s schema generator closes every object.',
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
  'program-faults-are-diagnostics': fault(
    'invalid',
    'The Server checks device names in the schema of the tool.',
    protocolError('validate', 'flow.steps[0].device is not an allowed value.'),
  ),

  'resource-language-encoded': inManifest(
    'The Server pastes the Language identifier into a URI as it is.',
    set(`${LANGUAGE}/guides_resource`, 'pilotage://guides/buildingflow/1'),
  ),
  'tools-remain-required': inTools(
    'The Server has its guides as resources, and so drops the guide tool.',
    remove(`${GUIDE}`),
  ),
  'resources-equal-tools': fault(
    'guideResource',
    'The resource is a stale copy of what the tool serves.',
    answers('resources/read', { within: '/contents/0/text', text: 'Writing a logquery', to: 'Draft' }),
  ),
};
