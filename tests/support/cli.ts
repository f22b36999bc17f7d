import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { request } from 'node:http';
import { buffer, text } from 'node:stream/consumers';

/** The command as bundle-cli.ts makes it from the source. It lies as deep as lib/cli/main.js, and finds the same files. */
export const BUNDLED_CLI = '.cache/cli/main.js';

/**
 * The arguments that make Node run the command: in a browser test the built one, and in a unit test that bundle.
 * In a process as short as these, V8's optimising compiler takes a third of the processor's time and saves none.
 */
export const CLI = ['--no-opt', process.env.VITEST ? BUNDLED_CLI : 'lib/cli/main.js'];

/** Runs `pilotage` to its end. */
export async function runCli(args, input = '') {
  const child = spawn(process.execPath, [...CLI, ...args]);
  child.stdin.end(input);
  const [stdout, stderr, [status]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
  return { stdout, stderr, status };
}

/** Starts a command that serves, and waits for the address that it prints. `stop` gives its exit status. */
export async function startServing(args, options = {}) {
  const child = spawn(process.execPath, args, { stdio: ['ignore', 'pipe', 'inherit'], ...options });
  const ended = once(child, 'exit');
  const [line] = await Promise.race([once(child.stdout, 'data'), ended]);
  const [url] = /http:\S+/.exec(String(line)) ?? [];
  if (!url) throw new Error(`${args.join(' ')} printed no address.`);
  return { url, stop: async () => (child.kill('SIGINT'), (await ended)[0]) };
}

/** Sends exactly this path and these headers, which `fetch` would tidy. */
export async function rawHttp(url, { body, ...options } = {}) {
  const [response] = await once(request(url, { agent: false, ...options }).end(body), 'response');
  const bytes = await buffer(response);
  return { status: response.statusCode, headers: response.headers, bytes, json: () => JSON.parse(String(bytes)) };
}
