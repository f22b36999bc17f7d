/** Writes a number with commas between its thousands. `toLocaleString` would first load a locale, which is slow. */
export function withCommas(amount: number): string {
  return String(amount).replace(/\d+/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, ','));
}

/** Writes a number with its noun: `1 step`, `2,000 steps`. */
export function count(amount: number, noun: string, plural = `${noun}s`): string {
  return `${withCommas(amount)} ${amount === 1 ? noun : plural}`;
}

/** Gives the message of whatever was thrown. */
export function messageOf(thrown: unknown): string {
  return thrown instanceof Error ? thrown.message : String(thrown);
}
