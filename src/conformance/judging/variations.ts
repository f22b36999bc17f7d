import { canonicalJson, isArray, isObject } from '../../protocol/json.ts';
import { valueAt } from '../../protocol/pointer.ts';
import type { Sample } from '../binding.ts';
import type { Subject } from '../subject.ts';

// The part of the tour that varies what the binding gives, as a careful tester would. It judges nothing.

/** Of each sort of variation, at most this many are sent. */
const MOST_SENT = 48;
const MOST_RUN = 8;
const EMPTY_VALUES = [null, 0, false, '', [], {}];
/** A JSON Pointer to this member has to escape two of its characters. */
const AWKWARD_NAME = 'no/such~name';

/** Makes a copy of a value for each way in which `change` alters one of its parts, at any depth. */
function variantsOf(value: unknown, change: (part: unknown) => unknown[]): unknown[] {
  const own = change(value);
  if (isArray(value))
    return [...own, ...value.flatMap((item, index) => variantsOf(item, change).map((it) => value.with(index, it)))];
  if (!isObject(value)) return own;
  const ofMember = (key: string): unknown[] => variantsOf(value[key], change).map((it) => ({ ...value, [key]: it }));
  return [...own, ...Object.keys(value).flatMap(ofMember)];
}

/** Picks different values from all along a list. */
function spread(values: readonly unknown[], most: number): unknown[] {
  const all = [...new Map(values.map((value) => [canonicalJson(value), value])).values()];
  return all.length <= most ? all : Array.from({ length: most }, (_, n) => all[Math.floor((n * all.length) / most)]);
}

function ofAnotherType(part: unknown): unknown[] {
  if (typeof part === 'string') return [null, 7, [part]];
  if (typeof part === 'number') return [null, true, String(part)];
  return [null, 'text', isArray(part) ? {} : []];
}

const lessOneMember = (part: unknown): unknown[] =>
  isObject(part)
    ? Object.keys(part).map((key) => Object.fromEntries(Object.entries(part).filter(([name]) => name !== key)))
    : [];

const withAwkwardMember = (part: unknown): unknown[] => (isObject(part) ? [{ ...part, [AWKWARD_NAME]: 1 }] : []);

const emptied = (part: unknown): unknown[] =>
  EMPTY_VALUES.filter((empty) => !isObject(part) && empty !== null && !isObject(empty)).filter(
    (empty) => typeof empty === typeof part && canonicalJson(empty) !== canonicalJson(part),
  );

/** A text that is cut short, or lacks one of its words. */
function misTyped(text: string): string[] {
  return [...text.matchAll(/\w+|\S/gu)].flatMap(({ 0: word, index }) => [
    text.slice(0, index + word.length),
    text.slice(0, index) + text.slice(index + word.length),
  ]);
}

/** The slips that an author makes in some values. */
function slipsIn(values: readonly unknown[], most: number): unknown[] {
  const texts = values.filter((value) => typeof value === 'string');
  const of = (change: (part: unknown) => unknown[]): unknown[] => values.flatMap((it) => variantsOf(it, change));
  return [
    ...spread([...of(ofAnotherType), ...texts.flatMap(misTyped)], most),
    ...spread(of(lessOneMember), most / 2),
    ...spread(of(withAwkwardMember), most / 4),
  ];
}

/** Validates damaged programs, and executes a few of those that the Server has called invalid. */
export async function damagePrograms(subject: Subject): Promise<void> {
  const { valid, branching, looping } = subject.given.programs ?? {};
  const sound = [valid, branching, looping].flatMap((sample) => (sample ? [sample.program] : []));
  const invalid: unknown[] = [];
  await subject.validate(subject.nonsense());
  for (const program of [...EMPTY_VALUES, ' \n', ...slipsIn(sound, MOST_SENT)]) {
    if ((await subject.validate({ program })).at('/valid') === false && program !== null) invalid.push(program);
  }
  await subject.validate(subject.nonsense());
  if (!valid || !subject.declares('execute')) return;
  for (const program of spread(invalid, MOST_RUN)) {
    const token = (await subject.validate({ program })).at('/catalog_version');
    await subject.execute({ ...valid, program }, { expected_catalog_version: token });
  }
}

/** Sends a sound program with contexts that are empty, of the wrong type, or short of a member. */
export async function damageContext(subject: Subject): Promise<void> {
  const valid = subject.sample('valid');
  const slips = subject.language.context_schema ? slipsIn([subject.given.context ?? {}], MOST_RUN) : [];
  await subject.validate(valid);
  for (const context of [...EMPTY_VALUES, ...slips].filter((it) => it !== null)) {
    const isRejected = (await subject.validate(valid, { context })).at('/valid') === false;
    if (isRejected && subject.declares('execute')) await subject.execute(valid, { context });
  }
}

/** Runs a promoted program with inputs that are missing, of the wrong type, or short of a member. */
export async function damageInput(subject: Subject): Promise<void> {
  const promoted = await subject.hook('promote')();
  if (promoted.input === undefined) return;
  const token = (await subject.lookup('get', { id: promoted.ref })).at('/catalog_version');
  for (const input of [promoted.input, undefined, ...slipsIn([promoted.input], MOST_RUN)]) {
    await subject.executeRef({ ...promoted, input }, { expected_catalog_version: token });
  }
}

/** Nobody has vouched for an edited program, so one is run only if its plan is read-only, or else as a test run. */
async function runHarmlessly(subject: Subject, sample: Sample, isEdited: boolean): Promise<void> {
  const validation = await subject.validate(sample);
  const mayHarm = isEdited && validation.at('/plan/max_risk_hints/readOnly') !== true;
  if (validation.at('/valid') !== true || !subject.declares(mayHarm ? 'execute.test_run' : 'execute')) return;
  const token = validation.at('/catalog_version');
  await subject.execute(sample, {
    trace_level: 'full',
    expected_catalog_version: token,
    ...(mayHarm && { test_run: true }),
  });
}

const isStepList = (part: unknown): part is unknown[] => isArray(part) && part.length > 0 && part.every(isObject);

function stepListsIn(part: unknown): unknown[][] {
  const inner = isArray(part) || isObject(part) ? Object.values(part).flatMap(stepListsIn) : [];
  return isStepList(part) ? [part, ...inner] : inner;
}

/** Gives each list of steps in the samples, such as an arm or a loop's body, with new ids so that it fits anywhere. */
async function looseSteps(subject: Subject): Promise<unknown[][]> {
  const { branching, looping } = subject.given.programs ?? {};
  const lists: unknown[][] = [];
  for (const sample of [branching, looping].filter((it) => it !== undefined)) {
    const ids = (await subject.validate(sample)).each('/plan/steps', 'id');
    const renamed = JSON.stringify(sample.program, (_, value: unknown) =>
      typeof value === 'string' ? value.replace(/[\w-]+/g, (word) => (ids.includes(word) ? `${word}2` : word)) : value,
    );
    lists.push(...stepListsIn(JSON.parse(renamed)));
  }
  return lists;
}

/** Adds steps of the other samples to each list of steps in one. That nests loops and branches, and lifts out their arms. */
export async function graftedOnto(subject: Subject, sample: Sample | undefined): Promise<Sample[]> {
  if (!sample) return [];
  const lists = await looseSteps(subject);
  const programs = variantsOf(sample.program, (part) => (isStepList(part) ? lists.map((it) => [...part, ...it]) : []));
  return spread(programs, 2 * MOST_RUN).map((program) => ({ ...sample, program }));
}

/** Tries what no one sample has: one construct inside another, a step twice, and entries of different risks together. */
export async function combinePrograms(subject: Subject): Promise<void> {
  const { valid, branching, looping } = subject.given.programs ?? {};
  for (const sample of [branching, looping]) {
    for (const grafted of await graftedOnto(subject, sample)) await runHarmlessly(subject, grafted, true);
  }
  const entries = subject.declares('catalog') ? (await subject.pages()).flatMap((page) => page.items('/items')) : [];
  const idOf = (entry: unknown): unknown => valueAt(entry, '/id');
  const byRisk = new Map(entries.map((entry) => [canonicalJson(valueAt(entry, '/risk_hints')), idOf(entry)]));
  const changed = (part: unknown): unknown[] => {
    if (isStepList(part)) return [[...part, ...part]];
    return entries.some((entry) => idOf(entry) === part) ? [...byRisk.values()] : [];
  };
  const programs = [valid, branching].flatMap((sample) => (sample ? variantsOf(sample.program, changed) : []));
  for (const program of spread(programs, MOST_SENT)) await subject.validate({ program });
}

/** Sends 0, false, "" and [] through Runs, since a trace easily loses them. */
export async function runEmptyValues(subject: Subject): Promise<void> {
  if (!subject.declares('execute')) return;
  const { valid, readOnly, warningsOnly, branching } = subject.given.programs ?? {};
  for (const sample of [valid, readOnly, warningsOnly, branching].filter((it) => it !== undefined)) {
    for (const input of spread(variantsOf(sample.input, emptied), MOST_RUN))
      await runHarmlessly(subject, { ...sample, input }, false);
    for (const program of spread(variantsOf(sample.program, emptied), MOST_RUN))
      await runHarmlessly(subject, { ...sample, program }, true);
  }
}
