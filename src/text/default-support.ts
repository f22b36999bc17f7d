// Support for a Language of which nothing is known but its locator and its catalog.
import { findNodeAtOffset } from 'jsonc-parser';
import type { CatalogEntry } from '../protocol/wire.ts';
import { JSON_GRAMMAR, tokenRules } from './colours.ts';
import { cursorAt } from './cursor.ts';
import { formatEdits } from './format.ts';
import type { Locator } from './program.ts';
import { plain, type Completion, type Entries, type Hover, type Insertion, type LanguageSupport } from './support.ts';
import { parseSyntax, rangeOf } from './syntax.ts';
import type { Range } from './text.ts';

/** How far from the caret an id is looked for. */
const LONGEST_ID = 200;

function describeEntry({ name, kind, description }: CatalogEntry): string {
  return `**${plain(name)}** (${plain(kind)})\n\n${plain(description ?? '')}`;
}

/** Offers the id of a catalog entry in place of a word. */
export function entryCompletion(entry: CatalogEntry, word: Range, text = entry.id): Completion {
  const edit = { ...word, text };
  return { label: entry.id, kind: 'entry', detail: entry.name, documentation: describeEntry(entry), edit };
}

function entryHover(id: unknown, range: Range, catalog: Entries): Hover | undefined {
  const entry = catalog.find((candidate) => candidate.id === id);
  return entry && { range, markdown: describeEntry(entry) };
}

/** Finds the name around an offset. It may have dots and hyphens, as ids do. */
function nameAt(text: string, offset: number): Range {
  const before = /[\p{L}\p{N}_.-]*$/u.exec(text.slice(Math.max(0, offset - LONGEST_ID), offset))?.[0] ?? '';
  const after = /^[\p{L}\p{N}_.-]*/u.exec(text.slice(offset, offset + LONGEST_ID))?.[0] ?? '';
  return { start: offset - before.length, end: offset + after.length };
}

function replace({ start, end }: Range, text: string): Insertion {
  return { edits: [{ start, end, text }], caret: start + text.length };
}

/** Support for any text. */
export const TEXT_SUPPORT: LanguageSupport = {
  label: 'Program, as text',
  grammar: { tokens: tokenRules({ string: /"[^"]*"|\B'[^']*'/, number: /\b\d+(?:\.\d+)?\b/ }) },
  completions(text, offset, catalog) {
    const name = nameAt(text, offset);
    // After a qualifier that no id has, as in `public.ord`, only the last part is completed.
    const head = text.slice(name.start, offset).replace(/[^.]*$/, '');
    const start = catalog.some(({ id }) => id.startsWith(head)) ? name.start : name.start + head.length;
    return catalog.map((entry) => entryCompletion(entry, { start, end: name.end }));
  },
  hover(text, offset, catalog) {
    const name = nameAt(text, offset);
    return entryHover(text.slice(name.start, name.end), name, catalog);
  },
  insert(text, offset, _catalog, id) {
    const { start, end } = nameAt(text, offset);
    const at = start < offset ? end : offset;
    return replace({ start: at, end: at }, `${start < offset ? ' ' : ''}${id}${at < end ? ' ' : ''}`);
  },
};

/** Support for any JSON. */
export const JSON_SUPPORT: LanguageSupport = {
  label: 'Program, as JSON',
  grammar: JSON_GRAMMAR,
  completions(text, offset, catalog) {
    const cursor = cursorAt(text, offset);
    if (cursor?.role !== 'value' || !cursor.quoted) return [];
    return catalog.map((entry) => entryCompletion(entry, cursor.word, JSON.stringify(entry.id)));
  },
  hover(text, offset, catalog) {
    const { root } = parseSyntax(text);
    const node = root && findNodeAtOffset(root, offset);
    return node && entryHover(node.value, rangeOf(node), catalog);
  },
  format: (text) =>
    formatEdits(text) ?? { refused: 'The text was not formatted, because its brackets or quotes do not pair up.' },
  insert(text, offset, _catalog, id) {
    const cursor = cursorAt(text, offset);
    if (cursor?.role === 'value' && cursor.commaAt === undefined) return replace(cursor.word, JSON.stringify(id));
    return { refused: 'Nothing was inserted. Put the caret in the string that should hold the id.' };
  },
};

/** Picks the support for a Language that has no profile. */
export function defaultSupport(locator: Locator | undefined): LanguageSupport {
  return locator === 'text-range' ? TEXT_SUPPORT : JSON_SUPPORT;
}
