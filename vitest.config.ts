import { defineConfig } from 'vitest/config';

/** These read lib/ or dist/, so they need a build first. */
const BUILT = 'tests/**/*.built.test.ts';

export default defineConfig({
  test: {
    testTimeout: 60_000,
    hookTimeout: 60_000,
    projects: [
      { extends: true, test: { name: 'unit', include: ['tests/**/*.test.ts'], exclude: [BUILT] } },
      { extends: true, test: { name: 'built', include: [BUILT] } },
    ],
  },
});
