import { isBlank, leaveOut } from '../../../protocol/host-habits.ts';
import type { JsonObject } from '../../../protocol/json.ts';
import { isRequestError, requestError } from '../../../protocol/results.ts';
import { shapeRef } from '../../../protocol/schema.ts';
import { closestNames, didYouMean, quote } from '../../../protocol/suggest.ts';
import type { ArgumentsSchema, Core, OwnTool, RequestError, Serving } from '../../../server/index.ts';
import { countRefusal, timeRefusal } from '../building/settings.ts';
import type { Building } from '../building/building.ts';
import { passMinutes, raiseEvent } from '../building/clock.ts';
import { BOUNDS, parseTime, type Firing, type WorldAdvance } from '../grammar/index.ts';
import type { Flow } from '../language/tree.ts';
import { list } from '../language/wording.ts';
import { arrayOf, objectOf, STRING, TIME } from './shapes.ts';

const ARGUMENTS: ArgumentsSchema = {
  type: 'object',
  properties: {
    minutes: {
      type: 'number',
      description: `Whole minutes to move the clock forward, at most ${BOUNDS.advanceMinutes}. Not with \`to_time\`.`,
    },
    to_time: {
      type: 'string',
      description: 'A time of day to move to, as `HH:MM`. An earlier one rewinds, and fires nothing.',
    },
    fire_event: { type: 'string', description: 'An event of a device, such as `sensor.door_dock.opened`.' },
    set_occupancy: { type: 'number', description: `The number of people in the building, 0 to ${BOUNDS.occupancy}.` },
    remove_device: { type: 'string', description: 'The id of a device to take out. This changes `catalog_version`.' },
    remove_automation: {
      type: 'string',
      description: 'The ref of a deployed automation to remove, such as `auto_001`.',
    },
  },
};

const FIRING = objectOf(
  { ref: STRING, run_id: STRING, outcome: shapeRef('Outcome'), time: TIME },
  { diagnostics: arrayOf(shapeRef('Diagnostic')) },
);

/** Makes the tool that plays the world around a building. */
export function worldAdvance(site: { building: Building }, { retention }: Serving): OwnTool<Flow> {
  const reading = retention === 'none' ? '' : '; read each firing with trace_run';
  return {
    name: 'world_advance',
    title: 'Move the simulation on',
    description:
      'Outside the Pilotage loop. Plays the outside world, in this order: removes a device or an automation, sets ' +
      `the occupancy, moves the clock, fires an event. Deployed automations that come due run for real${reading}. ` +
      'To try one without effects, at any hour, use run_flow with test_run and test_time instead. A request with a ' +
      'bad argument changes nothing.',
    inputSchema: ARGUMENTS,
    results: [objectOf({ time: TIME, fired: arrayOf(FIRING) })],
    annotations: { readOnlyHint: false, destructiveHint: true, openWorldHint: true },
    async call(args, core) {
      // All or nothing: the work is done on a copy, which stays only if all of it succeeds.
      let kept = site.building;
      site.building = kept.copy();
      try {
        const result = await advance(site.building, args, core);
        if (!isRequestError(result)) kept = site.building;
        return result;
      } finally {
        site.building = kept;
      }
    },
  };
}

async function advance(building: Building, args: JsonObject, core: Core<Flow>): Promise<WorldAdvance | RequestError> {
  const refusal = checkValues(args) ?? remove(building, args) ?? checkEvent(building, args);
  if (refusal) return refusal;
  if (typeof args.set_occupancy === 'number') building.occupancy = args.set_occupancy;

  const fired: Firing[] = [];
  for (const ref of due(building, args)) {
    const firing = await fire(building, ref, core);
    if (isRequestError(firing)) return firing;
    fired.push(firing);
  }
  core.signal.throwIfAborted();
  return { time: building.time, fired };
}

function* due(building: Building, { minutes, to_time, fire_event }: JsonObject): Generator<string> {
  const target = typeof to_time === 'string' ? parseTime(to_time) : undefined;
  if (target !== undefined) {
    yield* passMinutes(building, target - building.minute);
    building.minute = target;
  }
  if (typeof minutes === 'number') yield* passMinutes(building, minutes);
  if (typeof fire_event === 'string') yield* raiseEvent(building, fire_event);
}

async function fire(building: Building, ref: string, core: Core<Flow>): Promise<Firing | RequestError> {
  const automation = building.automations.get(ref);
  if (!automation) throw new Error(`${ref} came due, but is not deployed.`);
  const { programRef, request } = automation;
  const { source, input }: JsonObject = JSON.parse(request);
  const run = await (programRef === undefined ? core.startRun(source, input) : core.startPromoted(programRef, input));
  if (isRequestError(run)) return run;
  building.automations.set(ref, { ...automation, fired: automation.fired + 1 });
  const cause = run.diagnostics?.find(({ severity }) => severity === 'error');
  return { ref, run_id: run.run_id, outcome: run.outcome, time: building.time, ...(cause && { diagnostics: [cause] }) };
}

function checkValues(args: JsonObject): RequestError | undefined {
  const blank = Object.keys(ARGUMENTS.properties).filter((name) => isBlank(args[name]));
  if (blank.length > 0) return requestError('invalid_request', leaveOut(blank));
  const isTwice = args.minutes !== undefined && args.to_time !== undefined;
  return (
    countRefusal(args, 'minutes', BOUNDS.advanceMinutes) ??
    countRefusal(args, 'set_occupancy', BOUNDS.occupancy) ??
    (isTwice ? requestError('invalid_request', 'Send "minutes" or "to_time", not both.') : timeRefusal(args, 'to_time'))
  );
}

function remove(building: Building, { remove_device, remove_automation }: JsonObject): RequestError | undefined {
  if (typeof remove_device === 'string' && !building.removeDevice(remove_device)) {
    const ids = building.catalog.map(({ id }) => id);
    const repair = didYouMean(closestNames(remove_device, ids)) ?? `The devices are: ${list(ids)}.`;
    return requestError('not_found', `No device ${quote(remove_device)} to remove. ${repair}`);
  }
  if (typeof remove_automation === 'string' && !building.automations.delete(remove_automation)) {
    const repair = `The deployed automations are: ${list([...building.automations.keys()])}.`;
    return requestError('not_found', `No automation ${quote(remove_automation)} to remove. ${repair}`);
  }
  return undefined;
}

function checkEvent(building: Building, { fire_event }: JsonObject): RequestError | undefined {
  const known = building.catalog.flatMap(({ events }) => events.map(({ name }) => name));
  if (typeof fire_event !== 'string' || known.includes(fire_event)) return undefined;
  const message = `No device has the event ${quote(fire_event)}. The events are: ${list(known)}.`;
  return requestError('invalid_request', `${message} A schedule fires when the clock passes it.`);
}
