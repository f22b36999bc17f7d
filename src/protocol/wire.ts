// Generated from schemas/1.1/pilotage.schema.json by `npm run generate`. Edit the schema, not this file.

/**
 * A Pilotage version, as major.minor.
 */
export type VersionString = string;

/**
 * A Language name, as family/version. It means something only on its own Server.
 */
export type LanguageIdentifier = string;

/**
 * The sub-features of a declared capability. Only the value true declares one.
 */
export interface CapabilitySettings {
  /**
   * Under catalog: list takes free text.
   */
  search?: boolean;
  /**
   * Under catalog: changes since a token can be asked for.
   */
  changed_since?: boolean;
  /**
   * Under guides: one topic can be fetched alone.
   */
  topic_fetch?: boolean;
  /**
   * Under execute: a body can be evaluated without effects.
   */
  test_run?: boolean;
  /**
   * Under execute: idempotency keys are honoured.
   */
  idempotency?: boolean;
  /**
   * Under trace_fetch: prose can accompany the facts.
   */
  narrate?: boolean;
}

/**
 * True or a settings object declares a capability; false does not.
 */
export type CapabilityValue = boolean | CapabilitySettings;

/**
 * What a Server, or one of its Languages, supports.
 */
export interface CapabilityDeclaration {
  guides?: CapabilityValue;
  catalog?: CapabilityValue;
  validate?: CapabilityValue;
  plan?: CapabilityValue;
  execute?: CapabilityValue;
  trace_fetch?: CapabilityValue;
}

/**
 * The names of the loop tools of a Language.
 */
export interface LoopObject {
  /**
   * The tool that validates and plans.
   */
  validate: string;
  /**
   * The tool that executes.
   */
  execute?: string;
  /**
   * The tool that fetches stored traces.
   */
  trace?: string;
}

/**
 * How long Runs stay fetchable: none, session, or an ISO 8601 duration.
 */
export type Retention = string;

/**
 * One Language in the manifest.
 */
export interface LanguageEntry {
  name: LanguageIdentifier;
  /**
   * A name for people.
   */
  title: string;
  /**
   * The tool that serves guides.
   */
  guides: 'pilotage_get_guide';
  /**
   * The tool that serves the catalog.
   */
  catalog?: 'pilotage_catalog';
  /**
   * The URI of the guide index as a resource.
   */
  guides_resource?: string;
  /**
   * The URI of the catalog as a resource.
   */
  catalog_resource?: string;
  loop: LoopObject;
  capabilities?: CapabilityDeclaration;
  /**
   * How diagnostics point into a program.
   */
  locator: 'json-pointer' | 'text-range';
  /**
   * Whether programs run at once, are installed, or either.
   */
  execution?: 'immediate' | 'deploy' | 'both';
  /**
   * The most detailed trace level on offer.
   */
  trace?: 'summary' | 'full';
  /**
   * Whether a trace shows the inside of a promoted program that a step calls. The default is opaque.
   */
  trace_subprogram?: 'opaque' | 'expanded';
  retention?: Retention;
  /**
   * Whose authority a promoted body runs under. The default is caller.
   */
  promotion_authority?: 'caller' | 'promoter';
  /**
   * A JSON Schema of the context that validation needs.
   */
  context_schema?: Record<string, unknown>;
}

/**
 * How a Server describes itself. Capabilities stand at the top, or on every Language, or both.
 */
export interface Manifest {
  pilotage: VersionString;
  /**
   * One entry for each Language.
   *
   */
  languages: LanguageEntry[];
  capabilities?: CapabilityDeclaration;
}

/**
 * One teaching unit of a Language.
 */
export interface Guide {
  /**
   * Unique across the Server.
   */
  id: string;
  /**
   * A name for people.
   */
  title: string;
  /**
   * When to read it.
   */
  level: 'core' | 'reference' | 'examples';
  /**
   * The topics that it covers. The topic closed-sets is reserved.
   */
  topics: string[];
  language: LanguageIdentifier;
  /**
   * Changes whenever the content does.
   */
  version: string;
  /**
   * The size of the body in UTF-8.
   */
  size_bytes: number;
  /**
   * A rough token count, for information.
   */
  tokens_estimate?: number;
  /**
   * The media type of the body. The default is text/markdown.
   */
  format?: string;
  /**
   * The content.
   */
  body?: string;
}

/**
 * The guides of a Language, without their bodies.
 */
export interface GuideIndexResult {
  /**
   * Every guide.
   */
  guides: Guide[];
}

/**
 * One guide, with its body.
 */
export interface GuideFetchResult {
  guide: Guide & { body: string };
}

/**
 * Risk as three booleans that any Host can gate on.
 */
export interface RiskHints {
  /**
   * Nothing lasting changes, and nothing shows outside the Run.
   */
  readOnly: boolean;
  /**
   * Something may be deleted or altered for good.
   */
  destructive: boolean;
  /**
   * Something outside the domain of the Server may be reached.
   */
  openWorld: boolean;
}

/**
 * One live name. Its risk is the most that the Language can do to it.
 */
export interface CatalogEntry {
  /**
   * Stable and unique.
   */
  id: string;
  /**
   * A kind from the closed set of the Engine.
   */
  kind: string;
  /**
   * A name for people.
   */
  name: string;
  /**
   * Prose from the Server.
   */
  description?: string;
  /**
   * A JSON Schema of the input of a callable entry.
   */
  input_schema?: Record<string, unknown>;
  /**
   * A JSON Schema of the output where that is known statically, or null.
   */
  output_schema?: Record<string, unknown> | null;
  /**
   * A risk level from the closed set of the Engine.
   */
  risk: string;
  risk_hints: RiskHints;
  /**
   * Labels for grouping entries, for information.
   */
  tags?: string[];
  /**
   * The Languages that can name it. Absent means all.
   */
  languages?: LanguageIdentifier[];
  /**
   * Opaque; changes with the entry.
   */
  revision?: string;
}

/**
 * One page of the catalog.
 */
export interface CatalogListResult {
  /**
   * The entries of this page.
   */
  items: CatalogEntry[];
  /**
   * Present while more remains.
   */
  next_cursor?: string;
  /**
   * The opaque token of the catalog as this caller sees it now.
   */
  catalog_version: string;
}

/**
 * One catalog entry.
 */
export interface CatalogGetResult {
  entry: CatalogEntry;
  /**
   * The opaque token of the catalog as this caller sees it now.
   */
  catalog_version: string;
}

/**
 * What changed in the catalog since a token.
 */
export interface CatalogChangedResult {
  /**
   * One item for each entry that differs.
   */
  changes: {
    /**
     * The entry.
     */
    id: string;
    /**
     * What happened to it.
     */
    change: 'added' | 'removed' | 'modified';
  }[];
  /**
   * The opaque token of the catalog as this caller sees it now.
   */
  catalog_version: string;
}

/**
 * A place in a text.
 */
export interface TextPosition {
  /**
   * Counted from 1.
   */
  line: number;
  /**
   * Counted from 1.
   */
  column: number;
}

/**
 * A stretch of a text.
 */
export interface TextRange {
  start: TextPosition;
  end: TextPosition;
}

/**
 * One finding about a program, its input or its context.
 */
export interface Diagnostic {
  /**
   * Only an error makes a program invalid.
   */
  severity: 'error' | 'warning';
  /**
   * A code from the closed set of the Language.
   */
  code: string;
  /**
   * Where: a JSON Pointer or a text range, as the locator of the Language says.
   */
  path: string | TextRange;
  range?: TextRange;
  /**
   * What is wrong, in prose.
   */
  message: string;
  /**
   * A suggested repair, in prose.
   */
  hint?: string;
}

/**
 * One step of a plan, with the risk of this use.
 */
export interface PlanStep {
  /**
   * The step id.
   */
  id: string;
  /**
   * The catalog entry or promoted program that the step invokes.
   */
  calls?: string;
  /**
   * The branch arm that holds the step.
   */
  arm?: {
    /**
     * The id of the branch.
     */
    branch: string;
    /**
     * The label of the arm.
     */
    label: string;
  };
  /**
   * The id of the innermost loop that holds the step.
   */
  loop?: string;
  /**
   * A risk level from the closed set of the Engine.
   */
  risk: string;
  risk_hints: RiskHints;
}

/**
 * The static preview of a valid program.
 */
export interface Plan {
  /**
   * The steps, flat, in their expected order.
   */
  steps: PlanStep[];
  /**
   * The highest risk level, for information.
   */
  max_risk: string;
  max_risk_hints: RiskHints;
}

/**
 * How a Run or a step ended.
 */
export interface Outcome {
  /**
   * Whether it succeeded.
   */
  ok: boolean;
  /**
   * A reserved status, or one that the Engine lists.
   */
  status: string;
  /**
   * Null when ok, else a readable summary.
   */
  error: string | null;
}

/**
 * A choice that a branch or a loop made.
 */
export interface Decision {
  /**
   * The branch or loop.
   */
  at: string;
  /**
   * The label of the arm, or continue or exit.
   */
  took: string;
  /**
   * The reason, as it was evaluated.
   */
  because: string;
}

/**
 * One execution of one step.
 */
export interface TraceStep {
  /**
   * The step id, with #n for each enclosing loop.
   */
  id: string;
  /**
   * The catalog entry or promoted program that was invoked.
   */
  calls?: string;
  /**
   * What the step received. Only at level full.
   */
  input?: unknown;
  /**
   * What the step produced. It may be cut short at level summary.
   */
  output?: unknown;
  outcome: Outcome;
  /**
   * How long the step took, in milliseconds.
   */
  t_ms?: number;
  /**
   * The choices of a branch or a loop.
   */
  decisions?: Decision[];
}

/**
 * The record of a Run.
 */
export interface Trace {
  /**
   * Unique among the Runs of the Server.
   */
  run_id: string;
  /**
   * The effective level.
   */
  level: 'summary' | 'full';
  /**
   * Every executed step, flat, in the order reached.
   */
  steps: TraceStep[];
  /**
   * Figures of the Engine, for information.
   */
  stats?: Record<string, unknown>;
}

/**
 * The verdict on a program.
 */
export interface ValidateResponse {
  /**
   * True when no diagnostic is an error.
   */
  valid: boolean;
  /**
   * All findings. It may be empty.
   */
  diagnostics: Diagnostic[];
  /**
   * The opaque token of the catalog as this caller sees it now.
   */
  catalog_version?: string;
  plan?: Plan;
  /**
   * The ids of the catalog entries used, where plan is not declared.
   */
  references?: string[];
}

/**
 * An execute request under its abstract names, with exactly one of program and program_ref. It serves to check values, never as the inputSchema of a tool.
 */
export interface ExecuteRequest {
  /**
   * An inline program.
   */
  program?: unknown;
  /**
   * The reference of a promoted program.
   */
  program_ref?: string;
  /**
   * The values that the program takes.
   */
  input?: unknown;
  /**
   * The outside bindings that validation needs.
   */
  context?: unknown;
  /**
   * The detail of the inline trace.
   */
  trace_level?: 'none' | 'summary' | 'full';
  /**
   * Whether to keep the Run for fetching.
   */
  store?: boolean;
  /**
   * The token that the program was validated against.
   */
  expected_catalog_version?: string;
  /**
   * Makes a repeat return the first result.
   */
  idempotency_key?: string;
  /**
   * Evaluates the body without effects.
   */
  test_run?: boolean;
}

/**
 * The result of a Run, started or refused.
 */
export interface ExecuteResponse {
  /**
   * Names the Run.
   */
  run_id: string;
  outcome: Outcome;
  /**
   * The result of a successful Run; for a deploy, of the installation.
   */
  output?: unknown;
  /**
   * Present when the status is validation_error.
   */
  diagnostics?: Diagnostic[];
  trace?: Trace;
}

/**
 * A request for a stored Run.
 */
export interface TraceFetchRequest {
  /**
   * The Run.
   */
  run_id: string;
  /**
   * The most detail wanted.
   */
  trace_level?: 'summary' | 'full';
  /**
   * What the narration should answer, where narrate is declared.
   */
  question?: string;
}

/**
 * A stored Run.
 */
export interface TraceFetchResponse {
  /**
   * The Run.
   */
  run_id: string;
  outcome: Outcome;
  /**
   * Its result, where that was kept.
   */
  output?: unknown;
  trace: Trace;
  /**
   * Prose that interprets the facts.
   */
  narration?: string;
}

/**
 * The answer to a request that is well formed but cannot be served.
 */
export interface RequestError {
  /**
   * What went wrong.
   */
  error: {
    /**
     * What a Client branches on.
     */
    kind:
      | 'not_found'
      | 'invalid_request'
      | 'unknown_baseline'
      | 'idempotency_conflict'
      | 'bounds_exceeded'
      | 'unsupported'
      | 'internal';
    /**
     * Prose from the Server.
     */
    message: string;
  };
  /**
   * The opaque token of the catalog as this caller sees it now.
   */
  catalog_version?: string;
}

/**
 * All that pilotage_manifest can return.
 */
export type ManifestToolOutput = Manifest | RequestError;

/**
 * All that pilotage_get_guide can return.
 */
export type GetGuideToolOutput = GuideIndexResult | GuideFetchResult | RequestError;

/**
 * All that pilotage_catalog can return.
 */
export type CatalogToolOutput = CatalogListResult | CatalogGetResult | CatalogChangedResult | RequestError;

/**
 * All that a validate tool can return.
 */
export type ValidateToolOutput = ValidateResponse | RequestError;

/**
 * All that an execute tool can return.
 */
export type ExecuteToolOutput = ExecuteResponse | RequestError;

/**
 * All that a trace tool can return.
 */
export type TraceToolOutput = TraceFetchResponse | RequestError;

/**
 * Says which argument of a tool takes a Program, and in which Language.
 */
export type ProgramDeclaration =
  | {
      /**
       * The tool argument that carries the Program.
       */
      argument: string;
      language: LanguageIdentifier;
    }
  | {
      /**
       * One pair for each Language.
       *
       */
      languages: {
        /**
         * The tool argument that carries the Program.
         */
        argument: string;
        language: LanguageIdentifier;
      }[];
    };

/**
 * What a Server may attach to its initialize result: the manifest, its URI, or both.
 */
export interface InitializeMetaValue {
  manifest?: Manifest;
  /**
   * The URI of the manifest as a resource.
   */
  manifest_uri?: string;
}

/** Every shape, by its name under `$defs`. */
export interface Shapes {
  VersionString: VersionString;
  LanguageIdentifier: LanguageIdentifier;
  CapabilitySettings: CapabilitySettings;
  CapabilityValue: CapabilityValue;
  CapabilityDeclaration: CapabilityDeclaration;
  LoopObject: LoopObject;
  Retention: Retention;
  LanguageEntry: LanguageEntry;
  Manifest: Manifest;
  Guide: Guide;
  GuideIndexResult: GuideIndexResult;
  GuideFetchResult: GuideFetchResult;
  RiskHints: RiskHints;
  CatalogEntry: CatalogEntry;
  CatalogListResult: CatalogListResult;
  CatalogGetResult: CatalogGetResult;
  CatalogChangedResult: CatalogChangedResult;
  TextPosition: TextPosition;
  TextRange: TextRange;
  Diagnostic: Diagnostic;
  PlanStep: PlanStep;
  Plan: Plan;
  Outcome: Outcome;
  Decision: Decision;
  TraceStep: TraceStep;
  Trace: Trace;
  ValidateResponse: ValidateResponse;
  ExecuteRequest: ExecuteRequest;
  ExecuteResponse: ExecuteResponse;
  TraceFetchRequest: TraceFetchRequest;
  TraceFetchResponse: TraceFetchResponse;
  RequestError: RequestError;
  ManifestToolOutput: ManifestToolOutput;
  GetGuideToolOutput: GetGuideToolOutput;
  CatalogToolOutput: CatalogToolOutput;
  ValidateToolOutput: ValidateToolOutput;
  ExecuteToolOutput: ExecuteToolOutput;
  TraceToolOutput: TraceToolOutput;
  ProgramDeclaration: ProgramDeclaration;
  InitializeMetaValue: InitializeMetaValue;
}
