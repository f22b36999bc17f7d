// Finds a first program for a Language of which nothing is known, among the examples in its guides.
import { createScanner } from 'jsonc-parser';
import { walkTokens } from 'marked';
import type { LanguageReader } from '../../host/language-reader.ts';
import { formatValue } from '../../text/format.ts';
import { readProgram, type Locator } from '../../text/program.ts';
import { readMarkdown } from '../drawer/read-markdown.ts';

/** Each example that is tried costs the server a validation. */
const MOST_TRIED = 12;
const MOST_GUIDES = 3;
/** Only the start of a longer guide is searched. */
const SEARCHED_CHARACTERS = 20_000;
const MOST_OPENINGS = 100;

/** Lists the outermost JSON objects and arrays of a text, be they fenced or in a sentence. */
function jsonIn(text: string): string[] {
  const found: string[] = [];
  const opening = /[{[](?=\s*["{[])/g;
  for (let tries = 0; tries < MOST_OPENINGS; tries++) {
    const match = opening.exec(text);
    if (!match) break;
    const end = endOfValue(text, match.index);
    const reading = readProgram(text.slice(match.index, end), 'json-pointer');
    if (!reading.ok) continue;
    found.push(formatValue(reading.value));
    opening.lastIndex = end;
  }
  return found;
}

/** Finds where the bracket at `start` is closed, passing over strings. */
function endOfValue(text: string, start: number): number {
  const scanner = createScanner(text, true);
  scanner.setPosition(start);
  let depth = 0;
  do {
    scanner.scan();
    const first = text.charAt(scanner.getTokenOffset());
    depth += /[{[]/.test(first) ? 1 : /[}\]]/.test(first) ? -1 : 0;
  } while (depth > 0 && scanner.getPosition() < text.length);
  return scanner.getPosition();
}

/** Lists the code blocks of a guide, and then its code spans of several words. */
function codeIn(markdown: string): string[] {
  const [blocks, spans]: [string[], string[]] = [[], []];
  walkTokens(readMarkdown(markdown), ({ type, raw, ...token }) => {
    if (type === 'code' && 'text' in token && raw !== token.text) blocks.push(`${token.text}\n`);
    if (type === 'codespan' && /\S\s+\S/.test(raw)) spans.push(`${raw.replace(/^`+ ?| ?`+$/g, '')}\n`);
  });
  return [...blocks, ...spans];
}

/** Lists what may be programs in a guide. Some will be fragments, or examples of a mistake. */
export function examplesIn(body: string, locator: Locator): string[] {
  const text = body.slice(0, SEARCHED_CHARACTERS);
  return locator === 'text-range' ? codeIn(text) : jsonIn(text);
}

/** Lists the examples in a Language's core guide, and then those in its guides of examples. */
export async function readExamples(language: LanguageReader): Promise<string[]> {
  const index = await language.guides();
  const guides = index.type === 'result' ? index.value.guides : [];
  const wanted = ['core', 'examples'].flatMap((level) => guides.filter((guide) => guide.level === level));
  const answers = await Promise.all(wanted.slice(0, MOST_GUIDES).map(({ id }) => language.guide(id)));
  const bodies = answers.flatMap((answer) => (answer.type === 'result' ? answer.value.guide.body : []));
  return [...new Set(bodies.flatMap((body) => examplesIn(body, locatorOf(language))))];
}

/** Gives the first example that the server finds valid or, if it finds none so, the first. It runs nothing. */
export async function pickExample(
  language: LanguageReader,
  examples: readonly string[],
  context: unknown,
): Promise<string | undefined> {
  for (const text of examples.slice(0, MOST_TRIED)) {
    const reading = readProgram(text, locatorOf(language));
    const answer = reading.ok ? await language.validate(reading.value, context) : undefined;
    if (answer?.type === 'result' && answer.value.valid) return text;
    if (answer && answer.type !== 'result') break;
  }
  return examples[0];
}

const locatorOf = (language: LanguageReader): Locator => language.manifestEntry?.locator ?? 'json-pointer';
