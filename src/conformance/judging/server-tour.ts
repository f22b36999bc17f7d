import { WireError } from '../../mcp/index.ts';
import { GUIDE_TOOL, MANIFEST_TOOL, TRACE_LEVELS } from '../../protocol/constants.ts';
import { isArray, type JsonObject } from '../../protocol/json.ts';
import type { Sample } from '../binding.ts';
import { objectsIn } from '../reply.ts';
import { filterAndPage, listAroundRun, readAround } from '../rules/catalog/requests.ts';
import { fetchTopicsAndNearMisses } from '../rules/guides/requests.ts';
import { STALE_TOKEN, UNKNOWN, type Subject } from '../subject.ts';
import type { Tester } from '../tester.ts';
import { combinePrograms, damageContext, damageInput, damagePrograms, runEmptyValues } from './variations.ts';

// The tour judges nothing. It sends the requests whose answers the checks of the wire log need to see.

/** A server may have thousands of guides, entries or resources. The tour reads this many of each. */
const MOST_READ = 40;
const SMALL_PAGE = 3;

async function readResources({ means: { session }, language }: Subject): Promise<void> {
  const listed = objectsIn((await session.request('resources/list')).inMessage('/result/resources'));
  const uris = [
    language.guides_resource,
    language.catalog_resource,
    ...listed.slice(0, MOST_READ).map(({ uri }) => uri),
  ];
  for (const uri of new Set(uris)) if (uri !== undefined) await session.request('resources/read', { uri });
}

async function learn(subject: Subject): Promise<void> {
  const guides = (await subject.learn()).items('/guides').slice(0, MOST_READ);
  for (const { id } of [...guides, ...guides]) await subject.learn({ id });
  await subject.learn();
  for (const { id, topics } of guides.slice(0, 2)) {
    if (isArray(topics) && topics.length > 0) await subject.learn({ id, topic: topics[0] });
    await subject.learn({ id, topic: UNKNOWN });
  }
  await subject.learn({ id: UNKNOWN });
  await subject.means.session.callTool(GUIDE_TOOL, { language: `${UNKNOWN}/1` });
}

async function lookUp(subject: Subject): Promise<void> {
  if (!subject.declares('catalog')) return;
  let cursor: unknown;
  for (let page = 0; page === 0 || (typeof cursor === 'string' && page < MOST_READ); page++) {
    cursor = (await subject.lookup('list', { limit: SMALL_PAGE, cursor })).at('/next_cursor');
  }
  const list = await subject.lookup('list');
  const oneOfEachKind = new Map(list.items('/items').map(({ kind, id }) => [kind, id]));
  for (const id of [...oneOfEachKind.values(), UNKNOWN].slice(-MOST_READ)) await subject.lookup('get', { id });
  for (const token of [list.at('/catalog_version'), UNKNOWN]) {
    await subject.lookup('changed_since', { catalog_version: token });
  }
  await subject.lookup('list', { q: String(list.at('/items/0/id')) });
}

/** Nonsense needs no binding, and validating it has no effects. */
async function validateNonsense(subject: Subject): Promise<void> {
  await subject.validate(subject.nonsense(), { context: subject.language.context_schema && subject.given.context });
  await subject.validate(subject.nonsense(), { context: subject.language.context_schema ? undefined : {} });
}

async function runSamples(subject: Subject): Promise<void> {
  const {
    valid,
    invalid,
    unknownName,
    warningsOnly,
    readOnly,
    branching,
    emptyLoop,
    looping,
    secondStepFails,
    failsCleanly,
  } = subject.given.programs ?? {};
  const samples = [
    valid,
    readOnly,
    warningsOnly,
    branching,
    looping,
    emptyLoop,
    secondStepFails,
    failsCleanly,
    invalid,
    unknownName,
  ];
  for (const sample of samples.filter((it): it is Sample => it !== undefined)) {
    const token = (await subject.validate(sample)).at('/catalog_version');
    if (!subject.declares('execute')) continue;
    for (const trace_level of sample === valid ? TRACE_LEVELS.toReversed() : ['full', 'summary']) {
      await subject.execute(sample, { trace_level, expected_catalog_version: token });
    }
  }
}

async function misuse(subject: Subject): Promise<void> {
  if (!subject.declares('execute')) return;
  await subject.execute(undefined);
  await subject.execute(undefined, { program_ref: UNKNOWN });
  await subject.execute(undefined, { program_ref: UNKNOWN, trace_level: 'verbose' });
  const valid = subject.sample('valid');
  const hasSchema = subject.language.context_schema !== undefined;
  for (const flaw of [
    { trace_level: 'verbose' },
    { mode: undefined },
    { mode: subject.language.execution === 'both' ? 'sometime' : 'immediate' },
    { program_ref: UNKNOWN },
    { context: hasSchema ? undefined : {} },
    { input: { [UNKNOWN]: true } },
    { test_run: true },
    { idempotency_key: subject.freshKey() },
    { store: true },
    // A careless Server takes an empty value for an absent one.
    { trace_level: '' },
  ]) {
    await subject.execute(valid, flaw);
  }
  await subject.validate(valid, { context: hasSchema ? undefined : {} });
  if (!subject.declares('catalog')) return;
  for (const sample of [valid, subject.sample('invalid')]) {
    await subject.execute(sample, { expected_catalog_version: STALE_TOKEN });
  }
  for (const flaw of [
    { trace_level: 'verbose' },
    { input: { [UNKNOWN]: true } },
    { context: hasSchema ? undefined : {} },
  ]) {
    await subject.execute(valid, { expected_catalog_version: STALE_TOKEN, ...flaw });
  }
}

/** Sends tokens that are nearly the current one, and a stale one with each option that might lead around the check. */
async function missToken(subject: Subject): Promise<void> {
  if (!subject.declares('execute') || !subject.declares('catalog')) return;
  const [valid, token] = [subject.sample('valid'), await subject.currentToken()];
  const near = ['', token.slice(0, -1), `${token}0`, token.toUpperCase()].filter((it) => it !== token);
  for (const args of [
    ...near.map((expected_catalog_version) => ({ expected_catalog_version })),
    ...(subject.declares('execute.test_run') ? [{ test_run: true }] : []),
    ...(subject.declares('execute.idempotency') ? [{ idempotency_key: subject.freshKey() }] : []),
    ...(subject.language.execution === 'both' ? [{ mode: 'deploy' }] : []),
  ]) {
    await subject.execute(valid, { expected_catalog_version: STALE_TOKEN, ...args });
    await subject.currentToken();
  }
}

/** An empty program is a program: execute has to judge it as validate does, and not take it for a missing one. */
async function runEmpty(subject: Subject): Promise<void> {
  const { program, ...valid } = subject.sample('valid');
  const empty = { program: typeof program === 'string' ? '' : isArray(program) ? [] : {}, arguments: valid.arguments };
  if ((await subject.validate(empty)).error === undefined && subject.declares('execute')) await subject.execute(empty);
}

async function storeAndFetch(subject: Subject): Promise<void> {
  if (!subject.declares('trace_fetch')) return;
  await subject.fetchTrace(UNKNOWN);
  const valid = subject.sample('valid');
  for (const args of [{ store: true }, { store: true, trace_level: 'none' }, { store: false }, {}]) {
    const runId = (await subject.execute(valid, args)).at('/run_id');
    for (const level of [undefined, ...(args.store ? TRACE_LEVELS : [])]) await subject.fetchTrace(runId, level);
    if (args.store) await subject.fetchTrace(runId, undefined, 'What happened?');
  }
  await subject.fetchTrace((await subject.execute(subject.sample('invalid'), { store: true })).at('/run_id'));
}

/** Fetches the Runs that a Server is apt to file by another path than the plain one. */
async function fetchUnusual(subject: Subject): Promise<void> {
  if (!subject.declares('trace_fetch')) return;
  const runAndFetch = async (sample: Sample, args: JsonObject): Promise<unknown> =>
    subject.fetchTrace((await subject.execute(sample, args)).at('/run_id'));
  const [valid, { secondStepFails, failsCleanly } = {}] = [subject.sample('valid'), subject.given.programs];
  for (const sample of [secondStepFails, failsCleanly].filter((it) => it !== undefined)) {
    for (const store of [true, false, undefined]) await runAndFetch(sample, { store });
  }
  await runAndFetch(valid, { trace_level: 'none' });
  if (subject.declares('execute.idempotency'))
    await runAndFetch(valid, { store: false, idempotency_key: subject.freshKey() });
  if (subject.declares('execute.test_run')) {
    for (const store of [true, false]) await runAndFetch(valid, { store, test_run: true });
  }
  if (subject.declares('catalog')) await runAndFetch(valid, { store: true, expected_catalog_version: STALE_TOKEN });
}

async function repeatKey(subject: Subject): Promise<void> {
  if (!subject.declares('execute.idempotency')) return;
  const [valid, args] = [subject.sample('valid'), { idempotency_key: subject.freshKey() }];
  for (const sample of [valid, valid]) await subject.execute(sample, args);
  await subject.execute(subject.otherRun(), args);
  if (subject.declares('catalog'))
    await subject.execute(subject.otherRun(), { ...args, expected_catalog_version: STALE_TOKEN });
}

async function runPromoted(subject: Subject): Promise<void> {
  const promoted = await readAround(subject, subject.hook('promote'));
  const token = (await subject.lookup('get', { id: promoted.ref })).at('/catalog_version');
  await subject.executeRef(promoted, { expected_catalog_version: token });
  if (promoted.badInput !== undefined) await subject.executeRef({ ...promoted, input: promoted.badInput });
  if (promoted.input !== undefined)
    for (const input of [{}, [], '', 0, false]) await subject.executeRef({ ...promoted, input });
  await subject.execute(subject.sample('valid'), { program_ref: promoted.ref });
  await subject.currentToken();
  await subject.executeRef(promoted, { expected_catalog_version: STALE_TOKEN });
}

async function deploy(subject: Subject): Promise<void> {
  const sample = subject.sample('deployable');
  const mode = subject.language.execution === 'both' ? 'deploy' : undefined;
  await subject.validate(sample);
  if (subject.declares('execute.test_run')) await subject.execute(sample, { mode, test_run: true });
  await subject.execute(sample, { mode, test_run: undefined });
}

const STOPS = [
  learn,
  fetchTopicsAndNearMisses,
  lookUp,
  filterAndPage,
  validateNonsense,
  listAroundRun,
  runSamples,
  misuse,
  missToken,
  runEmpty,
  storeAndFetch,
  fetchUnusual,
  repeatKey,
  runPromoted,
  damagePrograms,
  damageContext,
  damageInput,
  runEmptyValues,
  combinePrograms,
  deploy,
];

/** Goes through all that a server offers, as far as its binding reaches. */
export async function tour(tester: Tester): Promise<void> {
  await tester.onLanguages([], async (subject) => {
    const { session } = subject.means;
    await session.listTools();
    await session.callTool(MANIFEST_TOOL);
    for (const stop of STOPS) {
      // A stop ends where the binding or the server has no more to give. Only a lost answer ends the tour.
      await stop(subject).catch((error: unknown) => {
        if (error instanceof WireError) throw error;
      });
      // The resources are compared with the answers of the tools, so they are read before anything can change.
      if (stop === filterAndPage) await readResources(subject);
    }
  });
  await tester.onServer(async ({ session }) => {
    await session.callTool(UNKNOWN);
    await session.request(UNKNOWN);
    await session.sendText('{"jsonrpc": "2.0", "method": ');
  });
}
