import { builtInTargets, formatResult, runVectors, type Vector, type VectorResult } from '../../conformance/index.ts';
import { seededHex } from '../../protocol/random.ts';

/** Runs a vector for its page, with ids that are the same in every build. The build fails unless it passes. */
export async function recordVector(vector: Vector): Promise<VectorResult> {
  const randomHex = seededHex(vector.id);
  const { results } = await runVectors({ ...builtInTargets({ randomHex }), randomHex, vectors: [vector] });
  const [result] = results;
  if (result?.verdict === 'PASS') return result;
  throw new Error(
    `The page of ${vector.id} needs a PASS to show.\n${results.map((it) => formatResult(it)).join('\n')}`,
  );
}
