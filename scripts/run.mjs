// The scripts in this folder that end in .mjs run before anything is installed, so they use Node alone.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('..', import.meta.url));

/**
 * Runs a command line in the project's folder, and tells whether it succeeded. It says so in one line, and shows the
 * command's output only if it failed.
 * @param {string} name
 * @param {string} command
 * @param {Record<string, string>} [env]
 * @returns {Promise<boolean>}
 */
export async function run(name, command, env = {}) {
  const started = Date.now();
  const child = spawn(command, {
    cwd: ROOT,
    shell: true,
    stdio: ['ignore', 'pipe', 'pipe'],
    env: { ...process.env, ...env },
  });
  /** @type {Buffer[]} */
  const output = [];
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => output.push(chunk));
  const [status] = await once(child, 'close');
  if (status !== 0) console.error(`\n$ ${command}\n${Buffer.concat(output)}`);
  console.log(`${status === 0 ? 'ok    ' : 'FAILED'} ${name} (${Math.round((Date.now() - started) / 1000)} s)`);
  return status === 0;
}

/**
 * Ends the script with a message.
 * @param {string} message
 * @returns {never}
 */
export function fail(message) {
  console.error(message);
  process.exit(1);
}
