import {
  BOUNDS,
  formatTime,
  type DeviceEntry,
  type DeviceState,
  type Trigger,
  type WorldStatus,
} from '../grammar/index.ts';
import type { World } from '../language/run.ts';
import { BOOT_CATALOG } from './catalog.ts';
import { BOOT, DEVICES, type Device } from './devices.ts';
import { DEVICE_KINDS } from './kinds.ts';

/** What is asked to be deployed. */
export interface Deployment {
  readonly trigger: Trigger;
  readonly name?: string;
  /** Set for a promoted flow, which each firing compares with its baseline. Any other is validated again. */
  readonly programRef?: string;
  readonly source: unknown;
  readonly input: unknown;
}

/** A deployed flow. */
export interface Automation extends Pick<Deployment, 'trigger' | 'name' | 'programRef'> {
  readonly ref: string;
  /** The `source` and the `input`, as JSON: parsed, they can take 30 times the room. */
  readonly request: string;
  readonly fired: number;
}

interface Installed {
  readonly device: Device;
  readonly state: DeviceState;
}

const KILOWATTS_A_PERSON = 0.1;
const BYTES_AN_AUTOMATION = 1024;

/** Tells whether a ref has the form of those that deploying gives out. */
export function looksDeployed(ref: string): boolean {
  return /^auto_\d+$/.test(ref);
}

/** All the state of one building. What its maps hold is replaced and never changed, so a copy is cheap. */
export class Building implements World {
  /** Minutes since midnight. */
  minute: number = BOOT.minute;
  occupancy: number = BOOT.occupancy;
  /** Frozen, and replaced only when a device goes. */
  catalog: readonly DeviceEntry[] = BOOT_CATALOG;
  /** In the order of their deployment. */
  automations = new Map<string, Automation>();
  #deployments = 0;
  #devices = new Map<string, Installed>(DEVICES.map((device) => [device.id, { device, state: device.boot }]));

  get time(): string {
    return formatTime(this.minute);
  }

  /** The power drawn, in kilowatts. */
  get power(): number {
    let power = BOOT.power + KILOWATTS_A_PERSON * (this.occupancy - BOOT.occupancy);
    for (const { device, state } of this.#devices.values()) power += DEVICE_KINDS[device.kind].extraLoad?.(state) ?? 0;
    return Math.round(power * 10) / 10;
  }

  /** The memory of the automations, at two bytes a character. */
  get installedBytes(): number {
    let bytes = 0;
    for (const { request } of this.automations.values()) bytes += BYTES_AN_AUTOMATION + 2 * request.length;
    return bytes;
  }

  /** Makes a building that starts out the same and then goes its own way. */
  copy(): Building {
    const copy = Object.assign(new Building(), this);
    copy.automations = new Map(this.automations);
    copy.#deployments = this.#deployments;
    copy.#devices = new Map(this.#devices);
    return copy;
  }

  status(): WorldStatus {
    return {
      time: this.time,
      occupancy: this.occupancy,
      power_kw: this.power,
      devices: Array.from(this.#devices, ([id, installed]) => ({ id, state: this.#read(installed) })),
      deployed_automations: Array.from(this.automations.values(), ({ ref, name, programRef, trigger, fired }) => ({
        ref,
        ...(name && { name }),
        ...(programRef && { program_ref: programRef }),
        trigger,
        fired,
      })),
    };
  }

  perform(id: string, name: string, args: DeviceState): DeviceState {
    const installed = this.#devices.get(id);
    const action = installed && DEVICE_KINDS[installed.device.kind].actions.find((known) => known.name === name);
    if (!installed || !action) throw new Error(`A checked flow calls ${name} on ${id}, which the building lacks.`);
    const changed = this.#change(installed, action.effect?.(args, installed.state));
    return action.result?.make(args) ?? this.#read(changed);
  }

  /** Installs a flow, and returns its ref. No ref is given out twice. */
  deploy({ trigger, name, programRef, source, input }: Deployment): string {
    const ref = `auto_${String(++this.#deployments).padStart(3, '0')}`;
    const request = JSON.stringify(programRef === undefined ? { source, input } : { input });
    const shown = name && [...name].slice(0, BOUNDS.promotedName).join('');
    this.automations.set(ref, { ref, trigger, name: shown, programRef, request, fired: 0 });
    return ref;
  }

  /** Takes a device out of the building and its catalog. Returns whether it was there. */
  removeDevice(id: string): boolean {
    if (!this.#devices.delete(id)) return false;
    this.catalog = Object.freeze(this.catalog.filter((entry) => entry.id !== id));
    return true;
  }

  /** Lets an event change the state of its device. */
  applyEvent(name: string): void {
    for (const installed of this.#devices.values()) {
      this.#change(installed, installed.device.events?.find((event) => event.name === name)?.effect);
    }
  }

  /** Resets what is counted by the day. */
  passMidnight(): void {
    for (const installed of this.#devices.values()) {
      this.#change(installed, DEVICE_KINDS[installed.device.kind].atMidnight);
    }
  }

  #read({ device, state }: Installed): DeviceState {
    return device.measure?.(this) ?? state;
  }

  #change(installed: Installed, members: DeviceState | undefined): Installed {
    if (!members) return installed;
    const changed = { device: installed.device, state: { ...installed.state, ...members } };
    this.#devices.set(installed.device.id, changed);
    return changed;
  }
}
