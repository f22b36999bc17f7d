import { expect, test } from 'vitest';
import { builtInServers } from '../../../src/conformance/bindings/built-in.ts';
import { withFault } from '../../../src/conformance/faults/apply.ts';
import { answer, LANGUAGE, RUN, tools } from '../../../src/conformance/faults/common.ts';
import { answers, hears, protocolError, refusal, remove, reword, set } from '../../../src/conformance/faults/edits.ts';
import { ANY } from '../../../src/conformance/faults/fault.ts';
import { playScene } from '../../../src/conformance/faults/play-scene.ts';
import { META } from '../../../src/conformance/faults/scenes.ts';
import { runVectors } from '../../../src/conformance/harness.ts';
import { auditLog } from '../../../src/conformance/rules/audit.ts';
import { filterAndPage, listAroundRun, readAround } from '../../../src/conformance/rules/catalog/requests.ts';
import { fetchTopicsAndNearMisses } from '../../../src/conformance/rules/guides/requests.ts';
import { UNKNOWN } from '../../../src/conformance/subject.ts';
import { Tester } from '../../../src/conformance/tester.ts';
import { seededHex } from '../../../src/protocol/random.ts';

// The bugs that people write in the manifest, the guides, the catalog and the resources, each put into a real server.

const when = (condition, change) => ({ ...change, when: condition });
const verdictOn = (log, id) => auditLog(log, [id]).get(id);

function faulty(server, changes) {
  const [target, wrap] = [builtInServers()[server], withFault({ changes })];
  return { ...target, connect: () => wrap(target.connect()) };
}

const read = (subject, uri) => subject.means.session.request('resources/read', { uri });

async function readGuides(subject) {
  for (const { id } of await subject.guides()) {
    await subject.learn({ id });
    await read(subject, `${subject.language.guides_resource}/${id}`);
  }
  await read(subject, subject.language.guides_resource);
  await fetchTopicsAndNearMisses(subject);
}

const VISITS = {
  guides: ['harborview', readGuides],
  topics: ['logbook', readGuides],
  lists: ['harborview', filterAndPage],
  run: ['harborview', listAroundRun],
  edit: ['logbook', (subject) => readAround(subject, subject.hook('changeEntry'))],
  baseline: ['logbook', (subject) => subject.lookup('changed_since', { catalog_version: UNKNOWN })],
  unchanged: ['logbook', async (it) => it.lookup('changed_since', { catalog_version: await it.currentToken() })],
};

async function logOf(visit, ...changes) {
  if (!(visit in VISITS)) return (await playScene(visit, { changes })).log;
  const [server, requests] = VISITS[visit];
  const tester = await Tester.of(faulty(server, changes), { randomHex: seededHex('bugs'), now: () => 0 });
  await tester.onLanguages([], async (subject) => {
    await subject.means.session.listTools();
    await subject.means.session.callTool('pilotage_manifest');
    await requests(subject);
  });
  return tester.log;
}

const inResource = (edit) =>
  answers('resources/read', ({ contents: [content] }) => {
    const value = JSON.parse(content.text);
    edit(value);
    content.text = JSON.stringify(value);
  });

function countingRuns() {
  let runs = 0;
  return [answers('execute', () => runs++), answers('lookup', (body) => (body.catalog_version += runs))];
}

const CHANGED = { '/verb': 'changed_since' };
const RESOURCES = 'resources-equal-tools';
const TRUTHFUL = 'truthful-declarations';

const BUGS = [
  ['ignores the kind', TRUTHFUL, 'lists', /list for kind/, hears('lookup', remove('/kind'))],
  ['ignores the tag', TRUTHFUL, 'lists', /list for tag/, hears('lookup', remove('/tag'))],
  ['ignores the limit', TRUTHFUL, 'lists', /with the limit/, hears('lookup', remove('/limit'))],
  ['ignores the text', TRUTHFUL, 'lists', /Every search/, hears('lookup', remove('/q'))],
  [
    'refuses a filter',
    TRUTHFUL,
    'lists',
    /declares catalog,/,
    when({ '/tag': ANY }, refusal('lookup', 'unsupported', 'No.')),
  ],
  [
    'refuses its own cursor',
    TRUTHFUL,
    'lists',
    /just given/,
    when({ '/cursor': ANY }, refusal('lookup', 'invalid_request', 'No.')),
  ],
  [
    'gives some entry for an empty id',
    TRUTHFUL,
    'lists',
    /A get request for ""/,
    when({ '/id': '' }, hears('lookup', set('/id', 'light.lobby'))),
  ],
  [
    'cannot get what it lists',
    TRUTHFUL,
    'lists',
    /refuses a get request/,
    when({ '/verb': 'get' }, hears('lookup', set('/id', 'gone'))),
  ],
  ['reports no edits', TRUTHFUL, 'edit', /was modified/, when(CHANGED, answers('lookup', set('/changes', [])))],
  [
    'calls an edit an addition',
    TRUTHFUL,
    'edit',
    /was modified/,
    when(CHANGED, answers('lookup', set('/changes/0/change', 'added'))),
  ],
  [
    'has its own word for a change',
    TRUTHFUL,
    'edit',
    /must be one of/,
    when(CHANGED, answers('lookup', set('/changes/0/change', 'updated'))),
  ],
  [
    'reports changes since now',
    TRUTHFUL,
    'unchanged',
    /still/,
    when(CHANGED, answers('lookup', set('/changes/-', { id: 'doors', change: 'added' }))),
  ],
  [
    'gives no cursor with a kind',
    'lookup-next-cursor',
    'lists',
    /for kind/,
    when({ '/kind': ANY }, answers('lookup', remove('/next_cursor'))),
  ],
  [
    'gives no cursor with a text',
    'lookup-next-cursor',
    'lists',
    /for q/,
    when({ '/q': ANY }, answers('lookup', remove('/next_cursor'))),
  ],
  [
    'skips an entry between pages',
    'lookup-next-cursor',
    'lists',
    /not given/,
    when({ '/cursor': ANY }, answers('lookup', remove('/items/0'))),
  ],
  [
    'calls all new since an unknown token',
    'unknown-baseline-error',
    'baseline',
    /cannot compute/,
    answers('lookup', ...answer({ catalog_version: '1', changes: [{ id: 'doors', change: 'added' }] })),
  ],
  ['counts Runs into its token', 'catalog-version-stable', 'run', /no entry changed/, ...countingRuns()],
  [
    'validates under an old token',
    'validate-current-snapshot',
    'edit',
    /just before/,
    { on: 'validate', repeats: true },
  ],
  [
    'has an entry under another id in a resource',
    RESOURCES,
    'edit',
    /differ on "other"/,
    inResource(({ items }) => (items[0].id = 'other')),
  ],
  ['leaves an entry out of a resource', RESOURCES, 'edit', /resource does not/, inResource(({ items }) => items.pop())],
  [
    'caches the catalog resource',
    RESOURCES,
    'edit',
    /has the catalog_version/,
    { on: 'resources/read', repeats: true },
  ],
  [
    'leaves a guide out of a resource',
    RESOURCES,
    'guides',
    /resource does not/,
    inResource(({ guides }) => guides?.pop()),
  ],
  [
    'has an old guide as a resource',
    RESOURCES,
    'guides',
    /differ/,
    inResource(({ guide }) => guide && (guide.version = '0')),
  ],
  [
    'names a resource that it lacks',
    'manifest-resource-fields',
    'guides',
    /has no resource at that URI/,
    protocolError('resources/read', 'No.'),
  ],
  [
    'has another size in the index',
    'guide-fields',
    'guides',
    /in one answer/,
    answers('learn', ({ guides }) => guides && guides[0].size_bytes--),
  ],
  [
    'understates a long core guide',
    'core-guide-size',
    'guideTwice',
    /9000 bytes/,
    answers('learn', set('/guide/body', 'é'.repeat(4500))),
  ],
  [
    'has bodies in the index',
    'learn-index-supported',
    'guideIndex',
    /has the body/,
    answers('learn', set('/guides/0/body', 'All.')),
  ],
  [
    'fetches a guide that the index lacks',
    'learn-index-supported',
    'guides',
    /leaves it out/,
    answers('learn', ({ guide }) => guide && (guide.id = 'other')),
  ],
  [
    'takes an empty id for none',
    'learn-unknown-not-found',
    'guides',
    /guide ""/,
    when({ '/id': '' }, hears('learn', remove('/id'))),
  ],
  [
    'ignores the version of a Language',
    'learn-unknown-not-found',
    'guides',
    /unknown Language/,
    hears('learn', reword('/language', '987654321', '1')),
  ],
  ['ignores the topic', 'guide-tool', 'topics', /whole guide/, hears('learn', remove('/topic'))],
  [
    'lacks a topic that it offers',
    'guide-tool',
    'topics',
    /index lists the guide/,
    when({ '/topic': ANY }, refusal('learn', 'not_found', 'No.')),
  ],
  [
    'has a null that its schema forbids',
    'output-schema-union',
    'lists',
    /has returned/,
    when({ '/kind': ANY }, answers('lookup', set('/items/*/name', null))),
  ],
  [
    'declares a capability with a string',
    'manifest-accurate',
    'opening',
    /boolean or an object/,
    answers('discover', set(`${LANGUAGE}/capabilities/plan`, 'true')),
  ],
  [
    'has a flag for a loop tool',
    'language-entry-fields',
    'opening',
    /of the loop/,
    answers('discover', set(`${LANGUAGE}/loop/trace`, true)),
  ],
  [
    'leaves a Language out of its manifest',
    'manifest-fields',
    'guides',
    /no such Language/,
    tools(set(`${RUN}${META}/language`, 'other/1')),
  ],
  ['gives no trace', 'trace-obligation', 'summary', /no trace/, answers('execute', remove('/trace'))],
  [
    'has no retention when stateless',
    'stateless-no-session-retention',
    'stateless',
    /none or a duration/,
    answers('discover', remove(`${LANGUAGE}/retention`)),
  ],
  [
    'drops a context',
    'context-reaches-validation',
    'unexpectedContext',
    /no context_binding/,
    hears('validate', remove('/context')),
  ],
  [
    'closes the input',
    'loop-schema-types-only',
    'opening',
    /constrains input/,
    tools(set(`${RUN}/inputSchema/properties/input`, { additionalProperties: false })),
  ],
];

const honestLogs = {};

test.each(BUGS)('a Server that %s breaks %s', async (_, id, visit, evidence, ...changes) => {
  honestLogs[visit] ??= await logOf(visit);
  expect(verdictOn(honestLogs[visit], id).status).toBe('passed');
  expect(verdictOn(await logOf(visit, ...changes), id)).toMatchObject({
    status: 'failed',
    evidence: expect.stringMatching(evidence),
  });
});

test('a run of the harness asks what has changed after it has edited an entry', async () => {
  const servers = [
    faulty('logbook', [
      when(
        CHANGED,
        answers('lookup', (body) => body.changes?.pop()),
      ),
    ]),
  ];
  const { requirements } = await runVectors({ servers, vectors: [], rules: ['catalog-version-changes', TRUTHFUL] });
  expect(requirements.find(({ id }) => id === TRUTHFUL).status).toBe('failed');
});

test('a Server with every sub-feature has none to reject', async () => {
  const capabilities = { guides: { topic_fetch: true }, validate: true };
  const log = await logOf(
    'opening',
    answers('initialize', remove('/_meta')),
    answers('discover', set(`${LANGUAGE}/capabilities`, capabilities)),
  );
  expect(verdictOn(log, 'undeclared-feature-rejected').status).toBe('not-applicable');
  expect(verdictOn(await logOf('opening'), 'undeclared-feature-rejected').status).toBe('not-tested');
});
