import { execFileSync, spawnSync } from 'node:child_process';
import { readdirSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { expect } from '@playwright/test';
import { startServing } from '../../support/cli.ts';
import { fences } from '../../support/recipes.ts';
import { run, test as installs } from './installs.ts';

const ORIGINS = {
  'the line on the site': installs.extend({ project: ({ fromSite }, use) => use(fromSite) }),
  'a git URL': installs.extend({ project: ({ fromGit }, use) => use(fromGit) }),
};

for (const [origin, test] of Object.entries(ORIGINS)) {
  test.describe(`installed from ${origin}`, () => {
    test.describe.configure({ mode: 'serial' });

    test('ships the built site, and not its tools', async ({ page, project: { cwd, site } }) => {
      const files = readdirSync(cwd, { recursive: true });
      const unwanted = /node_modules\/(astro|monaco-editor|typescript)$|pilotage\/dist\/.*\.(br|gz|tgz)$/;
      expect(files.filter((file) => unwanted.test(file))).toEqual([]);
      expect(files).toContainEqual(expect.stringMatching(/node_modules\/commander\/LICENSE$/));
      expect(files).toContain('node_modules/pilotage/examples/gated-client.mjs');
      await page.goto(`${site.url}playground/`);
      await expect(page.getByTestId('playground')).toHaveAttribute('data-ready');
    });

    test('shows no install line, since its site has no tarball', async ({ page, project: { site } }) => {
      await page.goto(`${site.url}build/`);
      await expect(page.getByText('This copy of the site has no package to download.')).toBeVisible();
      await expect(page.locator('main')).not.toContainText('npm install --global http');
    });

    test('checks a flow, and runs the vectors', ({ project: { cwd, bin } }) => {
      writeFileSync(
        join(cwd, 'a.json'),
        '{"steps": [{"id": "a", "do": "call", "device": "light.loby", "action": "read"}]}',
      );
      const { status, stdout } = spawnSync(bin, ['check', 'a.json'], { cwd, encoding: 'utf8' });
      expect([status, stdout]).toEqual([1, expect.stringMatching(/a\.json:1:48.*unknown_device/)]);
      expect(run(cwd, bin, 'conformance').match(/^PASS /gm)).toHaveLength(54);
    });

    test('answers the curl lines and the host settings of its page', async ({ project: { cwd, bin, harborview } }) => {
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

      const env = { PATH: dirname(bin) + delimiter + process.env.PATH };
      const client = new Client({ name: 'test', version: '1' });
      await client.connect(new StdioClientTransport({ ...JSON.parse(settings).mcpServers.harborview, env }));
      expect((await client.listTools()).tools).toHaveLength(9);
      await client.close();
    });

    test('runs Stockroom in its own folder, as the guide says', async ({ project: { cwd, bin } }) => {
      const folder = join(cwd, 'node_modules/pilotage');
      const serve = [
        '--import',
        import.meta.resolve('tsx'),
        'examples/stockroom/serve.ts',
        '--step',
        '1',
        '--port',
        '0',
      ];
      const { url, stop } = await startServing(serve, { cwd: folder });
      try {
        const binding = 'examples/stockroom/smallest.binding.mjs';
        const only = ['--only', 'PIL-VALIDATE-GOOD-G'];
        expect(run(folder, bin, 'conformance', '--endpoint', url, '--binding', binding, ...only)).toMatch(/^PASS /m);
      } finally {
        await stop();
      }
    });

    // The tutorials use the same lib/ from either origin, and type-checking them is slow.
    if (origin === 'a git URL') return;

    test('type-checks and runs the code of the tutorials', async ({ project: { cwd, bin, harborview } }) => {
      const imports = ['server', 'host', 'mcp', 'node', 'conformance', 'postgres'].map(
        (name) => `export * as ${name} from 'pilotage/${name}';`,
      );
      const files = { ...fences('write-a-server'), ...fences('use-the-host'), 'all.ts': imports.join('\n') };
      for (const [name, code] of Object.entries(files)) writeFileSync(join(cwd, name), code);
      const options = [
        '--strict',
        '--skipDefaultLibCheck',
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
        expect(run(cwd, bin, 'conformance', '--endpoint', stockroom.url)).toContain('PASS PIL-DISCOVER-MANIFEST-G');
      } finally {
        await stockroom.stop();
      }
    });
  });
}
