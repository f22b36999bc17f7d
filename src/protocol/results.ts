import type { ErrorKind } from './constants.ts';
import type { Diagnostic, Outcome, RequestError } from './wire.ts';

/** The outcome of whatever succeeded. */
export const SUCCESS: Outcome = Object.freeze({ ok: true, status: 'success', error: null });

/** Makes the outcome of a Run or step that did not succeed. */
export function failure(status: string, error: string): Outcome {
  return { ok: false, status, error };
}

/** Makes the answer to a request that cannot be served (III 7.2). */
export function requestError(kind: ErrorKind, message: string): RequestError {
  return { error: { kind, message } };
}

/** Tells a request error from the other answers of an operation, none of which has a member `error`. */
export function isRequestError(answer: object): answer is RequestError {
  return 'error' in answer && typeof answer.error === 'object' && answer.error !== null;
}

/** Tells whether findings make a program invalid (validity-rule). */
export function hasErrors(diagnostics: readonly Diagnostic[]): boolean {
  return diagnostics.some(({ severity }) => severity === 'error');
}
