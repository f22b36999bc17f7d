import { workerData } from 'node:worker_threads';
import { harborview } from '../../src/engines/harborview/index.ts';
import { messagePort, servePort } from '../../src/mcp/index.ts';

void servePort(harborview, messagePort(workerData));
