/** The bounds of one Session (bounded-evaluation). */
export interface Limits {
  /** The size of a program as compact JSON. */
  readonly programBytes: number;
  /** The size of an `input`, and of a `context`. */
  readonly inputBytes: number;
  /** How deep the arrays and objects of any of the three may nest. */
  readonly jsonDepth: number;
  /** The size of trace at which a Run stops. */
  readonly traceBytes: number;
  /** The time at which a Run stops. */
  readonly runMs: number;
  readonly storedRuns: number;
  /** The size of all records, those kept only for replay included, from which no more are taken. */
  readonly storedBytes: number;
  readonly idempotencyKeys: number;
  readonly promotions: number;
}

const KIB = 1024;

export const DEFAULT_LIMITS: Limits = {
  programBytes: 64 * KIB,
  inputBytes: 64 * KIB,
  jsonDepth: 64,
  traceBytes: KIB * KIB,
  runMs: 10_000,
  storedRuns: 10_000,
  storedBytes: 32 * KIB * KIB,
  idempotencyKeys: 10_000,
  promotions: 200,
};

/** The longest output, in characters of JSON, that a trace keeps at level `summary`. */
export const SUMMARY_OUTPUT_LENGTH = 80;

/** What stands for a longer one. */
export const OMITTED_OUTPUT = '<omitted>';

/** Writes a number of bytes for a message or a guide: `64 KiB`. */
export function formatBytes(bytes: number): string {
  if (bytes % KIB !== 0) return `${bytes} bytes`;
  return bytes % (KIB * KIB) === 0 ? `${bytes / (KIB * KIB)} MiB` : `${bytes / KIB} KiB`;
}
