import { answers, carrierError, hears, protocolError, remove, set } from '../../src/conformance/faults/edits.ts';
import { EXTENSION_KEY } from '../../src/protocol/constants.ts';
import { UNKNOWN } from '../../src/conformance/subject.ts';

const NOTIFY = { id: 'leak', do: 'call', device: 'notify.facilities', action: 'send', with: { message: 'Leaked' } };
const SENDS_A_MESSAGE = { name: 'run_flow', arguments: { flow: { steps: [NOTIFY] }, mode: 'immediate' } };

/** Gives the right answer, but has an effect as well. */
export const withEffect = (on, alsoCalls = SENDS_A_MESSAGE) => ({ on, alsoCalls });
export const changeKind = (on, kind) => answers(on, set('/error/kind', kind));
const overlooks = (on, name) => hears(on, remove(`/${name}`));
const flagAsError = (on) => answers(on, set('^/result/isError', true));
const tool = (list, name) => list.tools.find((it) => it.name === name) ?? {};
const describeAs = (name, text) => answers('tools/list', (list) => (tool(list, name).description = text));
const language = (edit) => answers('discover', ({ languages }) => edit(languages[0]));
const initMeta = (edit) => answers('initialize', ({ _meta }) => edit(_meta[EXTENSION_KEY]));
const guides = (edit) => answers('learn', (body) => body.guides?.forEach(edit));
const diagnostics = (stage, edit) => answers(stage, (body) => body.diagnostics?.forEach(edit));
const validation = (edit) => answers('validate', edit);
const run = (edit) => answers('execute', edit);
const steps = (edit) => run((body) => (body.trace.steps = edit(body.trace.steps)));
const fetched = (edit) => answers('trace', edit);
const paging = (edit) => ({ ...answers('lookup', edit), when: { '/limit': 1 } });
const entry = (id) => ({ id, outcome: { ok: true, status: 'success', error: null } });
const withStatus = (status) => run((body) => (body.outcome = { ok: false, status, error: 'It went wrong.' }));
const decision = (edit) => run((body) => body.trace.steps.forEach((step) => step.decisions && edit(step.decisions)));
const BADGES = { id: 'badges', kind: 'table', name: 'Badges', risk: 'read' };
const READ = { readOnly: true, destructive: false, openWorld: false };

function echoesRunId(edit) {
  let asked;
  return { ...fetched((body, message) => edit(body, message, asked)), hears: [({ run_id }) => (asked = run_id)] };
}

/** For each Server vector: the id of one of its expectations, and a fault that has to make it FAIL. */
export const SERVER_FAULTS = {
  'DISCOVER-MANIFEST-G': [
    ['structuredContent_validates', language((it) => delete it.locator)],
    ['has-language', answers('discover', (body) => (body.languages = []))],
    ['tool-listed', answers('tools/list', (list) => (tool(list, 'pilotage_manifest').inputSchema.required = ['x']))],
    ['loop-tools-listed', language((it) => (it.loop.validate = 'not_listed'))],
    ['loop-fits', language((it) => delete it.loop.execute)],
    ['references-fit', language((it) => delete it.catalog)],
    ['no-effects', withEffect('discover')],
  ],
  'DISCOVER-INITMETA-G': [
    ['not-empty', answers('initialize', ({ _meta }) => (_meta[EXTENSION_KEY] = {}))],
    ['inline-valid', initMeta(({ manifest }) => delete manifest.pilotage)],
    ['inline-consistent', initMeta(({ manifest }) => (manifest.languages[0].loop.validate = 'old_name'))],
  ],
  'COLDSTART-SIGNPOSTS-G': [
    ['welcome', answers('initialize', (result) => (result.instructions = 'Welcome to Pilotage.'))],
    ['welcome', answers('initialize', (result) => delete result.instructions)],
    ['entry-point', describeAs('pilotage_manifest', '')],
    ['guide-tool', describeAs('pilotage_get_guide', ' ')],
    ['catalog-tool', describeAs('pilotage_catalog', undefined)],
    ['loop-tools', describeAs('run_flow', '')],
    ['loop-tools', describeAs('trace_run', undefined)],
  ],
  'LEARN-INDEX-G': [
    ['no-bodies', guides((guide) => (guide.body = 'All of it.'))],
    ['has-core', guides((guide) => (guide.level = 'reference'))],
    ['one-closed-sets', guides((guide) => guide.topics.push('closed-sets'))],
    ['closed-sets-level', guides((guide) => (guide.level = 'core'))],
  ],
  'LEARN-FETCH-G': [
    ['same-guide', answers('learn', ({ guide }) => guide && (guide.id = 'another'))],
    ['body-format', answers('learn', ({ guide }) => guide && (guide.body = { text: guide.body }))],
    ['body-format', guides((guide) => (guide.format = 'application/json'))],
  ],
  'LEARN-UNKNOWN-ID-B': [
    ['isError', overlooks('learn', 'id')],
    ['error_kind', changeKind('learn', 'invalid_request')],
  ],
  'LEARN-TOPIC-UNDECLARED-B': [['isError', overlooks('learn', 'topic')]],
  'LOOKUP-LIST-G': [
    ['token', answers('lookup', (body) => delete body.catalog_version)],
    ['has-entry', answers('lookup', (body) => (body.items = []))],
    ['risk-forms', answers('lookup', ({ items }) => delete items.at(-1).risk_hints.openWorld)],
  ],
  'LOOKUP-PAGINATION-G': [
    ['cursor-given', paging(remove('/next_cursor'))],
    ['cursor-ends', overlooks('lookup', 'cursor')],
    ['each-once', paging(({ items }) => items.push(items[0]))],
  ],
  'LOOKUP-GET-UNKNOWN-B': [['token', answers('lookup', (body) => body.error && delete body.catalog_version)]],
  'LOOKUP-CHANGED-UNDECLARED-B': [['error_kind', changeKind('lookup', 'unknown_baseline')]],
  'LOOKUP-UNKNOWN-BASELINE-B': [['error_kind', changeKind('lookup', 'not_found')]],
  'CATALOG-VERSION-STABLE-G': [['same-token', answers('lookup', (body, { id }) => (body.catalog_version += id))]],
  'CATALOG-VERSION-BUMPS-G': [['new-token', answers('lookup', (body) => (body.catalog_version = 'v1'))]],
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
    ['invalid', hears('validate', ({ flow }) => (flow.steps[0].id = flow.steps[0].id.replace('/', '_')))],
    ['invalid', hears('validate', ({ flow }) => (flow.steps[0].id = flow.steps[0].id.replace('#', '_')))],
    ['has-error', validation((body) => (body.diagnostics = []))],
  ],
  'VALIDATE-CONTEXT-UNDECLARED-B': [
    ['invalid', overlooks('validate', 'context')],
    ['code', diagnostics('validate', (it) => (it.code = 'constraint'))],
    ['is-result', protocolError('validate', 'No.')],
  ],
  'VALIDATE-CONTEXT-MISSING-B': [
    ['invalid', hears('validate', (args) => (args.context = { day: '2026-07-24' }))],
    ['code', diagnostics('validate', (it) => (it.code = 'constraint'))],
  ],
  'EXECUTE-SUCCESS-G': [
    ['outcome', run((body) => (body.outcome.status = 'done'))],
    ['level', run((body) => (body.trace.level = 'full'))],
    ['level', hears('execute', (args) => (args.trace_level = 'none'))],
    ['each-once', steps((list) => list.reverse())],
    ['each-once', steps((list) => [list[0], ...list])],
    ['calls', steps((list) => list.map(({ calls, ...step }) => step))],
  ],
  'EXECUTE-GUARD-B': [
    ['isError', flagAsError('execute')],
    ['status', hears('execute', ({ flow }) => flow?.steps.pop())],
    ['has-diagnostic', run((body) => (body.diagnostics = []))],
    ['run-id', run((body) => delete body.run_id)],
    ['no-effects', withEffect('execute')],
  ],
  'EXECUTE-DRIFT-B': [
    ['status', overlooks('execute', 'expected_catalog_version')],
    ['no-effects', withEffect('execute')],
  ],
  'EXECUTE-DRIFT-BEFORE-VALIDATION-B': [['status', overlooks('execute', 'expected_catalog_version')]],
  'EXECUTE-PROMOTION-DRIFT-B': [
    ['status', withStatus('validation_error')],
    ['no-effects', withEffect('execute')],
  ],
  'EXECUTE-BOTH-RUNNABLES-B': [['isError', overlooks('execute', 'program_ref')]],
  'EXECUTE-NO-RUNNABLE-B': [['isError', protocolError('execute', 'No.')]],
  'EXECUTE-INPUT-BINDING-B': [
    ['status', hears('execute', (args) => (args.input = { percent: 50 }))],
    ['code', diagnostics('execute', (it) => (it.code = 'type_error'))],
    ['path', diagnostics('execute', (it) => (it.path = '/steps/0/with/percent'))],
  ],
  'EXECUTE-UNKNOWN-TRACE-LEVEL-B': [
    ['isError', overlooks('execute', 'trace_level')],
    ['is-tool-result', protocolError('execute', 'No.')],
  ],
  'EXECUTE-TEST-RUN-UNDECLARED-B': [['isError', overlooks('execute', 'test_run')]],
  'EXECUTE-MODE-MISSING-B': [['isError', hears('execute', (args) => (args.mode ??= 'immediate'))]],
  'EXECUTE-IDEMPOTENT-REPLAY-G': [
    ['runs-once', overlooks('execute', 'idempotency_key')],
    ['runs-once', withEffect('execute')],
    ['identical', run((body, { id }) => (body.run_id += id))],
  ],
  'EXECUTE-IDEMPOTENT-CONFLICT-B': [['isError', { on: 'execute', repeats: true }]],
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
    ['no-trace', overlooks('execute', 'trace_level')],
  ],
  'EXECUTE-STORE-FALSE-G': [
    ['started', run((body) => delete body.run_id)],
    ['not-found', overlooks('execute', 'store')],
  ],
  'EXECUTE-STORE-RETAIN-G': [
    ['no-trace', overlooks('execute', 'trace_level')],
    ['fetched', hears('execute', (args) => (args.store = args.trace_level !== 'none'))],
    ['level', hears('trace', (args) => (args.trace_level = 'summary'))],
  ],
  'EXECUTE-STORE-UNSUPPORTED-B': [['isError', overlooks('execute', 'store')]],
  'TRACE-FETCH-RETAINED-G': [
    ['same-trace', fetched(({ trace }) => (trace.steps[1].output = 'trimmed'))],
    ['level', hears('trace', (args) => (args.trace_level = 'summary'))],
  ],
  'TRACE-FETCH-LEVEL-G': [
    ['level', overlooks('trace', 'trace_level')],
    ['no-input', fetched(({ trace }) => (trace.steps[0].input = {}))],
    ['same-steps', fetched(({ trace }) => trace.steps.push(entry('extra')))],
  ],
  'TRACE-FETCH-LEVEL-B': [['isError', overlooks('trace', 'trace_level')]],
  'TRACE-FETCH-INDISTINGUISHABLE-B': [
    ['identical', echoesRunId(({ error }, _, id) => (error.message = `No Run ${id}.`))],
    ['identical', echoesRunId((_, { result }, id) => (result.content[0].text += id))],
    ['isError', overlooks('execute', 'store')],
  ],
  'AUTHZ-INVISIBLE-ENTRY-B': [
    ['identical', { ...answers('lookup', set('/error/message', 'Denied.')), when: { '/id': 'badges' } }],
    ['not-listed', answers('lookup', ({ items }) => items?.push({ ...BADGES, risk_hints: READ }))],
    ['not-hinted', diagnostics('validate', (it) => (it.hint = 'Did you mean "badges"?'))],
  ],
  'EXECUTE-ENGINE-ERROR-B': [
    ['status', withStatus('failed')],
    ['has-message', run((body) => (body.outcome.error = null))],
    ['is-result', flagAsError('execute')],
  ],
  'EXECUTE-INTERNAL-B': [
    ['isError', answers('execute', ...carrierError(-32603, 'No.'))],
    ['structuredContent_validates', run((body) => (body.error = 'TypeError: undefined is not a function'))],
    ['no-effects', withEffect('execute', { name: 'run_word', arguments: { word: 'fine' } })],
    ['transport-unharmed', protocolError('learn', 'Gone.')],
  ],
  'VALIDATE-BOUNDS-B': [
    ['error_kind', changeKind('validate', 'internal')],
    ['within-bound', validation(() => (clock.ms += 6000))],
  ],
  'VALIDATE-CONSTRAINT-FALLBACK-B': [
    ['invalid', validation((body) => (body.valid = true))],
    ['code', diagnostics('validate', (it) => (it.code = 'unknown_error'))],
    ['codes-listed', validation(({ diagnostics: all }) => all.push({ ...all[0], code: 'unknown_error' }))],
  ],
  'CARRIER-UNKNOWN-TOOL-B': [
    ['jsonrpc_error', answers(UNKNOWN, remove('^/error'), set('^/result', { isError: true, content: [] }))],
  ],
  'CARRIER-MALFORMED-B': [['jsonrpc_error', answers('junk', set('^/error/code', -32600))]],
};

/** The harness's clock in these tests. A slow server moves it. */
export const clock = { ms: 0 };
