import { EXTENSION_KEY } from '../protocol/constants.ts';
import { isArray, isObject, parseJson, type JsonObject } from '../protocol/json.ts';
import type { RecordedExchange, RuleResult, TestedServer, VectorResult } from './report.ts';

/** Shorter values are no secrets, and hiding every `1` or `eu` would make a report unreadable. */
const SHORTEST_SECRET = 4;

/** A message may quote a long value cut short. This much of a secret is enough to know it by. */
const TELLING_START = 8;

/** Headers whose values HTTP and MCP lay down, so that an answer has to be able to repeat them. */
const PUBLIC_HEADER = /^(accept(-.*)?|content-type|mcp-protocol-version)$/i;

/** The segments of a path that say nothing about whose endpoint it is. */
const PUBLIC_SEGMENT = /^(|mcp|api|sse|v\d{1,2})$/;

/** A segment such as `stockroom` or `shop-sql` also stands in honest answers, as the name of a server or a Language. */
const ORDINARY_SEGMENT = /^(.{0,7}|[a-z_-]{8,15})$/;

/** A string or a number in JSON text. */
const JSON_SCALAR = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;

/** Gives the path of an endpoint as it may be shown. Some services put the key there, so any other segment is `...`. */
export function shownPath({ pathname }: URL): string {
  return pathname.replace(/[^/]+/g, (segment) => (PUBLIC_SEGMENT.test(segment) ? segment : '...'));
}

/**
 * Lists what a server might echo of the address and the headers that it is called with. Whatever its name, any value
 * may be a credential. One of fewer than `shortest` characters counts only together with its name in the query.
 */
export function secretsOf(
  url: URL,
  headers: readonly (readonly [name: string, value: string])[],
  shortest = SHORTEST_SECRET,
): string[] {
  const inHeaders = headers.flatMap(([name, value]) => (PUBLIC_HEADER.test(name) ? [] : partsOf(value)));
  // A query may be a bare token, without a name.
  const inQuery = [...url.searchParams].flatMap(([name, value]) =>
    value !== '' && value.length < shortest ? `${name}=${value}` : partsOf(value || name),
  );
  const secrets = new Set([...inHeaders, ...inQuery, ...inPath(url)]);
  return [...secrets].filter((secret) => secret.length >= shortest && !EXTENSION_KEY.includes(secret));
}

/** A value may come back whole, without `Bearer`, or cookie by cookie. */
function partsOf(value: string): string[] {
  return [value, value.replace(/^\S+\s+/, ''), ...value.split(/;\s*/).map((pair) => pair.replace(/^[^=]*=/, ''))];
}

function inPath(url: URL): string[] {
  if (shownPath(url) === url.pathname) return [];
  const parts = [url.pathname, ...url.pathname.split(/[/;=]/).filter((segment) => !ORDINARY_SEGMENT.test(segment))];
  // Unlike decodeURIComponent, this reads a stray "%" without throwing.
  const decoded = (part: string): string => new URLSearchParams(`=${part.replaceAll('&', '%26')}`).get('') ?? part;
  return parts.flatMap((part) => [part, decoded(part)]);
}

/** Matches one character as it stands, or as a URL, a form or JSON text would write it, even twice over. */
function anySpelling(character: string): string {
  const hex = (code: number, digits: number): string =>
    code
      .toString(16)
      .padStart(digits, '0')
      .replace(/[a-f]/g, (digit) => `[${digit}${digit.toUpperCase()}]`);
  if (/[a-z\d]/i.test(character)) return character;
  const literal = /[ +]/.test(character) ? '[ +]' : character.replace(/[\\^$.*+?()[\]{}|]/, '\\$&');
  const percent = Array.from(new TextEncoder().encode(character), (byte) => `%(?:25)?${hex(byte, 2)}`).join('');
  const forms = [`\\\\{0,3}${literal}`, percent, `\\\\{1,2}u${hex(character.charCodeAt(0), 4)}`];
  return `(?:${[...forms, ...(character === ' ' ? ['%2[bB]'] : [])].join('|')})`;
}

/** Takes secrets out of whatever a server or a binding could have written. */
export class Redactor {
  readonly #pattern: RegExp | undefined;

  constructor(secrets: readonly string[]) {
    const spelt = (characters: string[]): string => characters.map(anySpelling).join('');
    const longestFirst = secrets.toSorted((a, b) => b.length - a.length).map((secret) => Array.from(secret));
    const cutShort = longestFirst.filter(({ length }) => length > TELLING_START);
    const forms = [...longestFirst.map(spelt), ...cutShort.map((it) => `${spelt(it.slice(0, TELLING_START))}\\S*?…`)];
    this.#pattern = secrets.length > 0 ? new RegExp(forms.join('|'), 'g') : undefined;
  }

  text(text: string): string {
    return this.#pattern ? text.replace(this.#pattern, '[redacted]') : text;
  }

  /** Keeps JSON text valid, and all else in it as it was written. A number that holds a secret becomes a string. */
  json(text: string): string {
    const hidden = this.text(text);
    if (hidden === text || parseJson(text) === undefined) return hidden;
    return text.replace(JSON_SCALAR, (written) => {
      const value = written.startsWith('"') ? String(parseJson(written)) : written;
      const clean = this.text(value);
      return clean === value ? written : JSON.stringify(clean);
    });
  }

  /** Goes through every string and member name of a JSON value. */
  value(value: unknown): unknown {
    if (typeof value === 'string') return this.text(value);
    if (isArray(value)) return value.map((item) => this.value(item));
    return isObject(value) ? this.#object(value) : value;
  }

  exchange<Exchange extends Partial<Pick<RecordedExchange, 'request' | 'response'>>>(exchange: Exchange): Exchange {
    const { request, response } = exchange;
    if (!this.#pattern) return exchange;
    return {
      ...exchange,
      request: typeof request === 'string' ? this.text(request) : request && this.#object(request),
      response: response && this.#object(response),
    };
  }

  result(result: VectorResult): VectorResult {
    if (!this.#pattern) return result;
    const trials = result.trials.map((trial) => ({
      ...trial,
      subject: this.text(trial.subject),
      problem: trial.problem && this.text(trial.problem),
      assertions: trial.assertions.map((it) => ({
        ...it,
        expected: it.expected && this.text(it.expected),
        actual: this.value(it.actual),
      })),
      exchanges: trial.exchanges.map((exchange) => this.exchange(exchange)),
    }));
    return { ...result, reason: result.reason && this.text(result.reason), trials };
  }

  rule(rule: RuleResult): RuleResult {
    if (!this.#pattern) return rule;
    const exchanges = rule.exchanges?.map((exchange) => ({
      ...this.exchange(exchange),
      marks: exchange.marks.map((mark) => ({ ...mark, pointer: this.text(mark.pointer) })),
    }));
    return { ...rule, evidence: this.text(rule.evidence), subject: rule.subject && this.text(rule.subject), exchanges };
  }

  server(server: TestedServer): TestedServer {
    const { target, name, version, revision, languages } = server;
    return {
      ...server,
      target: this.text(target),
      name: name && this.text(name),
      version: version && this.text(version),
      revision: this.text(revision),
      languages: languages.map((language) => this.text(language)),
    };
  }

  #object(object: JsonObject): JsonObject {
    return Object.fromEntries(Object.entries(object).map(([key, it]) => [this.text(key), this.value(it)]));
  }
}
