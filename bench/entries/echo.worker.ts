import '../../src/mcp/jitless.ts';
import { portTransport } from '../../src/mcp/port-transport.ts';
import { messagePort } from '../../src/mcp/port.ts';
import { createEchoServer } from '../baselines/echo.ts';

void createEchoServer().connect(portTransport(messagePort(self), 'server'));
