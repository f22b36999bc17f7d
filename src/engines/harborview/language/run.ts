import { isObject, jsonSize } from '../../../protocol/json.ts';
import { failure, SUCCESS } from '../../../protocol/results.ts';
import { quote } from '../../../protocol/suggest.ts';
import { traceId } from '../../../protocol/trace-ids.ts';
import {
  DEFAULT_LIMITS,
  formatBytes,
  pause,
  type Awaitable,
  type Recorder,
  type RunResult,
} from '../../../server/index.ts';
import { BOUNDS, type DeviceState } from '../grammar/index.ts';
import { asCondition, evaluate, Halt, LONGEST_REASON, show, type PathValues } from './evaluate.ts';
import { describeParameter, fitsParameter } from './parameters.ts';
import type { Bindings, BranchStep, CallStep, Flow, LoopStep, SetStep, Step, Value } from './tree.ts';

/** What a flow runs against. */
export interface World {
  readonly time: string;
  readonly occupancy: number;
  /** Performs an action that the device has, with arguments that fit, and returns its output. */
  perform(device: string, action: string, args: DeviceState): DeviceState;
}

/** Runs a flow whose input has been bound. The first failure ends it as `partial`, and earlier effects stay. */
export async function runFlow(flow: Flow, input: unknown, world: World, trace: Recorder): Promise<RunResult> {
  const run = new Execution(input, world, trace);
  const result = (await run.steps(flow.steps)) ?? (flow.output && run.output(flow.output));
  if (result instanceof Halt) return { outcome: failure('partial', result.reason) };
  return result ? { outcome: SUCCESS, output: result } : { outcome: SUCCESS };
}

/** One walk through a flow. A method that returns a Halt has ended the Run. */
export class Execution implements PathValues {
  readonly input = new Map<string, Value>();
  readonly outputs = new Map<string, Value>();
  readonly world: World;
  item: string | undefined;
  readonly #trace: Recorder;
  readonly #iterations: number[] = [];
  #executed = 0;

  constructor(input: unknown, world: World, trace: Recorder) {
    this.world = world;
    this.#trace = trace;
    for (const [name, value] of Object.entries(isObject(input) ? input : {})) {
      if (typeof value === 'string' || typeof value === 'number' || typeof value === 'boolean') {
        this.input.set(name, value);
      }
    }
  }

  async steps(steps: readonly Step[]): Promise<Halt | undefined> {
    for (const step of steps) {
      await pause();
      const id = traceId(step.id, this.#iterations);
      const spent = this.#spend();
      if (spent !== undefined) return new Halt(`Stopped before the step ${quote(id)}. ${spent}`);
      const output = await this.#step(step, id);
      if (output instanceof Halt) return output;
      this.outputs.set(step.id, output);
    }
    return undefined;
  }

  output(bindings: Bindings): Record<string, Value> | Halt {
    const members: [string, Value][] = [];
    let size = 0;
    for (const [key, expression] of bindings) {
      const value = evaluate(expression, this);
      if (value instanceof Halt)
        return new Halt(`Every step ran, but the output ${quote(key)} failed. ${value.reason}`);
      size += jsonSize(value);
      if (size > DEFAULT_LIMITS.traceBytes) {
        return new Halt(`Every step ran, but the output is over ${formatBytes(DEFAULT_LIMITS.traceBytes)}.`);
      }
      members.push([key, value]);
    }
    return Object.fromEntries(members);
  }

  /** Counts one step, unless a bound forbids it (bounded-evaluation). */
  #spend(): string | undefined {
    if (this.#executed++ < BOUNDS.executedSteps) return this.#trace.exhausted();
    return `A Run may execute ${BOUNDS.executedSteps} steps.`;
  }

  #step(step: Step, id: string): Awaitable<Value | Halt> {
    switch (step.do) {
      case 'call':
        return this.#call(step, id);
      case 'branch':
        return this.#branch(step, id);
      case 'for_each':
        return this.#loop(step, id);
      case 'set':
        return this.#set(step, id);
    }
  }

  #call(step: CallStep, id: string): Value | Halt {
    const target = step.targets.find(({ device }) => !step.onItem || device === this.item);
    if (!target) throw new Error(`The step ${id} was checked without the device ${this.item}.`);
    const { device, action } = target;
    const args: Record<string, string | number | boolean> = {};
    for (const [name, expression] of step.with) {
      const schema = action.parameters.properties[name];
      if (!schema) throw new Error(`The step ${id} was checked with the unknown argument ${name}.`);
      const value = evaluate(expression, this);
      if (fitsParameter(schema, value)) {
        args[name] = value;
        continue;
      }
      const unfit = !(value instanceof Halt);
      const reason = unfit ? `"${name}" must be ${describeParameter(schema)}, but it is ${show(value)}.` : value.reason;
      const input = { action: action.name, ...args, ...(unfit && { [name]: value }) };
      this.#trace.step({ id, calls: device, input, outcome: failure('error', reason) });
      return stepFailed(id, reason);
    }
    const output = this.world.perform(device, action.name, args);
    this.#trace.step({ id, calls: device, input: { action: action.name, ...args }, output });
    return output;
  }

  #set(step: SetStep, id: string): Value | Halt {
    const value = evaluate(step.value, this);
    if (value instanceof Halt) {
      this.#trace.step({ id, outcome: failure('error', value.reason) });
      return stepFailed(id, value.reason);
    }
    this.#trace.step({ id, output: value });
    return value;
  }

  async #branch(step: BranchStep, id: string): Promise<Value | Halt> {
    const control = this.#trace.control(id);
    const words: string[] = [];
    const holds = asCondition(evaluate(step.when, this, words));
    if (holds instanceof Halt) {
      control.fail(failure('error', holds.reason));
      return stepFailed(id, holds.reason);
    }
    const took = holds ? 'then' : 'else';
    const condition = words.join('');
    const shown = condition.length > LONGEST_REASON ? `${condition.slice(0, LONGEST_REASON)}…` : condition;
    control.decide(took, `${shown} is ${holds}`);
    return (await this.steps(step[took])) ?? { took };
  }

  async #loop({ devices, steps }: LoopStep, id: string): Promise<Value | Halt> {
    const control = this.#trace.control(id);
    const outer = this.item;
    for (const [index, device] of devices.entries()) {
      if (index === BOUNDS.iterations) return stepFailed(id, `A loop may run ${BOUNDS.iterations} times.`);
      control.decide('continue', `device ${index + 1} of ${devices.length} is ${device}`);
      this.item = device;
      this.#iterations.push(index + 1);
      const halt = await this.steps(steps);
      if (halt) return halt;
      this.#iterations.pop();
    }
    this.item = outer;
    control.decide('exit', devices.length === 0 ? 'no device matches' : `no device is left after ${devices.length}`);
    return { iterations: devices.length };
  }
}

function stepFailed(id: string, reason: string): Halt {
  return new Halt(`The step ${quote(id)} failed. ${reason}`);
}
