import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { test as base, expect } from '@playwright/test';
import { CLI, startServing } from '../../support/cli.ts';
import { freePort } from '../../support/free-port.ts';

/** npm has to build the site for a git URL, so that build also serves as the one under a sub-path. */
export const SUB_PATH = { SITE_URL: 'https://example.org', BASE_PATH: '/docs/pilotage/' };

export const run = (cwd, command, ...args) => execFileSync(command, args, { cwd, encoding: 'utf8', stdio: 'pipe' });

/** Runs a line of shell. As variables, the settings also reach the npm that installs a git URL's tools. */
const shell = (cwd, line, settings) =>
  execFileSync('sh', ['-c', line], { cwd, stdio: 'pipe', env: { ...process.env, ...settings } });

/** Does what a visitor does: copies the line from the served build, and runs it, with and without `--global`. */
async function installFromSite({ scratch, cwd, browser }) {
  const served = await startServing([...CLI, 'site', '--port', '0']);
  const page = await browser.newPage({ permissions: ['clipboard-read', 'clipboard-write'] });
  try {
    await page.goto(`${served.url}build/`);
    await page.getByRole('button', { name: 'Copy', exact: true }).and(page.locator('.copy-code')).first().click();
    await expect(page.getByText('Code copied')).toBeVisible();
    const line = await page.evaluate(() => navigator.clipboard.readText());
    expect(line).toBe(`npm install --global ${served.url}pilotage.tgz`);

    const prefix = join(scratch, 'global');
    const settings = {
      npm_config_prefix: prefix,
      npm_config_cache: join(scratch, 'empty-cache'),
      npm_config_registry: `http://127.0.0.1:${await freePort()}/`,
    };
    shell(scratch, line, settings);
    shell(cwd, line.replace(' --global', ''), settings);
    await expect(page.locator('.install')).toBeVisible();
    return join(prefix, 'bin/pilotage');
  } finally {
    await Promise.all([page.close(), served.stop()]);
  }
}

/** Commits the working tree to a repository of its own, and installs from there. npm packs it as `npm pack` does. */
function installFromGit({ scratch, cwd }) {
  const folder = join(scratch, 'source');
  const files = run('.', 'git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard').split('\0');
  for (const path of files.filter(existsSync)) cpSync(path, join(folder, path));
  const author = ['-c', 'user.name=test', '-c', 'user.email=test@example.invalid'];
  run(folder, 'git', 'init', '--quiet');
  run(folder, 'git', 'add', '.');
  run(folder, 'git', ...author, 'commit', '--no-gpg-sign', '-qm', 'Test');
  const settings = { npm_config_prefer_offline: 'true', npm_config_audit: 'false', ...SUB_PATH };
  shell(cwd, `npm install "git+${pathToFileURL(folder)}"`, settings);
  return join(cwd, 'node_modules/.bin/pilotage');
}

/** A project that has installed the package, with the command's path and the addresses of its Harborview and site. */
const installed = (install) => [
  async ({ browser }, use) => {
    const scratch = mkdtempSync(join(tmpdir(), 'pilotage-package-'));
    const cwd = join(scratch, 'project');
    mkdirSync(cwd);
    writeFileSync(join(cwd, 'package.json'), '{"type": "module"}');
    const bin = await install({ scratch, cwd, browser });
    const [harborview, site] = await Promise.all(
      ['serve', 'site'].map((command) => startServing([bin, command, '--port', '0'], { cwd })),
    );
    await use({ cwd, bin, harborview, site });
    await Promise.all([harborview.stop(), site.stop()]);
    rmSync(scratch, { recursive: true });
  },
  { scope: 'worker', timeout: 900_000 },
];

export const test = base.extend({ fromSite: installed(installFromSite), fromGit: installed(installFromGit) });
