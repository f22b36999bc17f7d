export type { Sender } from './callers.ts';
export { portCarrier, REPLY_LIMITS, WireError, type Carrier } from './carrier.ts';
export { connectHost, openConnection, type ClientOptions } from './client.ts';
export { httpCarrier, type HttpCarrierOptions } from './http-carrier.ts';
export { httpTransport } from './http-transport.ts';
export { mount, type MountOptions } from './mount.ts';
export { portTransport } from './port-transport.ts';
export { messagePort, portPair, tapPort, type MessageTarget, type Tap, type TextPort } from './port.ts';
export { RawClient, type Exchange } from './raw-client.ts';
export { MCP_REVISIONS, STATELESS_REVISION, type Era } from './revisions.ts';
export { createMcpServer, serveInMemory, servePort } from './server.ts';

// Aliases, for programs that use these names.
export { portCarrier as portWire, type Carrier as Wire } from './carrier.ts';
export { httpCarrier as httpWire, type HttpCarrierOptions as HttpWireOptions } from './http-carrier.ts';
