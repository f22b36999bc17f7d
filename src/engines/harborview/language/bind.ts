import { isObject } from '../../../protocol/json.ts';
import { quote } from '../../../protocol/suggest.ts';
import type { Diagnostic, RunRequest } from '../../../server/index.ts';
import { Diagnostics } from './check/diagnostics.ts';
import { TRIGGER_FORMS } from './check/trigger.ts';
import { child, ROOT } from './places.ts';
import type { Field, Flow } from './tree.ts';
import { list, typeName } from './wording.ts';

/** Checks that a request suits a valid flow: its mode the trigger, and its input the fields (II 6.5.5). */
export function bindFlow(flow: Flow, request: RunRequest): Diagnostic[] {
  return [...checkMode(flow, request), ...checkInput(flow.fields, request.input ?? {})];
}

function checkMode({ trigger }: Flow, { mode, testRun, origin }: RunRequest): Diagnostic[] {
  const fault = (message: string, hint: string): Diagnostic[] => [
    { severity: 'error', code: 'bad_trigger', path: '/trigger', message, hint },
  ];
  if (mode === 'deploy' && !trigger) {
    return fault(
      'A flow needs a trigger to be deployed.',
      `To run it now, send "mode": "immediate". To install it, add "trigger": ${TRIGGER_FORMS}.`,
    );
  }
  if (mode === 'immediate' && trigger && origin === 'inline' && !testRun) {
    return fault(
      'This flow has a trigger, but "immediate" would run it once, now, and install nothing.',
      'To install it, send "mode": "deploy". To try it, add "test_run": true. To run it now, remove the trigger.',
    );
  }
  return [];
}

function checkInput(fields: readonly Field[], input: unknown): Diagnostic[] {
  const diagnostics = new Diagnostics();
  const names = fields.map(({ name }) => name);
  const declared = `The fields that the flow declares are: ${list(names)}.`;
  if (!isObject(input)) {
    diagnostics.error('input_binding', ROOT, `"input" must be an object, but it is ${typeName(input)}.`, declared);
    return diagnostics.list(input);
  }
  for (const { name, type, required } of fields) {
    const value = Object.hasOwn(input, name) ? input[name] : undefined;
    const fits = typeof value === type && (typeof value !== 'number' || Number.isFinite(value));
    if (value === undefined ? !required : fits) continue;
    const message = `The input ${quote(name)} must be a ${type}, but it is ${typeName(value)}.`;
    diagnostics.error('input_binding', child(ROOT, name), message, `Send a ${type} as ${quote(name)} in "input".`);
  }
  const known = new Set(names);
  for (const key of Object.keys(input).filter((name) => !known.has(name))) {
    diagnostics.error('input_binding', child(ROOT, key), `The flow declares no input field ${quote(key)}.`, () => {
      const meant = diagnostics.closest(key, names).map(quote).join(' or ');
      return meant ? `Rename it to ${meant}.` : `Leave it out, or declare it. ${declared}`;
    });
  }
  return diagnostics.list(input);
}
