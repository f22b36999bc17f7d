export { connectHost, openConnection, type ClientOptions } from './client.ts';
export { httpTransport } from './http-client.ts';
export { httpWire, WireError, type HttpWireOptions } from './http-wire.ts';
export { MCP_REVISIONS } from './messages.ts';
export { portTransport } from './port-transport.ts';
export { messagePort, portPair, tapPort, type MessageTarget, type TextPort } from './port.ts';
export { portWire, RawClient, type Exchange, type Wire } from './raw-client.ts';
export { createMcpServer, serveInMemory, servePort } from './server.ts';
