import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fail, run } from './run.mjs';

/** The headless shell comes first, since it opens a page in a third of the time. */
const NAMES = ['chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];

/**
 * Finds a browser for the tests: the one that CHROMIUM_PATH names, else one on PATH, else Playwright's own.
 * @returns {Promise<string | undefined>}
 */
export async function findChromium() {
  const chosen = process.env.CHROMIUM_PATH;
  if (chosen) return existsSync(chosen) ? chosen : fail(`CHROMIUM_PATH names ${chosen}, which does not exist.`);
  const folders = (process.env.PATH ?? '').split(delimiter);
  const onPath = NAMES.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
  if (onPath) return onPath;
  const { chromium } = await import('@playwright/test');
  return [chromium.executablePath()].find(existsSync);
}

/**
 * Finds Chromium, or installs it: Debian's package when root, else Playwright's build.
 * @returns {Promise<string>}
 */
export async function ensureChromium() {
  const installers = ['npx playwright install chromium'];
  if (process.getuid?.() === 0)
    installers.unshift('apt-get update -qq; apt-get install -y -qq chromium-headless-shell');
  let found = await findChromium();
  for (const installer of installers) {
    if (found) break;
    console.log(`No Chromium yet. Running: ${installer}`);
    await run('Chromium', installer, { DEBIAN_FRONTEND: 'noninteractive' });
    found = await findChromium();
  }
  return (
    found ?? fail('Chromium could not be installed. Install it or Chrome, and put it on PATH or in CHROMIUM_PATH.')
  );
}
