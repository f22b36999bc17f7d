/** The column that every table has. It holds `HH:MM`, which compares correctly as text. */
export const TIME_COLUMN = 'time';

const TIME = /^(?<hour>\d\d?)(?:[:.](?<minute>[0-5]\d)(?::00)?)?\s*(?:(?<half>[ap])\.?m\.?)?$/i;

/** Writes a time as the tables hold it: `9:00` and `9 am` give `09:00`. Text that is no time of day gives nothing. */
export function readTime(text: string): string | undefined {
  const { hour, minute, half } = TIME.exec(text.trim())?.groups ?? {};
  if (hour === undefined || (minute ?? half) === undefined || (half && Number(hour) > 12)) return undefined;
  const hours = half ? (Number(hour) % 12) + (half.toLowerCase() === 'p' ? 12 : 0) : Number(hour);
  const time = `${String(hours).padStart(2, '0')}:${minute ?? '00'}`;
  return time <= '24:00' ? time : undefined;
}
