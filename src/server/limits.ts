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
  /** The size of one answer of a Language, such as a Run's output, and how far a trace may overshoot. */
  readonly resultBytes: number;
  /** The time at which a Run stops, and at which a check or a catalog is no longer waited for. */
  readonly runMs: number;
  readonly storedRuns: number;
  /** The memory of all records, those kept only for replay included, from which no more are taken. */
  readonly storedBytes: number;
  readonly idempotencyKeys: number;
  readonly promotions: number;
  /** The memory of promoted and deployed programs, from which no more are taken. */
  readonly installedBytes: number;
  /** The memory of the requests that wait for their turn. */
  readonly waitingBytes: number;
  /** The memory of all Sessions of the process together, from which those past their reserve get no more. */
  readonly processBytes: number;
}

const KIB = 1024;

export const DEFAULT_LIMITS: Limits = {
  programBytes: 64 * KIB,
  inputBytes: 64 * KIB,
  jsonDepth: 64,
  traceBytes: KIB * KIB,
  resultBytes: 16 * KIB * KIB,
  runMs: 10_000,
  storedRuns: 10_000,
  storedBytes: 32 * KIB * KIB,
  idempotencyKeys: 10_000,
  promotions: 200,
  installedBytes: 32 * KIB * KIB,
  waitingBytes: 64 * KIB * KIB,
  processBytes: 512 * KIB * KIB,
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
