import type { JSX } from 'preact';
import { DOCK_SENSOR, kindOf, stateOf } from './devices.ts';
import { Door, Light, Lock, Thermostat, type FixtureProps } from './Fixtures.tsx';
import { Ground, Walls } from './Ground.tsx';
import { Instruments } from './Instruments.tsx';
import type { Moment } from './replay.ts';

/** Where each device is drawn, in reading order. */
const FIXTURES: readonly Omit<FixtureProps, 'state'>[] = [
  { id: 'hvac.zone2', name: 'Zone 2', box: [190, 49, 150, 27] },
  { id: 'light.floor2_west', name: 'West wing', box: [5, 79, 137, 90] },
  { id: 'light.floor2_east', name: 'East wing', box: [198, 79, 137, 90] },
  { id: 'hvac.zone1', name: 'Zone 1', box: [190, 181, 150, 27] },
  { id: 'light.lobby', name: 'Lobby', box: [5, 211, 193, 128] },
  { id: 'lock.server_room', name: 'Server room', box: [198, 211, 137, 64] },
  { id: 'lock.dock_door', name: 'Dock', box: [198, 275, 137, 64] },
  { id: DOCK_SENSOR, name: 'Dock door', box: [198, 334, 142, 36] },
];

/** How each kind is drawn. The one sensor with a place is the dock door's. */
const DRAWINGS = new Map<unknown, typeof Light>(
  Object.entries({ light: Light, lock: Lock, hvac: Thermostat, sensor: Door }),
);

const MOST_FIGURES = 60;

/** Draws a dot in the lobby for each person, up to a crowd, scattered by the golden angle. */
function crowd(occupancy: number): string {
  return Array.from({ length: Math.min(occupancy, MOST_FIGURES) }, (_, index) => {
    const [angle, radius] = [index * 2.39996, Math.sqrt((index + 0.5) / MOST_FIGURES)];
    return `M${Math.round(101 + 88 * radius * Math.cos(angle))} ${Math.round(315 + 19 * radius * Math.sin(angle))}h0`;
  }).join('');
}

/** Harborview at one moment, drawn as a harbour chart would. */
export function FloorPlan({ moment }: { moment: Moment }): JSX.Element {
  return (
    <svg class="hv-plan" viewBox="0 0 340 412" role="group" aria-label="Floor plan">
      <Ground />
      <Instruments moment={moment} />
      {FIXTURES.map((fixture) => {
        const Draw = DRAWINGS.get(kindOf(fixture.id));
        return Draw && <Draw key={fixture.id} {...fixture} state={stateOf(moment, fixture.id)} />;
      })}
      <path class="hv-crowd" d={crowd(moment.occupancy)} />
      <Walls />
    </svg>
  );
}
