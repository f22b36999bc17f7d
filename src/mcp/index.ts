export type { Sender } from './server/callers.ts';
export { portCarrier, REPLY_LIMITS, WireError, type Carrier } from './client/carrier.ts';
export { connectHost, openConnection, type ClientOptions } from './client/client.ts';
export { httpCarrier, type HttpCarrierOptions } from './client/http-carrier.ts';
export { httpTransport } from './client/http-transport.ts';
export { mount, type MountOptions } from './server/mount.ts';
export { portTransport } from './port-transport.ts';
export { messagePort, portPair, tapPort, type MessageTarget, type Tap, type TextPort } from './port.ts';
export { RawClient, type Exchange } from './client/raw-client.ts';
export { MCP_REVISIONS, STATELESS_REVISION, type Era } from './revisions.ts';
export { createMcpServer, serveInMemory, servePort } from './server/server.ts';

// Aliases, for programs that use these names.
export { portCarrier as portWire, type Carrier as Wire } from './client/carrier.ts';
export { httpCarrier as httpWire, type HttpCarrierOptions as HttpWireOptions } from './client/http-carrier.ts';
