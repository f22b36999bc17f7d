import { build } from 'esbuild';
import { BUNDLED_CLI } from './cli.ts';

const REQUIRE = "import { createRequire as requireAt } from 'node:module'; const require = requireAt(import.meta.url);";

/** Runs before the unit tests, which start the command a hundred times. One file starts in a third of the time. */
export async function setup(project) {
  const bundle = () =>
    build({
      entryPoints: ['src/cli/main.ts'],
      outfile: BUNDLED_CLI,
      bundle: true,
      platform: 'node',
      format: 'esm',
      mainFields: ['module', 'main'],
      external: ['pg'],
      banner: { js: REQUIRE },
    });
  project.onTestsRerun(bundle);
  await bundle();
}
