// What MCP hosts and model APIs do to the arguments of a tool call.
import { parseJson } from './json.ts';
import { parseRequest } from './numbers.ts';
import { quoteAll } from './suggest.ts';

/** Some fill each option that the model left out. */
export function isBlank(value: unknown): boolean {
  return value === null || value === '';
}

/** Names all the options that were filled so, with the repair. */
export function leaveOut(names: readonly string[]): string {
  return `${quoteAll(names)} came as null or "". Leave out every option that you do not set.`;
}

/** Some send an object or an array as a string of JSON. Any other value stays as it is. */
export function unwrap(value: unknown): unknown {
  if (typeof value !== 'string' || !/^\s*[[{]/.test(value)) return value;
  return parseJson(value, parseRequest) ?? value;
}
