/** Writes a number with its noun: `1 step`, `2,000 steps`. */
export function count(amount: number, noun: string, plural = `${noun}s`): string {
  // The first use of a locale is slow, and a small number needs none.
  return `${amount < 1000 ? amount : amount.toLocaleString('en')} ${amount === 1 ? noun : plural}`;
}

/** Gives the message of whatever was thrown. */
export function messageOf(thrown: unknown): string {
  return thrown instanceof Error ? thrown.message : String(thrown);
}
