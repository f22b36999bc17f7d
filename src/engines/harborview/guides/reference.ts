import { CLOSED_SETS_TOPIC } from '../../../protocol/constants.ts';
import { OMITTED_OUTPUT, SUMMARY_OUTPUT_LENGTH, type GuideSource, type Serving } from '../../../server/index.ts';
import { AUTOMATION_KIND, DEVICE_KIND_NAMES, INPUT_TYPES, LANGUAGE_NAME } from '../grammar/index.ts';
import { code, codes } from './markdown.ts';
import { boundsTable, TABLES } from './tables.ts';

const closedSets = `# ${LANGUAGE_NAME} reference

Every set in this guide is closed: Harborview uses no value outside it.

## Steps, expressions and entries

${TABLES.steps}

${TABLES.paths}

${TABLES.operators}

The catalog has entries of the kinds ${codes(DEVICE_KIND_NAMES)} and ${code(AUTOMATION_KIND)}. All but the last are devices, and a step can call them. An ${code(AUTOMATION_KIND)} is a promoted flow: no step can call it, and \`run_flow\` takes its id as \`program_ref\`.

${TABLES.actions}

An action returns the new state of its device, except that \`send\` returns \`{delivered, message}\`. The entry of a device has the schemas under \`actions\`, and its \`events\`.`;

const diagnosticCodes = `## Diagnostic codes

All findings come at once, in document order. Each has a JSON Pointer as its \`path\`, and a \`hint\`. Warnings use the same codes and never block, but most of them mark something that fails at run time.

${TABLES.codes}`;

const outcomes = `## Outcomes

The statuses of a Run:

${TABLES.statuses}

A step is \`success\` (ok) or \`error\` (not ok; that step had no effect). The first \`error\` ends the Run as \`partial\`. A branch or a loop is not \`error\` for a failure inside it.

The \`output\` of a successful Run is the flow's \`output\`, evaluated after the last step; a flow that declares none has none. With \`mode: "deploy"\` it is \`{ref, trigger}\`, and the trace is one step, \`deploy\`. That ref names the installed automation in \`world_status\` and \`world_advance\`; it is not a \`program_ref\`. Each firing is a Run of its own: it validates the flow again, or checks a promoted one for drift. \`test_run\` runs the steps once, now, on a copy of the building, and installs nothing. Its steps read like real ones, \`delivered: true\` included, and its answer has \`test_run: true\`. It may pretend a \`test_time\` (\`HH:MM\`) and a \`test_occupancy\`.`;

const risk = `## Risk

The levels, lowest first, with their \`risk_hints\`:

${TABLES.risk}

A catalog entry has the highest risk of its actions, and a plan step the risk of the one action that it uses. \`branch\`, \`for_each\` and \`set\` are \`safe\`. Where the device is \`$.item\`, the plan's \`calls\` is the first device of the loop, and \`calls_each\` lists them all.`;

const scopeRules = `## Scope

- The output of a step is addressable once that step has finished: from every later step and from \`output\`, however deeply it was nested.
- A branch or a loop finishes after its steps, so they cannot read its output.
- A step in a loop shows its latest output, also after the loop.
- Reading a step in an arm that may not have run is a warning. If it did not run, the reading step fails.
- \`$.item\` is the device of the innermost loop. A loop visits its devices in order of id.`;

const inputBinding = `## Input

A flow declares \`input.fields\`, each with a \`name\`, a \`type\` (${codes(INPUT_TYPES)}) and \`required\` (default false). The \`input\` of \`run_flow\` is an object with a member for each field. A missing required field, a wrong type or an undeclared field is \`input_binding\`, with a path into the input. \`{}\` suits a flow without input. Reading an optional field that was not sent fails the step.

A deploy binds its input once, and every firing uses it. This Language takes no \`context\`: leave it out.`;

const traceLevels = (serving: Serving): string => `## Traces

A trace is flat, in the order reached. Inside loops, an id gets \`#n\` for each loop around it, outermost first, counted from 1: \`on#2\`. A branch records one decision, \`then\` or \`else\`. A loop records \`continue\` for each iteration, then \`exit\`.

- \`full\` (the default): a call has \`input\` (\`{action, …with}\`) and \`output\`; a \`set\` has \`input: null\`.
- \`summary\`: no \`input\`. An output whose JSON is longer than ${SUMMARY_OUTPUT_LENGTH} characters becomes \`"${OMITTED_OUTPUT}"\`.
- \`none\`: no trace in the response.

${fetching(serving)}`;

function fetching({ retention }: Serving): string {
  if (retention === 'none') return 'No Run is kept, so read the trace in the response.';
  const time = retention === 'session' ? 'the rest of the Session' : code(retention);
  return `At any level, \`trace_run\` can fetch the full trace for ${time}, unless the Run had \`store: false\`.`;
}

/** The guide of closed sets (closed-sets-guide-exists). */
export const reference = (serving: Serving): GuideSource => ({
  id: 'reference',
  title: 'Closed sets, rules and bounds',
  level: 'reference',
  sections: [
    { topic: CLOSED_SETS_TOPIC, text: closedSets },
    { topic: 'diagnostic-codes', text: diagnosticCodes },
    { topic: 'outcomes', text: outcomes },
    { topic: 'risk', text: risk },
    { topic: 'scope-rules', text: scopeRules },
    { topic: 'input-binding', text: inputBinding },
    { topic: 'trace-levels', text: traceLevels(serving) },
    { topic: 'bounds', text: `## Bounds\n\n${boundsTable(serving)}` },
  ],
});
