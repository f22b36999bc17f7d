// A binding as JSON, for a team that writes no JavaScript. Its hooks are tool calls.
import { isArray, isObject, type JsonObject } from '../protocol/json.ts';
import { valueAt } from '../protocol/pointer.ts';
import { secureHex } from '../protocol/random.ts';
import { quote } from '../protocol/suggest.ts';
import { assertBinding, HOOK_NAMES, memberFaults, type Binding, type Form, type Tools } from './binding.ts';

/** Only these are replaced, so a Language may use `${…}` for ends of its own. */
const PLACEHOLDER = /\$\{(unique|session|id|env:[^}]+|result:[^}]*)\}/g;
const WHOLE_PLACEHOLDER = new RegExp(`^${PLACEHOLDER.source}$`);

const isPointer = (value: unknown): boolean => typeof value === 'string' && (value === '' || value.startsWith('/'));
const ANY: Form = [() => true, 'any value'];

const CALL_FORMS: Record<string, Form> = {
  tool: [(it) => typeof it === 'string', 'the name of a tool'],
  arguments: [isObject, 'an object'],
  pick: [(it) => [it].flat().every(isPointer), 'a JSON Pointer such as "/devices", or an array of them'],
};
const PROMOTING_FORMS: Record<string, Form> = {
  ...CALL_FORMS,
  ref: [isPointer, 'a JSON Pointer to the ref in the tool’s answer, such as "/ref"'],
  program: ANY,
  input: ANY,
  badInput: ANY,
};

const promotes = (hook: string): boolean => hook.startsWith('promote');

/** Replaces each placeholder for which `lookUp` has a value. One that is a whole string keeps the type of its value. */
function fill(value: unknown, lookUp: (name: string) => unknown): unknown {
  if (isArray(value)) return value.map((item) => fill(item, lookUp));
  if (isObject(value)) {
    return Object.fromEntries(Object.entries(value).map(([key, it]) => [String(fill(key, lookUp)), fill(it, lookUp)]));
  }
  if (typeof value !== 'string') return value;
  const [, name] = WHOLE_PLACEHOLDER.exec(value) ?? [];
  const whole = name === undefined ? undefined : lookUp(name);
  return whole !== undefined
    ? whole
    : value.replace(PLACEHOLDER, (written, it: string) => String(lookUp(it) ?? written));
}

function callFaults(hook: string, written: unknown): string[] {
  const calls = [written].flat();
  if (calls.length === 0 || !calls.every(isObject)) {
    return [`${hook} must be a tool call, as in { "tool": "NAME", "arguments": {} }, or an array of them.`];
  }
  return calls.flatMap((call, index) => {
    const place = isArray(written) ? `${hook}[${index}]` : hook;
    const isPromoting = promotes(hook) && index === calls.length - 1;
    const isEarly = index === 0 && JSON.stringify(call.arguments ?? {}).includes('${result:');
    return [
      ...(call.tool === undefined ? [`${place}.tool is missing.`] : []),
      ...(isEarly ? [`${place} uses \${result:…}, but no call comes before it.`] : []),
      ...memberFaults(call, isPromoting ? PROMOTING_FORMS : CALL_FORMS, `${place}.`),
    ];
  });
}

function found(answer: unknown, pointer: string, tool: unknown): unknown {
  const value = valueAt(answer, pointer);
  if (value !== undefined) return value;
  throw new Error(
    `The binding reads ${quote(pointer)} in the answer of ${String(tool)}, but the answer has no value there.`,
  );
}

const sessionNames = new WeakMap<Tools, string>();

function hookOf(hook: string, calls: readonly JsonObject[]): (server: Tools) => Promise<unknown> {
  return async (server) => {
    if (!sessionNames.has(server)) sessionNames.set(server, secureHex(8));
    const names = new Map([
      ['unique', secureHex(8)],
      ['session', sessionNames.get(server)],
    ]);
    const picked: unknown[] = [];
    let last: { call: JsonObject; answer: JsonObject } | undefined;
    for (const written of calls) {
      const earlier = last;
      const filled = fill(written, (name) =>
        earlier && name.startsWith('result:')
          ? found(earlier.answer, name.slice('result:'.length), earlier.call.tool)
          : names.get(name),
      );
      const call = isObject(filled) ? filled : written;
      const answer = await server.call(String(call.tool), isObject(call.arguments) ? call.arguments : {});
      picked.push(...[call.pick ?? ''].flat().map((pointer) => found(answer, String(pointer), call.tool)));
      last = { call, answer };
    }
    if (!promotes(hook) || !last) return picked.length === 1 ? picked[0] : picked;
    const { tool, ref = '/ref', program, input, badInput } = last.call;
    return { ref: String(found(last.answer, String(ref), tool)), program, input, badInput };
  };
}

function withEnvironment(value: unknown, environment: Readonly<Record<string, string | undefined>>): unknown {
  return fill(value, (name) => {
    if (!name.startsWith('env:')) return undefined;
    const variable = name.slice('env:'.length);
    if (environment[variable] === undefined) throw new Error(`It uses \${${name}}, and ${variable} is not set.`);
    return environment[variable];
  });
}

/** Turns the value of a JSON file into a binding. Throws, listing its faults, if it is none. */
export function bindingFromJson(
  json: unknown,
  environment: Readonly<Record<string, string | undefined>> = {},
): Binding {
  const written = withEnvironment(json, environment);
  if (!isObject(written)) throw new Error('A binding is an object: { "name": …, "language": …, "programs": … }.');
  const hooks = HOOK_NAMES.filter((hook) => written[hook] !== undefined);
  const faults = hooks.flatMap((hook) => callFaults(hook, written[hook]));
  const binding: JsonObject = { ...written };
  for (const hook of hooks) binding[hook] = hookOf(hook, [written[hook]].flat().filter(isObject));

  const { programs } = written;
  if (isObject(programs) && programs.withStepId !== undefined) {
    const sample = programs.withStepId;
    if (!isObject(sample) || !JSON.stringify(sample.program ?? '').includes('${id}'))
      faults.push('programs.withStepId must be { "program": … }, with ${id} where the step id goes.');
    const withStepId = (id: string): unknown => fill(sample, (name) => (name === 'id' ? id : undefined));
    binding.programs = { ...programs, withStepId };
  }
  assertBinding(binding, faults);
  return binding;
}
