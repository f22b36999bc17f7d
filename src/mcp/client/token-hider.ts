import { isArray, isObject } from '../../protocol/json.ts';
import { keepLiterals, parseAnswer, writeAsSent } from '../../protocol/numbers.ts';

/** A token that could be an ordinary word or number of a result, which hiding it would damage. */
const MISTAKABLE = /^(.{0,7}|\w{8,11})$/;

/** Takes a bearer token out of what a server sends back. */
export class TokenHider {
  readonly isMistakable: boolean;
  readonly #pattern: RegExp | undefined;

  constructor(token: string) {
    const forms = [JSON.stringify(token).slice(1, -1), encodeURIComponent(token), token];
    const any = forms.map((form) => form.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')).join('|');
    this.isMistakable = MISTAKABLE.test(token);
    this.#pattern = token ? new RegExp(this.isMistakable ? `(?<!\\w)(${any})(?!\\w)` : any, 'g') : undefined;
  }

  text(text: string): string {
    return this.#pattern ? text.replace(this.#pattern, '[token]') : text;
  }

  /** Goes through every string and member name of a JSON value. */
  value<Value>(value: Value): Value {
    return this.#pattern ? Object(this.#walk({ value })).value : value;
  }

  /** Hides in a JSON text, however it escapes the token. A text without the token stays exactly as it is. */
  message(text: string): string {
    if (!this.#pattern) return text;
    const value = parseAnswer(text);
    const hidden = this.#walk(value);
    return JSON.stringify(hidden) === JSON.stringify(value) ? text : writeAsSent(hidden);
  }

  #walk(value: unknown): unknown {
    if (typeof value === 'string') return this.text(value);
    if (isArray(value))
      return keepLiterals(
        value,
        value.map((item) => this.#walk(item)),
      );
    if (!isObject(value)) return value;
    const nameOf = (name: string): string => (this.isMistakable ? name : this.text(name));
    const members = Object.entries(value).map(([name, member]) => [nameOf(name), this.#walk(member)]);
    return keepLiterals(value, Object.fromEntries(members));
  }
}
