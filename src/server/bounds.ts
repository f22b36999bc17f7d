import { isObject, jsonSize, nestsDeeperThan, utf8Size, writeJson } from '../protocol/json.ts';
import { numberFault } from '../protocol/numbers.ts';
import { requestError } from '../protocol/results.ts';
import type { RequestError } from '../protocol/wire.ts';
import { formatBytes, type Limits } from './limits.ts';
import { heapSize } from './memory-use.ts';

/** `heapSize` counts no byte of JSON as more than this. Nested arrays come nearest, at 38. */
const MOST_HEAP_A_BYTE = 40;

/** Refuses a value that is too deep or too large to look at (validation-bound-error), or that holds an inexact number. */
export function boundsRefusal(
  what: 'program' | 'input' | 'context',
  value: unknown,
  limits: Limits,
): RequestError | undefined {
  const limit = what === 'program' ? limits.programBytes : limits.inputBytes;
  const tooLarge = (size: string): RequestError =>
    requestError('bounds_exceeded', `The ${what} has ${size} bytes; the limit is ${formatBytes(limit)}. Shorten it.`);
  // To walk and write all of a huge value would hold up other Sessions. This count stops early.
  if (heapSize(value, MOST_HEAP_A_BYTE * limit) > MOST_HEAP_A_BYTE * limit) return tooLarge('far too many');
  if (nestsDeeperThan(value, limits.jsonDepth)) {
    return requestError('bounds_exceeded', `The ${what} nests more than ${limits.jsonDepth} levels deep. Flatten it.`);
  }
  const inexact = numberFault({ [what]: value });
  if (inexact) return requestError('invalid_request', inexact);
  const size = jsonSize(value);
  return size <= limit ? undefined : tooLarge(String(size));
}

/** Copies what a Language made into plain JSON, which any carrier can send. It throws if that is no object. */
export function copyAnswer<Answer extends object>(answer: Answer, { resultBytes }: Limits): Answer | RequestError {
  const text = writeJson(answer);
  if (utf8Size(text) > resultBytes) {
    return requestError(
      'bounds_exceeded',
      `The answer would be over ${formatBytes(resultBytes)}. Split the work into smaller requests.`,
    );
  }
  const copy: Answer = JSON.parse(text);
  if (!isObject(copy)) throw new Error(`A Language returned ${text.slice(0, 80)}, but it must return an object.`);
  return copy;
}
