// npm start: installs what is missing, builds, and serves the site. Arguments go to `pilotage site`.
import { ensurePackages } from './install.mjs';
import { fail, run } from './run.mjs';

ensurePackages();
if (!run('npm run build')) fail('The build failed. Its output above says why.');
process.argv.splice(2, 0, 'site');
await import('../lib/cli/main.js');
