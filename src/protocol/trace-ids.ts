/** Tells whether a step id holds a character that trace ids keep for themselves (step-id-reserved-characters). */
export function hasReservedCharacter(stepId: string): boolean {
  return /[#/]/.test(stepId);
}

/** Names one execution of a step, from the 1-based counters of its loops, outermost first (trace-step-identity). */
export function traceId(stepId: string, iterations: readonly number[]): string {
  return iterations.length === 0 ? stepId : `${stepId}#${iterations.join('#')}`;
}

/** Recovers the step id from a trace id (II 5.8.2). */
export function baseId(id: string): string {
  return id.slice(id.lastIndexOf('/') + 1).replace(/#.*/s, '');
}

/** Recovers the loop counters from a trace id, outermost first. */
export function iterationsOf(id: string): number[] {
  return id
    .slice(id.lastIndexOf('/') + 1)
    .split('#')
    .slice(1)
    .map(Number);
}
