import { printParseErrorCode, type ParseError } from 'jsonc-parser';
import { quote } from '../protocol/suggest.ts';
import { MAX_DEPTH, type Syntax } from './syntax.ts';
import { positionAt, type Marker, type Fix, type Range } from './text.ts';
import { closes, openBracket, unquoted, type Token } from './tokens.ts';

/** The reader's own codes. They are no part of a Language: a text that earns one never reaches a Server. */
export type ProblemCode =
  'empty_text' | 'json_syntax' | 'wrong_quotes' | 'repeated_key' | 'too_deep' | 'inexact_number';

/** Makes a reader's problem. */
export function problem(code: ProblemCode, at: Range, message: string, hint: string, fix?: Fix): Marker {
  return { range: { start: at.start, end: at.end }, severity: 'error', code, message, hint, ...(fix && { fix }) };
}

const broken = (at: Range, message: string, hint: string, fix?: Fix): Marker =>
  problem('json_syntax', at, message, hint, fix);

const replace = (title: string, { start, end }: Range, text: string): Fix => ({ title, edits: [{ start, end, text }] });

const append = (title: string, { end }: Range, text: string): Fix => replace(title, { start: end, end }, text);

const FOREIGN_WORDS = new Map([
  ['true', 'true'],
  ['false', 'false'],
  ['null', 'null'],
  ['none', 'null'],
  ['undefined', 'null'],
]);

function wrongQuotes(tokens: readonly Token[]): Marker | undefined {
  const misquoted = tokens.filter(({ kind }) => kind === 'misquoted');
  const [first] = misquoted;
  if (!first) return undefined;
  const edits = misquoted.map((token) => ({
    start: token.start,
    end: token.end,
    text: `"${unquoted(token).replace(/\\.|"/g, (found) => ({ '"': '\\"', "\\'": "'" })[found] ?? found)}"`,
  }));
  const others =
    misquoted.length > 1
      ? `, here and in ${misquoted.length - 1} more ${misquoted.length === 2 ? 'place' : 'places'}`
      : '';
  return problem(
    'wrong_quotes',
    first,
    `JSON does not allow ${first.text.startsWith("'") ? 'single' : 'curly'} quotes.`,
    `Use straight double quotes (")${others}.`,
    { title: 'Use straight double quotes', edits },
  );
}

function strayWord(word: Token): Marker {
  const keyword = FOREIGN_WORDS.get(word.text.toLowerCase());
  if (keyword) {
    return broken(
      word,
      `${word.text} is not a JSON value.`,
      `Write ${keyword}.`,
      replace(`Write ${keyword}`, word, keyword),
    );
  }
  if (word.text.includes('\0')) {
    return broken(
      word,
      'The text contains a NUL character, which usually means that the file was saved as UTF-16.',
      'Save the file as UTF-8.',
    );
  }
  const wide = /[，：｛｝［］＂]/.exec(word.text);
  if (wide) {
    const [start, narrow] = [word.start + wide.index, wide[0].normalize('NFKC')];
    const at = { start, end: start + 1 };
    const message = `JSON does not allow the full-width character ${wide[0]}, which may have come from your input method.`;
    return broken(at, message, `Write ${narrow} instead.`, replace(`Write ${narrow}`, at, narrow));
  }
  if (word.text.startsWith('#')) return broken(word, 'A comment cannot start with "#".', 'Start it with "//".');
  if (/^(?:[-+.\d]|NaN$|Infinity$)/.test(word.text)) {
    return broken(
      word,
      `${quote(word.text)} is not a JSON number.`,
      'Write it like 7, -7 or 0.5, or put it in quotes.',
    );
  }
  const fix = replace('Put it in quotes', word, JSON.stringify(word.text));
  return broken(word, `${quote(word.text)} is not in quotes.`, 'Put keys and text in double quotes.', fix);
}

/** Finds a string that opens straight and closes curly, and so has swallowed the JSON after it on its line. */
function curlyEnding(text: string, tokens: readonly Token[], offset: number): Marker | undefined {
  const lineStart = text.lastIndexOf('\n', offset) + 1;
  for (const token of tokens) {
    if (token.kind !== 'string' || token.start < lineStart || token.start > offset) continue;
    const index = token.text.search(/[“”](?=\s*(?:[:,}\]]|$))/);
    if (index < 0) continue;
    const at = { start: token.start + index, end: token.start + index + 1 };
    const fix = replace('Use a straight double quote', at, '"');
    return problem('wrong_quotes', at, 'A curly quote cannot end a string.', 'Use a straight double quote (").', fix);
  }
  return undefined;
}

const isJsonWord = (text: string): boolean =>
  /^(?:true|false|null|-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][-+]?\d+)?)$/.test(text);

/** Turns the parser's first complaint into its cause. Later complaints mostly follow from the first. */
function explain(text: string, all: readonly Token[], { error, offset, length }: ParseError): Marker {
  const code = printParseErrorCode(error);
  if (code === 'UnexpectedEndOfComment') {
    const start = all.at(-1)?.start ?? offset;
    return broken({ start, end: start + 2 }, 'This comment is never closed.', 'End it with "*/".');
  }

  const tokens = all.filter(({ kind }) => kind !== 'comment');
  const found = tokens.find(({ end }) => end > offset);
  const before = tokens.findLast(({ end }) => end <= offset);
  const at = found ?? before ?? { start: offset, end: offset + length };
  if (code === 'UnexpectedEndOfString') {
    return broken(at, 'This string is never closed.', 'End it with " on the same line; write a line break as \\n.');
  }
  if (code === 'InvalidCharacter') {
    return broken(at, 'This string holds a tab or another control character.', 'Write a tab as \\t, or remove it.');
  }
  if (code === 'InvalidEscapeCharacter' || code === 'InvalidUnicode') {
    return broken(
      at,
      'This string holds a backslash that does not start a valid JSON escape.',
      'Write a backslash as \\\\.',
    );
  }
  if (found?.kind === 'word' && !isJsonWord(found.text) && code !== 'EndOfFileExpected') return strayWord(found);

  const open = openBracket(tokens, offset);
  if (!open || !before) {
    return before
      ? broken(
          at,
          'The JSON has ended, but the text goes on.',
          'Remove the extra text, or remove the bracket that closes too early.',
        )
      : broken(at, `JSON cannot start with ${quote(found?.text ?? '')}.`, 'Start with "{".');
  }
  const { line } = positionAt(text, open.start);
  const closer = open.text === '{' ? '}' : ']';
  if (!found) return broken(open, `This "${open.text}" is never closed.`, `Add the missing "${closer}".`);
  if (before.text === ':')
    return broken(before, 'A value is missing after this colon.', 'Write a value, or remove the key.');
  if (code === 'ColonExpected') {
    return broken(before, 'A colon and a value must follow this key.', 'Write "key": value.');
  }
  if (closes(found) || (found.text === ':' && closer === ']')) {
    return broken(found, `The "${open.text}" of line ${line} is still open here.`, `Close it with "${closer}" first.`);
  }
  if (found.text === ',' || found.text === ':') {
    return broken(found, `This "${found.text}" is one too many.`, 'Remove it.', replace('Remove it', found, ''));
  }
  if (code === 'CommaExpected') {
    return broken(before, 'A comma is missing after this.', 'Add ",".', append('Add the comma', before, ','));
  }
  return broken(found, 'A key in quotes must come here.', `Write a key, or close the "{" of line ${line} first.`);
}

/** Finds the one thing to repair first in a text that is not JSON. */
export function syntaxProblem(text: string, { body, tokens, errors, tooDeep }: Syntax): Marker | undefined {
  if (body.rival)
    return broken(
      body.rival,
      'The text has more than one code block.',
      'Keep only the code block that you want to use.',
    );
  if (tooDeep) {
    const message = `Brackets nest more than ${MAX_DEPTH} levels deep here.`;
    return problem('too_deep', tooDeep, message, 'Remove the extra brackets, or close those left open.');
  }
  const [error] = errors;
  const unclosedComment = error && printParseErrorCode(error.error) === 'UnexpectedEndOfComment';
  if (!unclosedComment && tokens.every(({ kind }) => kind === 'comment')) {
    const message = tokens.length > 0 ? 'The text holds only comments.' : 'The text is empty.';
    return problem(
      'empty_text',
      { start: body.start, end: body.start },
      message,
      'Write JSON here, starting with "{".',
    );
  }
  const quotes = wrongQuotes(tokens);
  if (!error) return quotes;
  if (quotes && quotes.range.start <= error.offset) return quotes;
  return curlyEnding(text, tokens, error.offset) ?? explain(text, tokens, error);
}
