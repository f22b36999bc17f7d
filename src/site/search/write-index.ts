import { fromHtml } from 'hast-util-from-html';
import { readdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { KINDS, type SearchRecord } from './browser/finder.ts';
import { recordsOf } from './records.ts';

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

/** Reads the pages of a built site, and writes beside them the records that search downloads. */
export async function writeSearchRecords(dir: string): Promise<void> {
  const records: SearchRecord[] = [];
  for (const file of (await readdir(dir, { recursive: true })).sort()) {
    const route = `/${file.replaceAll('\\', '/').replace(/index\.html$/, '')}`;
    if (!file.endsWith('.html') || UNSEARCHED.test(route)) continue;
    records.push(...recordsOf(fromHtml(await readFile(join(dir, file), 'utf8')), route));
  }
  await writeFile(join(dir, 'search.json'), JSON.stringify(byDefiniteness(records)));
}
