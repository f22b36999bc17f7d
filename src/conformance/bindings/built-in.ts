import { harborview } from '../../engines/harborview/index.ts';
import { logbook } from '../../engines/logbook/index.ts';
import { connectHost } from '../../mcp/index.ts';
import type { SessionOptions } from '../../server/index.ts';
import type { Targets } from '../harness.ts';
import { definitionTarget, type HostTarget, type ServerTarget } from '../targets.ts';
import { crashTest, crashTestBinding } from './crash-test.ts';
import { harborviewBinding } from './harborview.ts';
import { logbookBinding } from './logbook.ts';
import { createTally, tallyBinding } from './tally.ts';

export type BuiltInServer = 'harborview' | 'logbook' | 'crashTest' | 'tally';

/** This package's two servers, and two small Languages for what neither of them can show. */
export function builtInServers(options: SessionOptions = {}): Record<BuiltInServer, ServerTarget> {
  const otherCaller = { id: 'auditor', roles: ['auditor'] };
  return {
    harborview: definitionTarget(harborview, { ...options, binding: harborviewBinding, otherCaller }),
    logbook: definitionTarget(logbook, { ...options, binding: logbookBinding, otherCaller }),
    crashTest: {
      // The crash is the point of the test, so it is not logged.
      ...definitionTarget(crashTest, { ...options, binding: crashTestBinding, onError: () => undefined }),
      only: ['PIL-EXECUTE-INTERNAL-B'],
    },
    tally: {
      ...definitionTarget(createTally(), { ...options, binding: tallyBinding, otherCaller }),
      only: [
        'catalog-version-scoped',
        'traces-protected',
        'promotion-baseline-excludes',
        'promotion-baseline-recorded',
        'promotion-drift-refusal',
        'promotion-mismatch-terminal',
      ],
    },
  };
}

export const builtInHost: HostTarget = {
  name: 'Pilotage Host',
  connect: (port, approve) => connectHost(port, { approve }),
};

/** This package's own servers and Host, which between them reach every vector and every probe. */
export function builtInTargets(options: SessionOptions = {}): Required<Targets> {
  return { servers: Object.values(builtInServers(options)), host: builtInHost };
}
