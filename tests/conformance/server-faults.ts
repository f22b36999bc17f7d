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

/** For each Server vector: words of one of its statements, and a fault that has to make that statement FAIL. */
export const SERVER_FAULTS = {
  'DISCOVER-MANIFEST-G': [
    ['validates as', language((it) => delete it.locator)],
    ['at least one Language', editAnswer('manifest', (body) => (body.languages = []))],
    ['requires no', editAnswer('tools/list', (list) => (tool(list, 'pilotage_manifest').inputSchema.required = ['x']))],
    ['Every name in', language((it) => (it.loop.validate = 'not_listed'))],
    ['exactly the loop tools', language((it) => delete it.loop.execute)],
    ['has `guides` set', language((it) => delete it.catalog)],
    ['no effects', withEffect('manifest')],
  ],
  'DISCOVER-INITMETA-G': [
    ['under the key', editAnswer('initialize', ({ _meta }) => (_meta[EXTENSION_KEY] = {}))],
    ['validates as', initMeta(({ manifest }) => delete manifest.pilotage)],
    ['equals what', initMeta(({ manifest }) => (manifest.languages[0].loop.validate = 'old_name'))],
  ],
  'COLDSTART-SIGNPOSTS-G': [
    ['`instructions`', editAnswer('initialize', (result) => (result.instructions = 'Welcome to Pilotage.'))],
    ['`instructions`', editAnswer('initialize', (result) => delete result.instructions)],
    ['place to start', describeAs('pilotage_manifest', 'Returns some metadata.')],
    ['serves learning', describeAs('pilotage_get_guide', 'Returns text.')],
    ['serves lookup', describeAs('pilotage_catalog', 'Returns things.')],
    ['each loop tool', describeAs('run_flow', 'Executes a program.')],
    ['each loop tool', describeAs('run_flow', 'For buildingflow/1.')],
  ],
  'LEARN-INDEX-G': [
    ['has a `body`', guides((guide) => (guide.body = 'All of it.'))],
    ['level `core`', guides((guide) => (guide.level = 'reference'))],
    ['Exactly one', guides((guide) => guide.topics.push('closed-sets'))],
    ['level `reference`', guides((guide) => (guide.level = 'core'))],
  ],
  'LEARN-FETCH-G': [
    ['was asked for', editAnswer('guide', ({ guide }) => guide && (guide.id = 'another'))],
    ['is a string', editAnswer('guide', ({ guide }) => guide && (guide.body = { text: guide.body }))],
    ['is a string', guides((guide) => (guide.format = 'application/json'))],
  ],
  'LEARN-UNKNOWN-ID-B': [
    ['isError', ignore('guide', 'id')],
    ['The kind', changeKind('guide', 'invalid_request')],
  ],
  'LEARN-TOPIC-UNDECLARED-B': [['isError', ignore('guide', 'topic')]],
  'LOOKUP-LIST-G': [
    ['`catalog_version`', editAnswer('catalog', (body) => delete body.catalog_version)],
    ['both forms', editAnswer('catalog', ({ items }) => delete items.at(-1).risk_hints.openWorld)],
  ],
  'LOOKUP-PAGINATION-G': [
    ['entries remain', editAnswer('catalog', (body) => delete body.next_cursor, paging)],
    ['The last page', ignore('catalog', 'cursor')],
    ['exactly once', editAnswer('catalog', ({ items }) => items.push(items[0]), paging)],
  ],
  'LOOKUP-GET-UNKNOWN-B': [['beside', editAnswer('catalog', (body) => body.error && delete body.catalog_version)]],
  'LOOKUP-CHANGED-UNDECLARED-B': [['The kind', changeKind('catalog', 'unknown_baseline')]],
  'LOOKUP-UNKNOWN-BASELINE-B': [['The kind', changeKind('catalog', 'not_found')]],
  'CATALOG-VERSION-STABLE-G': [
    ['the same', editAnswer('catalog', (body, _, memory) => (body.catalog_version += memory.n = (memory.n ?? 0) + 1))],
  ],
  'CATALOG-VERSION-BUMPS-G': [['differs', editAnswer('catalog', (body) => (body.catalog_version = 'v1'))]],
  'VALIDATE-GOOD-G': [
    ['`valid`', validation((body) => (body.valid = false))],
    ['No diagnostic', validation((body) => body.diagnostics.push({ severity: 'error' }))],
    ['A `plan`', validation((body) => delete body.plan)],
    ['A `plan`', validation((body) => (body.plan ??= { steps: [], max_risk: 'read', max_risk_hints: READ }))],
    ['`catalog_version`', validation((body) => (body.catalog_version = 'of_yesterday'))],
  ],
  'VALIDATE-UNKNOWN-NAME-B': [
    ['isError', flagAsError('validate')],
    ['`valid`', validation((body) => (body.valid = true))],
    ['severity', diagnostics('validate', (it) => (it.severity = 'warning'))],
    ['closed-sets', diagnostics('validate', (it) => (it.code = 'unknown_dev'))],
    ['dialect', diagnostics('validate', (it) => (it.path = 'steps[0].device'))],
  ],
  'VALIDATE-WARNINGS-ONLY-G': [
    ['`valid`', validation((body) => (body.valid = false))],
    ['at least one', validation((body) => (body.diagnostics = []))],
    ['severity', diagnostics('validate', (it) => (it.severity = 'error'))],
    ['A `plan`', validation((body) => delete body.plan)],
  ],
  'VALIDATE-SIDE-EFFECT-FREE-G': [['state of the Engine', withEffect('validate')]],
  'VALIDATE-RESERVED-CHARS-B': [
    ['`valid`', editArguments('validate', ({ flow }) => (flow.steps[0].id = flow.steps[0].id.replace('/', '_')))],
    ['`valid`', editArguments('validate', ({ flow }) => (flow.steps[0].id = flow.steps[0].id.replace('#', '_')))],
    ['points at', diagnostics('validate', (it) => (it.path = ''))],
  ],
  'VALIDATE-CONTEXT-UNDECLARED-B': [
    ['`valid`', ignore('validate', 'context')],
    ['`context_binding`', diagnostics('validate', (it) => (it.code = 'constraint'))],
    ['neither', carrierError('validate', -32602)],
  ],
  'VALIDATE-CONTEXT-MISSING-B': [
    ['`valid`', editArguments('validate', (args) => (args.context = { day: '2026-07-24' }))],
    ['`context_binding`', diagnostics('validate', (it) => (it.code = 'constraint'))],
  ],
  'EXECUTE-SUCCESS-G': [
    ['The outcome', run((body) => (body.outcome.status = 'done'))],
    ['effective level', run((body) => (body.trace.level = 'full'))],
    ['effective level', editArguments('execute', (args) => (args.trace_level = 'none'))],
    ['appears once', steps((list) => list.reverse())],
    ['appears once', steps((list) => [list[0], ...list])],
    ['in `calls`', steps((list) => list.map(({ calls, ...step }) => step))],
  ],
  'EXECUTE-GUARD-B': [
    ['isError', flagAsError('execute')],
    ['`validation_error`', editArguments('execute', ({ flow }) => flow?.steps.pop())],
    ['diagnostic', run((body) => (body.diagnostics = []))],
    ['`run_id`', run((body) => delete body.run_id)],
    ['state of the Engine', withEffect('execute')],
  ],
  'EXECUTE-DRIFT-B': [
    ['`catalog_drift`', ignore('execute', 'expected_catalog_version')],
    ['state of the Engine', withEffect('execute')],
  ],
  'EXECUTE-DRIFT-BEFORE-VALIDATION-B': [['`catalog_drift`', ignore('execute', 'expected_catalog_version')]],
  'EXECUTE-PROMOTION-DRIFT-B': [
    ['`promotion_drift`', withStatus('validation_error')],
    ['state of the Engine', withEffect('execute')],
  ],
  'EXECUTE-BOTH-RUNNABLES-B': [['isError', ignore('execute', 'program_ref')]],
  'EXECUTE-NO-RUNNABLE-B': [['isError', carrierError('execute', -32602)]],
  'EXECUTE-INPUT-BINDING-B': [
    ['`validation_error`', editArguments('execute', (args) => (args.input = { percent: 50 }))],
    ['`input_binding`', diagnostics('execute', (it) => (it.code = 'type_error'))],
    ['JSON Pointer', diagnostics('execute', (it) => (it.path = '/steps/0/with/percent'))],
  ],
  'EXECUTE-UNKNOWN-TRACE-LEVEL-B': [
    ['isError', ignore('execute', 'trace_level')],
    ['a tool result', carrierError('execute', -32602)],
  ],
  'EXECUTE-TEST-RUN-UNDECLARED-B': [['isError', ignore('execute', 'test_run')]],
  'EXECUTE-MODE-MISSING-B': [['isError', editArguments('execute', (args) => (args.mode ??= 'immediate'))]],
  'EXECUTE-IDEMPOTENT-REPLAY-G': [
    ['runs once', ignore('execute', 'idempotency_key')],
    ['runs once', withEffect('execute')],
    ['identical', run((body, _, memory) => (body.run_id += memory.n = (memory.n ?? 0) + 1))],
  ],
  'EXECUTE-IDEMPOTENT-CONFLICT-B': [
    ['isError', editArguments('execute', (args, memory) => (args.input = memory.input ??= args.input))],
  ],
  'TRACE-BRANCH-DECISION-G': [
    ['entry of its own', steps((list) => list.filter(({ decisions }) => !decisions))],
    ['`took`', decision((decisions) => (decisions[0].took = 'true'))],
    ['another arm', steps((list) => [...list, entry('light_off')])],
    ['expected set', steps((list) => list.slice(0, -1))],
  ],
  'TRACE-ZERO-ITERATION-LOOP-G': [
    ['exactly one entry', steps(() => [])],
    ['`exit`', decision((decisions) => decisions.pop())],
    ['the body', steps((list) => [...list, entry('lock#1')])],
    ['`success`', withStatus('error')],
  ],
  'TRACE-PARTIAL-B': [
    ['`ok`', run((body) => (body.outcome = entry().outcome))],
    ['The status', withStatus('error')],
    ['The status', withStatus('half_done')],
    ['begins with', run((body) => delete body.trace)],
    ['expected set', steps((list) => [...list, entry('roll_back')])],
  ],
  'EXECUTE-TRACE-NONE-G': [
    ['`run_id`', run((body) => delete body.run_id)],
    ['`outcome`', run((body) => delete body.outcome)],
    ['no `trace`', ignore('execute', 'trace_level')],
  ],
  'EXECUTE-STORE-FALSE-G': [
    ['`run_id`', run((body) => delete body.run_id)],
    ['`not_found`', ignore('execute', 'store')],
  ],
  'EXECUTE-STORE-RETAIN-G': [
    ['no inline', ignore('execute', 'trace_level')],
    ['Fetching', editArguments('execute', (args) => (args.store = args.trace_level !== 'none'))],
    ['recorded level', editArguments('trace', (args) => (args.trace_level = 'summary'))],
  ],
  'EXECUTE-STORE-UNSUPPORTED-B': [['isError', ignore('execute', 'store')]],
  'TRACE-FETCH-RETAINED-G': [
    ['equals the inline', fetched(({ trace }) => (trace.steps[1].output = 'trimmed'))],
    ['recorded level', editArguments('trace', (args) => (args.trace_level = 'summary'))],
  ],
  'TRACE-FETCH-LEVEL-G': [
    ['`level`', ignore('trace', 'trace_level')],
    ['`input`', fetched(({ trace }) => (trace.steps[0].input = {}))],
    ['recorded steps', fetched(({ trace }) => trace.steps.push(entry('extra')))],
  ],
  'TRACE-FETCH-LEVEL-B': [['isError', ignore('trace', 'trace_level')]],
  'TRACE-FETCH-INDISTINGUISHABLE-B': [
    ['identical', fetched(({ error }, { run_id }) => (error.message = `No Run ${run_id}.`))],
    ['identical', fetched((_body, { run_id }, _memory, { content }) => (content[0].text += run_id))],
    ['isError', ignore('execute', 'store')],
  ],
  'AUTHZ-INVISIBLE-ENTRY-B': [
    [
      'whole result',
      editAnswer('catalog', ({ error }, { id }) => id === 'badges' && error && (error.message = 'Denied.')),
    ],
    ['catalog list', editAnswer('catalog', ({ items }) => items?.push({ ...BADGES, risk_hints: READ }))],
    ['No hint', diagnostics('validate', (it) => (it.hint = 'Did you mean "badges"?'))],
  ],
  'EXECUTE-ENGINE-ERROR-B': [
    ['`ok` is false', withStatus('failed')],
    ['is a string', run((body) => (body.outcome.error = null))],
    ['neither', flagAsError('execute')],
  ],
  'EXECUTE-INTERNAL-B': [
    ['isError', carrierError('execute', -32603)],
    ['validates as', run((body) => (body.error = 'TypeError: undefined is not a function'))],
    ['state of the Engine', withEffect('execute', toolCall('run_word', { word: 'fine' }))],
    [
      'unharmed',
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
    ['The kind', changeKind('validate', 'internal')],
    ['promptly', on('validate', (request, forward) => forward(request).finally(() => (clock.ms += 6000)))],
  ],
  'VALIDATE-CONSTRAINT-FALLBACK-B': [
    ['`valid`', validation((body) => (body.valid = true))],
    ['`constraint`', diagnostics('validate', (it) => (it.code = 'unknown_error'))],
  ],
  'CARRIER-UNKNOWN-TOOL-B': [
    [
      '-32602',
      async (request, forward) => {
        const { error, ...response } = await forward(request);
        return error ? { ...response, result: { isError: true, content: [] } } : response;
      },
    ],
  ],
  'CARRIER-MALFORMED-B': [['-32700', (request, forward) => forward(typeof request === 'string' ? '[]' : request)]],
};

/** The harness's clock in these tests. A slow server moves it. */
export const clock = { ms: 0 };
