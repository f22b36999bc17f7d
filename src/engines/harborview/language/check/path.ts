import { closestNames, quote } from '../../../../protocol/suggest.ts';
import { ITEM_PATH, parsePath, PATH_FORMS, stepPath, type Path } from '../../grammar/index.ts';
import type { Place } from '../places.ts';
import { list } from '../wording.ts';
import { replaceBy, type Hint } from './diagnostics.ts';
import { pathsNear } from './meant-paths.ts';
import { describeType, FAULTY, type Scope, type Typed, type ValueType } from './scope.ts';

const FORMS = PATH_FORMS.map(({ form }) => form);

/** Reads a string that starts with `$.`, and checks that what it names is in scope. */
export function checkPath(text: string, at: Place, scope: Scope): Typed {
  const path = parsePath(text);
  if (path) return { expression: { op: 'path', path, text }, type: typeOfPath(path, at, scope) };
  const meansItem = scope.loop && (text.startsWith(`${ITEM_PATH}.`) || text.slice(2) === scope.loop.label);
  const hint: Hint = () =>
    replaceBy(meansItem ? [ITEM_PATH] : pathsNear(text, scope)) ?? `A path is one of ${list(FORMS)}.`;
  scope.diagnostics.error('expression_error', at, `${quote(text)} starts with "$.", but is not a path.`, hint);
  return FAULTY;
}

/** Reports `$.item` where no loop gives it a meaning. */
export function reportItemOutsideLoop(at: Place, scope: Scope): void {
  const hint = 'Move this step into the "steps" of a "for_each", or name the device by its id.';
  scope.diagnostics.error('unknown_reference', at, `"${ITEM_PATH}" means something only inside a loop.`, hint);
}

function typeOfPath(path: Path, at: Place, scope: Scope): ValueType {
  switch (path.root) {
    case 'world':
      return path.key === 'time' ? 'string' : 'number';
    case 'item':
      if (scope.loop) return 'string';
      reportItemOutsideLoop(at, scope);
      return 'unknown';
    case 'input':
      return typeOfField(path.field, at, scope);
    case 'steps':
      return typeOfOutput(path.id, path.key, at, scope);
  }
}

function typeOfField(name: string, at: Place, scope: Scope): ValueType {
  const field = scope.fields.get(name);
  if (!scope.fields.has(name)) {
    scope.diagnostics.error('unknown_reference', at, `The flow declares no input field ${quote(name)}.`, () => {
      const meant = scope.diagnostics.closest(name, [...scope.fields.keys()]).map((other) => `$.input.${other}`);
      const declaration = `{"name": ${quote(name)}, "type": "string", "required": true}`;
      return replaceBy(meant) ?? `Declare it: "input": {"fields": [${declaration}]}.`;
    });
  } else if (field?.required === false) {
    const message = `The input ${quote(name)} is optional. If the request leaves it out, reading it fails.`;
    scope.diagnostics.warn('unknown_reference', at, message, 'Declare the field with "required": true.');
  }
  return field?.type ?? 'unknown';
}

function typeOfOutput(id: string, key: string | undefined, at: Place, scope: Scope): ValueType {
  const step = scope.finished.get(id);
  if (!step) {
    const earlier = scope.finished.size;
    scope.diagnostics.error('unknown_reference', at, `No step ${quote(id)} finishes before this point.`, () => {
      if (scope.declared.has(id))
        return `Read its output from a step that comes after ${quote(id)} and is not inside it.`;
      const ids = [...scope.finished.keys()].slice(0, earlier);
      const meant = scope.diagnostics.closest(id, ids).map((other) => stepPath(other, key));
      return replaceBy(meant) ?? `The steps that finish before this point are: ${list(ids)}.`;
    });
    return 'unknown';
  }
  if (step.within?.open === false) {
    const message = `${quote(id)} is in ${step.within.describe()}. If the step has not run, reading its output fails.`;
    const hint = 'Read the output in the same arm or loop as that step, or move that step to where it always runs.';
    scope.diagnostics.warn('unknown_reference', at, message, hint);
  }
  return key === undefined || step.type === 'unknown' ? step.type : typeOfKey(id, key, step.type, at, scope);
}

function typeOfKey(id: string, key: string, output: ValueType, at: Place, scope: Scope): ValueType {
  if (typeof output !== 'object') {
    const message = `The output of ${quote(id)} is ${describeType(output)}, so reading the key ${quote(key)} fails.`;
    scope.diagnostics.warn('unknown_reference', at, message, replaceBy([stepPath(id)]));
    return 'unknown';
  }
  const member = Object.hasOwn(output.properties, key) ? output.properties[key] : undefined;
  if (!member) {
    const message = `The output of ${quote(id)} has no key ${quote(key)}, so reading it fails.`;
    scope.diagnostics.warn('unknown_reference', at, message, () => {
      const keys = Object.keys(output.properties);
      const meant = (keys.length === 1 ? keys : closestNames(key, keys)).map((other) => stepPath(id, other));
      return replaceBy(meant) ?? `Its keys are ${list(keys)}.`;
    });
  } else if (!output.required.includes(key)) {
    const message = `Only some devices of the loop give ${quote(key)}. For the others, reading it fails.`;
    scope.diagnostics.warn('unknown_reference', at, message, 'Call the device that you mean by its id.');
  }
  return member?.type ?? 'unknown';
}
