/** The bounds on a server that the reader has named. They stand apart, so that a page can state them without the client. */
export const ENDPOINT_LIMITS = { connectMs: 10_000, requestMs: 30_000, replyBytes: 8 * 1024 * 1024 } as const;

/** The header in which `pilotage inspect` answers a HEAD of its endpoint with its server, as `to=…`. */
export const RELAY_HEADER = 'pilotage-relay';
