import { harborview } from '../../engines/harborview/index.ts';
import { logbook } from '../../engines/logbook/index.ts';
import { connectHost } from '../../mcp/index.ts';
import type { SessionOptions } from '../../server/index.ts';
import type { Targets } from '../harness.ts';
import { definitionTarget } from '../targets.ts';
import { crashTest, crashTestBinding } from './crash-test.ts';
import { harborviewBinding } from './harborview.ts';
import { logbookBinding } from './logbook.ts';

/** The bindings that `--binding` knows by name. */
export const BINDINGS = { harborview: harborviewBinding, logbook: logbookBinding };

/** This package's own servers and Host, which between them reach every vector. */
export function builtInTargets(options: SessionOptions = {}): Required<Targets> {
  const auditor = { id: 'auditor', roles: ['auditor'] };
  // The crash is the point of the test, so it is not logged.
  const crashing = definitionTarget(crashTest, { ...options, binding: crashTestBinding, onError: () => undefined });
  return {
    servers: [
      definitionTarget(harborview, { ...options, binding: harborviewBinding, otherCaller: auditor }),
      definitionTarget(logbook, { ...options, binding: logbookBinding, otherCaller: auditor }),
      { ...crashing, only: ['PIL-EXECUTE-INTERNAL-B'] },
    ],
    host: { name: 'Pilotage Host', connect: (port, approve) => connectHost(port, { approve }) },
  };
}
