import { CATALOG_TOOL, GUIDE_TOOL, MANIFEST_TOOL, REFUSAL_STATUSES } from '../../protocol/constants.ts';
import { isArray, isObject, isOneOf } from '../../protocol/json.ts';
import type { LoggedValue } from './field.ts';
import { hasBrokenEnvelope, nearestOf, type LoggedMessage, type LoggedSession } from './messages.ts';
import { STAGES, type LoggedLanguage, type LoopStage, type Surface } from './surface.ts';

export type LoggedOperation = 'discover' | 'learn' | 'lookup' | LoopStage;

/** The JSON type of each reserved argument of the loop tools (III 4.4). */
export const RESERVED_TYPES: Readonly<Record<string, string | undefined>> = {
  context: undefined,
  input: undefined,
  program_ref: 'string',
  trace_level: 'string',
  expected_catalog_version: 'string',
  idempotency_key: 'string',
  mode: 'string',
  test_run: 'boolean',
  store: 'boolean',
  run_id: 'string',
  question: 'string',
};

export const isReserved = (name: unknown): boolean => typeof name === 'string' && Object.hasOwn(RESERVED_TYPES, name);

const ACCESS_TOOLS = new Map<string | undefined, LoggedOperation>([
  [MANIFEST_TOOL, 'discover'],
  [GUIDE_TOOL, 'learn'],
  [CATALOG_TOOL, 'lookup'],
]);

/** The codes with which a carrier blames the request. Any other is about credentials, load or the Server's health. */
const BLAMING_CODES = [-32600, -32601, -32602];

/** A call to a tool of Pilotage. */
export interface LoggedCall extends LoggedMessage {
  readonly operation: LoggedOperation;
  readonly surface?: Surface;
  readonly language?: LoggedLanguage;
  /** The inline program, where the log shows which argument that is. */
  readonly program?: LoggedValue;
  /** It has no structural fault: nothing required is missing, and nothing has the wrong JSON type (III 4.6). */
  readonly isWellFormed: boolean;
  /** It is well formed, and the response is the Server's considered answer to it, not a crash, a limit or silence. */
  readonly isConsidered: boolean;
  /** Equal for calls of one Session between which the log shows nothing that could change the Server. */
  readonly spell: number;
}

/** Tells whether a value has one of the types that a JSON Schema names. */
export function fitsType(schema: LoggedValue, value: unknown): boolean {
  const type = schema.at('type').value;
  const own = value === null ? 'null' : isArray(value) ? 'array' : typeof value;
  const fits = (name: unknown): boolean => name === own || (name === 'integer' && Number.isInteger(value));
  const options = [...schema.at('anyOf').items, ...schema.at('oneOf').items];
  if (options.length > 0 && !options.some((option) => fitsType(option, value))) return false;
  return type === undefined || (isArray(type) ? type.some(fits) : fits(type));
}

/** Tells whether an execute call began to run (II 3.6). */
export function isStarted({ channel, body }: LoggedMessage): boolean {
  const status = body.at('outcome', 'status').text;
  return channel === 'answer' && status !== undefined && !isOneOf(REFUSAL_STATUSES, status);
}

/** Where a log has lost its manifest, the shape of an answer still tells the stage. */
function stageByShape({ args, body }: LoggedMessage): LoopStage | undefined {
  if (typeof body.at('valid').value === 'boolean' && isArray(body.at('diagnostics').value)) return 'validate';
  if (!body.at('run_id').exists || !body.at('outcome', 'status').exists) return undefined;
  return args.at('run_id').exists ? 'trace' : 'execute';
}

function identify(
  message: LoggedMessage,
  surface?: Surface,
): Pick<LoggedCall, 'operation' | 'language' | 'program'> | undefined {
  const { tool, args } = message;
  const languages = surface?.languages ?? [];
  const access = ACCESS_TOOLS.get(tool);
  if (access) return { operation: access, language: languages.find(({ name }) => name === args.at('language').value) };

  const serving = (stage: LoopStage): LoggedLanguage[] =>
    languages.filter(({ entry }) => entry.at('loop', stage).value === tool);
  const operation = surface ? STAGES.find((stage) => serving(stage).length > 0) : stageByShape(message);
  if (!operation) return undefined;
  const served = serving(operation);
  const selected = served.length > 1 ? served.filter((it) => args.at(it.argument(operation) ?? '').exists) : served;
  const language = selected.length === 1 ? selected[0] : undefined;
  const unreserved = args.keys.filter((key) => !isReserved(key));
  const argument = language?.argument(operation) ?? (unreserved.length === 1 ? unreserved[0] : undefined);
  const hasProgram = operation !== 'trace' && argument !== undefined && args.at(argument).exists;
  return { operation, language, program: hasProgram ? args.at(argument) : undefined };
}

function isWellFormed(
  message: LoggedMessage,
  { operation, language, program }: Pick<LoggedCall, 'operation' | 'language' | 'program'>,
): boolean {
  const { args } = message;
  if (hasBrokenEnvelope(message) || (args.exists && !isObject(args.value))) return false;
  if (operation === 'discover') return true;
  if (operation === 'learn' || operation === 'lookup') {
    const limit = args.at('limit').value ?? 1;
    const texts = ['id', 'topic', 'kind', 'tag', 'q', 'cursor', 'catalog_version'].map((name) => args.at(name));
    const hasVerb = operation === 'learn' || isOneOf(['list', 'get', 'changed_since'], args.at('verb').value);
    const hasLimit = Number.isInteger(limit) && Number(limit) >= 1;
    return args.at('language').text !== undefined && hasVerb && hasLimit && texts.every((it) => it.value === it.text);
  }
  const schema = language?.tool(operation)?.at('inputSchema');
  const required = schema?.at('required').items.map(({ text }) => text ?? '') ?? [];
  const hasSubject = { validate: program !== undefined, execute: true, trace: args.at('run_id').exists }[operation];
  // Without the schema, a program that is not of the usual type for its locator may be of a type that the tool refuses.
  const isUsual =
    !program ||
    (language?.entry.at('locator').value === 'text-range' ? program.text !== undefined : isObject(program.value));
  return (
    hasSubject &&
    (schema !== undefined || isUsual) &&
    required.every((name) => args.at(name).exists) &&
    args.keys.every((name) => {
      const { value } = args.at(name);
      const type = isReserved(name) ? RESERVED_TYPES[name] : undefined;
      return (
        (type === undefined || typeof value === type) && (!schema || fitsType(schema.at('properties', name), value))
      );
    })
  );
}

function hasConsideredResponse({ channel, response, body, session }: LoggedMessage): boolean {
  if (channel === 'carrier')
    return session.declares !== false && isOneOf(BLAMING_CODES, response.at('error', 'code').value);
  if (channel === 'request-error') return !isOneOf(['internal', 'bounds_exceeded'], body.at('error', 'kind').value);
  return channel === 'answer';
}

/** Picks out the calls to the tools of Pilotage, each with its operation and its Language. */
export function readCalls(messages: readonly LoggedMessage[], surfaces: readonly Surface[]): LoggedCall[] {
  const surfaceNear = nearestOf(surfaces);
  const spells = new Map<LoggedSession, number>();
  let lastSpell = 0;
  return messages.flatMap((message) => {
    const { session, tool, followsGap } = message;
    if (followsGap || !spells.has(session)) spells.set(session, ++lastSpell);
    if (tool === undefined) return [];
    const spell = spells.get(session) ?? 0;
    const surface = surfaceNear(message);
    const identity = identify(message, surface);
    const mayHaveRun = identity?.operation === 'execute' && (isStarted(message) || message.channel === 'unanswered');
    // Sessions may share their state, so what one of them does ends the spells of all.
    if (!identity || mayHaveRun) spells.clear();
    if (!identity) return [];
    const wellFormed = isWellFormed(message, identity);
    return [
      {
        ...message,
        ...identity,
        surface,
        spell,
        isWellFormed: wellFormed,
        isConsidered: wellFormed && hasConsideredResponse(message),
      },
    ];
  });
}
