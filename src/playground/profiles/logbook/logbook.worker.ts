import '../no-location.ts';
import { logbook } from '../../../engines/logbook/index.ts';
import { messagePort } from '../../../mcp/port.ts';
import { serveOwnPage } from '../../../mcp/server/own-page.ts';

serveOwnPage(logbook, messagePort(self));
