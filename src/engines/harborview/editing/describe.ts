// What completions and hovers say of a name, as Markdown.
import { isOneOf } from '../../../protocol/json.ts';
import { count } from '../../../protocol/wording.ts';
import { plain } from '../../../text/support.ts';
import {
  OPERATORS,
  RISK_LEVELS,
  RISK_NAMES,
  STEP_KINDS,
  type ActionEntry,
  type DeviceEntry,
  type OperatorName,
  type StepKindName,
  type ValueSchema,
} from '../grammar/index.ts';

const code = (name: string): string => `\`${name.replaceAll('`', "'")}\``;

const codes = (names: readonly string[]): string => names.map(code).join(', ');

const paragraphs = (...parts: (string | false | undefined)[]): string => parts.filter(Boolean).join('\n\n');

function describeRisk(label: string, risk: string): string {
  return `${label}: **${plain(risk)}**. ${isOneOf(RISK_NAMES, risk) ? RISK_LEVELS[risk].description : ''}`;
}

/** Names the type of a value, with its range. */
export function typeOf({ type, minimum, maximum }: ValueSchema): string {
  return minimum === undefined || maximum === undefined ? type : `${type}, ${minimum} to ${maximum}`;
}

/** Writes an action with its parameters: `set_brightness(percent)`. */
function signatureOf({ name, parameters }: ActionEntry): string {
  const names = Object.keys(parameters.properties);
  return names.length > 0 ? `${name}(${names.join(', ')})` : name;
}

export function describeDevice(device: DeviceEntry): string {
  return paragraphs(
    `**${plain(device.name)}** (${plain(device.kind)})`,
    device.description && plain(device.description),
    `Actions: ${codes(device.actions.map(signatureOf))}. Tags: ${codes(device.tags)}.`,
    describeRisk('Highest risk', device.risk),
  );
}

export function describeAction(action: ActionEntry): string {
  const output = Object.keys(action.output.properties);
  return paragraphs(
    `${code(signatureOf(action))}: ${plain(action.description)}`,
    output.length > 0 && `Output: ${codes(output)}.`,
    describeRisk('Risk', action.risk),
  );
}

export function describeParameter(name: string, schema: ValueSchema): string {
  return `${code(name)} (${typeOf(schema)}): ${plain(schema.description)}`;
}

export function describeDevices(devices: readonly DeviceEntry[]): string {
  return `${count(devices.length, 'device')}: ${codes(devices.map(({ id }) => id))}.`;
}

export function describeStepKind(kind: StepKindName): string {
  const { description, members, output } = STEP_KINDS[kind];
  return paragraphs(description, `Members: ${codes(members.map(({ name }) => name))}. Output: ${output}.`);
}

export function describeOperator(name: OperatorName): string {
  return paragraphs(code(OPERATORS[name].form), OPERATORS[name].description);
}
