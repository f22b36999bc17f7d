import '../no-location.ts';
import { harborview } from '../../../engines/harborview/index.ts';
import { messagePort } from '../../../mcp/port.ts';
import { serveOwnPage } from '../../../mcp/server/own-page.ts';

serveOwnPage(harborview, messagePort(self));
