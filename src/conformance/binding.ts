import { isArray, isObject, isOneOf, type JsonObject } from '../protocol/json.ts';
import { closestNames, didYouMean, quoteAll } from '../protocol/suggest.ts';

/** A program, with what is sent beside it when it runs. */
export interface Sample {
  readonly program: unknown;
  readonly input?: unknown;
  /** Further arguments for the execute tool, such as `test_run: true` for a Language that only deploys. */
  readonly arguments?: JsonObject;
}

/** What an Engine has to limit (bounded-evaluation). */
export const LIMITS = ['time', 'steps', 'memory', 'recursion', 'expansion'] as const;

/** The programs for the placeholders. A vector whose program is left out is skipped. */
export interface Programs {
  /** Runs to success. If the Language has effects, each Run of it should change what `state` reads. */
  readonly valid?: Sample & {
    /** The entries of its trace, in order. */
    readonly steps: readonly { readonly id: string; readonly calls?: string }[];
    /** A second input that suits it. Without one, another program makes the idempotency conflict. */
    readonly otherInput?: unknown;
  };
  /** Has an error. Put a valid step with an effect before the faulty one. */
  readonly invalid?: Sample;
  /** Is well formed, but uses a name that the catalog does not have. */
  readonly unknownName?: Sample;
  /** Earns a warning and no error. */
  readonly warningsOnly?: Sample;
  /** Makes a program that is valid but for this step id. `at` is accepted and not read. */
  readonly withStepId?: (id: string) => Sample & { readonly at?: string | number };
  /** Has a fault that no specific code describes. Say `'native'` if the validator has a code for every fault. */
  readonly unclassifiable?: Sample | 'native';
  /** Is too deep or too large for the bounds of the Engine. `withinMs` is the Engine's own bound on time, if stated. */
  readonly pathological?: Sample & { readonly withinMs?: number };
  /** Is valid, and its Run would go beyond a bound of the Engine. */
  readonly runaway?: Sample;
  /** For each limit that a program can reach, one that goes beyond it, when it is validated or when it runs. */
  readonly beyondLimits?: Readonly<Partial<Record<(typeof LIMITS)[number], Sample>>>;
  /** Changes nothing, and its plan or its references say so. */
  readonly readOnly?: Sample;
  /** Can be deployed, and would change what `effects` reads if its steps ran. */
  readonly deployable?: Sample;
  /** Has a branch with steps in both arms. `chosen` is a planned step of the arm that it takes, `other` of another. */
  readonly branching?: Sample & { readonly chosen: string; readonly other?: string };
  /** Has a loop that iterates more than once. */
  readonly looping?: Sample;
  /** Has a loop that never iterates. `loop` and `body` are step ids. */
  readonly emptyLoop?: Sample & { readonly loop: string; readonly body: readonly string[] };
  /** Is valid, and fails at the second of its `steps`. */
  readonly secondStepFails?: Sample & { readonly steps: readonly string[] };
  /** Is valid, and fails when it runs in a way that no more specific status describes. */
  readonly failsCleanly?: Sample;
  /** Makes the validator throw. It takes a test build with an injected fault. */
  readonly crashesValidator?: Sample;
}

/** The Session of the vector, as a hook sees it. */
export interface Tools {
  /** Calls a tool and gives its `structuredContent`. It throws on an error of either kind. */
  call(name: string, args?: JsonObject): Promise<JsonObject>;
}

/** A program that a hook has promoted. */
export interface Promoted {
  readonly ref: string;
  /** An input that fits its `input_schema`. */
  readonly input?: unknown;
  /** An input that does not. */
  readonly badInput?: unknown;
  /** The program itself, so that its plan can be held against its entry. */
  readonly program?: unknown;
}

/** What a binding can say that its Language does not have, each with the words for it. */
export const TRAITS = {
  branches: 'branches',
  loops: 'loops',
  promotion: 'promoted programs',
  'step-ids': 'step ids that authors choose',
  'bound-names': 'names that are bound to an environment',
  warnings: 'warnings',
  effects: 'effects',
  'hidden-entries': 'entries that some callers may not see',
} as const;
export type Trait = keyof typeof TRAITS;

/** What each hook gives. */
export interface Hooks {
  state: unknown;
  effects: unknown;
  changeEntry: unknown;
  changeHidden: unknown;
  promote: Promoted;
  promoteOther: Promoted;
  breakPromotion: unknown;
  mendPromotion: unknown;
}
export type HookFunctions = { [Name in keyof Hooks]: (server: Tools) => Promise<Hooks[Name]> };

/** The trait without which a program or a hook cannot exist. */
export const TRAIT_NEEDED: Partial<Record<keyof Programs | keyof Hooks, Trait>> = {
  unknownName: 'bound-names',
  branching: 'branches',
  looping: 'loops',
  emptyLoop: 'loops',
  withStepId: 'step-ids',
  warningsOnly: 'warnings',
  changeHidden: 'hidden-entries',
  promote: 'promotion',
  promoteOther: 'promotion',
  breakPromotion: 'promotion',
  mendPromotion: 'promotion',
};

/** All that the harness knows about one Language. Whatever is left out turns the vectors that need it into SKIPs. */
export interface Binding {
  /** What reports call it. */
  readonly name: string;
  /** The binding fits a server whose manifest has this Language and whose tool list has all of `tools`. */
  readonly language: string;
  /** The tools outside the loop that the hooks call. */
  readonly tools?: readonly string[];
  /** What the program argument is called. The default is what the loop tools declare. */
  readonly argument?: string;
  /** A value that fits the `context_schema`, if the Language has one. */
  readonly context?: unknown;
  /** What the Language does not have. The checks of these things then do not apply, and nothing is missing. */
  readonly lacks?: readonly Trait[];
  readonly programs?: Programs;
  /** An entry that the caller may not see, a program that misspells its id by a letter, and one that uses it. */
  readonly hidden?: { readonly id: string; readonly nearMiss: Sample; readonly uses?: Sample };
  /** The HTTP headers of a second caller, laid over those of the first. This caller can see the `hidden` entry. */
  readonly otherCaller?: Readonly<Record<string, string>>;
  /** For a server on stdio, the same caller: further arguments of the command, and variables of its environment. */
  readonly otherProcess?: { readonly args?: readonly string[]; readonly env?: Readonly<Record<string, string>> };
  /** Reads all that a Run could change, and nothing that changes by itself. */
  state?(server: Tools): Promise<unknown>;
  /** Like `state`, but without the list of what is deployed. It shows that a deployment did not run. */
  effects?(server: Tools): Promise<unknown>;
  /** Changes a defined field of a catalog entry that the caller can see. */
  changeEntry?(server: Tools): Promise<unknown>;
  /** Changes a defined field of the `hidden` entry. It is given a Session of the second caller. */
  changeHidden?(server: Tools): Promise<unknown>;
  /** Promotes a program that uses a catalog entry. */
  promote?(server: Tools): Promise<Promoted>;
  /** Promotes a different program under the same name. */
  promoteOther?(server: Tools): Promise<Promoted>;
  /** Changes a field of the baseline in the entry that `promote` uses, or removes the entry if that counts as drift. */
  breakPromotion?(server: Tools): Promise<unknown>;
  /** Undoes `breakPromotion`. */
  mendPromotion?(server: Tools): Promise<unknown>;
}

/** What a member of a binding has to be, as a test and in words. */
export type Form = readonly [fits: (value: unknown) => boolean, description: string];

const isString = (value: unknown): boolean => typeof value === 'string';
const isStrings = (value: unknown): boolean => isArray(value) && value.every(isString);
const isSample = (value: unknown): value is JsonObject => isObject(value) && value.program !== undefined;
const isSteps = (value: unknown): boolean => isArray(value) && value.every((it) => isObject(it) && isString(it.id));

const isStringMap = (value: unknown): boolean => isObject(value) && isStrings(Object.values(value));
const isProcess = (value: unknown): boolean =>
  isObject(value) &&
  Object.entries(value).every(([key, it]) => (key === 'args' ? isStrings(it) : key === 'env' && isStringMap(it)));

const STRING: Form = [isString, 'a string'];
const FUNCTION: Form = [(value) => typeof value === 'function', 'a function'];
const SAMPLE: Form = [isSample, '{ program }'];

const BINDING_FORMS: Record<keyof Binding, Form> = {
  name: STRING,
  language: STRING,
  tools: [isStrings, 'an array of tool names'],
  argument: STRING,
  context: [() => true, 'any value'],
  lacks: [
    (it) => isArray(it) && it.every((trait) => isOneOf(Object.keys(TRAITS), trait)),
    `an array of ${quoteAll(Object.keys(TRAITS))}`,
  ],
  programs: [isObject, 'an object'],
  hidden: [(it) => isObject(it) && isString(it.id) && isSample(it.nearMiss), '{ id, nearMiss: { program } }'],
  otherCaller: [isStringMap, 'an object of header names and strings. For a server on stdio, give otherProcess'],
  otherProcess: [isProcess, '{ args: [strings], env: { NAME: string } }, with either member or both'],
  state: FUNCTION,
  effects: FUNCTION,
  changeEntry: FUNCTION,
  changeHidden: FUNCTION,
  promote: FUNCTION,
  promoteOther: FUNCTION,
  breakPromotion: FUNCTION,
  mendPromotion: FUNCTION,
};

/** The members of a binding that are hooks. */
export const HOOK_NAMES = Object.entries(BINDING_FORMS).flatMap(([name, form]) => (form === FUNCTION ? [name] : []));

const PROGRAM_FORMS: Record<keyof Programs, Form> = {
  valid: [(it) => isSample(it) && isSteps(it.steps), '{ program, steps: [{ id, calls }] }'],
  invalid: SAMPLE,
  unknownName: SAMPLE,
  warningsOnly: SAMPLE,
  withStepId: FUNCTION,
  unclassifiable: [(it) => it === 'native' || isSample(it), '{ program } or "native"'],
  pathological: SAMPLE,
  runaway: SAMPLE,
  beyondLimits: [
    (it) => isObject(it) && Object.entries(it).every(([limit, sample]) => isOneOf(LIMITS, limit) && isSample(sample)),
    `an object with a { program } for any of ${quoteAll(LIMITS)}`,
  ],
  looping: SAMPLE,
  readOnly: SAMPLE,
  deployable: SAMPLE,
  branching: [(it) => isSample(it) && isString(it.chosen), '{ program, chosen }'],
  emptyLoop: [(it) => isSample(it) && isString(it.loop) && isStrings(it.body), '{ program, loop, body: [ids] }'],
  secondStepFails: [(it) => isSample(it) && isStrings(it.steps), '{ program, steps: [ids] }'],
  failsCleanly: SAMPLE,
  crashesValidator: SAMPLE,
};

/** Names each member of an object that is unknown, or has the wrong form. */
export function memberFaults(object: JsonObject, forms: Record<string, Form>, prefix: string): string[] {
  const known = new Map(Object.entries(forms));
  return Object.entries(object).flatMap(([key, value]) => {
    const form = known.get(key);
    if (form) return value === undefined || form[0](value) ? [] : [`${prefix}${key} must be ${form[1]}.`];
    const repair = didYouMean(closestNames(key, known.keys())) ?? `The members are ${quoteAll(known.keys())}.`;
    return [`${prefix}${key} is not part of a binding. ${repair}`];
  });
}

/** Throws, listing every fault, unless a value is a binding. A misspelt member would otherwise become a quiet SKIP. */
export function assertBinding(value: unknown, known: readonly string[] = []): asserts value is Binding {
  if (!isObject(value)) throw new Error('A binding is an object: export default { name, language, programs }.');
  const faults = [
    ...known,
    ...['name', 'language'].filter((key) => value[key] === undefined).map((key) => `${key} is missing.`),
    ...memberFaults(value, BINDING_FORMS, ''),
    ...(isObject(value.programs) ? memberFaults(value.programs, PROGRAM_FORMS, 'programs.') : []),
  ];
  if (faults.length > 0) throw new Error(faults.join('\n'));
}
