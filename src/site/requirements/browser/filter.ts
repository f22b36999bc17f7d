import { hasEveryWord } from '../../layout/browser/filter-words.ts';
import { indent } from '../../spec/browser/as-markdown.ts';

/** The parties whose rules bind whoever builds a Server or a Client. The other choices name one party alone. */
export const BOUND_BY: Record<string, string[] | undefined> = {
  Server: ['Server', 'Engine', 'Any'],
  Client: ['Client', 'Host', 'Model', 'Any'],
};

/** One requirement as the index page holds it. */
export interface RequirementRow {
  id: string;
  part: string;
  /** The reference and title of its section. */
  section: string;
  party: string;
  level: string;
  hasVectors: boolean;
  /** How it is settled: `log`, `probe`, `host` or `attest`. */
  ways: string[];
  text: string;
  /** The same words, with their code, lists and tables. */
  markdown: string;
  permalink: string;
}

/** Tells whether a requirement passes every field that is set. */
export function matches(row: RequirementRow, filter: URLSearchParams): boolean {
  const { q = '', part, party, level, check, vectors } = Object.fromEntries(filter);
  return (
    (!part || row.part === part) &&
    (!party || (BOUND_BY[party] ?? [party]).includes(row.party)) &&
    (!level || row.level === level || row.level === `${level} NOT`) &&
    (!check || (check === 'wire' ? !row.ways.includes('attest') : row.ways.includes(check))) &&
    (!vectors || row.hasVectors === (vectors === 'some')) &&
    hasEveryWord(`${row.id} ${row.section} ${row.text}`, q)
  );
}

/** Writes requirements as a Markdown checklist, under the headings of their sections. */
export function checklist(rows: RequirementRow[], source: string): string {
  const lines = ['# Pilotage 1.1 requirements', '', `${rows.length} selected at <${source}>`];
  rows.forEach((row, position) => {
    if (row.section !== rows[position - 1]?.section) lines.push('', `## ${row.section}`, '');
    const text = indent(row.markdown, '  ').trimStart();
    lines.push(`- [ ] [${row.id}](${row.permalink}) (${row.level}, ${row.party}): ${text}`);
  });
  return `${lines.join('\n')}\n`;
}
