// Checks on the arguments that set the building's clock and occupancy, for real or in a test run.
import type { JsonObject } from '../../../protocol/json.ts';
import { requestError } from '../../../protocol/results.ts';
import { didYouMean, quote } from '../../../protocol/suggest.ts';
import type { RequestError } from '../../../server/index.ts';
import { padTime, parseTime } from '../grammar/index.ts';

/** Refuses an argument that is there, and is no whole number from 0 to `most`. */
export function countRefusal(args: JsonObject, name: string, most: number): RequestError | undefined {
  const value = args[name];
  if (value === undefined) return undefined;
  if (typeof value === 'number' && Number.isInteger(value) && value >= 0 && value <= most) return undefined;
  const found = typeof value === 'number' ? value : quote(String(value));
  return requestError('invalid_request', `"${name}" must be a whole number from 0 to ${most}, but it is ${found}.`);
}

/** Refuses an argument that is there, and is no time of day. */
export function timeRefusal(args: JsonObject, name: string): RequestError | undefined {
  const text = String(args[name]);
  if (args[name] === undefined || parseTime(text) !== undefined) return undefined;
  const padded = padTime(text);
  const repair = padded ? didYouMean([padded]) : 'Write a time from "00:00" to "23:59".';
  return requestError('invalid_request', `"${name}" must be written HH:MM, but it is ${quote(text)}. ${repair}`);
}
