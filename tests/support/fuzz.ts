/** The settings of every property test: seeded and quick, unless `npm run fuzz` asks for more. */
export function fuzzSettings(quickRuns = 200) {
  return {
    seed: Number(process.env.FUZZ_SEED ?? 20260726),
    numRuns: quickRuns * Number(process.env.FUZZ_FACTOR ?? 1),
  };
}
