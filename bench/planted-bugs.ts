// npm run planted [-- BUG…]: runs the harness on a server in Python, honest and then with each of its planted bugs.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { failuresOf, type Statement } from '../src/conformance/report.ts';

interface Bug {
  readonly name: string;
  readonly transport: 'http' | 'stdio';
}

const FOLDER = 'tests/conformance/fixtures/planted';
const SERVER = ['python3', '-B', `${FOLDER}/server.py`] as const;
const HARNESS = ['lib/cli/main.js', 'conformance', '--reporter', 'json', '--binding', `${FOLDER}/binding.mjs`];
const AT_LEAST = 25;

/** Lists the vectors that fail and the MUSTs that are broken. */
async function failures({ name, transport }: Bug): Promise<string[]> {
  const env = { ...process.env, BUG: name };
  const judge = (...target: string[]): string[] => {
    const { stdout, stderr } = spawnSync(process.execPath, [...HARNESS, ...target], { env, maxBuffer: 2 ** 28 });
    if (stdout.length === 0) throw new Error(`The harness gave no report for "${name}". ${stderr}`);
    const report: Statement = JSON.parse(String(stdout));
    return failuresOf(report);
  };
  if (transport === 'stdio') return judge('--', ...SERVER, '--stdio');
  const [command, ...args] = SERVER;
  const server = spawn(command, [...args, '--port', '0'], { env, stdio: ['ignore', 'pipe', 'ignore'] });
  try {
    const url = String(await once(server.stdout, 'data')).trim();
    return judge('--endpoint', url, '--header', 'Authorization: Bearer clerk-token');
  } finally {
    server.kill();
  }
}

const asked = process.argv.slice(2);
const planted: Bug[] = JSON.parse(readFileSync(`${FOLDER}/bugs.json`, 'utf8'));
const bugs = planted.filter(({ name }) => asked.length === 0 || asked.includes(name));

const unjust = [
  ...(await failures({ name: '', transport: 'http' })),
  ...(await failures({ name: '', transport: 'stdio' })),
];
console.log(unjust.length === 0 ? 'The honest server passes.' : `The honest server FAILS: ${unjust.join(', ')}`);
let caught = 0;
for (const bug of bugs) {
  const found = (await failures(bug)).filter((id) => !unjust.includes(id));
  if (found.length > 0) caught++;
  console.log(`${found.length > 0 ? 'caught' : 'MISSED'} ${bug.name} ${found.join(', ')}`);
}
console.log(`${caught} of ${bugs.length} bugs were caught.`);
if (unjust.length > 0 || caught < Math.min(AT_LEAST, bugs.length)) process.exitCode = 1;
