import type { GuideSource, Serving } from '../../../server/index.ts';
import { INPUT_TYPES, LANGUAGE_NAME, OPERATORS, PATH_FORMS, STEP_KINDS } from '../grammar/index.ts';
import { code, codes, jsonBlock } from './markdown.ts';

const READ_THEN_ACT = [
  { id: 'door', do: 'call', device: 'sensor.door_dock', action: 'read' },
  {
    id: 'shut',
    do: 'branch',
    when: { not: '$.steps.door.output.open' },
    then: [{ id: 'heat', do: 'call', device: 'hvac.zone1', action: 'set_target', with: { celsius: 23 } }],
  },
];

const shape = `# ${LANGUAGE_NAME}

A flow is a JSON object. This one turns every light on:

${jsonBlock({ steps: [STEP_KINDS.for_each.skeleton] })}

Optional members:
- \`name\`: a label
- \`input\`: \`{"fields": [{"name", "type", "required"}]}\`; types ${codes(INPUT_TYPES)}
- \`trigger\`: \`{"event": "sensor.door_dock.opened"}\` or \`{"schedule": "22:00"}\`
- \`output\`: \`{key: expression}\``;

const steps = `## Steps

Each has an \`id\` (unique in the flow; no \`#\` or \`/\`) and a \`do\`:
- \`call\`: \`device\`, \`action\`, optional \`with\` (\`{parameter: expression}\`). Output: the action's.
- \`branch\`: \`when\` (a boolean), \`then\`, optional \`else\` (step arrays). Output: \`{took}\`.
- \`for_each\`: \`in\` (\`{"devices": TAG}\`: one catalog tag, optional \`kind\`), \`steps\`. Output: \`{iterations}\`.
- \`set\`: \`value\`. Output: that value.

${jsonBlock({ steps: READ_THEN_ACT })}`;

const expressions = `## Expressions

A string starting with \`$.\` is a path: ${codes(PATH_FORMS.map(({ form }) => form))} (the loop's device id). Other scalars are literals.

Operators: ${Object.values(OPERATORS)
  .map(({ form }) => code(form))
  .join(
    ', ',
  )}. Times are zero-padded strings. A night crosses midnight: \`{"or": [{"gt": ["$.world.time", "21:00"]}, {"lt": ["$.world.time", "06:00"]}]}\`.`;

const scopeRules = `## Scope

Any later step can read a finished step's output, however nested; in a loop, the latest. Reading a step that never ran fails the Run.`;

const theLoop = ({ retention }: Serving): string => `## The loop

1. \`pilotage_catalog\` with \`verb: "list"\` and no filter: every device, action, tag and event.
2. \`validate_flow\` with only \`flow\` (no \`context\`). Follow the hints; read the plan.
3. \`run_flow\` with \`flow\`, \`expected_catalog_version\` and \`mode\`: \`"immediate"\` runs a flow without a trigger now; \`"deploy"\` installs one with a trigger. \`test_run: true\` tries either without effects, at a \`test_time\` if given.
4. Check the trace against your task.${retention === 'none' ? '' : ' `trace_run` fetches it again.'}

A deploy's ref is not a \`program_ref\`: only \`promote_flow\` makes those. More guides: \`examples\`, \`reference\`.`;

/** The core guide. It is all that an agent needs for a first flow, so every byte of it has to earn its place. */
export const quickstart = (serving: Serving): GuideSource => ({
  id: 'quickstart',
  title: 'Write and run a flow',
  level: 'core',
  sections: [
    { topic: 'shape', text: shape },
    { topic: 'steps', text: steps },
    { topic: 'expressions', text: expressions },
    { topic: 'scope-rules', text: scopeRules },
    { topic: 'the-loop', text: theLoop(serving) },
  ],
});
