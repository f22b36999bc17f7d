import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { close, createIndex } from 'pagefind';
import { KINDS, type SearchRecord } from './records.ts';

/** Pagefind's own interfaces, which the site does not use. */
const UNUSED_FILE = /^pagefind-.*(ui|highlight)\./;

/** Orders the records for queries that name several: by kind, and wire names by how often the site mentions them. */
function byDefiniteness(records: SearchRecord[]): SearchRecord[] {
  const mentions = new Map<string, number>();
  for (const { content } of records) {
    for (const word of content.match(/\w+(?:\.\w+)*/g) ?? []) mentions.set(word, (mentions.get(word) ?? 0) + 1);
  }
  const weight = ({ kind, title }: SearchRecord): number => (kind === 'Name' ? (mentions.get(title) ?? 0) : 0);
  return records.toSorted((a, b) => KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind) || weight(b) - weight(a));
}

function orThrow<Answer extends { errors: string[] }>(answer: Answer): Answer {
  if (answer.errors.length > 0) throw new Error(`Pagefind failed: ${answer.errors.join('; ')}`);
  return answer;
}

/** Writes the Pagefind index. A record's keys become filters, which is how a query finds its exact match. */
export async function writeSearchIndex(records: SearchRecord[], dir: string): Promise<void> {
  try {
    const { index } = orThrow(await createIndex());
    if (!index) throw new Error('Pagefind made no index.');
    for (const [rank, { url, kind, title, where, content, keys, partialKeys }] of byDefiniteness(records).entries()) {
      const filters = { key: keys, part: partialKeys };
      const sort = { rank: String(rank) };
      orThrow(
        await index.addCustomRecord({ url, content, language: 'en', meta: { title, kind, where }, filters, sort }),
      );
    }
    for (const { path, content } of orThrow(await index.getFiles()).files) {
      if (UNUSED_FILE.test(path)) continue;
      await mkdir(dirname(join(dir, path)), { recursive: true });
      await writeFile(join(dir, path), content);
    }
  } finally {
    await close();
  }
}
