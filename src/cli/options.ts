import { validateHeaderName, validateHeaderValue } from 'node:http';
import { InvalidArgumentError } from 'commander';
import { UsageError } from './exit.ts';

/** Makes the parser of an option that takes a whole number within bounds. */
export function wholeNumber(least: number, most: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from ${least} to ${most}.`);
  };
}

/** Gathers the values of an option that may be repeated. */
export const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

/** Parses `--port`. */
export const parsePort = wholeNumber(0, 65535);

/** Reads an address. No message repeats it, because it may hold a secret. */
export function httpUrl(flag: string, text: string): URL {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (!url || !['http:', 'https:'].includes(url.protocol)) {
    throw new UsageError(`${flag} needs a full URL that starts with http:// or https://.`);
  }
  if (url.username || url.password) {
    throw new UsageError(`${flag} takes no user name or password. Send them with --header "Authorization: …".`);
  }
  return url;
}

/** Reads one `--header`. No message repeats it either. */
export function readHeader(text: string, index: number): [name: string, value: string] {
  const [, name = '', value = ''] = /^([^:]*):(.*)$/s.exec(text)?.map((part) => part.trim()) ?? [];
  try {
    validateHeaderName(name);
    validateHeaderValue(name, value);
    return [name, value];
  } catch {
    const form = '"Name: value", on one line and in ASCII, as in --header "Authorization: Bearer TOKEN"';
    throw new UsageError(`--header number ${index + 1} is not a header. Write ${form}.`);
  }
}
