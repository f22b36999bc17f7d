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

/** Puts the state of a device into a few words. */
export function describeState(state: DeviceState | undefined): string {
  if (!state) return 'removed';
  if ('brightness' in state) return state.on ? `on, ${state.brightness}%` : 'off';
  if ('locked' in state) return state.locked ? 'locked' : 'unlocked';
  if ('open' in state) return state.open ? 'open' : 'closed';
  if ('target_celsius' in state) return `${state.target_celsius} °C${state.eco ? ', eco' : ''}`;
  return Object.values(state).join(', ');
}
