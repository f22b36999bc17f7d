import { declares, type Feature } from '../protocol/capabilities.ts';
import { CATALOG_TOOL, GUIDE_TOOL } from '../protocol/constants.ts';
import { isOneOf, type JsonObject } from '../protocol/json.ts';
import { numberFault } from '../protocol/numbers.ts';
import { optionFault, TEXT, wholeNumber } from '../protocol/options.ts';
import { RESERVED_ARGUMENTS } from '../protocol/run-options.ts';
import type * as Wire from '../protocol/wire.ts';
import * as read from './answers.ts';
import { notSent, type Answer, type Failure } from './answers.ts';
import type { ListedTool, SendOptions } from './connection.ts';
import { programArgument, usableCapabilities } from './discovery.ts';
import type { KnownServer } from './known-server.ts';
import { misuse } from './run-request.ts';

/** The filters of a catalog listing. */
export interface CatalogQuery {
  readonly kind?: string;
  readonly tag?: string;
  readonly q?: string;
  /** The size of each page. Every page is fetched. */
  readonly limit?: number;
}

const MOST_PAGES = 1000;

/** The operations on one Language that have no effects. Each request is built from the manifest. */
export class LanguageReader {
  readonly name: string;
  protected readonly server: KnownServer;

  constructor(server: KnownServer, name: string) {
    this.server = server;
    this.name = name;
  }

  /** Its entry in the latest manifest. */
  get manifestEntry(): Wire.LanguageEntry | undefined {
    return this.server.discovery.manifest.languages.find(({ name }) => name === this.name);
  }

  declares(feature: Feature): boolean {
    const entry = this.manifestEntry;
    return entry !== undefined && declares(usableCapabilities(this.server.discovery.manifest, entry), feature);
  }

  /** The argument in which a loop tool takes this Language's programs. */
  programArgument(stage: 'validate' | 'execute'): string | undefined {
    return programArgument(this.loopTool(stage), this.name);
  }

  /** The entry of a loop tool in `tools/list`. */
  loopTool(stage: keyof Wire.LoopObject): ListedTool | undefined {
    return this.server.discovery.tools.find(({ name }) => name === this.manifestEntry?.loop[stage]);
  }

  /** The schemas of the arguments of the execute tool that are neither reserved nor carry a program. */
  get ownArguments(): Map<string, unknown> {
    const tool = this.loopTool('execute');
    const programs = this.server.discovery.manifest.languages.map(({ name }) => programArgument(tool, name));
    const listed = Object.entries(tool?.inputSchema.properties ?? {});
    return new Map(listed.filter(([name]) => !isOneOf([...RESERVED_ARGUMENTS, ...programs], name)));
  }

  /** Lists the guides, without bodies. */
  async guides(): Promise<Answer<Wire.GuideIndexResult>> {
    const answer = await this.#access(GUIDE_TOOL, ['guides'], {}, read.isGuideIndex);
    return answer.type === 'result' ? result({ guides: answer.value.guides.map(withKnownLevel) }) : answer;
  }

  /** Fetches a guide, or one topic of it. */
  async guide(id: string, topic?: string): Promise<Answer<Wire.GuideFetchResult>> {
    const needs = topic === undefined ? 'guides' : 'guides.topic_fetch';
    const answer = await this.#access(GUIDE_TOOL, [needs], { id, topic }, read.isGuideFetch);
    return answer.type === 'result' ? result({ guide: withKnownLevel(answer.value.guide) }) : answer;
  }

  /** Lists the catalog, following every cursor. The token is the first page's, so a change meanwhile shows as drift. */
  async catalog(query: CatalogQuery = {}): Promise<Answer<Wire.CatalogListResult>> {
    const refusal = misuse(
      optionFault('catalog', query, { kind: TEXT, tag: TEXT, q: TEXT, limit: wholeNumber(1, 1e9) }),
    );
    if (refusal) return refusal;
    const needs = query.q === undefined ? 'catalog' : 'catalog.search';
    const items: Wire.CatalogEntry[] = [];
    let cursor: string | undefined;
    let version: string | undefined;
    for (let page = 0; page < MOST_PAGES; page++) {
      const answer = await this.#access(CATALOG_TOOL, [needs], { verb: 'list', ...query, cursor }, read.isCatalogPage);
      if (answer.type !== 'result') return answer;
      for (const item of answer.value.items) items.push(item);
      version ??= answer.value.catalog_version;
      cursor = answer.value.next_cursor;
      if (typeof cursor !== 'string') return result({ items, catalog_version: version });
    }
    return { type: 'carrier-error', message: `The catalog has more than ${MOST_PAGES} pages. Narrow the query.` };
  }

  /** Gets one catalog entry. */
  entry(id: string): Promise<Answer<Wire.CatalogGetResult>> {
    return this.#access(CATALOG_TOOL, ['catalog'], { verb: 'get', id }, read.isCatalogEntry);
  }

  /** Lists what has changed in the catalog since a token. */
  async changesSince(catalogVersion: string): Promise<Answer<Wire.CatalogChangedResult>> {
    const args = { verb: 'changed_since', catalog_version: catalogVersion };
    const answer = await this.#access(CATALOG_TOOL, ['catalog.changed_since'], args, read.isCatalogChanges);
    if (answer.type !== 'result') return answer;
    const changes = answer.value.changes.map((item) =>
      isOneOf(['added', 'removed'], item.change) ? item : { ...item, change: 'modified' as const },
    );
    return result({ ...answer.value, changes });
  }

  /** Validates a program. An invalid one is a result. */
  async validate(program: unknown, context?: unknown): Promise<Answer<Wire.ValidateResponse>> {
    const args =
      misuse(numberFault({ program, context })) ??
      (await this.refusal(['validate'])) ??
      this.withProgram('validate', program, { context });
    const answer = args.type === 'result' ? await this.callLoop('validate', args.value, read.isValidation) : args;
    if (answer.type === 'result' && answer.value.plan) {
      this.server.noteValidation(answer.value.catalog_version, [this.name, program, context, answer.value.plan]);
    }
    return answer;
  }

  /** Fetches a stored Run through the second door. */
  async fetchTrace(runId: string, level?: 'summary' | 'full'): Promise<Answer<Wire.TraceFetchResponse>> {
    const args = { run_id: runId, trace_level: level };
    return (await this.refusal(['trace_fetch'])) ?? this.callLoop('trace', args, read.isStoredRun);
  }

  /** Brings discovery up to date, and says why not to send a request that needs these features (discover-first). */
  protected async refusal(needs: readonly Feature[]): Promise<Failure | undefined> {
    const failure = await this.server.refresh();
    const missing = needs.find((feature) => !this.declares(feature));
    return failure ?? (missing && notSent(`${this.name} does not declare ${missing}, so nothing was sent.`));
  }

  /** Adds a program to the arguments of a loop tool, under the name that the tool declares. */
  protected withProgram(stage: 'validate' | 'execute', program: unknown, args: JsonObject): Answer<JsonObject> {
    const argument = this.programArgument(stage);
    if (argument !== undefined) return result({ [argument]: program, ...args });
    return notSent(`The ${stage} tool does not declare which argument takes the ${this.name} program.`);
  }

  protected async callLoop<Value>(
    stage: keyof Wire.LoopObject,
    args: JsonObject,
    fits: (value: unknown) => value is Value,
    options?: SendOptions,
  ): Promise<Answer<Value>> {
    const tool = this.manifestEntry?.loop[stage];
    if (tool === undefined) return notSent(`The manifest names no ${stage} tool for ${this.name}.`);
    return this.server.call(tool, args, fits, options);
  }

  async #access<Value>(
    tool: string,
    needs: readonly Feature[],
    args: JsonObject,
    fits: (value: unknown) => value is Value,
  ): Promise<Answer<Value>> {
    return (await this.refusal(needs)) ?? this.server.call(tool, { language: this.name, ...args }, fits);
  }
}

function result<Value>(value: Value): Answer<Value> {
  return { type: 'result', value };
}

function withKnownLevel<Guide extends Wire.Guide>(guide: Guide): Guide {
  return isOneOf(['core', 'examples'], guide.level) ? guide : { ...guide, level: 'reference' };
}
