import { isArray, type JsonObject } from '../../../protocol/json.ts';
import { UNKNOWN, type Subject } from '../../subject.ts';

// These requests judge nothing. They bring into the log what the checks of the catalog need to see.

const MOST_PAGES = 40;
const MOST_VALUES = 3;

/** Follows a list to its end, unless it is very long. */
async function follow(subject: Subject, filter: JsonObject, limit?: number): Promise<void> {
  let cursor: unknown;
  for (let page = 0; page === 0 || (typeof cursor === 'string' && page < MOST_PAGES); page++)
    cursor = (await subject.lookup('list', { ...filter, limit, cursor })).at('/next_cursor');
}

/** Lists the catalog by kind, by tag and by text, each in small pages, and asks for names that no entry has. */
export async function filterAndPage(subject: Subject): Promise<void> {
  if (!subject.declares('catalog')) return;
  const entries = await subject.entries();
  // The last entries come first, since a filter that is applied after the page is cut loses those.
  const lastFirst = entries.toReversed();
  const some = <Value>(values: Value[]): Value[] => [...new Set(values)].slice(0, MOST_VALUES);
  const tagged = lastFirst.filter(({ tags }) => isArray(tags) && tags.length > 0);
  const filters: JsonObject[] = [
    ...some(lastFirst.map(({ kind }) => kind)).map((kind) => ({ kind })),
    ...some(tagged.flatMap(({ tags = [] }) => tags)).map((tag) => ({ tag })),
    ...tagged.slice(0, 1).map(({ kind, tags }) => ({ kind, tag: tags?.at(-1) })),
    ...(subject.declares('catalog.search') ? [{ q: lastFirst[0]?.id }, { q: lastFirst[0]?.kind }, { q: UNKNOWN }] : []),
  ];
  for (const filter of filters) {
    await follow(subject, filter);
    await follow(subject, filter, Math.ceil(entries.length / MOST_PAGES) || 1);
  }
  for (const limit of [entries.length - 1, entries.length, entries.length + 1]) {
    if (limit > 0) await follow(subject, {}, limit);
  }
  // An empty id is false to some programming languages, and every object of JavaScript has a constructor.
  for (const id of [...some(lastFirst.map((entry) => entry.id)), '', 'constructor'])
    await subject.lookup('get', { id });
}

/** Reads all that has to follow the catalog, before and after something that may change it. */
export async function readAround<Result>(subject: Subject, change: () => Promise<Result>): Promise<Result> {
  if (!subject.declares('catalog')) return change();
  const read = async (): Promise<unknown> => {
    const pages = await subject.pages();
    const uri = subject.language.catalog_resource;
    if (uri !== undefined) await subject.means.session.request('resources/read', { uri });
    await subject.lookup('get', { id: UNKNOWN });
    await subject.validate(subject.nonsense(), { context: subject.language.context_schema && subject.given.context });
    await subject.currentToken();
    return pages[0]?.at('/catalog_version');
  };
  const token = await read();
  const result = await change();
  await read();
  if (subject.declares('catalog.changed_since')) await subject.lookup('changed_since', { catalog_version: token });
  return result;
}

/** Lists the catalog on either side of a Run, which is no cause for a new token by itself. */
export async function listAroundRun(subject: Subject): Promise<void> {
  if (!subject.declares('execute')) return;
  const valid = subject.sample('valid');
  await readAround(subject, () => subject.execute(valid));
}
