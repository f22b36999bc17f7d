import { BOOT_CATALOG } from '../../../../engines/harborview/building/catalog.ts';
import type { DeviceState, WorldStatus } from '../../../../engines/harborview/grammar/wire.ts';

export const DOCK_SENSOR = 'sensor.door_dock';
export const DOCK_OPENED = `${DOCK_SENSOR}.opened`;
export const DOCK_CLOSED = `${DOCK_SENSOR}.closed`;
export const HEAD_COUNT = 'sensor.occupancy';
export const METER = 'meter.power';
export const NOTIFIER = 'notify.facilities';

/** Gives the state of a device. One that was removed has none. */
export function stateOf({ devices }: Pick<WorldStatus, 'devices'>, id: string): DeviceState | undefined {
  return devices.find((device) => device.id === id)?.state;
}

/** Gives the kind of a device. It is read from the catalog of a fresh building, so a removed device has one too. */
export function kindOf(id: string): string | undefined {
  return BOOT_CATALOG.find((entry) => entry.id === id)?.kind;
}

/** Puts the state of a device into a few words. */
export function describeState(id: string, state: DeviceState | undefined): string {
  if (!state) return 'removed';
  if (id === DOCK_SENSOR) return state.open ? 'open' : 'closed';
  switch (kindOf(id)) {
    case 'light':
      return !state.on ? 'off' : state.brightness === undefined ? 'on' : `on, ${state.brightness}%`;
    case 'lock':
      return state.locked ? 'locked' : 'unlocked';
    case 'hvac':
      return `${state.target_celsius} °C${state.eco ? ', eco' : ''}`;
    default:
      return Object.values(state).join(', ');
  }
}
