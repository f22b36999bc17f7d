// The arguments that set the building's clock and occupancy, for real or in a test run.
import type { JsonObject } from '../../../protocol/json.ts';
import { requestError } from '../../../protocol/results.ts';
import { didYouMean, quote } from '../../../protocol/suggest.ts';
import type { ArgumentSchema, RequestError } from '../../../server/index.ts';
import { BOUNDS, padTime, parseTime } from '../grammar/index.ts';
import type { Building } from './building.ts';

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

/** What a test run may pretend: all that `$.world` can read. */
export const TEST_ARGUMENTS: Record<string, ArgumentSchema> = {
  test_time: { type: 'string', description: 'With test_run: the time to pretend, as HH:MM. The clock stays as it is.' },
  test_occupancy: { type: 'number', description: 'With test_run: the number of people to pretend.' },
};

/** Copies a building for a test run, with the time and the occupancy that the request pretends. */
export function copyForTest(building: Building, args: JsonObject = {}): Building | RequestError {
  const refusal = timeRefusal(args, 'test_time') ?? countRefusal(args, 'test_occupancy', BOUNDS.occupancy);
  if (refusal) return refusal;
  const copy = building.copy();
  copy.minute = parseTime(String(args.test_time)) ?? copy.minute;
  if (typeof args.test_occupancy === 'number') copy.occupancy = args.test_occupancy;
  return copy;
}
