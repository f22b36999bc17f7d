import type { JsonObject } from '../../protocol/json.ts';
import { BOOT_CATALOG } from './building/catalog.ts';
import {
  DEVICE_KIND_NAMES,
  DOCUMENT_MEMBERS,
  FIELD_MEMBERS,
  INPUT_MEMBERS,
  INPUT_TYPES,
  ITEM_PATH,
  LANGUAGE_NAME,
  LOOP_SOURCE_MEMBERS,
  OPERATORS,
  PATH_FORMS,
  STEP_KIND_NAMES,
  STEP_KINDS,
  STEP_MEMBERS,
  TIME_PATTERN,
  TRIGGER_MEMBERS,
  type DeviceEntry,
  type Holds,
  type MemberRule,
} from './grammar/index.ts';

const STEP = { $ref: '#/definitions/step' };
const EXPRESSION = { $ref: '#/definitions/expression' };

const OPERANDS = {
  pair: { type: 'array', items: EXPRESSION, minItems: 2, maxItems: 2 },
  list: { type: 'array', items: EXPRESSION, minItems: 1 },
  one: { allOf: [EXPRESSION] },
};

/** Names from the catalog are offered and never demanded: only the server knows which exist now. */
function liveName(namesOf: (device: DeviceEntry) => readonly string[]): JsonObject {
  return { type: 'string', examples: [...new Set(BOOT_CATALOG.flatMap(namesOf))].sort() };
}

const VALUES: Record<Holds, () => JsonObject> = {
  text: () => ({ type: 'string' }),
  boolean: () => ({ type: 'boolean' }),
  input: () => objectOf(INPUT_MEMBERS),
  fields: () => ({ type: 'array', items: objectOf(FIELD_MEMBERS) }),
  'input-type': () => ({ enum: INPUT_TYPES }),
  trigger: () => ({ ...objectOf(TRIGGER_MEMBERS), oneOf: TRIGGER_MEMBERS.map(({ name }) => ({ required: [name] })) }),
  event: () => liveName(({ events }) => events.map(({ name }) => name)),
  time: () => ({ type: 'string', pattern: TIME_PATTERN.source }),
  steps: () => ({ type: 'array', items: STEP }),
  'step-id': () => ({ type: 'string', pattern: '^[^#/]+$' }),
  'step-kind': () => ({ enum: STEP_KIND_NAMES }),
  device: () => liveName(({ id }) => [id, ITEM_PATH]),
  action: () => liveName(({ actions }) => actions.map(({ name }) => name)),
  arguments: () => ({ type: 'object', additionalProperties: EXPRESSION }),
  expression: () => ({ allOf: [EXPRESSION] }),
  outputs: () => ({ type: 'object', additionalProperties: EXPRESSION }),
  'loop-source': () => objectOf(LOOP_SOURCE_MEMBERS),
  tag: () => liveName(({ tags }) => tags),
  'device-kind': () => ({ enum: DEVICE_KIND_NAMES }),
};

function objectOf(members: readonly MemberRule[]): JsonObject {
  const required = members.filter((member) => member.required).map(({ name }) => name);
  const properties = members.map(({ name, description, holds }) => [name, { description, ...VALUES[holds]() }]);
  return { type: 'object', properties: Object.fromEntries(properties), ...(required.length > 0 && { required }) };
}

function stepSchema(): JsonObject {
  const kinds = Object.entries(STEP_KINDS);
  return {
    ...objectOf(STEP_MEMBERS),
    allOf: kinds.map(([kind, { description, members }]) => ({
      if: { properties: { do: { const: kind } }, required: ['do'] },
      then: { description, ...objectOf(members) },
    })),
    defaultSnippets: kinds.map(([label, { description, skeleton }]) => ({
      label,
      description,
      // In a snippet, a dollar sign would start a placeholder.
      bodyText: JSON.stringify(skeleton).replaceAll('$', '\\$'),
    })),
  };
}

function expressionSchema(): JsonObject {
  const operators = Object.entries(OPERATORS).map(([name, { description, operands }]) => [
    name,
    { description, ...OPERANDS[operands] },
  ]);
  return {
    type: ['string', 'number', 'boolean', 'null', 'object'],
    examples: PATH_FORMS.map(({ form }) => form).filter((form) => !form.includes('<')),
    properties: Object.fromEntries(operators),
    additionalProperties: false,
    minProperties: 1,
    maxProperties: 1,
  };
}

/** Describes the shape of a flow, in the draft of JSON Schema that editors support best. */
export function flowSchema(): JsonObject {
  return {
    $schema: 'http://json-schema.org/draft-07/schema#',
    title: `A ${LANGUAGE_NAME} flow`,
    description: 'The shape of a flow. Names, scope, types and limits are checked by validate_flow or pilotage check.',
    ...objectOf(DOCUMENT_MEMBERS),
    allOf: [{ properties: { steps: { type: 'array', minItems: 1 } } }],
    definitions: { step: stepSchema(), expression: expressionSchema() },
  };
}
