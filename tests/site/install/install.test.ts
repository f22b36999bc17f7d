import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { afterEach, expect, test, vi } from 'vitest';
import { exhibitsAsMarkdown } from '../../../src/site/examples/as-markdown.ts';
import { installLine } from '../../../src/site/install/browser/line.ts';

afterEach(() => vi.unstubAllEnvs());

test.each([
  ['', '', 'http://localhost:4321/pilotage.tgz'],
  ['https://example.org/docs', '', 'https://example.org/docs/pilotage.tgz'],
  ['https://example.org', '/a/b', 'https://example.org/a/b/pilotage.tgz'],
])('with SITE_URL "%s" and BASE_PATH "%s", the Markdown installs from %s', async (site, base, url) => {
  vi.stubEnv('SITE_URL', site).stubEnv('BASE_PATH', base);
  expect(await exhibitsAsMarkdown('::install', 'page.md')).toBe(`\`\`\`sh\nnpm install --global ${url}\n\`\`\``);
});

test('an IPv6 address is quoted for the shell', () => {
  expect(installLine('http://[::1]:4321/pilotage.tgz')).toBe('npm install --global "http://[::1]:4321/pilotage.tgz"');
});

/** The search reads this file too, so the examples below do not spell the name out. */
const NAME = 'pilotage';
/** What separates two words in a shell, or in the JSON settings of an MCP host. */
const GAP = String.raw`(?:[\s"',:[\]]|\bargs\b)+`;
const FETCHER = `(?:npx|pnpx|bunx|(?:npm|pnpm|yarn|bun)${GAP}(?:global${GAP})?(?:i|install|add|exec|x|dlx|update))`;
const BY_NAME = new RegExp(String.raw`\b${FETCHER}${GAP}(?:-[\w-]*(?:=|${GAP}))*${NAME}(?![\w/-]|\.\w)`);

test.each([
  [`npx ${NAME} serve`, true],
  [`npx -y ${NAME}@latest`, true],
  [`npm install --global ${NAME}.`, true],
  [`"command": "npx",\n"args": ["-y", "${NAME}"]`, true],
  ['npm install pilotage.tgz', false],
  ['npm uninstall --global pilotage', false],
])('the search for a download by name reads %j as %s', (text, isFound) => {
  expect(BY_NAME.test(text)).toBe(isFound);
});

test('no page, document or message downloads the package by its name, which is not ours on npm', () => {
  const files = execFileSync('git', ['ls-files', '-z'], { encoding: 'utf8' }).split('\0').filter(existsSync);
  expect(files).toContain('content/build/index.md');
  expect(files.filter((file) => BY_NAME.test(readFileSync(file, 'utf8')))).toEqual([]);
});
