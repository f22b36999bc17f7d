import { defineConfig } from '@playwright/test';
import { findChromium } from './scripts/chromium.mjs';

// Playwright sets this in its workers, where it would colour the output of every command that a test reads.
delete process.env.FORCE_COLOR;

const PACKAGE = '**/package/*.spec.ts';
const port = Number(process.env.PORT ?? 4329);

export default defineConfig({
  testDir: 'tests/e2e',
  projects: [
    { name: 'browser', testMatch: '**/*.spec.ts', testIgnore: PACKAGE, outputDir: 'test-results/browser' },
    // Each worker would install the package anew.
    { name: 'package', testMatch: PACKAGE, outputDir: 'test-results/package', workers: 1 },
  ],
  fullyParallel: true,
  forbidOnly: true,
  workers: Number(process.env.WORKERS ?? 2),
  timeout: 120_000,
  expect: { timeout: 20_000 },
  reporter: 'list',
  use: {
    baseURL: `http://127.0.0.1:${port}`,
    viewport: { width: 1440, height: 900 },
    launchOptions: { executablePath: await findChromium(), args: ['--disable-gpu'] },
  },
  // The package tests serve what they have installed, and may run beside the others.
  webServer: process.argv.includes('--project=package')
    ? undefined
    : { command: `node lib/cli/main.js site --port ${port}`, port },
});
