import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { CLI } from '../support/cli.ts';

const folder = mkdtempSync(join(tmpdir(), 'pilotage-check-'));
afterAll(() => rmSync(folder, { recursive: true }));

const FLOW = `{
  "name": "Dusk 🌇", "steps": [
    { "id": "late", "do": "branch", "when": { "gt": ["$.world.time", "21:00"] }, "then": [
      { "id": "open 🚪", "do": "call", "device": "lock.dock_door", "action": "unlock" }
    ] }
  ]
}
`;

/** Writes some files and checks them. A file without content is only named. */
function check(files, flags = [], input = '') {
  const paths = Object.entries(files).map(([name, content]) => {
    if (content !== undefined) writeFileSync(join(folder, name), content);
    return join(folder, name);
  });
  const command = [...CLI, 'check', ...flags, ...paths];
  const { status, stdout, stderr } = spawnSync(process.execPath, command, { encoding: 'utf8', input });
  return { status, stdout: stdout.replaceAll(join(folder, '/'), ''), stderr };
}

test('prints diagnostics at file:line:column with their hints, and the plan', () => {
  const typo = FLOW.replace('dock_door', 'dok_door').replaceAll('\n', '\r\n');
  const { status, stdout } = check({ 'good.json': FLOW, 'typo.json': typo });
  expect(status).toBe(1);
  expect(stdout).toBe(`good.json: valid, 2 steps, highest risk destructive, needs approval to run
  step     risk         calls           where
  late     safe
  open 🚪  destructive  lock.dock_door  then of late

typo.json:4:49: error unknown_device: No device "lock.dok_door".
  hint: Did you mean "lock.dock_door"?
typo.json: invalid, 1 error
`);
});

test('files as people save them, and standard input, give the result of a clean file', () => {
  const files = {
    bom: `\uFEFF${FLOW}`,
    utf16: Buffer.from(`\uFEFF${FLOW.replaceAll('\n', '\r\n')}`, 'utf16le'),
    comments: `// dusk\n${FLOW.replace('    ] }', '], /* more later */ },')}`,
    fence: `\`\`\`json\n${FLOW}\`\`\`\n`,
  };
  const { status, stdout } = check(files, ['--json', '-'], FLOW);
  const [clean, ...others] = JSON.parse(stdout).files.map(({ file: _file, ...verdict }) => verdict);
  expect([status, clean.plan.max_risk]).toEqual([0, 'destructive']);
  expect(others).toEqual(Array(4).fill(clean));
});

test('names the cause where a file holds no flow', () => {
  const { status, stdout } = check({
    curly: FLOW.replace('"late"', '“late”'),
    repeated: FLOW.replace('"name"', '"steps"'),
    empty: '',
    latin: Buffer.from('"é"', 'latin1'),
    large: JSON.stringify({ name: 'x'.repeat(70_000) }),
    escape: FLOW.replace('open', '\\u001b[2J'),
  });
  expect(status).toBe(1);
  expect(stdout.match(/^\w+:\d+:\d+: error \w+/gm)).toEqual([
    'curly:3:13: error wrong_quotes',
    'repeated:2:22: error repeated_key',
    'empty:1:1: error empty_text',
    'latin:1:1: error unreadable',
    'large:1:1: error bounds_exceeded',
  ]);
  expect(stdout).toContain('  \\u001b[2J');
});

test('a missing file or a directory is status 2, and the others are still checked', () => {
  const { status, stdout, stderr } = check({ 'absent.json': undefined, '.': undefined, 'good.json': FLOW });
  expect(status).toBe(2);
  expect(stderr).toMatch(/absent\.json: There is no such file[^]*This is a directory/);
  expect(stdout).toContain('good.json: valid');
});

test('standard input is refused at the limit, without waiting for its end', async () => {
  const child = spawn(process.execPath, [...CLI, 'check', '-']);
  onTestFinished(() => void child.kill());
  child.stdin.write(Buffer.alloc(2 ** 20 + 1, ' '));
  const [stdout, [status]] = await Promise.all([text(child.stdout), once(child, 'exit')]);
  expect([status, stdout]).toEqual([
    1,
    expect.stringMatching(/^-:1:1: error unreadable: .* larger than the limit of 1 MiB/),
  ]);
});

test('a reader that stops early, as `head` does, leaves the status at 1', async () => {
  writeFileSync(join(folder, 'bad.json'), FLOW.replace('dock_door', 'dok_door'));
  const child = spawn(process.execPath, [...CLI, 'check', ...Array(50).fill(join(folder, 'bad.json'))]);
  onTestFinished(() => void child.kill());
  child.stdout.destroy();
  const [stderr, [status]] = await Promise.all([text(child.stderr), once(child, 'exit')]);
  expect([status, stderr]).toEqual([1, '']);
});

const workFile = (work) => JSON.stringify({ format: 'pilotage-work', version: 2, text: FLOW, ...work }, null, 2);

test('checks the flow inside a work file with its settings, and points into the file', () => {
  const fields = '"input": {"fields": [{"name": "n", "type": "number", "required": true}]}, "steps"';
  const [asking, timed] = [fields, '"trigger": {"schedule": "18:00"}, "steps"'].map((it) =>
    FLOW.replace('"steps"', it),
  );
  const files = {
    good: workFile({ text: asking, input: '{"n": 1}', options: { test_run: true, expected_catalog_version: 'old' } }),
    deployed: workFile({ text: timed, mode: 'deploy' }),
    query: workFile({ server: 'logbook', text: 'count doors', context: '{"day": "2026-07-24"}' }),
    typo: workFile({ text: FLOW.replace('dock_door', 'dok_door') }),
    input: workFile({ text: asking, input: '{"n": "one"}' }),
    broken: workFile({ input: '{"n": 1 2}' }),
    mode: workFile({ mode: 'deploy' }),
    day: workFile({ server: 'logbook', text: 'count doors', context: '{"day": "Monday"}' }),
    setting: workFile({ options: { testRun: true } }),
  };
  const { status, stdout } = check(files, ['--json']);
  const reports = JSON.parse(stdout).files;
  const texts = Object.values(files);
  const found = reports.map(({ valid, diagnostics }, index) => {
    const lines = texts[index].split('\n').map((line) => Array.from(line));
    const blamed = diagnostics.flatMap((it) => [
      it.code,
      lines[it.line - 1].slice(it.column - 1, it.end_column - 1).join(''),
    ]);
    return [valid, ...blamed];
  });
  expect([status, reports[0].plan.max_risk]).toEqual([1, 'destructive']);
  expect(found).toEqual([
    [true],
    [true],
    [true],
    [false, 'unknown_device', '\\"lock.dok_door\\"'],
    [false, 'input_binding', '\\"one\\"'],
    [false, 'json_syntax', expect.any(String)],
    [false, 'bad_trigger', '{'],
    [false, 'context_binding', '\\"Monday\\"'],
    [false, 'unreadable', ''],
  ]);
});

test('a work file for another server is not called invalid', () => {
  const { status, stdout, stderr } = check({ own: workFile({ server: 'endpoint' }) });
  expect([status, stdout, stderr]).toEqual([2, '', expect.stringContaining('for your own server')]);
});
