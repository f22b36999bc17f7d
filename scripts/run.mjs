// The scripts in this folder that end in .mjs run before anything is installed, so they use Node alone.
import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('..', import.meta.url));

/**
 * Runs a command line in the project's folder, and tells whether it succeeded.
 * @param {string} command
 * @param {Record<string, string>} [env]
 * @returns {boolean}
 */
export function run(command, env = {}) {
  return spawnSync(command, { cwd: ROOT, shell: true, stdio: 'inherit', env: { ...process.env, ...env } }).status === 0;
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
