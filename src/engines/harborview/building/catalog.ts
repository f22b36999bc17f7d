import { aggregateRisk } from '../../../protocol/risk.ts';
import {
  highestRisk,
  LANGUAGE_NAME,
  RISK_LEVELS,
  type ActionEntry,
  type DeviceEntry,
  type RecordSchema,
} from '../grammar/index.ts';
import { DEVICES, type Device } from './devices.ts';
import { DEVICE_KINDS, type Members } from './kinds.ts';

function recordSchema(properties: Members): RecordSchema {
  return { type: 'object', properties, required: Object.keys(properties) };
}

function describeDevice(device: Device): DeviceEntry {
  const kind = DEVICE_KINDS[device.kind];
  const actions = kind.actions.map(({ name, description, parameters = {}, result, risk }): ActionEntry => ({
    name,
    description,
    parameters: recordSchema(parameters),
    output: recordSchema(result?.members ?? device.state ?? kind.state),
    risk,
    risk_hints: RISK_LEVELS[risk].hints,
  }));
  return {
    id: device.id,
    kind: device.kind,
    name: device.name,
    description: device.description,
    input_schema: {
      type: 'object',
      properties: { action: { type: 'string', enum: actions.map(({ name }) => name) }, with: { type: 'object' } },
      required: ['action'],
    },
    output_schema: null,
    risk: highestRisk(actions.map(({ risk }) => risk)),
    risk_hints: aggregateRisk(actions.map(({ risk_hints }) => risk_hints)),
    tags: [...device.tags],
    languages: [LANGUAGE_NAME],
    actions,
    events: (device.events ?? []).map(({ name, description }) => ({ name, description })),
  };
}

/** The catalog of a freshly booted building. Every building starts with this same array. */
export const BOOT_CATALOG: readonly DeviceEntry[] = Object.freeze(DEVICES.map(describeDevice));
