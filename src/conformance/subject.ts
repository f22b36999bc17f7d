import { programArgument } from '../host/discovery.ts';
import { declares, effectiveCapabilities, type Feature } from '../protocol/capabilities.ts';
import { CATALOG_TOOL, CLOSED_SETS_TOPIC, GUIDE_TOOL } from '../protocol/constants.ts';
import { durationMs } from '../protocol/duration.ts';
import { isObject, type JsonObject } from '../protocol/json.ts';
import { appendPointer, valueAt } from '../protocol/pointer.ts';
import type { RandomHex } from '../protocol/random.ts';
import type { CatalogEntry, ExecuteResponse, Guide, LanguageEntry, Manifest } from '../protocol/wire.ts';
import {
  TRAIT_NEEDED,
  TRAITS,
  type Binding,
  type HookFunctions,
  type Hooks,
  type Programs,
  type Promoted,
  type Sample,
  type Trait,
} from './binding.ts';
import { isSame, type ObservedReply } from './reply.ts';
import { isTimeout, type RecordedSession } from './session.ts';
import { appliesIf, skipUnless } from './skip.ts';
import type { ServerTarget } from './targets.ts';

/** Stands for a guide, an entry, a token, a ref, a Run or a tool that no server has. */
export const UNKNOWN = 'conformance_no_such_name';

/** Tokens are opaque, so any other than the current one is stale (opaque-equality-only). */
export const STALE_TOKEN = 'conformance_stale_token';

/** What is known of one Language of a target before a check begins. */
export interface SurveyedLanguage {
  readonly target: ServerTarget;
  readonly manifest: Manifest;
  readonly language: LanguageEntry;
  readonly tools: readonly JsonObject[];
  readonly binding?: Binding;
}

/** What a tester lends to a check. */
export interface Means {
  readonly session: RecordedSession;
  readonly randomHex: RandomHex;
  /** A clock in milliseconds. */
  now(): number;
  /** Opens a Session of the second caller. If the target has none, it is another Session of the first. */
  openOther(): Promise<RecordedSession>;
  /** Opens another Session of the first caller. */
  openAgain(): Promise<RecordedSession>;
}

const MOST_CATALOG_PAGES = 1000;

/** Tells whether a Language declares a capability or a sub-feature. */
export function subjectDeclares({ manifest, language }: SurveyedLanguage, feature: Feature): boolean {
  return declares(effectiveCapabilities(manifest, language), feature);
}

/** A Language under test. Its requests are built from the manifest, and its programs come from the binding. */
export class Subject {
  readonly #about: SurveyedLanguage;
  readonly means: Means;

  constructor(about: SurveyedLanguage, means: Means) {
    this.#about = about;
    this.means = means;
  }

  get language(): LanguageEntry {
    return this.#about.language;
  }

  get target(): ServerTarget {
    return this.#about.target;
  }

  declares(feature: Feature): boolean {
    return subjectDeclares(this.#about, feature);
  }

  /** Skips a vector that tests the absence of a feature, if the Language has it. */
  needsUndeclared(feature: Feature): void {
    appliesIf(!this.declares(feature), `${this.language.name} declares ${feature}, and the vector tests its absence.`);
  }

  /** Tells whether the binding says that the Language has no such thing. */
  lacks(trait: Trait): boolean {
    return this.#about.binding?.lacks?.includes(trait) ?? false;
  }

  /** Skips a check that is about something which the binding says the Language does not have. */
  needs(trait: Trait | undefined): void {
    if (trait) appliesIf(!this.lacks(trait), `${this.language.name} has no ${TRAITS[trait]}.`);
  }

  /** The binding's members, of which there are none without a binding. */
  get given(): Partial<Binding> {
    return this.#about.binding ?? {};
  }

  /** Gives something that the binding supplies, or skips the check and names it. */
  part<Value>(value: Value | undefined, hook: string, noun = hook): Value {
    const { binding, target } = this.#about;
    // Headers mean nothing to a command.
    if (hook === 'otherCaller' && target.hasProcessPerSession) return this.part(value, 'otherProcess');
    skipUnless(binding, `It needs a binding for ${this.language.name}.`, hook);
    skipUnless(value !== undefined, `The binding "${binding.name}" has no ${noun}.`, hook);
    return value;
  }

  sample<Name extends keyof Programs>(name: Name): NonNullable<Programs[Name]> {
    this.needs(TRAIT_NEEDED[name]);
    return this.part(this.given.programs?.[name] ?? undefined, `programs.${name}`);
  }

  /** Gives a hook, ready to be called in this Session, or skips the check. */
  hook<Name extends keyof Hooks>(name: Name): () => Promise<Hooks[Name]> {
    this.needs(TRAIT_NEEDED[name]);
    const hooks: Partial<HookFunctions> = this.given;
    const hook = this.part<HookFunctions[Name]>(hooks[name], name, `${name} hook`);
    const { session } = this.means;
    return () => session.ready().then(() => hook.call(hooks, session));
  }

  /** Gives what conflicts with `programs.valid` under one key: its other input, or else another program. */
  otherRun(): Sample {
    const valid = this.sample('valid');
    if (valid.otherInput !== undefined) return { ...valid, input: valid.otherInput };
    const { readOnly, warningsOnly, branching, emptyLoop, failsCleanly, invalid } = this.given.programs ?? {};
    // A conflict is found before validation (II 6.5.2), so even an invalid program will do.
    const others = [readOnly, warningsOnly, branching, emptyLoop, failsCleanly, invalid];
    const other = others.find((sample) => sample && !isSame(sample.program, valid.program));
    return { ...this.part(other, 'programs.valid.otherInput'), arguments: valid.arguments };
  }

  hidden(): NonNullable<Binding['hidden']> {
    this.needs('hidden-entries');
    return this.part(this.given.hidden, 'hidden', 'hidden entry');
  }

  /** Reads the state of the Engine through the binding. */
  state(): Promise<unknown> {
    return this.hook('state')();
  }

  /** Makes an idempotency key that has not been used. */
  freshKey(): string {
    return `conformance-${this.means.randomHex(16)}`;
  }

  /** The same Language, in a Session of the other caller. */
  async asOtherCaller(): Promise<Subject> {
    return new Subject(this.#about, { ...this.means, session: await this.means.openOther() });
  }

  /** The same Language and caller, in a new Session. Only a retention that is a duration reaches that far. */
  async inLaterSession(): Promise<Subject> {
    appliesIf(durationMs(this.language.retention ?? 'none'), 'The retention is not a duration.');
    skipUnless(
      !this.target.isAnonymous,
      'Without credentials, the Server may treat a new Session as a different caller.',
    );
    return this.inAnotherSession();
  }

  /** The same Language, in a second Session that is opened with the same credentials. */
  async inAnotherSession(): Promise<Subject> {
    return new Subject(this.#about, { ...this.means, session: await this.means.openAgain() });
  }

  /** Has the binding change the catalog of this caller, by whichever hook it has. */
  changeCatalog(): Promise<unknown> {
    return this.hook(this.given.changeEntry || !this.given.promote ? 'changeEntry' : 'promote')();
  }

  learn(args: JsonObject = {}): Promise<ObservedReply> {
    return this.means.session.callTool(GUIDE_TOOL, { language: this.language.name, ...args });
  }

  lookup(verb: string, args: JsonObject = {}): Promise<ObservedReply> {
    return this.means.session.callTool(CATALOG_TOOL, { language: this.language.name, verb, ...args });
  }

  validate({ program }: Sample, args: JsonObject = {}): Promise<ObservedReply> {
    return this.#callLoop('validate', {
      [this.#argument('validate')]: program,
      context: 'context' in args ? undefined : this.#context(),
      ...args,
    });
  }

  /** Adds `mode` and `context` where the Language needs them. A vector takes one away by passing undefined. */
  execute(sample: Sample | undefined, args: JsonObject = {}): Promise<ObservedReply> {
    return this.#callLoop('execute', {
      ...(sample && { [this.#argument('execute')]: sample.program, input: sample.input }),
      context: sample ? this.#context() : this.language.context_schema && this.given.context,
      mode: this.language.execution === 'both' ? 'immediate' : undefined,
      ...sample?.arguments,
      ...args,
    });
  }

  /** Sends a program that the Engine has to give up on. The bound is the Engine's, so a long wait proves nothing. */
  async validateBounded(): Promise<{ reply: ObservedReply | undefined; elapsedMs: number; withinMs: number }> {
    const { withinMs = Infinity, ...sample } = this.sample('pathological');
    await this.means.session.ready();
    const start = this.means.now();
    const reply = await this.validate(sample).catch((error: unknown) => {
      if (!isTimeout(error)) throw error;
      const reason =
        'The harness stopped waiting, but the Server’s own time limit may be longer. Allow a longer timeout.';
      skipUnless(this.means.now() - start > withinMs, reason, 'programs.pathological.withinMs');
      return undefined;
    });
    return { reply, elapsedMs: Math.round(this.means.now() - start), withinMs };
  }

  fetchTrace(runId: unknown, level?: string, question?: string): Promise<ObservedReply> {
    return this.#callLoop('trace', { run_id: runId, trace_level: level, question });
  }

  /** Runs a promoted program. */
  executeRef({ ref, input }: Promoted, args: JsonObject = {}): Promise<ObservedReply> {
    return this.execute(undefined, { program_ref: ref, input, ...args });
  }

  /** Runs the valid program as part of a setup. */
  async startRun(args: JsonObject): Promise<ExecuteResponse> {
    const reply = await this.execute(this.sample('valid'), args);
    const run = reply.need('ExecuteResponse');
    if (reply.hasStarted) return run;
    throw new Error(`The setup needs a started Run, and programs.valid was refused with ${run.outcome.status}.`);
  }

  async guides(): Promise<Guide[]> {
    return (await this.learn()).need('GuideIndexResult').guides;
  }

  /** Brings the closed-sets guide into the log, where the rules read it. */
  async fetchClosedSets(): Promise<void> {
    const guide = (await this.guides()).find(({ topics }) => topics.includes(CLOSED_SETS_TOPIC));
    if (!guide) throw new Error(`The setup needs the guide with the topic ${CLOSED_SETS_TOPIC}, and there is none.`);
    (await this.learn({ id: guide.id })).need('GuideFetchResult');
  }

  async currentToken(): Promise<string> {
    return (await this.lookup('list', { limit: 1 })).need('CatalogListResult').catalog_version;
  }

  /** Lists the whole catalog, in pages of the server's own size. */
  async pages(): Promise<ObservedReply[]> {
    const pages = new Map<string | undefined, ObservedReply>();
    let cursor: string | undefined;
    do {
      if (pages.has(cursor) || pages.size === MOST_CATALOG_PAGES) throw new Error('The catalog list never ends.');
      const page = await this.lookup('list', { cursor });
      pages.set(cursor, page);
      cursor = page.need('CatalogListResult').next_cursor;
    } while (cursor !== undefined);
    return [...pages.values()];
  }

  async entries(): Promise<CatalogEntry[]> {
    return (await this.pages()).flatMap((page) => page.need('CatalogListResult').items);
  }

  /** Makes what is no program in any Language, of a JSON type that the validate tool takes. */
  nonsense(): Sample {
    const schema = valueAt(
      this.#loopTool('validate'),
      appendPointer('/inputSchema/properties', this.#argument('validate')),
    );
    const [type] = [valueAt(schema, '/type')].flat();
    const text = `${UNKNOWN} )(`;
    return { program: type === 'object' ? { [UNKNOWN]: text } : type === 'array' ? [text] : text };
  }

  #loopTool(stage: 'validate' | 'execute'): JsonObject {
    return this.#about.tools.find(({ name }) => name === this.language.loop[stage]) ?? {};
  }

  #argument(stage: 'validate' | 'execute'): string {
    const { name, _meta } = this.#loopTool(stage);
    const tool = { name: String(name), inputSchema: {}, ...(isObject(_meta) && { _meta }) };
    const argument = this.given.argument ?? programArgument(tool, this.language.name);
    if (argument !== undefined) return argument;
    throw new Error(`The ${stage} tool does not declare its program argument (program-declaration).`);
  }

  #context(): unknown {
    return this.language.context_schema && this.part(this.given.context, 'context');
  }

  #callLoop(stage: keyof LanguageEntry['loop'], args: JsonObject): Promise<ObservedReply> {
    const tool = this.language.loop[stage];
    if (tool === undefined) throw new Error(`The manifest has no loop.${stage}, although the capability is declared.`);
    return this.means.session.callTool(tool, args);
  }
}
