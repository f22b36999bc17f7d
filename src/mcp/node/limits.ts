/** The bounds of a server on stdio or HTTP. */
export interface TransportLimits {
  /** The size of one JSON-RPC message. */
  readonly messageBytes: number;
  /** How many Sessions may be open at once. */
  readonly sessions: number;
  /** How long a Session lives without a request. */
  readonly idleMs: number;
}

export const TRANSPORT_LIMITS: TransportLimits = {
  messageBytes: 1024 * 1024,
  sessions: 1000,
  idleMs: 30 * 60 * 1000,
};
