import { isOneOf, type JsonObject } from '../../../../protocol/json.ts';
import {
  meansDelay,
  meantKind,
  NO_DELAYS,
  STEP_KIND_NAMES,
  STEP_KINDS,
  type StepKindName,
} from '../../grammar/index.ts';
import { inline } from '../wording.ts';
import type { Scope } from './scope.ts';

const LONGEST_ECHO = 40;

/** Tells a step that is of no kind, and was meant to wait. */
function isDelay(step: JsonObject): boolean {
  return !isOneOf(STEP_KIND_NAMES, step.do) && [step.do, step.kind, step.type, ...Object.keys(step)].some(meansDelay);
}

/** Shows how a malformed step should have been written, keeping what can be made out of it. */
export function showRightStep(source: JsonObject, scope: Scope): string {
  if (isDelay(source)) return NO_DELAYS;
  const { id, ...rest } = source;
  const texts = Object.values(rest).filter((value) => typeof value === 'string');
  const words = [...texts, ...Object.keys(rest)];
  const guess = isOneOf(STEP_KIND_NAMES, source.do) ? source.do : meantKind(texts, Object.keys(rest));
  const kind = guess ?? 'call';
  const call = kind === 'call' ? guessCall(words, scope) : undefined;
  const step = {
    ...STEP_KINDS[kind].skeleton,
    ...(typeof id === 'string' && id !== '' && id.length <= LONGEST_ECHO && !isTaken(id, kind) && { id }),
    ...call,
  };
  if (guess ?? call) return `Write a "${kind}" step like this: ${inline(step)}`;
  return `A step can only call a device, branch, loop or keep a value. A call, for one, looks like this: ${inline(step)}`;
}

/** Tells whether a step inside the sample of a kind has this id. */
function isTaken(id: string, kind: StepKindName): boolean {
  return (kind === 'branch' || kind === 'for_each') && id === STEP_KINDS.call.skeleton.id;
}

function guessCall(words: readonly string[], scope: Scope): JsonObject | undefined {
  const device = scope.devices.find(({ id }) => words.some((word) => word === id || word.startsWith(`${id}.`)));
  if (!device) return undefined;
  const named = device.actions.find(({ name }) => words.includes(name) || words.includes(`${device.id}.${name}`));
  const action = named ?? device.actions[0];
  const parameters = Object.entries(action?.parameters.properties ?? {});
  const samples = parameters.map(([name, { minimum }]) => [name, minimum ?? '…']);
  return { device: device.id, action: action?.name, ...(samples.length > 0 && { with: Object.fromEntries(samples) }) };
}
