import { defineConfig } from '@playwright/test';
import { findChromium } from './scripts/chromium.mjs';

// Playwright sets this in its workers, where it would colour the output of every command that a test reads.
delete process.env.FORCE_COLOR;

const port = Number(process.env.PORT ?? 4329);

export default defineConfig({
  testDir: 'tests/e2e',
  testMatch: '**/*.spec.ts',
  fullyParallel: true,
  forbidOnly: true,
  workers: Number(process.env.WORKERS ?? 1),
  timeout: 120_000,
  expect: { timeout: 20_000 },
  reporter: 'list',
  use: {
    baseURL: `http://127.0.0.1:${port}`,
    viewport: { width: 1440, height: 900 },
    launchOptions: { executablePath: await findChromium() },
  },
  webServer: { command: `node --import tsx src/cli/main.ts site --port ${port}`, port },
});
