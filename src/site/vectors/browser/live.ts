import { builtInTargets } from '../../../conformance/bindings/built-in.ts';
import { runVectors } from '../../../conformance/harness.ts';
import type { Report, VectorResult } from '../../../conformance/report.ts';
import { vectorById } from '../../../conformance/vectors/vector.ts';

export { renderTrials } from './exchange-view.ts';

/** Runs vectors on the servers and the Host in this page, and lets the browser draw between them. */
export function runInPage(ids: readonly string[], onResult?: (result: VectorResult) => void): Promise<Report> {
  return runVectors({
    ...builtInTargets(),
    vectors: ids.map(vectorById),
    async onResult(result) {
      onResult?.(result);
      // A message, because a tab in the background gets only one timer a second.
      const { port1, port2 } = new MessageChannel();
      await new Promise((resolve) => {
        port1.onmessage = resolve;
        port2.postMessage(null);
      });
      port1.close();
    },
  });
}
