import { isObject } from '../../protocol/json.ts';
import type { CatalogEntry } from '../../protocol/wire.ts';
import { tokenRules } from '../../text/colours.ts';
import { entryCompletion, TEXT_SUPPORT } from '../../text/default-support.ts';
import type { Completion, Entries, LanguageSupport } from '../../text/support.ts';
import type { Range } from '../../text/text.ts';
import { KEYWORDS, PIECES, statementTokens, VERBS, type QueryToken } from './tokens.ts';

const isWord = (token: QueryToken | undefined, ...words: string[]): boolean =>
  token?.kind === 'word' && words.includes(token.text.toLowerCase());

/** Lists the columns of a table, with their types. */
function columnsOf({ input_schema: schema }: CatalogEntry): [name: string, type: string][] {
  const columns = isObject(schema?.properties) ? Object.entries(schema.properties) : [];
  return columns.map(([name, column]) => [name, isObject(column) ? String(column.type) : '']);
}

/** Offers what may follow the words that a statement has so far. `later` are its words after the caret. */
function offer(
  before: readonly QueryToken[],
  later: readonly QueryToken[],
  word: Range,
  catalog: Entries,
): Completion[] {
  const keywords = (...names: string[]): Completion[] =>
    names.map((label) => ({ label, kind: 'keyword', edit: { ...word, text: label } }));
  const columns = (tables: Entries, only?: string): Completion[] =>
    [...new Map(tables.flatMap(columnsOf))]
      .filter(([, type]) => type === (only ?? type))
      .map(([label, type]) => ({ label, kind: 'member', detail: type, edit: { ...word, text: label } }));

  const [verb, last] = [before[0], before.at(-1)];
  if (!verb) return keywords(...VERBS);
  const tableAt = isWord(verb, 'average') ? 3 : 1;
  const named = catalog.filter(({ id }) => id === (before[tableAt] ?? later[1])?.text);
  if (before.length === tableAt) return catalog.map((entry) => entryCompletion(entry, word));
  if (before.length < tableAt) {
    return before.length === 1 ? columns(named.length > 0 ? named : catalog, 'number') : keywords('of');
  }
  if (isWord(last, 'where', 'and')) return columns(named);
  const limit = isWord(verb, 'list') ? ['limit'] : [];
  if (before.length === tableAt + 1) return keywords('where', ...limit);
  const endsCondition = before.at(-2)?.kind === 'sign' && (last?.kind === 'number' || last?.kind === 'string');
  return endsCondition ? keywords('and', ...limit) : [];
}

function completions(text: string, offset: number, catalog: Entries): Completion[] {
  const line = text.slice(text.slice(0, offset).lastIndexOf('\n') + 1, offset);
  const inStringOrComment = /"|--/.test(line.replace(/"[^"]*"/g, ' '));
  if (inStringOrComment) return [];
  const goesOn = (end: QueryToken | undefined): boolean => end !== undefined && end.start >= offset;
  const tokens = statementTokens(text).find((statement) => goesOn(statement.at(-1))) ?? [];
  const typed = tokens.find(({ kind, start, end }) => kind === 'word' && start <= offset && offset <= end);
  const word = { start: typed?.start ?? offset, end: typed?.end ?? offset };
  const before = tokens.filter(({ kind, start }) => kind !== 'end' && start < word.start);
  const later = tokens.filter(({ start }) => start >= word.end);
  return offer(before, later, word, catalog);
}

/** What an editor needs to know of `logquery`. */
export const QUERY_SUPPORT: LanguageSupport = {
  label: 'Query, as text',
  grammar: {
    tokens: tokenRules(
      {
        comment: PIECES.comment,
        string: PIECES.string,
        keyword: new RegExp(`(?:${KEYWORDS.join('|')})\\b`),
        plain: PIECES.word,
        number: PIECES.number,
        punctuation: /[<>!=;]+/,
      },
      'i',
    ),
    lineComment: '--',
  },
  completions,
  hover: TEXT_SUPPORT.hover,
  steps: (text) =>
    statementTokens(text).map((tokens, index) => ({
      id: `stmt-${index + 1}`,
      start: tokens[0]?.start ?? 0,
      end: tokens.findLast((token) => token.text !== '')?.end ?? 0,
    })),
  insert(text, _offset, _catalog, table) {
    const [last, end] = statementTokens(text).at(-1)?.slice(-2) ?? [];
    const closing = last && end?.text === '' ? [{ start: last.end, end: last.end, text: ';' }] : [];
    const statement = `${text === '' || text.endsWith('\n') ? '' : '\n'}list ${table} limit 10;\n`;
    const edits = [...closing, { start: text.length, end: text.length, text: statement }];
    return { edits, caret: text.length + closing.length + statement.length - 1 };
  },
};
