import { EDITION, withKeywordMark } from '../../../conformance/rules/edition.ts';
import { hasEveryWord } from '../../layout/browser/filter-words.ts';
import { inOwnWords } from '../../search/browser/words.ts';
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
  /** The ids of the vectors that test it. */
  vectors: string[];
  /** How it is settled: `log`, `probe`, `host` or `attest`. */
  ways: string[];
  text: string;
  /** The same words, with their code, lists and tables. */
  markdown: string;
  permalink: string;
}

/** A Part, or a section of one, such as `Part II` or `II 7.3`. */
const REFERENCE = /^(?:part +)?(I{2,3})(?:[ .,]+(\d+(?:\.\d+)*)\.?)?$/i;

/** Tells whether a query names a requirement's section, its anchor or a vector of it, or else has only words of it. */
function answersTo({ id, section, text, vectors }: RequirementRow, query: string): boolean {
  const meant = inOwnWords(query);
  const [, part, number] = REFERENCE.exec(meant) ?? [];
  if (part) {
    const [ownPart, ownNumber] = section.split(' ');
    return ownPart === part.toUpperCase() && (!number || `${ownNumber}.`.startsWith(`${number}.`));
  }
  if (/^pil-/i.test(query)) return hasEveryWord(vectors.join(' '), query);
  const words = `${id} ${section} ${text}`;
  const withoutAnchor = meant.replace(/^#?r-/, '');
  return [...new Set([query, withoutAnchor])].some((form) => hasEveryWord(words, form));
}

/** Tells whether a requirement passes every field that is set. */
export function matches(row: RequirementRow, filter: URLSearchParams): boolean {
  const { q = '', part, party, level, check, vectors } = Object.fromEntries(filter);
  return (
    (!part || row.part === part) &&
    (!party || (BOUND_BY[party] ?? [party]).includes(row.party)) &&
    (!level || row.level === level || row.level === `${level} NOT`) &&
    (!check || (check === 'wire' ? !row.ways.includes('attest') : row.ways.includes(check))) &&
    (!vectors || row.vectors.length > 0 === (vectors === 'some')) &&
    answersTo(row, q)
  );
}

/** Writes requirements as a Markdown checklist, under the headings of their sections. */
export function checklist(rows: RequirementRow[], source: string): string {
  const lines = ['# Pilotage 1.1 requirements', '', `${rows.length} selected at <${source}>`, '', EDITION];
  rows.forEach((row, position) => {
    if (row.section !== rows[position - 1]?.section) lines.push('', `## ${row.section}`, '');
    const text = indent(row.markdown, '  ').trimStart();
    const label = withKeywordMark(row.id, `${row.level}, ${row.party}`);
    lines.push(`- [ ] [${row.id}](${row.permalink}) (${label}): ${text}`);
  });
  return `${lines.join('\n')}\n`;
}
