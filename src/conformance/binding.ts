import { isArray, isObject, type JsonObject } from '../protocol/json.ts';
import { closestName, quote, quoteAll } from '../protocol/suggest.ts';

/** A program, with what is sent beside it when it runs. */
export interface Sample {
  readonly program: unknown;
  readonly input?: unknown;
  /** Further arguments for the execute tool, such as `test_run: true` for a Language that only deploys. */
  readonly arguments?: JsonObject;
}

/** The programs for the placeholders. A vector whose program is left out is skipped. */
export interface Programs {
  /** Runs to success. If the Language has effects, each Run of it should change what `state` reads. */
  readonly valid?: Sample & {
    /** The entries of its trace, in order. */
    readonly steps: readonly { readonly id: string; readonly calls?: string }[];
    /** A second input that suits it. */
    readonly otherInput?: unknown;
  };
  /** Has an error. Put a valid step with an effect before the faulty one. */
  readonly invalid?: Sample;
  /** Is well formed, but uses a name that the catalog does not have. */
  readonly unknownName?: Sample;
  /** Earns a warning and no error. */
  readonly warningsOnly?: Sample;
  /** Makes a program that is valid but for this step id. `at` is the step: a JSON Pointer, or a line number. */
  readonly withStepId?: (id: string) => Sample & { readonly at: string | number };
  /** Has a fault that no specific code describes. Say `'native'` if the validator has a code for every fault. */
  readonly unclassifiable?: Sample | 'native';
  /** Is nested too deeply, or is too large, for the bounds of the Engine. */
  readonly pathological?: Sample;
  /** Has a branch with steps in both arms. `chosen` is a planned step of the arm that it will take. */
  readonly branching?: Sample & { readonly chosen: string };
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
}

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
  readonly programs?: Programs;
  /** An entry that the caller may not see, and a program that misspells its id by a letter. */
  readonly hidden?: { readonly id: string; readonly nearMiss: Sample };
  /** The HTTP headers of a second caller, laid over those of the first. This caller can see the `hidden` entry. */
  readonly otherCaller?: Readonly<Record<string, string>>;
  /** Reads all that a Run could change, and nothing that changes by itself. */
  state?(server: Tools): Promise<unknown>;
  /** Changes a defined field of a catalog entry that the caller can see. */
  changeEntry?(server: Tools): Promise<unknown>;
  /** Promotes a program that uses a catalog entry. */
  promote?(server: Tools): Promise<Promoted>;
  /** Removes that entry, or changes a field of its baseline. */
  breakPromotion?(server: Tools): Promise<unknown>;
}

type Rule = readonly [fits: (value: unknown) => boolean, description: string];

const isString = (value: unknown): boolean => typeof value === 'string';
const isStrings = (value: unknown): boolean => isArray(value) && value.every(isString);
const isSample = (value: unknown): value is JsonObject => isObject(value) && value.program !== undefined;
const isSteps = (value: unknown): boolean => isArray(value) && value.every((it) => isObject(it) && isString(it.id));

const STRING: Rule = [isString, 'a string'];
const FUNCTION: Rule = [(value) => typeof value === 'function', 'a function'];
const SAMPLE: Rule = [isSample, '{ program }'];

const BINDING_RULES: Record<keyof Binding, Rule> = {
  name: STRING,
  language: STRING,
  tools: [isStrings, 'an array of tool names'],
  argument: STRING,
  context: [() => true, 'any value'],
  programs: [isObject, 'an object'],
  hidden: [(it) => isObject(it) && isString(it.id) && isSample(it.nearMiss), '{ id, nearMiss: { program } }'],
  otherCaller: [(it) => isObject(it) && isStrings(Object.values(it)), 'an object of header names and strings'],
  state: FUNCTION,
  changeEntry: FUNCTION,
  promote: FUNCTION,
  breakPromotion: FUNCTION,
};

const PROGRAM_RULES: Record<keyof Programs, Rule> = {
  valid: [(it) => isSample(it) && isSteps(it.steps), '{ program, steps: [{ id, calls }] }'],
  invalid: SAMPLE,
  unknownName: SAMPLE,
  warningsOnly: SAMPLE,
  withStepId: FUNCTION,
  unclassifiable: [(it) => it === 'native' || isSample(it), '{ program } or "native"'],
  pathological: SAMPLE,
  branching: [(it) => isSample(it) && isString(it.chosen), '{ program, chosen }'],
  emptyLoop: [(it) => isSample(it) && isString(it.loop) && isStrings(it.body), '{ program, loop, body: [ids] }'],
  secondStepFails: [(it) => isSample(it) && isStrings(it.steps), '{ program, steps: [ids] }'],
  failsCleanly: SAMPLE,
  crashesValidator: SAMPLE,
};

function memberFaults(object: JsonObject, rules: Record<string, Rule>, prefix: string): string[] {
  const known = new Map(Object.entries(rules));
  return Object.entries(object).flatMap(([key, value]) => {
    const rule = known.get(key);
    if (rule) return value === undefined || rule[0](value) ? [] : [`${prefix}${key} must be ${rule[1]}.`];
    const nearest = closestName(key, known.keys());
    const repair = nearest ? `Did you mean ${quote(nearest)}?` : `The members are ${quoteAll(known.keys())}.`;
    return [`${prefix}${key} is not part of a binding. ${repair}`];
  });
}

/** Throws, listing every fault, unless a value is a binding. A misspelt member would otherwise become a quiet SKIP. */
export function assertBinding(value: unknown): asserts value is Binding {
  if (!isObject(value)) throw new Error('A binding is an object: export default { name, language, programs }.');
  const faults = [
    ...['name', 'language'].filter((key) => value[key] === undefined).map((key) => `${key} is missing.`),
    ...memberFaults(value, BINDING_RULES, ''),
    ...(isObject(value.programs) ? memberFaults(value.programs, PROGRAM_RULES, 'programs.') : []),
  ];
  if (faults.length > 0) throw new Error(faults.join('\n'));
}
