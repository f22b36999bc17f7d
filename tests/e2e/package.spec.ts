import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { expect, test } from '@playwright/test';
import { startServing } from '../support/cli.ts';
import { fences } from '../support/recipes.ts';

const manifest = JSON.parse(readFileSync('package.json', 'utf8'));
const BIN = 'node_modules/.bin/pilotage';
const run = (cwd, command, ...args) => execFileSync(command, args, { cwd, encoding: 'utf8', stdio: 'pipe' });

/** Packs what has just been built. The copy has no `prepare`, which would build again under the other tests. */
function tarball(folder) {
  for (const path of manifest.files) cpSync(path, join(folder, path), { recursive: true });
  writeFileSync(join(folder, 'package.json'), JSON.stringify({ ...manifest, scripts: {} }));
  return join(folder, run(folder, 'npm', 'pack', '--silent').trim());
}

/** Commits the working tree to a repository of its own, which npm has to build. */
function gitUrl(folder) {
  const files = run('.', 'git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard').split('\0');
  for (const path of files.filter(existsSync)) cpSync(path, join(folder, path));
  run(folder, 'git', 'init', '--quiet');
  run(folder, 'git', 'add', '.');
  run(
    folder,
    'git',
    '-c',
    'user.name=test',
    '-c',
    'user.email=test@example.invalid',
    'commit',
    '--no-gpg-sign',
    '-qm',
    'Test',
  );
  return `git+${pathToFileURL(folder)}`;
}

for (const [origin, makeSource] of Object.entries({ 'npm pack': tarball, 'a git URL': gitUrl })) {
  test.describe(`installed from ${origin}`, () => {
    test.describe.configure({ mode: 'serial' });
    let scratch, cwd, harborview;

    test.beforeAll(async () => {
      test.setTimeout(900_000);
      scratch = mkdtempSync(join(tmpdir(), 'pilotage-package-'));
      cwd = join(scratch, 'project');
      mkdirSync(cwd);
      writeFileSync(join(cwd, 'package.json'), '{"type": "module"}');
      run(cwd, 'npm', 'install', '--prefer-offline', makeSource(join(scratch, 'source')));
      harborview = await startServing([BIN, 'serve', '--port', '0'], { cwd });
    });

    test.afterAll(async () => {
      await harborview?.stop();
      rmSync(scratch, { recursive: true });
    });

    test('ships the built site, and not its tools', async ({ page }) => {
      const tools = ['astro', 'monaco-editor', 'typescript'];
      expect(tools.filter((name) => existsSync(join(cwd, 'node_modules', name)))).toEqual([]);
      const site = await startServing([BIN, 'site', '--port', '0'], { cwd });
      try {
        await page.goto(`${site.url}playground/`);
        await expect(page.getByTestId('playground')).toHaveAttribute('data-ready');
      } finally {
        await site.stop();
      }
    });

    test('checks a flow, and runs the vectors', () => {
      writeFileSync(
        join(cwd, 'a.json'),
        '{"steps": [{"id": "a", "do": "call", "device": "light.loby", "action": "read"}]}',
      );
      const { status, stdout } = spawnSync(BIN, ['check', 'a.json'], { cwd, encoding: 'utf8' });
      expect([status, stdout]).toEqual([1, expect.stringMatching(/a\.json:1:48.*unknown_device/)]);
      expect(run(cwd, BIN, 'conformance').match(/^PASS /gm)).toHaveLength(54);
    });

    test('answers the curl lines and the host settings of its page', async () => {
      const { 'mcp.json': settings, '.vscode/mcp.json': editorSettings, ...lines } = fences('connect-an-agent');
      const { url } = JSON.parse(editorSettings).servers.harborview;
      // Only the port differs from the page, so that a server of the reader's own is left alone.
      const script = Object.values(lines).join('echo\n').replace(url, harborview.url);
      expect(script).toContain(harborview.url);
      const [checked, ran] = run(cwd, 'sh', '-ec', script)
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line).result.structuredContent);
      expect([checked.diagnostics[0].code, ran.outcome.status]).toEqual(['unknown_device', 'success']);

      const env = { PATH: join(cwd, 'node_modules/.bin') + delimiter + process.env.PATH };
      const client = new Client({ name: 'test', version: '1' });
      await client.connect(new StdioClientTransport({ ...JSON.parse(settings).mcpServers.harborview, env }));
      expect((await client.listTools()).tools).toHaveLength(9);
      await client.close();
    });

    test('type-checks and runs the code of the tutorials', async () => {
      const imports = ['server', 'host', 'mcp', 'node', 'conformance', 'postgres'].map(
        (name) => `export * as ${name} from 'pilotage/${name}';`,
      );
      const files = { ...fences('write-a-server'), ...fences('use-the-host'), 'all.ts': imports.join('\n') };
      for (const [name, code] of Object.entries(files)) writeFileSync(join(cwd, name), code);
      const options = [
        '--strict',
        '--module',
        'nodenext',
        '--types',
        'node',
        '--typeRoots',
        resolve('node_modules/@types'),
      ];
      const checked = spawnSync(resolve('node_modules/.bin/tsc'), [...options, ...Object.keys(files)], {
        cwd,
        encoding: 'utf8',
      });
      expect([checked.stdout, checked.status]).toEqual(['', 0]);
      run(cwd, process.execPath, 'all.js');

      const env = { ...process.env, PORT: '0' };
      const unlock = (input) =>
        execFileSync(process.execPath, ['unlock.js', harborview.url], { cwd, input, encoding: 'utf8' });
      expect(unlock('n\n')).toMatch(/destructive.*Nothing was sent/s);
      expect(unlock('y\n')).toContain('success { locked: false }');

      const stockroom = await startServing(['serve.js'], { cwd, env });
      try {
        const { mcp } = await import(pathToFileURL(join(cwd, 'all.js')).href);
        const host = await mcp.connectHost(mcp.httpTransport(stockroom.url));
        const take = (part) => host.language().run({ program: [{ take: part, count: 3 }] });
        expect((await take('hinge')).validation.diagnostics[0].hint).toBe('Did you mean "hinges"?');
        expect((await take('hinges')).response.trace.steps[0].output).toEqual({ left: 1 });
        expect((await take('hinges')).status).toBe('partial');
        await host.close();
        expect(run(cwd, BIN, 'conformance', '--endpoint', stockroom.url)).toContain('PASS PIL-DISCOVER-MANIFEST-G');
      } finally {
        await stockroom.stop();
      }
    });
  });
}
