import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { CLI, runCli } from '../support/cli.ts';

const folder = mkdtempSync(join(tmpdir(), 'pilotage-stdio-'));
afterAll(() => rmSync(folder, { recursive: true }));

function fileOf(name, content) {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

const [, GUIDE_BINDING] = /title="logbook.json"\n(.*?)```/s.exec(
  readFileSync('content/build/test-a-server.md', 'utf8'),
);
const logbook = (...nodeFlags) => ['--', process.execPath, ...nodeFlags, ...CLI, 'serve', 'logbook', '--stdio'];
const only = (...ids) => ['--only', ids.join(',')];

test('the guide’s JSON binding tests a stdio server, saved as UTF-16, and two processes are not two callers', async () => {
  const file = fileOf('logbook.json', Buffer.from(`\uFEFF${GUIDE_BINDING.replaceAll('\n', '\r\n')}`, 'utf16le'));
  const ids = only('validate-good-g', 'invisible-equals-nonexistent', 'catalog-version-scoped');
  const { stdout, status } = await runCli(['conformance', '--binding', file, ...ids, '--reporter=json', ...logbook()]);
  const { results, requirements } = JSON.parse(stdout);
  const statusOf = (id) => requirements.find((rule) => rule.id === id).status;
  expect([status, results[0].verdict]).toEqual([0, 'PASS']);
  expect(statusOf('invisible-equals-nonexistent')).toBe('passed');
  expect(statusOf('catalog-version-scoped')).toBe('not-tested');
}, 60_000);

test.each(['Starting up', '{"debug": true}'])('%s on standard output fails the run', async (line) => {
  const noisy = fileOf('noisy.cjs', `console.log(${JSON.stringify(line)});`);
  const { stdout, status } = await runCli(['conformance', ...only('learn-index-g'), ...logbook('--require', noisy)]);
  expect(stdout).toMatch(/^ERROR .* standard output/m);
  expect(stdout).toContain(JSON.stringify(line));
  expect(status).toBe(1);
});

test.each([
  [['--', 'pilotage-no-such-command'], 'process could not be started'],
  [['--', process.execPath, '-e', 'process.exit(3)'], 'process ended with status 3'],
  [['server.py'], 'as -- COMMAND'],
  [['--other-env', 'A=b'], 'Add -- COMMAND'],
  [['--binding', fileOf('cut.json', '{\n"name": "a"\n"language": "b"}')], 'Line '],
])('%j exits with 2, and names the cause', async (args, message) => {
  const { stderr, status } = await runCli(['conformance', ...args]);
  expect(stderr).toContain(message);
  expect(status).toBe(2);
});
