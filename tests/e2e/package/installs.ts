import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { test as base } from '@playwright/test';
import { startServing } from '../../support/cli.ts';

export const BIN = 'node_modules/.bin/pilotage';

/** npm has to build the site for a git URL, so that build also serves as the one under a sub-path. */
export const SUB_PATH = { SITE_URL: 'https://example.org', BASE_PATH: '/docs/pilotage/' };

export const run = (cwd, command, ...args) => execFileSync(command, args, { cwd, encoding: 'utf8', stdio: 'pipe' });

/** Packs what has just been built. The copy has no `prepare`, which would build again under the other tests. */
function tarball(folder) {
  const manifest = JSON.parse(readFileSync('package.json', 'utf8'));
  for (const path of manifest.files) cpSync(path, join(folder, path), { recursive: true });
  writeFileSync(join(folder, 'package.json'), JSON.stringify({ ...manifest, scripts: {} }));
  return join(folder, run(folder, 'npm', 'pack', '--silent').trim());
}

/** Commits the working tree to a repository of its own. */
function gitUrl(folder) {
  const files = run('.', 'git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard').split('\0');
  for (const path of files.filter(existsSync)) cpSync(path, join(folder, path));
  const author = ['-c', 'user.name=test', '-c', 'user.email=test@example.invalid'];
  run(folder, 'git', 'init', '--quiet');
  run(folder, 'git', 'add', '.');
  run(folder, 'git', ...author, 'commit', '--no-gpg-sign', '-qm', 'Test');
  return `git+${pathToFileURL(folder)}`;
}

/** A project that has installed the package, with the addresses of its Harborview and its site. */
const installed = (makeSource, settings = {}) => [
  async ({ playwright: _playwright }, use) => {
    const scratch = mkdtempSync(join(tmpdir(), 'pilotage-package-'));
    const cwd = join(scratch, 'project');
    mkdirSync(cwd);
    writeFileSync(join(cwd, 'package.json'), '{"type": "module"}');
    execFileSync('npm', ['install', makeSource(join(scratch, 'source'))], {
      cwd,
      stdio: 'pipe',
      // As settings, these reach the npm that installs a git URL's tools too.
      env: { ...process.env, npm_config_prefer_offline: 'true', npm_config_audit: 'false', ...settings },
    });
    const [harborview, site] = await Promise.all(
      ['serve', 'site'].map((command) => startServing([BIN, command, '--port', '0'], { cwd })),
    );
    await use({ cwd, harborview, site });
    await Promise.all([harborview.stop(), site.stop()]);
    rmSync(scratch, { recursive: true });
  },
  { scope: 'worker', timeout: 900_000 },
];

export const test = base.extend({ fromPack: installed(tarball), fromGit: installed(gitUrl, SUB_PATH) });
