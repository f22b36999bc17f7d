import { isArray, isObject, type JsonObject } from '../protocol/json.ts';
import type { RecordedExchange, RuleResult, TestedServer, VectorResult } from './report.ts';

/** Shorter values are no secrets, and hiding every `1` or `eu` would make a report unreadable. */
const SHORTEST_SECRET = 4;

/** A message may quote a long value cut short. This much of a secret is enough to know it by. */
const TELLING_START = 8;

/** Lists the parts of header and query values that a server might echo: whole, without `Bearer`, cookie by cookie. */
export function secretsIn(values: readonly string[]): string[] {
  const parts = values.flatMap((value) => [
    value,
    value.replace(/^\S+\s+/, ''),
    ...value.split(/;\s*/).map((pair) => pair.replace(/^[^=]*=/, '')),
  ]);
  return [...new Set(parts)].filter((part) => part.length >= SHORTEST_SECRET);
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
