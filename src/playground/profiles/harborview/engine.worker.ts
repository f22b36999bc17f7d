import '../no-location.ts';
import '../../../mcp/jitless.ts';
import { harborview } from '../../../engines/harborview/index.ts';
import { serveInWorker } from '../serve-in-worker.ts';

serveInWorker(harborview, self);
