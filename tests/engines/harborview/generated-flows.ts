import fc from 'fast-check';
import { jsonValue } from '../../support/fuzz.ts';
import { act, branch, fields, loop, OPENED, set } from './flows.ts';

/** What each kind of device can be asked, and loops that visit only that kind. */
const KINDS = [
  {
    device: 'light.lobby',
    loops: [['lighting'], ['floor2', 'light']],
    actions: ['turn_on', 'turn_off', 'set_brightness'],
  },
  { device: 'lock.dock_door', loops: [['access'], ['lighting', 'lock']], actions: ['lock', 'unlock'] },
  { device: 'hvac.zone2', loops: [['climate'], ['floor1', 'hvac']], actions: ['set_target', 'eco_mode'] },
  { device: 'meter.power', loops: [['sensing'], ['dock', 'sensor']], actions: ['read'] },
  { device: 'notify.facilities', loops: [['notification']], actions: ['send'] },
];

/** Builds a valid flow from a list of choices. It may well fail when it runs. */
function buildFlow(choices) {
  let taken = 0;
  let count = 0;
  const finished = [];
  const pick = (options) => options[(choices[taken++] ?? 0) % options.length];

  const number = () => pick([20, '$.world.occupancy', 30, '$.input.level']);
  const condition = (depth, kind) =>
    pick([
      () => pick([true, false, '$.input.flag']),
      () => ({ [pick(['gt', 'lt', 'eq'])]: [number(), number()] }),
      () => ({ gt: ['$.world.time', pick(['06:00', '21:00'])] }),
      () => (kind ? { eq: ['$.item', kind.device] } : true),
      () => (depth > 0 ? { not: condition(depth - 1, kind) } : false),
      () => (depth > 0 ? { [pick(['and', 'or'])]: [condition(depth - 1, kind), condition(depth - 1, kind)] } : true),
    ])();
  const earlier = () => (finished.length > 0 ? `$.steps.${pick(finished)}.output` : null);

  function call(id, kind, device) {
    const action = pick(kind.actions);
    const args = { set_brightness: { percent: number() }, set_target: { celsius: number() }, send: { message: 'Hi' } };
    return act(id, device ?? kind.device, action, args[action]);
  }

  function step(depth, kind) {
    const id = `s${count++}`;
    const leaves = [
      () => call(id, pick(KINDS)),
      () => (kind ? call(id, kind, '$.item') : set(id, condition(2))),
      () => set(id, earlier()),
    ];
    const constructs = [
      () => branch(id, condition(2, kind), steps(depth + 1, kind), pick([true, false]) && steps(depth + 1, kind)),
      () => {
        const inner = pick(KINDS);
        const [tag, narrow] = pick(inner.loops);
        return loop(id, tag, steps(depth + 1, inner), narrow);
      },
    ];
    const made = pick(depth < 6 && count < 50 ? [...leaves, ...constructs] : leaves)();
    finished.push(id);
    return made;
  }

  const steps = (depth, kind) => Array.from({ length: pick([1, 2, 3, 0]) }, () => step(depth, kind));

  return {
    input: fields(['level', 'number'], ['flag', 'boolean']),
    steps: [step(0), step(0), ...steps(0)],
    output: { last: earlier() },
  };
}

export const validFlow = fc.array(fc.nat(59), { minLength: 40, maxLength: 200, size: 'max' }).map(buildFlow);
export const validInput = fc.record({ level: fc.integer({ min: 5, max: 40 }), flag: fc.boolean() });
export const trigger = fc.constantFrom({ event: OPENED }, { schedule: '15:00' });

const WORDS = `id do call branch for_each set device action with when then else in devices kind steps value gt and not
  fields event schedule light.lobby send lighting $.item $.steps.s0.output $.input.level $. __proto__ constructor
  toString buildingflow/1 list get immediate deploy full auto_001 15:00 ${OPENED} \ud800`.split(/\s+/);

const word = fc.constantFrom(...WORDS);

/** Any JSON value, leaning towards the words that mean something to Harborview. */
export const anyJson = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    word,
    jsonValue({ maxDepth: 2 }),
    fc.integer({ min: -1, max: 2000 }),
    fc.array(tie('value'), { maxLength: 3 }),
    fc.dictionary(word, tie('value'), { maxKeys: 4 }),
  ),
})).value;

/** A valid flow in which some values have been replaced by anything at all. */
export const damagedFlow = fc
  .tuple(validFlow, trigger, fc.array(fc.tuple(fc.nat(), anyJson), { minLength: 1, maxLength: 3 }))
  .map(([body, when, damage]) => {
    const flow = structuredClone({ ...body, trigger: when });
    const slotsOf = (node) =>
      typeof node === 'object' && node ? Object.keys(node).flatMap((key) => [[node, key], ...slotsOf(node[key])]) : [];
    const slots = slotsOf(flow);
    for (const [index, value] of damage) {
      const [node, key] = slots[index % slots.length];
      node[key] = value;
    }
    return flow;
  });
