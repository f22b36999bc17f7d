/** The exit statuses of every command. */
export const EXIT = { fine: 0, findings: 1, usage: 2 } as const;

/** Thrown for bad usage or something unreachable. Its message, which names the repair, is all that is printed. */
export class UsageError extends Error {
  override name = 'UsageError';
}
