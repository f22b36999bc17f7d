// The cases of /start/why/. Each `expect` holds what that page says, so the build fails if a recording differs.
import type { Root } from 'mdast';
import type { LeafDirective } from 'mdast-util-directive';
import { visit } from 'unist-util-visit';
import type { JsonObject } from '../../protocol/json.ts';
import { annotation, bareRun, deviceState, gatedPlan, refusal, tracedRun, type Answer } from './comparison-answers.ts';
import { ABSENT, PRESENT, type ExampleCall, type ServerName } from './example-source.ts';
import { record, type RecordedCall } from './record.ts';

/** The same programs, sent to the bare tool and to Harborview. Each side starts with a fresh building. */
export interface Comparison {
  readonly title: string;
  /** Harborview's calls that carry the programs. */
  readonly programs: readonly { readonly label: string; readonly recorded: RecordedCall }[];
  readonly bare: readonly Answer[];
  readonly loop: readonly Answer[];
}

const call = (id: string, device: string, action: string): JsonObject => ({ id, do: 'call', device, action });

/** Records calls on a fresh server, of which two are shown. */
async function recordTwo(
  title: string,
  server: ServerName,
  calls: ExampleCall[],
): Promise<[RecordedCall, RecordedCall]> {
  const [first, second] = (await record({ title, server, calls })).calls;
  if (!first || !second) throw new Error(`The comparison "${title}" must show two calls on each side.`);
  return [first, second];
}

async function halfRun(): Promise<Comparison> {
  const title = '“Unlock the dock door, and lock it again if it stays shut.”';
  const door = 'lock.dock_door';
  const flow = {
    steps: [
      call('unlock', door, 'unlock'),
      call('contact', 'sensor.door_dock', 'read'),
      { id: 'shut', do: 'branch', when: { not: '$.steps.sensor.output.open' }, then: [call('lock', door, 'lock')] },
    ],
  };
  const look = (locked: boolean): ExampleCall => ({
    tool: 'world_status',
    expect: { '/devices/3': { id: door, state: { locked } } },
  });
  const [validated, untouched] = await recordTwo(title, 'harborview', [
    {
      tool: 'validate_flow',
      arguments: { flow },
      mark: ['/flow/steps/2/when'],
      expect: { '/valid': false, '/diagnostics/0/code': 'unknown_reference', '/diagnostics/1': ABSENT },
    },
    look(true),
  ]);
  const refused = refusal(validated);
  const [message, hint] = refused.lines;
  const [ran, changed] = await recordTwo(title, 'bare', [
    {
      tool: 'run',
      arguments: { flow },
      expect: { '/status': 'failed', '/steps_done': 2, '/message': message, '/hint': hint },
    },
    look(false),
  ]);
  return {
    title,
    programs: [{ label: 'The program sent to both', recorded: validated }],
    bare: [bareRun(ran), deviceState(changed, door, 'error', 'The door is left unlocked')],
    loop: [refused, deviceState(untouched, door, 'ok', 'The door is still locked')],
  };
}

async function emptySuccess(): Promise<Comparison> {
  const title = '“Above 40,000 watts, put zone 2 in eco mode.”';
  const zone = 'hvac.zone2';
  const flow = {
    steps: [
      call('meter', 'meter.power', 'read'),
      {
        id: 'high',
        do: 'branch',
        when: { gt: ['$.steps.meter.output.kw', 40000] },
        then: [call('save', zone, 'eco_mode')],
      },
    ],
  };
  const look = {
    tool: 'world_status',
    expect: { '/power_kw': 48.2, '/devices/6/id': zone, '/devices/6/state/eco': false },
  };
  const [ran, bareBuilding] = await recordTwo(title, 'bare', [
    { tool: 'run', arguments: { flow }, expect: { '': { status: 'success', steps_done: 2 } } },
    look,
  ]);
  const [traced, building] = await recordTwo(title, 'harborview', [
    { tool: 'validate_flow', arguments: { flow }, hidden: true, expect: { '/valid': true, '/diagnostics': [] } },
    {
      tool: 'run_flow',
      arguments: { flow, mode: 'immediate', expected_catalog_version: '$catalog_version' },
      mark: ['/flow/steps/1/when'],
      expect: {
        '/outcome/status': 'success',
        '/trace/steps/0/output/kw': 48.2,
        '/trace/steps/1/decisions/0/took': 'else',
        '/trace/steps/1/decisions/0/because': PRESENT,
      },
    },
    look,
  ]);
  const unchanged = (recorded: RecordedCall): Answer => deviceState(recorded, zone, 'error', 'Eco mode is still off');
  return {
    title,
    programs: [{ label: 'The program sent to both', recorded: traced }],
    bare: [bareRun(ran), unchanged(bareBuilding)],
    loop: [tracedRun(traced), unchanged(building)],
  };
}

async function lampOrLock(): Promise<Comparison> {
  const title = '“Light the lobby.” Later: “Unlock the server room.”';
  const validate = (step: JsonObject, destructive: boolean): ExampleCall => ({
    tool: 'validate_flow',
    arguments: { flow: { steps: [step] } },
    expect: { '/plan/max_risk_hints': { readOnly: false, destructive, openWorld: false } },
  });
  const listed = (pick: string): ExampleCall => ({
    method: 'tools/list',
    pick,
    expect: { '/annotations/destructiveHint': true },
  });
  const [forLamp, forLock] = await recordTwo(title, 'bare', [listed('run'), listed('run')]);
  const [lamp, lock] = await recordTwo(title, 'harborview', [
    { ...listed('run_flow'), hidden: true },
    validate(call('lamp', 'light.lobby', 'turn_on'), false),
    validate(call('door', 'lock.server_room', 'unlock'), true),
  ]);
  return {
    title,
    programs: [
      { label: 'The program for the lamp', recorded: lamp },
      { label: 'The program for the lock', recorded: lock },
    ],
    bare: [annotation(forLamp, 'The lamp'), annotation(forLock, 'The lock')],
    loop: [gatedPlan(lamp, 'The lamp'), gatedPlan(lock, 'The lock')],
  };
}

const CASES: ReadonlyMap<string, () => Promise<Comparison>> = new Map([
  ['half-run', halfRun],
  ['empty-success', emptySuccess],
  ['lamp-or-lock', lampOrLock],
]);

/** Records the case of that name. */
export async function recordComparison(name: string): Promise<Comparison> {
  const recordCase = CASES.get(name);
  if (!recordCase) throw new Error(`No comparison "${name}". The comparisons are: ${[...CASES.keys()].join(', ')}.`);
  return recordCase();
}

/** Records each `::comparison{name="…"}` of a page. */
export async function recordComparisons(tree: Root): Promise<Map<LeafDirective, Comparison>> {
  const directives: LeafDirective[] = [];
  visit(tree, 'leafDirective', (node) => {
    if (node.name === 'comparison') directives.push(node);
  });
  const comparisons = new Map<LeafDirective, Comparison>();
  for (const directive of directives)
    comparisons.set(directive, await recordComparison(directive.attributes?.name ?? ''));
  return comparisons;
}
