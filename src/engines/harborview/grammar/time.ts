export const MINUTES_A_DAY = 24 * 60;

/** A time of day: 24 hours, zero-padded, so that times compare correctly as strings. */
export const TIME_PATTERN = /^([01][0-9]|2[0-3]):[0-5][0-9]$/;

/** Reads `HH:MM` as minutes since midnight. */
export function parseTime(text: string): number | undefined {
  return TIME_PATTERN.test(text) ? Number(text.slice(0, 2)) * 60 + Number(text.slice(3)) : undefined;
}

/** Writes minutes since midnight as `HH:MM`. */
export function formatTime(minutes: number): string {
  return [Math.floor(minutes / 60), minutes % 60].map((part) => String(part).padStart(2, '0')).join(':');
}

/** Repairs a time that lacks its zeros: `6:00` gives `06:00`. Any other text gives nothing. */
export function padTime(text: string): string | undefined {
  if (text.length > 4 || !/^\d\d?:\d\d?$/.test(text)) return undefined;
  const padded = text.replace(/\d+/g, (part) => part.padStart(2, '0'));
  return TIME_PATTERN.test(padded) ? padded : undefined;
}
