import { isArray, isObject, isOneOf } from '../../../../protocol/json.ts';
import { quote } from '../../../../protocol/suggest.ts';
import { FIELD_MEMBERS, INPUT_MEMBERS, INPUT_TYPES } from '../../grammar/index.ts';
import { child, ROOT, type Place } from '../places.ts';
import type { Field } from '../tree.ts';
import { list } from '../wording.ts';
import { remove, respell } from './diagnostics.ts';
import { checkMembers, isAbsent, reportShape } from './members.ts';
import type { Scope } from './scope.ts';

const FIELD = '{"name": "percent", "type": "number", "required": true}';
const INPUT_HINT = `Declare the fields here as {"fields": [${FIELD}]}. Their values go in the "input" of run_flow.`;

/** Reads the declaration of a flow's input, and puts its fields in scope. */
export function checkFields(source: unknown, scope: Scope): Field[] {
  if (isAbsent(source)) return [];
  const at = child(ROOT, 'input');
  if (!isObject(source)) {
    reportShape(source, at, 'an object', INPUT_HINT, scope);
    return [];
  }
  if (Object.keys(source).length === 0) {
    scope.diagnostics.warn('invalid_document', at, '"input" declares no fields.', remove('Leave it out.'));
    return [];
  }
  checkMembers(source, INPUT_MEMBERS, at, scope);
  const fieldsAt = child(at, 'fields');
  if (!isArray(source.fields)) {
    reportShape(source.fields, fieldsAt, 'an array', INPUT_HINT, scope);
    return [];
  }
  return source.fields.flatMap((field, index) => checkField(field, child(fieldsAt, index), scope) ?? []);
}

function checkField(source: unknown, at: Place, scope: Scope): Field | undefined {
  if (!isObject(source)) {
    reportShape(source, at, 'an object', `A field looks like ${FIELD}.`, scope);
    return undefined;
  }
  checkMembers(source, FIELD_MEMBERS, at, scope);
  const { name, type, required } = source;
  if (!isOneOf(INPUT_TYPES, type)) {
    const hint = respell(type === 'integer' ? 'number' : type, INPUT_TYPES) ?? `A field looks like ${FIELD}.`;
    scope.diagnostics.error('invalid_document', child(at, 'type'), `"type" must be one of ${list(INPUT_TYPES)}.`, hint);
  }
  if (!isAbsent(required) && typeof required !== 'boolean') {
    reportShape(required, child(at, 'required'), 'a boolean', 'Write true or false, without quotes.', scope);
  }
  if (typeof name !== 'string' || name === '') {
    const message = 'A field needs a "name": a string that is not empty.';
    scope.diagnostics.error('invalid_document', child(at, 'name'), message, `A field looks like ${FIELD}.`);
    return undefined;
  }
  if (scope.fields.has(name)) {
    const message = `The field ${quote(name)} is declared twice.`;
    scope.diagnostics.error('invalid_document', child(at, 'name'), message, 'Rename or remove one of the two.');
    return undefined;
  }
  const field = isOneOf(INPUT_TYPES, type) ? { name, type, required: required === true } : undefined;
  scope.fields.set(name, field);
  return field;
}
