// npm run fuzz: the property tests for longer, on a new seed. FUZZ_SEED repeats a run, and FUZZ_FACTOR sets its length.
import { ensurePackages } from './install.mjs';
import { fail, run } from './run.mjs';

const { FUZZ_SEED = String(Date.now() % 2 ** 31), FUZZ_FACTOR = '25' } = process.env;

await ensurePackages();
console.log(`Seed ${FUZZ_SEED}, with ${FUZZ_FACTOR} times the runs of npm test.`);
if (!(await run('property tests', 'npx vitest run --testTimeout 0 .fuzz.test', { FUZZ_SEED, FUZZ_FACTOR }))) {
  fail(`To repeat this run, set FUZZ_SEED=${FUZZ_SEED} and FUZZ_FACTOR=${FUZZ_FACTOR}.`);
}
