import '../no-location.ts';
import '../../../mcp/jitless.ts';
import { logbook } from '../../../engines/logbook/index.ts';
import { messagePort } from '../../../mcp/port.ts';
import { servePort } from '../../../mcp/server/server.ts';

void servePort(logbook, messagePort(self));
