import { fromHtml } from 'hast-util-from-html';
import { readdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { close, createIndex, type CustomRecord } from 'pagefind';
import { keyOf, spaced, wordsOf } from './browser/spelling.ts';
import { KINDS, recordsOf, type SearchRecord } from './records.ts';

/** Redirects, source files, and a rule's own page, since search lands on the rule in its Part. */
const UNSEARCHED = /^\/(r\/|source\/|spec\/requirements\/.)/;

/** Orders the records for queries that name several: by kind, and wire names by how often the site mentions them. */
function byDefiniteness(records: SearchRecord[]): SearchRecord[] {
  const mentions = new Map<string, number>();
  for (const { content } of records) {
    for (const word of content.match(/\w+(?:\.\w+)*/g) ?? []) mentions.set(word, (mentions.get(word) ?? 0) + 1);
  }
  const weight = ({ kind, title }: SearchRecord): number => (kind === 'Name' ? (mentions.get(title) ?? 0) : 0);
  return records.toSorted((a, b) => KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind) || weight(b) - weight(a));
}

/** Lists the words of the records, the most frequent first. */
function vocabulary(records: readonly SearchRecord[]): string[] {
  const uses = new Map<string, number>();
  for (const { title, content } of records) {
    const text = `${title} ${content}`;
    for (const word of new Set(wordsOf(`${text} ${spaced(text)}`))) uses.set(word, (uses.get(word) ?? 0) + 1);
  }
  return [...uses].sort(([a, m], [b, n]) => n - m || a.localeCompare(b, 'en')).map(([word]) => word);
}

/** Lists each run of words in a name: `catalog.changed_since` has `changed`, `changed_since` and so on. */
function partsOf(name: string): string[] {
  const words = wordsOf(spaced(name));
  return words.flatMap((_, from) => words.slice(from).map((_, more) => words.slice(from, from + more + 1).join(' ')));
}

/** Where a thing is defined counts for more than where it is tested or remarked on. */
function roleOf({ kind, url }: SearchRecord): string {
  if (kind === 'Vector' || kind === 'Editor’s note') return 'remarks';
  return /^\/spec\/part-[23]\//.test(url) ? 'defines' : 'explains';
}

function forPagefind(record: SearchRecord, order: number): CustomRecord {
  const { url, kind, title, where, content, names = [] } = record;
  const filters = {
    name: [title, ...names].map(keyOf),
    part: kind === 'Name' ? partsOf(title).map(keyOf) : [],
    role: [roleOf(record)],
  };
  return { url, content, language: 'en', meta: { title, kind, where }, filters, sort: { order: String(order) } };
}

/** Has Pagefind index the records into a folder, and writes the list of their words beside its files. */
export async function indexRecords(records: SearchRecord[], outputPath: string): Promise<void> {
  try {
    const { index, errors } = await createIndex();
    if (!index) throw new Error(`Pagefind did not start: ${errors.join(' ')}`);
    const added = await Promise.all(
      byDefiniteness(records).map((it, at) => index.addCustomRecord(forPagefind(it, at))),
    );
    const failures = [...added, await index.writeFiles({ outputPath })].flatMap((it) => it.errors);
    if (failures.length > 0) throw new Error(`Pagefind could not index the site: ${failures.join(' ')}`);
  } finally {
    await close();
  }
  await writeFile(join(outputPath, 'words.json'), JSON.stringify(vocabulary(records)));
}

/** Reads the pages of a built site, and writes their search index into it. */
export async function writeSearchIndex(dir: string): Promise<void> {
  const records: SearchRecord[] = [];
  for (const file of (await readdir(dir, { recursive: true })).sort()) {
    const route = `/${file.replaceAll('\\', '/').replace(/index\.html$/, '')}`;
    if (!file.endsWith('.html') || UNSEARCHED.test(route)) continue;
    records.push(...recordsOf(fromHtml(await readFile(join(dir, file), 'utf8')), route));
  }
  await indexRecords(records, join(dir, 'pagefind'));
}
