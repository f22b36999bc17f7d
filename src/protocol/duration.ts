const DAY_MS = 86_400_000;
const DURATION =
  /^P(?:(\d+)Y)?(?:(\d+)M)?(?:(\d+)W)?(?:(\d+)D)?(?:T(?!$)(?:(\d+)H)?(?:(\d+)M)?(?:(\d+(?:\.\d+)?)S)?)?$/;
/** The days of a year and of a month. */
const DAYS = { longest: [366, 31], shortest: [365, 28] };
const FIXED_UNITS_MS = [7 * DAY_MS, DAY_MS, 3_600_000, 60_000, 1000];
/** Longer than anyone will wait, and within the range of a database's dates. */
const LONGEST_MS = 10_000 * 366 * DAY_MS;

/**
 * Reads an ISO 8601 duration as milliseconds. Anything else gives 0. A retention means "at least that long" (II 6.6),
 * so a Server that keeps it counts years and months at their longest, and a Host that relies on it at their shortest.
 */
export function durationMs(text: string, months: keyof typeof DAYS = 'longest'): number {
  const parts = DURATION.exec(text)?.slice(1) ?? [];
  const units = [...DAYS[months].map((days) => days * DAY_MS), ...FIXED_UNITS_MS];
  const ms = units.reduce((sum, unit, index) => sum + unit * Number(parts[index] ?? 0), 0);
  return Math.min(ms, LONGEST_MS);
}
