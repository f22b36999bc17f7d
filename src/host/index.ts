export type { ErrorKind, Mode, ReservedStatus, TraceLevel } from '../protocol/constants.ts';
export { correspondenceFaults, expectedSteps } from '../protocol/correspondence.ts';
export type * from '../protocol/wire.ts';
export { reservedStatus, type Answer, type Failure, type Rejection } from './answers.ts';
export type { CarrierError, Connection, Discovery, ListedTool, Reply } from './connection.ts';
export type { ToolResult } from './dispatch.ts';
export { DiscoveryError } from './discovery.ts';
export { CLAIMS_NOTICE, type ApprovalRequest, type Approver, type Assessment } from './gate.ts';
export { openHost, type CallOptions, type Host, type HostOptions } from './host.ts';
export type {
  Denied,
  LanguageClient,
  Ran,
  RunEvent,
  Runnable,
  RunOptions,
  RunReport,
  RunSettings,
} from './language-client.ts';
export type { CatalogQuery } from './language-reader.ts';
