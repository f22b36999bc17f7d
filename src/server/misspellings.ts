import { CAPABILITY_NEEDS } from '../protocol/capabilities.ts';
import { isObject, isPlainObject } from '../protocol/json.ts';
import {
  ANYTHING,
  CALLBACK,
  choice,
  FLAG,
  OBJECT,
  optionFault,
  TEXT,
  TEXTS,
  type OptionKinds,
} from '../protocol/options.ts';
import { closestNames, didYouMean, quote } from '../protocol/suggest.ts';
import type { Declaration, Language, OwnTool, ServerDefinition } from './language.ts';

const DEFINITION: OptionKinds<ServerDefinition> = {
  name: TEXT,
  title: TEXT,
  version: TEXT,
  instructions: TEXT,
  instructionsFor: CALLBACK,
  state: choice(['private', 'shared']),
  open: CALLBACK,
};

/** The manifest's schema judges the values that are `ANYTHING` here. */
const DECLARATION: OptionKinds<Declaration> = {
  name: ANYTHING,
  title: ANYTHING,
  locator: ANYTHING,
  execution: ANYTHING,
  trace: ANYTHING,
  retention: ANYTHING,
  context_schema: ANYTHING,
  argument: TEXT,
  loop: OBJECT,
  capabilities: OBJECT,
  codes: TEXTS,
  kinds: TEXTS,
  promotes: FLAG,
  testArguments: OBJECT,
  notes: OBJECT,
};
const LOOP: OptionKinds<Declaration['loop']> = { validate: ANYTHING, execute: ANYTHING, trace: ANYTHING };
const NOTES: OptionKinds<NonNullable<Declaration['notes']>> = {
  program: TEXT,
  validate: TEXT,
  execute: TEXT,
  trace: TEXT,
  unknownRef: TEXT,
};

const SUB_FEATURES = {
  guides: ['topic_fetch'],
  catalog: ['search', 'changed_since'],
  execute: ['test_run', 'idempotency'],
};
const OPTIONAL_IN_LANGUAGE: (keyof Language)[] = [
  'catalog',
  'decode',
  'plan',
  'references',
  'bind',
  'run',
  'installedBytes',
  'tools',
];
const OPTIONAL_IN_TOOL: (keyof OwnTool)[] = ['takesProgram'];
const HINTS: (keyof OwnTool['annotations'])[] = ['readOnlyHint', 'destructiveHint', 'openWorldHint'];

/** Throws for a definition with a member that is missing, unknown or impossible. */
export function checkDefinition(definition: ServerDefinition): void {
  const owner = 'A server’s definition';
  if (!isObject(definition)) throw new TypeError(`${owner} must be an object with a name, a version and open().`);
  const { name = null, version = null, open = null, state } = definition;
  // An instance of a class has fields of its own.
  const fault =
    optionFault(owner, { ...(isPlainObject(definition) && definition), name, version, open, state }, DEFINITION) ??
    nearMisses(owner, definition, Object.keys(DEFINITION))[0];
  if (fault) throw new TypeError(fault);
}

/** Lists the members of a Language that the core would pass over, so that it would do less than its author meant. */
export function misspellings(language: Language): string[] {
  const { declaration, tools = [] } = language;
  const { name, loop, notes, capabilities } = declaration;
  return [
    optionFault(`the declaration of ${name}`, { ...declaration }, DECLARATION) ?? [],
    optionFault(`the loop of ${name}`, { ...loop }, LOOP) ?? [],
    optionFault(`"notes" of ${name}`, { ...notes }, NOTES) ?? [],
    nearMisses(name, language, OPTIONAL_IN_LANGUAGE),
    nearMisses(`"capabilities" of ${name}`, capabilities, Object.keys(CAPABILITY_NEEDS)),
    ...Object.entries(SUB_FEATURES).map(([parent, features]) =>
      nearMisses(`the capability ${parent} of ${name}`, Reflect.get(capabilities, parent), features),
    ),
    ...tools.flatMap((tool) => [
      nearMisses(`the tool ${tool.name}`, tool, OPTIONAL_IN_TOOL),
      nearMisses(`"annotations" of the tool ${tool.name}`, tool.annotations, HINTS),
    ]),
  ].flat();
}

/** For an object that may have further members: finds those that look like a known one which it lacks. */
function nearMisses(owner: string, given: unknown, known: readonly string[]): string[] {
  if (!isObject(given)) return [];
  const absent = known.filter((name) => !(name in given));
  return Object.keys(given).flatMap((name) => {
    const meant = known.includes(name) ? undefined : didYouMean(closestNames(name, absent));
    return meant ? `${owner} has ${quote(name)}, which is not a known member. ${meant}` : [];
  });
}
