import type { ErrorKind } from '../protocol/constants.ts';
import { hashText } from '../protocol/hash.ts';
import { isOneOf, jsonSize, type JsonObject } from '../protocol/json.ts';
import { requestError } from '../protocol/results.ts';
import { quote, quoteAll } from '../protocol/suggest.ts';
import type { CatalogEntry, CatalogToolOutput, RequestError } from '../protocol/wire.ts';
import { copyAnswer } from './bounds.ts';
import type { Catalog } from './language.ts';
import type { Runtime } from './runtime.ts';
import type { Task } from './task.ts';

/** The most entries on one page (catalog-limit-cap). */
export const PAGE_SIZE = 100;

/** The size at which a page ends early. */
export const PAGE_BYTES = 256 * 1024;

export const VERB_NAMES = ['list', 'get', 'changed_since'] as const;

interface Verb {
  readonly members: readonly string[];
  answer(args: JsonObject, catalog: Catalog, runtime: Runtime): CatalogToolOutput;
}

const VERBS: Record<(typeof VERB_NAMES)[number], Verb> = {
  list: { members: ['kind', 'tag', 'q', 'cursor', 'limit'], answer: list },
  get: { members: ['id'], answer: get },
  changed_since: { members: ['catalog_version'], answer: changedSince },
};

/** Answers one verb of the catalog (II 6.3, III 4.2). */
export async function lookup(runtime: Runtime, args: JsonObject, task: Task): Promise<CatalogToolOutput> {
  if (!runtime.declares('catalog'))
    return requestError('invalid_request', `${runtime.declaration.name} has no catalog.`);
  await runtime.promotions.refresh();
  const catalog = await runtime.catalog.read(task);
  const { verb } = args;
  if (!isOneOf(VERB_NAMES, verb)) return refuse(catalog, `Send a verb: ${quoteAll(VERB_NAMES)}.`);
  for (const other of VERB_NAMES.filter((name) => name !== verb)) {
    const foreign = VERBS[other].members.find((member) => args[member] !== undefined);
    if (foreign) return refuse(catalog, `${foreign} belongs to the verb "${other}". Leave it out of "${verb}".`);
  }
  return copyAnswer(VERBS[verb].answer(args, catalog, runtime), runtime.environment.limits);
}

/** Makes a request error that carries the token (lookup-carries-version, lookup-error-carries-version). */
function refuse(catalog: Catalog, message: string, kind: ErrorKind = 'invalid_request'): RequestError {
  return { ...requestError(kind, message), catalog_version: catalog.version };
}

function list({ kind, tag, q, cursor, limit }: JsonObject, catalog: Catalog, runtime: Runtime): CatalogToolOutput {
  const kinds = runtime.declaration.kinds ?? [];
  const tags = [...new Set(catalog.entries.flatMap((entry) => entry.tags ?? []))].sort();
  const after = typeof cursor === 'string' ? cursor.slice(cursor.indexOf('.') + 1) : '';

  if (q !== undefined && !runtime.declares('catalog.search')) {
    return refuse(catalog, 'This catalog has no free-text search. Leave out q, and filter by kind or tag.');
  }
  if (typeof kind === 'string' && !kinds.includes(kind)) {
    return refuse(
      catalog,
      `The catalog has no kind ${quote(kind)}. The kinds are ${quoteAll(kinds)}. Leave out kind to list entries of every kind.`,
    );
  }
  if (typeof tag === 'string' && !tags.includes(tag)) {
    return refuse(catalog, `The catalog has no tag ${quote(tag)}. Its tags: ${quoteAll(tags) || 'none'}.`);
  }
  if (cursor !== undefined && cursor !== cursorAfter(after)) {
    return refuse(
      catalog,
      'That cursor did not come from this catalog. Send the previous page’s next_cursor unchanged, or leave out cursor.',
    );
  }

  const words = typeof q === 'string' ? q.toLowerCase() : undefined;
  const matches = catalog.entries.filter(
    (entry) =>
      entry.id > after &&
      (kind === undefined || entry.kind === kind) &&
      (tag === undefined || isOneOf(entry.tags ?? [], tag)) &&
      (words === undefined || mentions(entry, words)),
  );
  const items: CatalogEntry[] = [];
  let bytes = 0;
  for (const entry of matches.slice(0, Math.min(typeof limit === 'number' ? limit : PAGE_SIZE, PAGE_SIZE))) {
    items.push(entry);
    if ((bytes += jsonSize(entry)) >= PAGE_BYTES) break;
  }
  const last = items.length < matches.length ? items.at(-1) : undefined;
  return { items, ...(last && { next_cursor: cursorAfter(last.id) }), catalog_version: catalog.version };
}

/** A cursor names the last entry given, so paging neither skips nor repeats when the catalog changes. */
function cursorAfter(id: string): string {
  return `${hashText(id, 8)}.${id}`;
}

function mentions({ id, name, description = '', tags = [] }: CatalogEntry, words: string): boolean {
  return [id, name, description, ...tags].some((text) => text.toLowerCase().includes(words));
}

function get({ id }: JsonObject, catalog: Catalog): CatalogToolOutput {
  if (typeof id !== 'string') return refuse(catalog, 'The verb "get" needs an id. Use the verb "list" to see the ids.');
  const entry = catalog.get(id);
  // The message never echoes the id (whole-result-indistinguishable).
  if (!entry) return refuse(catalog, 'No entry has that id. The verb "list" shows what exists.', 'not_found');
  return { entry, catalog_version: catalog.version };
}

function changedSince({ catalog_version: since }: JsonObject, catalog: Catalog, runtime: Runtime): CatalogToolOutput {
  if (!runtime.declares('catalog.changed_since')) {
    return refuse(
      catalog,
      'This catalog does not offer "changed_since". Use "list", and compare its catalog_version with your earlier catalog_version.',
    );
  }
  if (typeof since !== 'string') return refuse(catalog, 'The verb "changed_since" needs an earlier catalog_version.');
  const changes = runtime.catalog.changes(since, catalog.version);
  if (!changes)
    return refuse(catalog, 'The server has no record of that catalog_version. Use "list" instead.', 'unknown_baseline');
  return { changes, catalog_version: catalog.version };
}
