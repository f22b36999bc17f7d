import { programArgument } from '../host/discovery.ts';
import { declares, effectiveCapabilities, type Feature } from '../protocol/capabilities.ts';
import { CATALOG_TOOL, CLOSED_SETS_TOPIC, GUIDE_TOOL, REFUSAL_STATUSES } from '../protocol/constants.ts';
import { isObject, isOneOf, type JsonObject } from '../protocol/json.ts';
import type { RandomHex } from '../protocol/random.ts';
import type { CatalogEntry, ExecuteResponse, Guide, LanguageEntry, Manifest } from '../protocol/wire.ts';
import type { Binding, Programs, Sample } from './binding.ts';
import { orSkip } from './judge.ts';
import type { Reply } from './reply.ts';
import type { RecordedSession } from './session.ts';

/** One Language of a target, with the binding for it if there is one. */
export interface LanguageSubject {
  readonly manifest: Manifest;
  readonly language: LanguageEntry;
  readonly tools: readonly JsonObject[];
  readonly binding?: Binding;
}

/** What a trial lends to a probe. */
export interface ProbeMeans {
  readonly session: RecordedSession;
  readonly randomHex: RandomHex;
  /** A clock in milliseconds. */
  now(): number;
  /** Whether the target has a second caller. Without one, `openOther` gives another Session of the same caller. */
  readonly hasOtherCaller: boolean;
  openOther(): Promise<RecordedSession>;
}

const MOST_CATALOG_PAGES = 1000;

/** Tells whether a Language declares a capability or a sub-feature. */
export function subjectDeclares({ manifest, language }: LanguageSubject, feature: Feature): boolean {
  return declares(effectiveCapabilities(manifest, language), feature);
}

/** The operations on one Language, with requests built from the manifest and programs taken from the binding. */
export class Probe {
  readonly #subject: LanguageSubject;
  readonly means: ProbeMeans;

  constructor(subject: LanguageSubject, means: ProbeMeans) {
    this.#subject = subject;
    this.means = means;
  }

  get language(): LanguageEntry {
    return this.#subject.language;
  }

  declares(feature: Feature): boolean {
    return subjectDeclares(this.#subject, feature);
  }

  /** Skips a vector that tests the absence of a feature, if the Language has it. */
  needsUndeclared(feature: Feature): void {
    orSkip(!this.declares(feature), `${this.language.name} declares ${feature}, and the vector tests its absence.`);
  }

  /** The binding, or a SKIP. */
  get binding(): Binding {
    return orSkip(this.#subject.binding, `It needs a binding for ${this.language.name}.`);
  }

  /** Gives a part of the binding, or skips the vector. */
  part<Value>(value: Value | undefined, name: string): Value {
    return orSkip(value, `The binding "${this.binding.name}" has no ${name}.`);
  }

  sample<Name extends keyof Programs>(name: Name): NonNullable<Programs[Name]> {
    return this.part(this.binding.programs?.[name] ?? undefined, `programs.${name}`);
  }

  /** Reads the state of the Engine through the binding. */
  state(): Promise<unknown> {
    return this.part(this.binding.state, 'state hook').call(this.binding, this.means.session);
  }

  /** The same Language, in a Session of the other caller. */
  async asOtherCaller(): Promise<Probe> {
    return new Probe(this.#subject, { ...this.means, session: await this.means.openOther() });
  }

  learn(args: JsonObject = {}): Promise<Reply> {
    return this.means.session.callTool(GUIDE_TOOL, { language: this.language.name, ...args });
  }

  lookup(verb: string, args: JsonObject = {}): Promise<Reply> {
    return this.means.session.callTool(CATALOG_TOOL, { language: this.language.name, verb, ...args });
  }

  validate({ program }: Sample, args: JsonObject = {}): Promise<Reply> {
    return this.#callLoop('validate', { ...this.#programArguments('validate', program), ...args });
  }

  /** Adds `mode` and `context` where the Language needs them. A vector takes one away by passing undefined. */
  execute(sample: Sample | undefined, args: JsonObject = {}): Promise<Reply> {
    return this.#callLoop('execute', {
      ...(sample && { ...this.#programArguments('execute', sample.program), input: sample.input }),
      context: this.language.context_schema && this.#subject.binding?.context,
      mode: this.language.execution === 'both' ? 'immediate' : undefined,
      ...sample?.arguments,
      ...args,
    });
  }

  fetchTrace(runId: unknown, level?: string): Promise<Reply> {
    return this.#callLoop('trace', { run_id: runId, trace_level: level });
  }

  /** Runs the valid program as part of a setup. */
  async startRun(args: JsonObject): Promise<ExecuteResponse> {
    const run = (await this.execute(this.sample('valid'), args)).need('ExecuteResponse');
    if (!isOneOf(REFUSAL_STATUSES, run.outcome.status)) return run;
    throw new Error(`The setup needs a started Run, and programs.valid was refused with ${run.outcome.status}.`);
  }

  async guides(): Promise<Guide[]> {
    return (await this.learn()).need('GuideIndexResult').guides;
  }

  /** Fetches the closed-sets guide, and gives a test of whether it lists a word. */
  async closedSets(): Promise<(word: unknown) => boolean> {
    const guide = (await this.guides()).find(({ topics }) => topics.includes(CLOSED_SETS_TOPIC));
    if (!guide) throw new Error(`The setup needs the guide with the topic ${CLOSED_SETS_TOPIC}, and there is none.`);
    const { body } = (await this.learn({ id: guide.id })).need('GuideFetchResult').guide;
    return (word) => typeof word === 'string' && (mentions(body, word) || mentions(body.replaceAll('\\', ''), word));
  }

  async currentToken(): Promise<string> {
    return (await this.lookup('list', { limit: 1 })).need('CatalogListResult').catalog_version;
  }

  /** Lists the whole catalog, in pages of the server's own size. */
  async entries(): Promise<CatalogEntry[]> {
    const entries: CatalogEntry[] = [];
    const cursors = new Set<string | undefined>();
    let cursor: string | undefined;
    do {
      if (cursors.has(cursor) || cursors.size === MOST_CATALOG_PAGES) throw new Error('The catalog list never ends.');
      cursors.add(cursor);
      const page = (await this.lookup('list', { cursor })).need('CatalogListResult');
      entries.push(...page.items);
      cursor = page.next_cursor;
    } while (cursor !== undefined);
    return entries;
  }

  #programArguments(stage: 'validate' | 'execute', program: unknown): JsonObject {
    const { language, tools } = this.#subject;
    const { name = '', _meta } = tools.find((tool) => tool.name === language.loop[stage]) ?? {};
    const tool = { name: String(name), inputSchema: {}, ...(isObject(_meta) && { _meta }) };
    const argument = this.binding.argument ?? programArgument(tool, language.name);
    if (argument === undefined) {
      throw new Error(`The ${stage} tool does not declare its program argument (program-declaration).`);
    }
    return { [argument]: program, context: language.context_schema && this.part(this.binding.context, 'context') };
  }

  #callLoop(stage: keyof LanguageEntry['loop'], args: JsonObject): Promise<Reply> {
    const tool = this.language.loop[stage];
    if (tool === undefined) throw new Error(`The manifest has no loop.${stage}, although the capability is declared.`);
    return this.means.session.callTool(tool, args);
  }
}

/** Tells whether a text has a name as a whole word, not as part of a longer name. */
export function mentions(text: string, name: string): boolean {
  const literal = name.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
  return name !== '' && new RegExp(`(?<!\\w)${literal}(?!\\w)`).test(text);
}
