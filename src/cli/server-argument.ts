// The server that `inspect` and `gate` stand before: a URL, or a command after `--`.
import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import { secretsOf, shownPath } from '../conformance/secrets.ts';
import { UsageError } from './exit.ts';
import { httpUrl, readHeader } from './options.ts';

/** A shorter value could be an ordinary word of an answer, which hiding it would damage. */
const SHORTEST_HIDDEN = 8;

/** `name` has nothing in it that could be a secret. */
export type NamedServer = { readonly name: string } & (
  | { readonly url: URL; readonly headers: [name: string, value: string][]; readonly secrets: string[] }
  | { readonly command: string; readonly args: string[] }
);

/** Reads the arguments that name a server. `forms` shows the right ways, for an error. */
export function readServer(
  subcommand: string,
  [first, ...args]: string[],
  header: string[],
  forms: string,
): NamedServer {
  const isCommand = process.argv.includes('--') && !/^https?:\/\//i.test(first ?? '');
  if (first === undefined || (!isCommand && args.length > 0)) throw new UsageError(`Name one server, ${forms}.`);
  if (!isCommand) {
    const [url, headers] = [httpUrl(`Without "--" before a command, ${subcommand}`, first), header.map(readHeader)];
    return { name: url.host + shownPath(url), url, headers, secrets: secretsOf(url, headers, SHORTEST_HIDDEN) };
  }
  if (header.length > 0)
    throw new UsageError(
      '--header applies only to a server at a URL. To pass secrets to a command, use environment variables.',
    );
  const script = args.find((word) => /^[\w./\\ -]+\.[a-z]{1,3}$/i.test(word) && existsSync(word));
  const words = [first, script ?? []].flat().map((word) => basename(word));
  return { name: words.join(' '), command: first, args };
}
