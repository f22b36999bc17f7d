// @ts-check
// The binding for Harborview, and the template for your own. Copy it, replace the programs and the hooks, and run:
//
//   pilotage conformance --endpoint http://127.0.0.1:8787/mcp --binding ./binding.mjs
//
// Only `name` and `language` are required. The report names each part that you leave out, with the vectors
// and the rules that need that part.

/** Sends a message, which adds one to the notifier's counter: an effect that shows each time it happens. */
const notify = { id: 'notify', do: 'call', device: 'notify.facilities', action: 'send', with: { message: 'Testing' } };
const count = { id: 'count', do: 'call', device: 'sensor.occupancy', action: 'read' };
const lightOn = { id: 'light_on', do: 'call', device: 'light.lobby', action: 'turn_on' };
const lightOff = { id: 'light_off', do: 'call', device: 'light.lobby', action: 'turn_off' };
const misspelt = { ...lightOn, device: 'light.loby' };

/** @param {unknown} percent */
const dim = (percent) => ({
  id: 'dim',
  do: 'call',
  device: 'light.lobby',
  action: 'set_brightness',
  with: { percent },
});
const takesPercent = { fields: [{ name: 'percent', type: 'number', required: true }] };

/** @type {(depth: number) => unknown} */
const nested = (depth) => (depth === 0 ? true : { not: nested(depth - 1) });

/** @type {(depth: number) => unknown} */
const loops = (depth) =>
  depth === 0 ? count : { id: `loop_${depth}`, do: 'for_each', in: { devices: 'lighting' }, steps: [loops(depth - 1)] };

/** Calls of devices that no other program uses. `breakPromotion` removes one, and Sessions may share a building. */
const SPARES = [
  { device: 'hvac.zone2', action: 'eco_mode' },
  { device: 'hvac.zone1', action: 'eco_mode' },
  { device: 'lock.server_room', action: 'lock' },
  { device: 'meter.power', action: 'read' },
  { device: 'sensor.door_dock', action: 'read' },
  { device: 'lock.dock_door', action: 'lock' },
];

/** @param {import('pilotage/conformance').Tools} server */
async function spare(server) {
  const devices = JSON.stringify((await server.call('world_status')).devices);
  const call = SPARES.find(({ device }) => devices.includes(device));
  if (!call) throw new Error('Earlier runs have removed every spare device. Restart the server.');
  return { id: 'spare', do: 'call', ...call };
}

/** @type {import('pilotage/conformance').Binding} */
export default {
  name: 'harborview',
  // The binding is used if the manifest has this Language and the server has these tools, which the hooks call.
  language: 'buildingflow/1',
  tools: ['world_status', 'world_advance', 'promote_flow'],
  // What the program argument is called. Leave it out to use what the loop tools declare.
  argument: 'flow',
  // A Language with a context_schema also gives a value that fits it:
  //   context: { day: '2026-07-24' },

  // What the Language does not have, so that no report asks for it. Others are 'branches', 'loops', 'promotion',
  // 'step-ids', 'bound-names', 'warnings' and 'effects'.
  lacks: ['hidden-entries'],

  programs: {
    valid: {
      program: { input: takesPercent, steps: [count, dim('$.input.percent'), notify] },
      input: { percent: 40 },
      otherInput: { percent: 60 },
      steps: [
        { id: 'count', calls: 'sensor.occupancy' },
        { id: 'dim', calls: 'light.lobby' },
        { id: 'notify', calls: 'notify.facilities' },
      ],
    },
    // The first step is valid, so a server that runs steps before it validates has a visible effect.
    invalid: { program: { steps: [notify, misspelt] } },
    unknownName: { program: { steps: [misspelt] } },
    // A time without its leading zero compares wrongly, which causes a warning.
    warningsOnly: { program: { steps: [{ id: 'late', do: 'set', value: { gt: ['$.world.time', '9:00'] } }] } },
    withStepId: (id) => ({ program: { steps: [{ ...lightOn, id }] } }),
    // A number that is out of range has no specific code. If your validator has a code for every fault, write 'native'.
    unclassifiable: { program: { steps: [dim(140)] } },
    pathological: { program: { steps: [{ id: 'deep', do: 'set', value: nested(100) }] } },
    // Six loops over three lights would run more steps than a Run may have.
    runaway: { program: { steps: [loops(6)] } },
    // To try each limit by itself, add a program for any of time, steps, memory, recursion and expansion:
    //   beyondLimits: { recursion: { program }, memory: { program } },
    readOnly: { program: { steps: [count] } },
    deployable: { program: { trigger: { schedule: '03:00' }, steps: [notify] } },
    looping: { program: { steps: [loops(2)] } },
    branching: {
      program: {
        steps: [
          count,
          {
            id: 'busy',
            do: 'branch',
            when: { gt: ['$.steps.count.output.count', 0] },
            then: [lightOn],
            else: [lightOff],
          },
          notify,
        ],
      },
      chosen: 'light_on',
      other: 'light_off',
    },
    // The lobby has no lock.
    emptyLoop: {
      program: {
        steps: [
          {
            id: 'each_lock',
            do: 'for_each',
            in: { devices: 'lobby', kind: 'lock' },
            steps: [{ id: 'lock', do: 'call', device: '$.item', action: 'lock' }],
          },
        ],
      },
      loop: 'each_lock',
      body: ['lock'],
    },
    // The validator cannot know that the input will be out of range.
    secondStepFails: {
      program: { input: takesPercent, steps: [lightOn, dim('$.input.percent'), notify] },
      input: { percent: 140 },
      steps: ['light_on', 'dim', 'notify'],
    },
    // Harborview has neither of these programs. Its failed Runs may have had effects, so their status is `partial`:
    //   failsCleanly: { program },      a Run that ends with the status `error`
    //   crashesValidator: { program },  for a test build in which this program makes the validator throw
  },

  // Reads all that a Run could change. The harness compares it before and after.
  state: (server) => server.call('world_status'),

  // Reads the state without the deployed programs. A deployment must change `state`, but not `effects`.
  effects: async (server) => (await server.call('world_status')).devices,

  async promote(server) {
    const program = { input: takesPercent, steps: [dim('$.input.percent'), notify, await spare(server)] };
    const { ref } = await server.call('promote_flow', { flow: program, name: 'Dim the lobby' });
    return { ref: String(ref), program, input: { percent: 40 }, badInput: { percent: 'half' } };
  },

  async promoteOther(server) {
    const { ref } = await server.call('promote_flow', { flow: { steps: [dim(10)] }, name: 'Dim the lobby' });
    return { ref: String(ref) };
  },

  // Change a field of the entry's baseline if you can. Harborview can only remove it.
  breakPromotion: async (server) => server.call('world_advance', { remove_device: (await spare(server)).device }),

  // Harborview cannot edit an entry or put one back, and hides none. A server that can would add:
  //   mendPromotion: (server) => server.call('restore_table', { table: 'doors' }),
  //   changeEntry: (server) => server.call('describe_table', { table: 'doors', description: `Edited ${Date.now()}` }),
  //   hidden: { id: 'badges', nearMiss: { program: 'count badge' }, uses: { program: 'count badges' } },
  //   changeHidden: (server) => server.call('describe_table', { table: 'badges', description: `Edited ${Date.now()}` }),
  //   otherCaller: { Authorization: `Bearer ${process.env.AUDITOR_TOKEN}` },
};
