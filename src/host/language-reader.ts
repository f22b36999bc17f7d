import { declares, type Feature } from '../protocol/capabilities.ts';
import { CATALOG_TOOL, GUIDE_TOOL } from '../protocol/constants.ts';
import { isOneOf, type JsonObject } from '../protocol/json.ts';
import type * as Wire from '../protocol/wire.ts';
import * as read from './answers.ts';
import type { Answer, Failure } from './answers.ts';
import { programArgument, usableCapabilities } from './discovery.ts';
import type { Link } from './link.ts';

/** The filters of a catalog listing. */
export interface CatalogQuery {
  readonly kind?: string;
  readonly tag?: string;
  readonly q?: string;
}

const MOST_PAGES = 1000;

/** Answers for the Server when its manifest rules a request out, so that the request is never sent. */
export function notOffered(message: string): Failure {
  return {
    type: 'request-error',
    kind: 'invalid_request',
    message,
    value: { error: { kind: 'invalid_request', message } },
  };
}

/** The operations on one Language that have no effects. Each request is built from the manifest. */
export class LanguageReader {
  readonly name: string;
  protected readonly link: Link;

  constructor(link: Link, name: string) {
    this.link = link;
    this.name = name;
  }

  /** Its entry in the latest manifest. */
  get manifestEntry(): Wire.LanguageEntry | undefined {
    return this.link.discovery.manifest.languages.find(({ name }) => name === this.name);
  }

  declares(feature: Feature): boolean {
    const entry = this.manifestEntry;
    return entry !== undefined && declares(usableCapabilities(this.link.discovery.manifest, entry), feature);
  }

  /** The argument in which a loop tool takes this Language's programs. */
  programArgument(stage: 'validate' | 'execute'): string | undefined {
    const tool = this.link.discovery.tools.find(({ name }) => name === this.manifestEntry?.loop[stage]);
    return programArgument(tool, this.name);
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
    const needs = query.q === undefined ? 'catalog' : 'catalog.search';
    const items: Wire.CatalogEntry[] = [];
    let cursor: string | undefined;
    let version: string | undefined;
    for (let page = 0; page < MOST_PAGES; page++) {
      const answer = await this.#access(CATALOG_TOOL, [needs], { verb: 'list', ...query, cursor }, read.isCatalogPage);
      if (answer.type !== 'result') return answer;
      items.push(...answer.value.items);
      version ??= answer.value.catalog_version;
      cursor = answer.value.next_cursor;
      if (typeof cursor !== 'string') return result({ items, catalog_version: version });
    }
    return { type: 'carrier-error', message: `The catalog has not ended after ${MOST_PAGES} pages. Narrow the query.` };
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
    return (await this.refusal(['validate'])) ?? this.callLoop('validate', { program }, { context }, read.isValidation);
  }

  /** Fetches a stored Run through the second door. */
  async fetchTrace(runId: string, level?: 'summary' | 'full'): Promise<Answer<Wire.TraceFetchResponse>> {
    const args = { run_id: runId, trace_level: level };
    return (await this.refusal(['trace_fetch'])) ?? this.callLoop('trace', undefined, args, read.isStoredRun);
  }

  /** Brings discovery up to date, and says why not to send a request that needs these features (discover-first). */
  protected async refusal(needs: readonly Feature[]): Promise<Failure | undefined> {
    const failure = await this.link.refresh();
    const missing = needs.find((feature) => !this.declares(feature));
    return failure ?? (missing && notOffered(`${this.name} does not declare ${missing}, so nothing was sent.`));
  }

  protected async callLoop<Value>(
    stage: keyof Wire.LoopObject,
    inline: { program: unknown } | undefined,
    args: JsonObject,
    fits: (value: unknown) => value is Value,
  ): Promise<Answer<Value>> {
    const tool = this.manifestEntry?.loop[stage];
    if (tool === undefined) return notOffered(`The manifest names no ${stage} tool for ${this.name}.`);
    if (!inline || stage === 'trace') return this.link.call(tool, args, fits);
    const argument = this.programArgument(stage);
    if (argument === undefined) return notOffered(`${tool} does not declare which argument takes ${this.name}.`);
    return this.link.call(tool, { [argument]: inline.program, ...args }, fits);
  }

  async #access<Value>(
    tool: string,
    needs: readonly Feature[],
    args: JsonObject,
    fits: (value: unknown) => value is Value,
  ): Promise<Answer<Value>> {
    return (await this.refusal(needs)) ?? this.link.call(tool, { language: this.name, ...args }, fits);
  }
}

function result<Value>(value: Value): Answer<Value> {
  return { type: 'result', value };
}

function withKnownLevel<Guide extends Wire.Guide>(guide: Guide): Guide {
  return isOneOf(['core', 'examples'], guide.level) ? guide : { ...guide, level: 'reference' };
}
