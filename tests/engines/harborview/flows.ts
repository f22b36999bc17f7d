import { harborview } from '../../../src/engines/harborview/index.ts';
import { connect } from '../../support/client.ts';

const language = 'buildingflow/1';
export const OPENED = 'sensor.door_dock.opened';

export const flowOf = (...steps) => ({ steps });
export const act = (id, device, action, args) => ({ id, do: 'call', device, action, ...(args && { with: args }) });
export const set = (id, value) => ({ id, do: 'set', value });
export const branch = (id, when, then, other) => ({ id, do: 'branch', when, then, ...(other && { else: other }) });
export const loop = (id, devices, steps, kind) => ({
  id,
  do: 'for_each',
  in: { devices, ...(kind && { kind }) },
  steps,
});
export const fields = (...list) => ({
  fields: list.map(([name, type, required = true]) => ({ name, type, required })),
});

export const lightOn = act('on', 'light.lobby', 'turn_on');
export const send = (message) => act('tell', 'notify.facilities', 'send', { message });

/** Writes findings as `severity code path`, which is all of them that a client may branch on. */
export const brief = ({ diagnostics }) => diagnostics.map(({ severity, code, path }) => `${severity} ${code} ${path}`);
export const ids = ({ trace }) => trace.steps.map(({ id }) => id);

/** Opens a Session on a fresh building, through a real MCP client. */
export async function openHarborview(options) {
  const session = await connect(harborview, options);
  const { call } = session;
  return {
    ...session,
    validate: (flow, more) => call('validate_flow', { flow, ...more }),
    run: (flow, more) => call('run_flow', { flow, mode: 'immediate', ...more }),
    deploy: (trigger, steps, more) => call('run_flow', { flow: { trigger, steps }, mode: 'deploy', ...more }),
    runRef: (ref, more) => call('run_flow', { program_ref: ref, mode: 'immediate', ...more }),
    promote: (flow, name) => call('promote_flow', { flow, name }),
    advance: (args) => call('world_advance', args),
    status: () => call('world_status'),
    state: async (id) => (await call('world_status')).devices.find((device) => device.id === id)?.state,
    catalog: (args) => call('pilotage_catalog', { language, verb: 'list', ...args }),
    guide: (args) => call('pilotage_get_guide', { language, ...args }),
  };
}
