import { defineConfig } from 'vitest/config';

/** These read lib/ or dist/, so they need a build first. */
const BUILT = 'tests/**/*.built.test.ts';

export default defineConfig({
  test: {
    testTimeout: 60_000,
    hookTimeout: 60_000,
    // Loading the source anew for each file would take a quarter of the run. So a test restores what it changes.
    isolate: false,
    restoreMocks: true,
    projects: [
      {
        extends: true,
        test: {
          name: 'unit',
          include: ['tests/**/*.test.ts'],
          exclude: [BUILT],
          globalSetup: 'tests/support/bundle-cli.ts',
        },
      },
      { extends: true, test: { name: 'built', include: [BUILT] } },
    ],
  },
});
