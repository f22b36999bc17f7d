import { EXTENSION_KEY } from '../../src/protocol/constants.ts';
import { all, carrierError, changeKind, editAnswer, editArguments, flagAsError } from './sabotage.ts';
import { ignore, on, toolCall, withEffect } from './sabotage.ts';

const tool = (list, name) => list.tools.find((it) => it.name === name) ?? {};
const describeAs = (name, text) => editAnswer('tools/list', (list) => (tool(list, name).description = text));
const language = (edit) => editAnswer('manifest', ({ languages }) => edit(languages[0]));
const initMeta = (edit) => editAnswer('initialize', ({ _meta }) => edit(_meta[EXTENSION_KEY]));
const guides = (edit) => editAnswer('guide', (body) => body.guides?.forEach(edit));
const diagnostics = (stage, edit) => editAnswer(stage, (body) => body.diagnostics?.forEach(edit));
const validation = (edit) => editAnswer('validate', edit);
const run = (edit) => editAnswer('execute', edit);
const steps = (edit) => run((body) => (body.trace.steps = edit(body.trace.steps)));
const fetched = (edit) => editAnswer('trace', edit);
const paging = ({ limit }) => limit === 1;
const entry = (id) => ({ id, outcome: { ok: true, status: 'success', error: null } });
const withStatus = (status) => run((body) => (body.outcome = { ok: false, status, error: 'It went wrong.' }));
const decision = (edit) => run((body) => body.trace.steps.forEach((step) => step.decisions && edit(step.decisions)));
const BADGES = { id: 'badges', kind: 'table', name: 'Badges', risk: 'read' };
const READ = { readOnly: true, destructive: false, openWorld: false };

/** For each Server vector: the id of one of its expectations, and a fault that has to make it FAIL. */
export const SERVER_FAULTS = {
  'DISCOVER-MANIFEST-G': [
    ['structuredContent_validates', language((it) => delete it.locator)],
    ['has-language', editAnswer('manifest', (body) => (body.languages = []))],
    ['tool-listed', editAnswer('tools/list', (list) => (tool(list, 'pilotage_manifest').inputSchema.required = ['x']))],
    ['loop-tools-listed', language((it) => (it.loop.validate = 'not_listed'))],
    ['loop-fits', language((it) => delete it.loop.execute)],
    ['references-fit', language((it) => delete it.catalog)],
    ['no-effects', withEffect('manifest')],
  ],
  'DISCOVER-INITMETA-G': [
    ['not-empty', editAnswer('initialize', ({ _meta }) => (_meta[EXTENSION_KEY] = {}))],
    ['inline-valid', initMeta(({ manifest }) => delete manifest.pilotage)],
    ['inline-consistent', initMeta(({ manifest }) => (manifest.languages[0].loop.validate = 'old_name'))],
  ],
  'COLDSTART-SIGNPOSTS-G': [
    ['welcome', editAnswer('initialize', (result) => (result.instructions = 'Welcome to Pilotage.'))],
    ['welcome', editAnswer('initialize', (result) => delete result.instructions)],
    ['welcome', editAnswer('initialize', (result) => (result.instructions = 'Pilotage has pilotage_manifest.'))],
    ['entry-point', describeAs('pilotage_manifest', 'Returns some metadata.')],
    ['guide-tool', describeAs('pilotage_get_guide', 'Returns text.')],
    ['catalog-tool', describeAs('pilotage_catalog', 'Returns things.')],
    ['loop-tools', describeAs('run_flow', 'Executes a program.')],
    ['loop-tools', describeAs('run_flow', 'For buildingflow/1.')],
  ],
  'LEARN-INDEX-G': [
    ['no-bodies', guides((guide) => (guide.body = 'All of it.'))],
    ['has-core', guides((guide) => (guide.level = 'reference'))],
    ['one-closed-sets', guides((guide) => guide.topics.push('closed-sets'))],
    ['closed-sets-level', guides((guide) => (guide.level = 'core'))],
  ],
  'LEARN-FETCH-G': [
    ['same-guide', editAnswer('guide', ({ guide }) => guide && (guide.id = 'another'))],
    ['body-format', editAnswer('guide', ({ guide }) => guide && (guide.body = { text: guide.body }))],
    ['body-format', guides((guide) => (guide.format = 'application/json'))],
  ],
  'LEARN-UNKNOWN-ID-B': [
    ['isError', ignore('guide', 'id')],
    ['error_kind', changeKind('guide', 'invalid_request')],
  ],
  'LEARN-TOPIC-UNDECLARED-B': [['isError', ignore('guide', 'topic')]],
  'LOOKUP-LIST-G': [
    ['token', editAnswer('catalog', (body) => delete body.catalog_version)],
    ['has-entry', editAnswer('catalog', (body) => (body.items = []))],
    ['risk-forms', editAnswer('catalog', ({ items }) => delete items.at(-1).risk_hints.openWorld)],
  ],
  'LOOKUP-PAGINATION-G': [
    ['cursor-given', editAnswer('catalog', (body) => delete body.next_cursor, paging)],
    ['cursor-ends', ignore('catalog', 'cursor')],
    ['each-once', editAnswer('catalog', ({ items }) => items.push(items[0]), paging)],
  ],
  'LOOKUP-GET-UNKNOWN-B': [['token', editAnswer('catalog', (body) => body.error && delete body.catalog_version)]],
  'LOOKUP-CHANGED-UNDECLARED-B': [['error_kind', changeKind('catalog', 'unknown_baseline')]],
  'LOOKUP-UNKNOWN-BASELINE-B': [['error_kind', changeKind('catalog', 'not_found')]],
  'CATALOG-VERSION-STABLE-G': [
    [
      'same-token',
      editAnswer('catalog', (body, _, memory) => (body.catalog_version += memory.n = (memory.n ?? 0) + 1)),
    ],
  ],
  'CATALOG-VERSION-BUMPS-G': [['new-token', editAnswer('catalog', (body) => (body.catalog_version = 'v1'))]],
  'VALIDATE-GOOD-G': [
    ['valid', validation((body) => (body.valid = false))],
    ['no-errors', validation((body) => body.diagnostics.push({ severity: 'error' }))],
    ['plan', validation((body) => delete body.plan)],
    ['plan', validation((body) => (body.plan ??= { steps: [], max_risk: 'read', max_risk_hints: READ }))],
    ['token', validation((body) => (body.catalog_version = 'of_yesterday'))],
  ],
  'VALIDATE-UNKNOWN-NAME-B': [
    ['isError', flagAsError('validate')],
    ['invalid', validation((body) => (body.valid = true))],
    ['has-error', diagnostics('validate', (it) => (it.severity = 'warning'))],
    ['code-listed', diagnostics('validate', (it) => (it.code = 'unknown_dev'))],
    ['dialect', diagnostics('validate', (it) => (it.path = 'steps[0].device'))],
  ],
  'VALIDATE-WARNINGS-ONLY-G': [
    ['valid', validation((body) => (body.valid = false))],
    ['has-diagnostic', validation((body) => (body.diagnostics = []))],
    ['only-warnings', diagnostics('validate', (it) => (it.severity = 'error'))],
    ['plan', validation((body) => delete body.plan)],
  ],
  'VALIDATE-SIDE-EFFECT-FREE-G': [['no-effects', withEffect('validate')]],
  'VALIDATE-RESERVED-CHARS-B': [
    ['invalid', editArguments('validate', ({ flow }) => (flow.steps[0].id = flow.steps[0].id.replace('/', '_')))],
    ['invalid', editArguments('validate', ({ flow }) => (flow.steps[0].id = flow.steps[0].id.replace('#', '_')))],
    ['has-error', validation((body) => (body.diagnostics = []))],
  ],
  'VALIDATE-CONTEXT-UNDECLARED-B': [
    ['invalid', ignore('validate', 'context')],
    ['code', diagnostics('validate', (it) => (it.code = 'constraint'))],
    ['is-result', carrierError('validate', -32602)],
  ],
  'VALIDATE-CONTEXT-MISSING-B': [
    ['invalid', editArguments('validate', (args) => (args.context = { day: '2026-07-24' }))],
    ['code', diagnostics('validate', (it) => (it.code = 'constraint'))],
  ],
  'EXECUTE-SUCCESS-G': [
    ['outcome', run((body) => (body.outcome.status = 'done'))],
    ['level', run((body) => (body.trace.level = 'full'))],
    ['level', editArguments('execute', (args) => (args.trace_level = 'none'))],
    ['each-once', steps((list) => list.reverse())],
    ['each-once', steps((list) => [list[0], ...list])],
    ['calls', steps((list) => list.map(({ calls, ...step }) => step))],
  ],
  'EXECUTE-GUARD-B': [
    ['isError', flagAsError('execute')],
    ['status', editArguments('execute', ({ flow }) => flow?.steps.pop())],
    ['has-diagnostic', run((body) => (body.diagnostics = []))],
    ['run-id', run((body) => delete body.run_id)],
    ['no-effects', withEffect('execute')],
  ],
  'EXECUTE-DRIFT-B': [
    ['status', ignore('execute', 'expected_catalog_version')],
    ['no-effects', withEffect('execute')],
  ],
  'EXECUTE-DRIFT-BEFORE-VALIDATION-B': [['status', ignore('execute', 'expected_catalog_version')]],
  'EXECUTE-PROMOTION-DRIFT-B': [
    ['status', withStatus('validation_error')],
    ['no-effects', withEffect('execute')],
  ],
  'EXECUTE-BOTH-RUNNABLES-B': [['isError', ignore('execute', 'program_ref')]],
  'EXECUTE-NO-RUNNABLE-B': [['isError', carrierError('execute', -32602)]],
  'EXECUTE-INPUT-BINDING-B': [
    ['status', editArguments('execute', (args) => (args.input = { percent: 50 }))],
    ['code', diagnostics('execute', (it) => (it.code = 'type_error'))],
    ['path', diagnostics('execute', (it) => (it.path = '/steps/0/with/percent'))],
  ],
  'EXECUTE-UNKNOWN-TRACE-LEVEL-B': [
    ['isError', ignore('execute', 'trace_level')],
    ['is-tool-result', carrierError('execute', -32602)],
  ],
  'EXECUTE-TEST-RUN-UNDECLARED-B': [['isError', ignore('execute', 'test_run')]],
  'EXECUTE-MODE-MISSING-B': [['isError', editArguments('execute', (args) => (args.mode ??= 'immediate'))]],
  'EXECUTE-IDEMPOTENT-REPLAY-G': [
    ['runs-once', ignore('execute', 'idempotency_key')],
    ['runs-once', withEffect('execute')],
    ['identical', run((body, _, memory) => (body.run_id += memory.n = (memory.n ?? 0) + 1))],
  ],
  'EXECUTE-IDEMPOTENT-CONFLICT-B': [
    ['isError', editArguments('execute', (args, memory) => (args.input = memory.input ??= args.input))],
  ],
  'TRACE-BRANCH-DECISION-G': [
    ['own-entry', steps((list) => list.filter(({ decisions }) => !decisions))],
    ['took', decision((decisions) => (decisions[0].took = 'true'))],
    ['other-arms-absent', steps((list) => [...list, entry('light_off')])],
    ['expected-present', steps((list) => list.slice(0, -1))],
  ],
  'TRACE-ZERO-ITERATION-LOOP-G': [
    ['one-entry', steps(() => [])],
    ['exit', decision((decisions) => decisions.pop())],
    ['body-absent', steps((list) => [...list, entry('lock#1')])],
    ['status', withStatus('error')],
  ],
  'TRACE-PARTIAL-B': [
    ['not-ok', run((body) => (body.outcome = entry().outcome))],
    ['status', withStatus('error')],
    ['status', withStatus('half_done')],
    ['first-step', run((body) => delete body.trace)],
    ['within-expected', steps((list) => [...list, entry('roll_back')])],
  ],
  'EXECUTE-TRACE-NONE-G': [
    ['run-id', run((body) => delete body.run_id)],
    ['started', run((body) => delete body.outcome)],
    ['no-trace', ignore('execute', 'trace_level')],
  ],
  'EXECUTE-STORE-FALSE-G': [
    ['started', run((body) => delete body.run_id)],
    ['not-found', ignore('execute', 'store')],
  ],
  'EXECUTE-STORE-RETAIN-G': [
    ['no-trace', ignore('execute', 'trace_level')],
    ['fetched', editArguments('execute', (args) => (args.store = args.trace_level !== 'none'))],
    ['level', editArguments('trace', (args) => (args.trace_level = 'summary'))],
  ],
  'EXECUTE-STORE-UNSUPPORTED-B': [['isError', ignore('execute', 'store')]],
  'TRACE-FETCH-RETAINED-G': [
    ['same-trace', fetched(({ trace }) => (trace.steps[1].output = 'trimmed'))],
    ['level', editArguments('trace', (args) => (args.trace_level = 'summary'))],
  ],
  'TRACE-FETCH-LEVEL-G': [
    ['level', ignore('trace', 'trace_level')],
    ['no-input', fetched(({ trace }) => (trace.steps[0].input = {}))],
    ['same-steps', fetched(({ trace }) => trace.steps.push(entry('extra')))],
  ],
  'TRACE-FETCH-LEVEL-B': [['isError', ignore('trace', 'trace_level')]],
  'TRACE-FETCH-INDISTINGUISHABLE-B': [
    ['identical', fetched(({ error }, { run_id }) => (error.message = `No Run ${run_id}.`))],
    ['identical', fetched((_body, { run_id }, _memory, { content }) => (content[0].text += run_id))],
    ['isError', ignore('execute', 'store')],
  ],
  'AUTHZ-INVISIBLE-ENTRY-B': [
    [
      'identical',
      editAnswer('catalog', ({ error }, { id }) => id === 'badges' && error && (error.message = 'Denied.')),
    ],
    ['not-listed', editAnswer('catalog', ({ items }) => items?.push({ ...BADGES, risk_hints: READ }))],
    ['not-hinted', diagnostics('validate', (it) => (it.hint = 'Did you mean "badges"?'))],
  ],
  'EXECUTE-ENGINE-ERROR-B': [
    ['status', withStatus('failed')],
    ['has-message', run((body) => (body.outcome.error = null))],
    ['is-result', flagAsError('execute')],
  ],
  'EXECUTE-INTERNAL-B': [
    ['isError', carrierError('execute', -32603)],
    ['structuredContent_validates', run((body) => (body.error = 'TypeError: undefined is not a function'))],
    ['no-effects', withEffect('execute', toolCall('run_word', { word: 'fine' }))],
    [
      'transport-unharmed',
      all(
        run((_body, _args, memory) => (memory.broken = true)),
        async (request, forward, memory) =>
          memory.broken
            ? { jsonrpc: '2.0', id: request.id, error: { code: -32000, message: 'Gone.' } }
            : forward(request),
      ),
    ],
  ],
  'VALIDATE-BOUNDS-B': [
    ['error_kind', changeKind('validate', 'internal')],
    ['within-bound', on('validate', (request, forward) => forward(request).finally(() => (clock.ms += 6000)))],
  ],
  'VALIDATE-CONSTRAINT-FALLBACK-B': [
    ['invalid', validation((body) => (body.valid = true))],
    ['code', diagnostics('validate', (it) => (it.code = 'unknown_error'))],
    ['codes-listed', validation(({ diagnostics: all }) => all.push({ ...all[0], code: 'unknown_error' }))],
  ],
  'CARRIER-UNKNOWN-TOOL-B': [
    [
      'jsonrpc_error',
      async (request, forward) => {
        const { error, ...response } = await forward(request);
        return error ? { ...response, result: { isError: true, content: [] } } : response;
      },
    ],
  ],
  'CARRIER-MALFORMED-B': [
    ['jsonrpc_error', (request, forward) => forward(typeof request === 'string' ? '[]' : request)],
  ],
};

/** The harness's clock in these tests. A slow server moves it. */
export const clock = { ms: 0 };
