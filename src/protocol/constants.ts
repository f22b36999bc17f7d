/** The version of Pilotage that this package speaks (II 11.1). */
export const PILOTAGE_VERSION = '1.1';

/** The extension identifier, which is also the one `_meta` key (III 1.1, III 2). */
export const EXTENSION_KEY = 'io.github.jafarsa0/pilotage';

/** How either side declares the extension among its capabilities (III 1.2). */
export const DECLARED_EXTENSIONS = { [EXTENSION_KEY]: { version: PILOTAGE_VERSION } };

export const MANIFEST_TOOL = 'pilotage_manifest';
export const GUIDE_TOOL = 'pilotage_get_guide';
export const CATALOG_TOOL = 'pilotage_catalog';

/** The instructions of a server that has none of its own (welcome-text). */
export const WELCOME = `This server speaks Pilotage. Call ${MANIFEST_TOOL} first, then read the core guide, validate your program, and execute it.`;

/** The topic of the guide that lists every closed set (II 5.2). */
export const CLOSED_SETS_TOPIC = 'closed-sets';

/** The codes that every Language has (II 5.5). */
export const RESERVED_CODES = ['constraint', 'input_binding', 'context_binding'] as const;

/** The statuses of a Run that never started (II 3.6). */
export const REFUSAL_STATUSES = ['validation_error', 'catalog_drift', 'promotion_drift'] as const;

/** The statuses that mean the same on every Server (II 5.7). */
export const RESERVED_STATUSES = ['success', ...REFUSAL_STATUSES, 'partial', 'error'] as const;
export type ReservedStatus = (typeof RESERVED_STATUSES)[number];

/** The kinds of request error (III 7.2). */
export const ERROR_KINDS = [
  'not_found',
  'invalid_request',
  'unknown_baseline',
  'idempotency_conflict',
  'bounds_exceeded',
  'unsupported',
  'internal',
] as const;
export type ErrorKind = (typeof ERROR_KINDS)[number];

/** The trace levels, least detail first (II 5.8.1). */
export const TRACE_LEVELS = ['none', 'summary', 'full'] as const;
export type TraceLevel = (typeof TRACE_LEVELS)[number];

/** The values of `mode` (III 4.4). */
export const MODES = ['immediate', 'deploy'] as const;
export type Mode = (typeof MODES)[number];
