/** Thrown by a check whose setup cannot be built on this subject. */
export class Skip extends Error {
  override name = 'Skip';
  /** The part of a binding that would build it, such as `promote` or `programs.branching`. */
  readonly hook: string | undefined;

  constructor(reason: string, hook?: string) {
    super(reason);
    this.hook = hook;
  }
}

/** Thrown by a check that is about something which the subject does not have. No binding would change that. */
export class Inapplicable extends Skip {}

/** Skips a check unless it applies to the subject. */
export function appliesIf(condition: unknown, otherwise: string): asserts condition {
  if (!condition) throw new Inapplicable(otherwise);
}

/** Skips a check unless its setup came about. */
export function skipUnless(condition: unknown, reason: string, hook?: string): asserts condition {
  if (!condition) throw new Skip(reason, hook);
}
