import { hasEveryWord } from '../../layout/browser/filter-words.ts';

/** One requirement as the index page holds it. */
export interface Row {
  id: string;
  part: string;
  /** The reference and title of its section. */
  section: string;
  party: string;
  level: string;
  hasVectors: boolean;
  text: string;
  /** The same words, with code in backticks and one line for each paragraph, item or table row. */
  markdown: string;
  permalink: string;
}

/** Tells whether a requirement passes every field that is set. */
export function matches(row: Row, filter: URLSearchParams): boolean {
  const { q = '', part, party, level, vectors } = Object.fromEntries(filter);
  return (
    (!part || row.part === part) &&
    (!party || row.party === party) &&
    (!level || row.level === level) &&
    (!vectors || row.hasVectors === (vectors === 'some')) &&
    hasEveryWord(`${row.id} ${row.section} ${row.text}`, q)
  );
}

/** Writes requirements as a Markdown checklist, under the headings of their sections. */
export function checklist(rows: Row[], source: string): string {
  const lines = ['# Pilotage 1.1 requirements', '', `${rows.length} selected at <${source}>`];
  rows.forEach((row, position) => {
    if (row.section !== rows[position - 1]?.section) lines.push('', `## ${row.section}`, '');
    const [first, ...rest] = row.markdown.split('\n');
    lines.push(`- [ ] [${row.id}](${row.permalink}) (${row.level}, ${row.party}): ${first}`);
    lines.push(...rest.map((line) => `  - ${line}`));
  });
  return `${lines.join('\n')}\n`;
}
