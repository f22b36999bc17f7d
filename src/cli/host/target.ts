import { basename } from 'node:path';
import { VECTORS, type HarnessOptions } from '../../conformance/index.ts';
import { REQUIREMENTS } from '../../conformance/rules/requirements.ts';
import { UsageError } from '../exit.ts';
import { commandHost } from './command-host.ts';

/** Decides what `conformance --host -- COMMAND…` tests. */
export async function chooseHost(
  [command, ...args]: readonly string[],
  timeout: number,
): Promise<Pick<HarnessOptions, 'servers' | 'host' | 'vectors' | 'rules'>> {
  if (!command)
    throw new UsageError(
      '--host needs the command of your Host, as in: pilotage conformance --host -- python3 host.py',
    );
  // The Host's processes are in groups of their own, which Ctrl+C does not reach. They are ended on exit.
  process.once('SIGINT', () => process.exit(130));
  process.once('SIGTERM', () => process.exit(143));
  // A later argument could be a secret, and the name goes into reports.
  const script = args.find((word) => /^[\w./\\ -]+\.[a-z]{1,3}$/i.test(word));
  const name = [command, script ?? []]
    .flat()
    .map((word) => basename(word))
    .join(' ');
  return {
    servers: [],
    host: await commandHost({ name, command, args, timeoutMs: timeout * 1000 }),
    vectors: VECTORS.filter(({ target }) => target === 'client'),
    rules: REQUIREMENTS.map(({ id }) => id),
  };
}
