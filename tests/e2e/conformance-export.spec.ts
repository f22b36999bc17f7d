import { expect, test } from '@playwright/test';
import { spawnSync } from 'node:child_process';
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { CLI, startServing } from '../support/cli.ts';

// Inside the package, "pilotage/conformance" resolves to the built export, as it does for its users.
const FOLDER = '.cache/conformance-guide';
const node = (args, env) => spawnSync(process.execPath, args, { encoding: 'utf8', env: { ...process.env, ...env } });

test.beforeAll(() => {
  mkdirSync(FOLDER, { recursive: true });
  copyFileSync('vectors/binding.mjs', `${FOLDER}/template.mjs`);
  const guide = readFileSync('content/build/test-a-server.md', 'utf8');
  for (const [, name, code] of guide.matchAll(/```js title="(.*?)"\n(.*?)```/gs))
    writeFileSync(`${FOLDER}/${name}`, code);
});

test('the template and the binding of the guide fit the published types, and a wrong one does not', () => {
  writeFileSync(`${FOLDER}/wrong.mjs`, readFileSync('vectors/binding.mjs', 'utf8').replace('chosen:', 'taken:'));
  const compilerOptions = { allowJs: true, noEmit: true, strict: true, skipLibCheck: true, module: 'nodenext' };
  const files = ['template.mjs', 'logbook.mjs', 'wrong.mjs'];
  writeFileSync(`${FOLDER}/tsconfig.json`, JSON.stringify({ compilerOptions, files }));
  const { stdout } = node(['node_modules/typescript/bin/tsc', '-p', FOLDER]);
  expect(stdout.match(/^\S.*/gm)).toEqual([expect.stringContaining('wrong.mjs')]);
  expect(stdout).toContain("'taken' does not exist");
});

test('the test in the guide runs as it is written', async () => {
  const server = await startServing([...CLI, 'serve', 'logbook', '--port', '0']);
  const { stdout, stderr } = node([`${FOLDER}/conformance.test.mjs`], { ENDPOINT: server.url });
  await server.stop();
  expect(stdout, stderr).toBe('29 vectors passed\n');
});
