import type { JsonObject } from '../../../protocol/json.ts';
import type { ArgumentSchema, RequestError } from '../../../server/index.ts';
import { BOUNDS, parseTime } from '../grammar/index.ts';
import { countRefusal, timeRefusal } from './arguments.ts';
import type { Building } from './building.ts';

/** What a test run may pretend: all that `$.world` can read. */
export const TEST_ARGUMENTS: Record<string, ArgumentSchema> = {
  test_time: { type: 'string', description: 'With test_run: the time to pretend, as HH:MM. The clock stays as it is.' },
  test_occupancy: { type: 'number', description: 'With test_run: the number of people to pretend.' },
};

/** Copies a building for a test run, with the time and the occupancy that the request pretends. */
export function rehearsal(building: Building, args: JsonObject = {}): Building | RequestError {
  const refusal = timeRefusal(args, 'test_time') ?? countRefusal(args, 'test_occupancy', BOUNDS.occupancy);
  if (refusal) return refusal;
  const copy = building.copy();
  copy.minute = parseTime(String(args.test_time)) ?? copy.minute;
  if (typeof args.test_occupancy === 'number') copy.occupancy = args.test_occupancy;
  return copy;
}
