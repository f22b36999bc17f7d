import type { DeviceKindName, DeviceState, RiskName, ValueSchema } from '../grammar/index.ts';

/** The members of a state, of an output, or of the arguments of an action. */
export type Members = Readonly<Record<string, ValueSchema>>;

/** Something that a device can be told to do. */
export interface Action {
  readonly name: string;
  readonly description: string;
  readonly risk: RiskName;
  /** All are required. */
  readonly parameters?: Members;
  /** The members of the state that it changes. */
  readonly effect?: (args: DeviceState, state: DeviceState) => DeviceState;
  /** What it returns, unless that is the new state. */
  readonly result?: { readonly members: Members; readonly make: (args: DeviceState) => DeviceState };
}

/** What the devices of one kind have in common. */
export interface DeviceKind {
  readonly description: string;
  /** Each sensor has members of its own instead. */
  readonly state: Members;
  readonly actions: readonly Action[];
  /** How many kilowatts more than at boot a device draws in this state. */
  readonly extraLoad?: (state: DeviceState) => number;
  /** The members of the state that midnight resets. */
  readonly atMidnight?: DeviceState;
}

const PERCENT: ValueSchema = { type: 'number', description: 'The brightness, in percent.', minimum: 0, maximum: 100 };
const CELSIUS: ValueSchema = { type: 'number', description: 'The target, in °C.', minimum: 10, maximum: 35 };
const MESSAGE: ValueSchema = { type: 'string', description: 'The text of the message.' };

const dimTo = (brightness: number): DeviceState => ({ on: brightness > 0, brightness });

export const DEVICE_KINDS: Readonly<Record<DeviceKindName, DeviceKind>> = {
  light: {
    description: 'Lights that can be switched and dimmed.',
    state: { on: { type: 'boolean', description: 'Whether the brightness is above 0.' }, brightness: PERCENT },
    extraLoad: ({ brightness }) => 0.012 * Number(brightness),
    actions: [
      { name: 'turn_on', description: 'Sets the brightness to 100.', risk: 'write', effect: () => dimTo(100) },
      { name: 'turn_off', description: 'Sets the brightness to 0.', risk: 'write', effect: () => dimTo(0) },
      {
        name: 'set_brightness',
        description: 'Sets the brightness. At 0 the light is off.',
        risk: 'write',
        parameters: { percent: PERCENT },
        effect: ({ percent }) => dimTo(Number(percent)),
      },
    ],
  },
  lock: {
    description: 'An electric door lock.',
    state: { locked: { type: 'boolean', description: 'Whether the door is locked.' } },
    actions: [
      { name: 'lock', description: 'Locks the door.', risk: 'write', effect: () => ({ locked: true }) },
      {
        name: 'unlock',
        description: 'Unlocks the door. Locking it again does not undo who came in.',
        risk: 'destructive',
        effect: () => ({ locked: false }),
      },
    ],
  },
  hvac: {
    description: 'Heating and cooling for one zone.',
    state: { target_celsius: CELSIUS, eco: { type: 'boolean', description: 'Whether the zone is saving power.' } },
    extraLoad: ({ target_celsius, eco }) => (eco ? -3 : 0.5 * Math.abs(Number(target_celsius) - 22)),
    actions: [
      {
        name: 'set_target',
        description: 'Sets the target temperature, and ends eco mode.',
        risk: 'write',
        parameters: { celsius: CELSIUS },
        effect: ({ celsius }) => ({ target_celsius: Number(celsius), eco: false }),
      },
      { name: 'eco_mode', description: 'Starts eco mode.', risk: 'write', effect: () => ({ eco: true }) },
    ],
  },
  sensor: {
    description: 'Measures something, and can only be read.',
    state: {},
    actions: [{ name: 'read', description: 'Returns the current reading.', risk: 'safe' }],
  },
  notifier: {
    description: 'Sends messages to people outside the system.',
    state: { sent_today: { type: 'number', description: 'The messages sent since midnight.' } },
    atMidnight: { sent_today: 0 },
    actions: [
      {
        name: 'send',
        description: 'Sends a message. It cannot be called back.',
        risk: 'external_side_effect',
        parameters: { message: MESSAGE },
        effect: (_, { sent_today }) => ({ sent_today: Number(sent_today) + 1 }),
        result: {
          members: { delivered: { type: 'boolean', description: 'Always true.' }, message: MESSAGE },
          make: (args) => ({ delivered: true, ...args }),
        },
      },
    ],
  },
};
