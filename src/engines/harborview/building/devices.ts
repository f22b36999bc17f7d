import type { DeviceKindName, DeviceState, EventEntry } from '../grammar/index.ts';
import type { Members } from './kinds.ts';

/** Something that can happen to a device, and the members of its state that it changes. */
export interface DeviceEvent extends EventEntry {
  readonly effect: DeviceState;
}

/** One device of the building. */
export interface Device {
  readonly id: string;
  readonly kind: DeviceKindName;
  readonly name: string;
  readonly description: string;
  readonly tags: readonly string[];
  readonly boot: DeviceState;
  /** The members of its state, where its kind does not fix them. */
  readonly state?: Members;
  /** Its state, where that follows from the rest of the building. */
  readonly measure?: (building: { readonly occupancy: number; readonly power: number }) => DeviceState;
  readonly events?: readonly DeviceEvent[];
}

/** The building as each Session finds it. */
export const BOOT = { minute: 14 * 60 + 3, occupancy: 23, power: 48.2 } as const;

type Maker = (id: string, name: string, place: string, description: string) => Device;

const maker =
  (kind: DeviceKindName, tag: string, boot: DeviceState): Maker =>
  (id, name, place, description) => ({ id, kind, name, description, tags: [tag, place], boot });

const light = maker('light', 'lighting', { on: false, brightness: 0 });
const lock = maker('lock', 'access', { locked: true });
const hvac = maker('hvac', 'climate', { target_celsius: 22, eco: false });
const sensor = maker('sensor', 'sensing', {});
const notifier = maker('notifier', 'notification', { sent_today: 0 });

/** Every device, in the order of `world_status`. */
export const DEVICES: readonly Device[] = [
  light('light.lobby', 'Lobby lights', 'lobby', 'The dimmable lights of the lobby.'),
  light('light.floor2_east', 'Floor 2 east wing', 'floor2', 'The dimmable lights of the east wing of floor 2.'),
  light('light.floor2_west', 'Floor 2 west wing', 'floor2', 'The dimmable lights of the west wing of floor 2.'),
  lock('lock.dock_door', 'Loading-dock door', 'dock', 'The lock on the outer door of the loading dock.'),
  lock('lock.server_room', 'Server-room door', 'floor1', 'The lock on the door of the server room.'),
  hvac('hvac.zone1', 'Zone 1 (lobby + floor 1)', 'floor1', 'Sets the temperature of the lobby and floor 1.'),
  hvac('hvac.zone2', 'Zone 2 (floor 2)', 'floor2', 'Sets the temperature of floor 2.'),
  {
    ...sensor('sensor.occupancy', 'Building occupancy counter', 'building', 'Counts the people in the building.'),
    state: { count: { type: 'number', description: 'The people in the building.' } },
    measure: ({ occupancy }) => ({ count: occupancy }),
  },
  {
    ...sensor('sensor.door_dock', 'Dock door contact sensor', 'dock', 'Tells when the dock door opens and closes.'),
    boot: { open: false },
    state: { open: { type: 'boolean', description: 'Whether the dock door stands open.' } },
    events: [
      { name: 'sensor.door_dock.opened', description: 'The dock door has opened.', effect: { open: true } },
      { name: 'sensor.door_dock.closed', description: 'The dock door has closed.', effect: { open: false } },
    ],
  },
  {
    ...sensor('meter.power', 'Main power meter', 'building', 'Measures the power that the whole building draws.'),
    state: { kw: { type: 'number', description: 'The power drawn, in kilowatts.' } },
    measure: ({ power }) => ({ kw: power }),
  },
  notifier(
    'notify.facilities',
    'Facilities notifier',
    'building',
    'Sends a message or an alert to the facilities team.',
  ),
];
