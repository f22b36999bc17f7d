import type { Mode } from '../protocol/constants.ts';
import type { JsonObject } from '../protocol/json.ts';
import type { RepairableDiagnostic } from '../protocol/suggest.ts';
import type {
  CapabilityDeclaration,
  CatalogEntry,
  ExecuteResponse,
  Guide,
  LanguageEntry,
  LoopObject,
  Outcome,
  Plan,
  RequestError,
  TraceStep,
  ValidateResponse,
} from '../protocol/wire.ts';

export type Awaitable<Value> = Value | Promise<Value>;

/** Who is asking. The roles are those of the request at hand (III 8.4). */
export interface Caller {
  readonly id: string;
  readonly roles: readonly string[];
}

/** An ISO 8601 duration, such as `P7D` or `PT1H`. */
export type Duration = `P${string}`;

/** How a server is being served, for an engine whose guides or messages speak of it. */
export interface Serving {
  /** Whether there are no Sessions, so that what `open` makes belongs to the caller. */
  readonly stateless: boolean;
  /** What becomes of the retention `session`: a duration with a store, `none` if stateless without one. */
  readonly retention: 'none' | 'session' | Duration;
}

/** A server: what it calls itself, and the Languages that each of its Sessions gets. */
export interface ServerDefinition {
  readonly name: string;
  readonly title?: string;
  readonly version: string;
  /** Names Pilotage and says to call `pilotage_manifest` first (welcome-text). The default does both. */
  readonly instructions?: string;
  /** Gives other instructions where those would not be true of how the server is served. */
  instructionsFor?(serving: Serving): string | undefined;
  /**
   * Where the effects of Runs live, which decides who may have a stored Run replayed. `private` is in what one `open`
   * made, so a key is replayed there alone. `shared` is outside the process, as in a database, so a key is replayed to
   * its caller anywhere. Left out, it counts as `shared`, except that anonymous Sessions are kept apart.
   */
  readonly state?: 'private' | 'shared';
  /**
   * Called once for each Session or, if stateless, for each caller. State made here is private to that one. If it reads
   * this caller's `roles`, it is called again for other roles, so take them from each call where state should last.
   */
  open(caller: Caller, serving?: Serving): readonly Language[];
}

/** What an engine implements to get the whole protocol. `Program` is its own typed form of a valid program. */
export interface Language<Program = unknown> {
  readonly declaration: Declaration;
  /** The teaching material: at least a core guide, and one reference guide with the topic `closed-sets`. */
  guides(caller: Caller): readonly GuideSource[];
  /** The entries that this caller may see. A frozen array is hashed once, any other on every call. */
  catalog?(caller: Caller, signal?: AbortSignal): Awaitable<readonly CatalogEntry[]>;
  /** Undoes a host's wrapping of the program argument, before the core measures it. */
  decode?(source: unknown): unknown;
  /** Finds all that is wrong with an untrusted program, without effects. The core checks `context` itself. */
  check(source: unknown, call: Call): Awaitable<Checked<Program> | RequestError>;
  /** Previews a valid program. Needed with the capability `plan`. */
  plan?(program: Program, call: Call): Plan;
  /** Lists the catalog entries that a valid program uses: for a Host without a plan, and for promotion baselines. */
  references?(program: Program, call: Call): readonly string[];
  /** Checks that the request suits the program (II 6.5.5). Without it, any inline `input` is rejected. */
  bind?(program: Program, request: RunRequest): readonly RepairableDiagnostic[];
  /** Runs or installs a program. A request error may be returned only before any effect, and `internal` fails the Run. */
  run?(program: Program, request: RunRequest, trace: Recorder): Awaitable<RunResult | RequestError>;
  /** The memory that deployed programs take now. The core counts it against `installedBytes` and `processBytes`. */
  installedBytes?(): number;
  /** Tools of the engine's own, outside the loop. */
  readonly tools?: readonly OwnTool<Program>[];
}

/** The fixed facts about a Language, from which the core derives its manifest entry and its loop tools. */
export interface Declaration extends Pick<LanguageEntry, 'name' | 'title' | 'locator' | 'execution' | 'trace'> {
  /** The name of the tool argument that carries a program. */
  readonly argument: string;
  readonly loop: LoopObject;
  readonly capabilities: CapabilityDeclaration;
  /** A duration needs a `store` (duration-is-durable). `session` adapts to how the server is served: see `Serving`. */
  readonly retention?: 'none' | 'session' | Duration;
  readonly context_schema?: JsonObject;
  /** The closed set of diagnostic codes, the three reserved ones included. Any other becomes `constraint`. */
  readonly codes: readonly string[];
  /** The closed set of catalog entry kinds. */
  readonly kinds?: readonly string[];
  /** Whether an own tool promotes programs, so that the execute tool takes `program_ref`. */
  readonly promotes?: boolean;
  /** Optional arguments of the execute tool that only a test run takes, such as a time to pretend. */
  readonly testArguments?: Readonly<Record<string, ArgumentSchema>>;
  /** Sentences that the core appends to its own tool descriptions and messages. */
  readonly notes?: Partial<Record<'program' | 'validate' | 'execute' | 'trace' | 'unknownRef', string>>;
}

/** A guide as an engine writes it. The core computes its topics, size and version. */
export interface GuideSource extends Pick<Guide, 'id' | 'title' | 'level'> {
  /** Markdown. The body is the sections in order, with a blank line between them. */
  readonly sections: readonly { readonly topic: string; readonly text: string }[];
}

/** The catalog as one caller sees it at one moment, promoted programs included. */
export interface Catalog {
  readonly version: string;
  /** Sorted by id. */
  readonly entries: readonly CatalogEntry[];
  get(id: string): CatalogEntry | undefined;
}

/** What every call on a Language receives. */
export interface Call {
  readonly caller: Caller;
  readonly catalog: Catalog;
  /** Aborts when the request is cancelled, its Session ends, or its time is up. Hand it to your own I/O. */
  readonly signal: AbortSignal;
  /** The request's `context`, if it has one that fits `context_schema`. */
  readonly context?: unknown;
}

/** The diagnostics of a program, and its typed form unless one of them is an error. */
export interface Checked<Program> {
  readonly diagnostics: readonly RepairableDiagnostic[];
  readonly program?: Program;
}

/** One Run, as the engine sees it. */
export interface RunRequest extends Call {
  /** The program as it was sent, after `decode`. */
  readonly source: unknown;
  readonly input: unknown;
  readonly mode: Mode;
  readonly testRun: boolean;
  /** Those of the declaration's `testArguments` that were sent, if any were. */
  readonly testArguments?: JsonObject;
  /** Whether the program came inline, by `program_ref`, or from the engine's own `startRun` or `startPromoted`. */
  readonly origin: 'inline' | 'ref' | 'engine';
  /** The ref of the program, if it is a promoted one. */
  readonly ref?: string;
}

/** Takes down a Run in full detail. The core cuts it to the level that is asked for. */
export interface Recorder {
  /** Appends a copy of a step that is not control flow. `input` and `output` default to null, `outcome` to success. */
  step(step: Pick<TraceStep, 'id' | 'calls' | 'input' | 'output'> & { outcome?: Outcome }): void;
  /** Appends a branch or a loop, before its steps. `id` is its trace id. */
  control(id: string): ControlRecorder;
  /** Says why the Run must stop now, once it is cancelled or has used up its time or trace size. Ask before each step. */
  exhausted(): string | undefined;
}

/** Takes down what one activation of a branch or a loop does. */
export interface ControlRecorder {
  decide(took: string, because: string): void;
  /** For a fault of the construct itself, not of a step inside it. */
  fail(outcome: Outcome): void;
}

/** How a started Run ended. */
export interface RunResult {
  readonly outcome: Outcome;
  readonly output?: unknown;
}

/** A tool of an engine's own. The core checks required members and JSON types before it calls. */
export interface OwnTool<Program = unknown> {
  readonly name: string;
  readonly title: string;
  readonly description: string;
  readonly inputSchema: ArgumentsSchema;
  /** The shapes of success. They may use `{ $ref: '#/$defs/<shape>' }`; the request error is added. */
  readonly results: readonly JsonObject[];
  readonly annotations: { readOnlyHint: boolean; destructiveHint?: boolean; openWorldHint?: boolean };
  /** Whether it takes a program, under the Language's argument name (program-declaration). */
  readonly takesProgram?: boolean;
  /** Answers with a result or a request error. After a request error, the Runs that it started are forgotten. */
  call(args: JsonObject, core: Core<Program>): Awaitable<object>;
}

/** The `inputSchema` of a tool. */
export interface ArgumentsSchema {
  readonly type: 'object';
  readonly properties: Record<string, ArgumentSchema>;
  readonly required?: string[];
}

/** One argument of a tool. Breaking `type`, `enum` or `minimum` is a carrier error (III 7.1). */
export interface ArgumentSchema {
  readonly description: string;
  readonly type?: 'string' | 'number' | 'integer' | 'boolean' | 'object' | 'array';
  readonly enum?: readonly string[];
  readonly minimum?: number;
}

/** What the core lends to an own tool for the length of one call. */
export interface Core<Program = unknown> {
  readonly caller: Caller;
  /** Aborts when the request is cancelled, or its Session ends. */
  readonly signal: AbortSignal;
  /** The catalog now or, if the Language's is asynchronous, as it was last read: at the latest, when this call began. */
  catalog(): Catalog;
  /** Reads the catalog again, and waits for it if need be. */
  readCatalog(): Promise<Catalog>;
  /** Validates exactly as the validate tool does. */
  validate(source: unknown, context?: unknown): Promise<Validation<Program> | RequestError>;
  /**
   * Stores a valid program as a catalog entry and records its baseline (II 5.4). `entry.id` is the ref wanted: the
   * same body keeps its ref unless it has drifted, and another body gets `<id>_v2`, `<id>_v3` and so on. It throws if
   * the entry has no `input_schema`, or looks safer than the body.
   */
  promote(valid: Validation<Program>, entry: CatalogEntry): Promotion | RequestError;
  /** Validates a program again and runs it now as a stored Run, as a firing does. A refused Run is not stored. */
  startRun(source: unknown, input?: unknown, context?: unknown): Promise<ExecuteResponse | RequestError>;
  /** Does the same for a promoted program, which is compared with its baseline and not validated again (II 6.5.2). */
  startPromoted(ref: string, input?: unknown, context?: unknown): Promise<ExecuteResponse | RequestError>;
}

/** A validate response, with the decoded source and, if it is valid, the typed program. */
export interface Validation<Program = unknown> {
  readonly response: ValidateResponse;
  readonly source: unknown;
  readonly context?: unknown;
  readonly program?: Program;
}

/** A promoted program, and the token of the catalog that now holds it. */
export interface Promotion {
  readonly ref: string;
  readonly entry: CatalogEntry;
  readonly catalog_version: string;
}
