import '../no-location.ts';
import '../../../mcp/jitless.ts';
import { logbook } from '../../../engines/logbook/index.ts';
import { serveInWorker } from '../serve-in-worker.ts';

serveInWorker(logbook, self);
