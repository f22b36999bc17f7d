import '../no-location.ts';
import '../../../mcp/jitless.ts';
import { harborview } from '../../../engines/harborview/index.ts';
import { messagePort } from '../../../mcp/port.ts';
import { servePort } from '../../../mcp/server/server.ts';

void servePort(harborview, messagePort(self));
