// @ts-check
// The binding for Harborview, and the template for your own. Copy it, replace the programs and the hooks, and run:
//
//   pilotage conformance --endpoint http://127.0.0.1:8787/mcp --binding ./binding.mjs
//
// Only `name` and `language` are required. Whatever you leave out turns the vectors that need it into SKIPs.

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
    // The first step is sound, so a server that starts to run before it has validated leaves a mark.
    invalid: { program: { steps: [notify, misspelt] } },
    unknownName: { program: { steps: [misspelt] } },
    // A time without its leading zero compares wrongly, which earns a warning.
    warningsOnly: { program: { steps: [{ id: 'late', do: 'set', value: { gt: ['$.world.time', '9:00'] } }] } },
    withStepId: (id) => ({ program: { steps: [{ ...lightOn, id }] } }),
    // No code stands for a number that is out of range. If every fault of yours has a code, write 'native'.
    unclassifiable: { program: { steps: [dim(140)] } },
    pathological: { program: { steps: [{ id: 'deep', do: 'set', value: nested(100) }] } },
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
    // Harborview has neither of these. A failed Run of its own may have had effects, so it is `partial`:
    //   failsCleanly: { program },      a Run that ends with the status `error`
    //   crashesValidator: { program },  for a test build in which this program makes the validator throw
  },

  // Reads all that a Run could change. The harness compares it before and after.
  state: (server) => server.call('world_status'),

  async promote(server) {
    const flow = { input: takesPercent, steps: [dim('$.input.percent'), notify] };
    const { ref } = await server.call('promote_flow', { flow, name: 'Dim the lobby' });
    return { ref: String(ref), input: { percent: 40 }, badInput: { percent: 'half' } };
  },

  breakPromotion: (server) => server.call('world_advance', { remove_device: 'light.lobby' }),

  // Harborview cannot edit an entry and hides none. A server that can would add:
  //   changeEntry: (server) => server.call('describe_table', { table: 'doors', description: `Edited ${Date.now()}` }),
  //   hidden: { id: 'badges', nearMiss: { program: 'count badge' } },
  //   otherCaller: { Authorization: `Bearer ${process.env.AUDITOR_TOKEN}` },
};
