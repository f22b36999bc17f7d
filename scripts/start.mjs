// npm start: installs what is missing, builds what has changed, and serves the site. Arguments go to `pilotage site`.
import { build, isBuilt } from './build.mjs';
import { ensurePackages } from './install.mjs';
import { fail } from './run.mjs';

await ensurePackages();
if (!isBuilt()) {
  console.log('Building…');
  if (!(await build())) fail('The build failed. Its output above says why.');
}
process.argv.splice(2, 0, 'site');
await import('../lib/cli/main.js');
