/** The fields of the filter, which are also the parameters of its URL. */
export const FIELDS = ['q', 'part', 'party', 'level', 'vectors'] as const;

export type Filter = Record<(typeof FIELDS)[number], string>;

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

/** Tells whether a requirement passes every field that is set. Each word of the text must occur in it. */
export function matches(row: Row, { q, part, party, level, vectors }: Filter): boolean {
  const words = `${row.id} ${row.section} ${row.text}`.toLowerCase();
  return (
    (!part || row.part === part) &&
    (!party || row.party === party) &&
    (!level || row.level === level) &&
    (!vectors || row.hasVectors === (vectors === 'some')) &&
    q
      .toLowerCase()
      .split(/\s+/)
      .every((word) => words.includes(word))
  );
}

/** Writes the fields that are set as a query string, with its `?`. */
export function toQuery(filter: Filter): string {
  const query = new URLSearchParams(FIELDS.filter((name) => filter[name]).map((name) => [name, filter[name]]));
  return query.size > 0 ? `?${query}` : '';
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
