import { jsonSize, nestsDeeperThan } from '../protocol/json.ts';
import { requestError } from '../protocol/results.ts';
import type { RequestError } from '../protocol/wire.ts';
import { formatBytes, type Limits } from './limits.ts';

/** Refuses a value that is too deep or too large to look at (validation-bound-error). */
export function boundsRefusal(
  what: 'program' | 'input' | 'context',
  value: unknown,
  limits: Limits,
): RequestError | undefined {
  if (nestsDeeperThan(value, limits.jsonDepth)) {
    return requestError('bounds_exceeded', `The ${what} nests more than ${limits.jsonDepth} levels deep. Flatten it.`);
  }
  const limit = what === 'program' ? limits.programBytes : limits.inputBytes;
  const size = jsonSize(value);
  if (size <= limit) return undefined;
  return requestError(
    'bounds_exceeded',
    `The ${what} has ${size} bytes; the limit is ${formatBytes(limit)}. Shorten it.`,
  );
}
