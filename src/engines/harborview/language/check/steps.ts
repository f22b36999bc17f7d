import { isArray, isObject, isOneOf, type JsonObject } from '../../../../protocol/json.ts';
import { quote } from '../../../../protocol/suggest.ts';
import { hasReservedCharacter } from '../../../../protocol/trace-ids.ts';
import {
  BOUNDS,
  STEP_KIND_NAMES,
  STEP_KINDS,
  STEP_MEMBERS,
  type MemberRule,
  type StepKindName,
} from '../../grammar/index.ts';
import { child, type Place } from '../places.ts';
import type { Step } from '../tree.ts';
import { inline, list, typeName } from '../wording.ts';
import { checkCall, offerMove } from './call.ts';
import { replaceBy, respell, type Remedy } from './diagnostics.ts';
import { checkExpression, expectBoolean } from './expression.ts';
import { checkLoopSource } from './loop-source.ts';
import { checkLabel, checkMembers, isAbsent, reportShape } from './members.ts';
import { FAULTY, type RecordType, type Scope, type Typed, type ValueType } from './scope.ts';
import { showRightStep } from './step-hints.ts';
import { checkTimeLiteral } from './times.ts';

/** A step, and the type of its output. */
export interface TypedStep {
  readonly step: Step;
  readonly type: ValueType;
}

interface Reader {
  readonly members: readonly MemberRule[];
  readonly check: (source: JsonObject, id: string, at: Place, scope: Scope) => TypedStep;
}

const reader = (kind: StepKindName, check: Reader['check']): Reader => ({
  members: [...STEP_MEMBERS, ...STEP_KINDS[kind].members],
  check,
});

const READERS: Record<StepKindName, Reader> = {
  call: reader('call', checkCall),
  branch: reader('branch', checkBranch),
  for_each: reader('for_each', checkLoop),
  set: reader('set', checkSet),
};

const BRANCH_OUTPUT: RecordType = { properties: { took: { type: 'string' } }, required: ['took'] };
const LOOP_OUTPUT: RecordType = { properties: { iterations: { type: 'number' } }, required: ['iterations'] };
const STEPS_HINT = `Put the steps in square brackets, even a single one: [${inline(STEP_KINDS.call.skeleton)}].`;

/** Reads a list of steps. Each comes into scope as it finishes. */
export function checkSteps(source: unknown, at: Place, scope: Scope): Step[] {
  const steps: Step[] = [];
  if (!isArray(source)) {
    reportShape(source, at, 'an array of steps', STEPS_HINT, scope);
    return steps;
  }
  source.forEach((item, index) => {
    const step = checkStep(item, child(at, index), scope);
    if (step) steps.push(step);
  });
  return steps;
}

function checkStep(source: unknown, at: Place, scope: Scope): Step | undefined {
  scope.stepCount++;
  if (!isObject(source)) {
    const message = `A step must be an object, but this is ${typeName(source)}.`;
    scope.diagnostics.error('invalid_document', at, message, () => showRightStep({ do: source }, scope));
    return undefined;
  }
  const { id, do: kind } = source;
  if (typeof id !== 'string' || id === '') {
    const message = 'A step needs an "id": a string that is not empty.';
    scope.diagnostics.error('invalid_document', child(at, 'id'), message, () => showRightStep(source, scope));
    return undefined;
  }
  declare(id, at, scope);
  let typed: TypedStep | undefined;
  if (isOneOf(STEP_KIND_NAMES, kind)) {
    checkMembers(source, READERS[kind].members, at, scope, (key) => offerMove(key, source, at, scope));
    typed = READERS[kind].check(source, id, at, scope);
  } else {
    const fault = typeof kind === 'string' ? `No step kind ${quote(kind)}.` : `"do" is ${typeName(kind)}.`;
    const message = `${fault} The kinds are ${list(STEP_KIND_NAMES)}.`;
    const hint = (): Remedy | string => respell(kind, STEP_KIND_NAMES) ?? showRightStep(source, scope);
    scope.diagnostics.error('unknown_step_kind', child(at, 'do'), message, hint);
  }
  scope.finished.set(id, { type: typed?.type ?? 'unknown', within: scope.within });
  return typed?.step;
}

function declare(id: string, at: Place, scope: Scope): void {
  if (hasReservedCharacter(id)) {
    // reject-reserved-characters
    const message = `The id ${quote(id)} holds "#" or "/", which trace ids keep for themselves.`;
    scope.diagnostics.error('reserved_character', child(at, 'id'), message, () => offerId(id, scope));
  }
  if (scope.declared.has(id)) {
    const message = `Another step has the id ${quote(id)}. Ids are unique in the whole flow, arms and loops included.`;
    scope.diagnostics.error('duplicate_id', child(at, 'id'), message, () => offerId(id, scope));
  }
  scope.declared.add(id);
}

/** Offers an id that no step has, and that no other hint has offered. */
function offerId(id: string, scope: Scope): Remedy {
  const stem = id.replace(/[#/]/g, '_');
  let free = stem;
  for (let number = 2; scope.declared.has(free) || scope.offeredIds.has(free); number++) free = `${stem}_${number}`;
  scope.offeredIds.add(free);
  return replaceBy([free]);
}

function checkMemberExpression(source: JsonObject, key: 'when' | 'value', at: Place, scope: Scope): Typed {
  if (source[key] !== undefined) return checkExpression(source[key], child(at, key), scope);
  const hint = `Add one, such as "${key}": ${inline(STEP_KINDS.branch.skeleton.when)}.`;
  reportShape(undefined, child(at, key), 'an expression', hint, scope);
  return FAULTY;
}

/** Checks the inside of a branch or a loop, one level deeper. */
function nested<Result>(at: Place, scope: Scope, check: () => Result): Result {
  if (scope.nesting === BOUNDS.nesting) {
    const message = `Branches and loops may nest ${BOUNDS.nesting} deep, and this step is one level deeper.`;
    scope.diagnostics.error('constraint', at, message, 'Join nested conditions with "and", or move this step outward.');
  }
  scope.nesting++;
  const result = check();
  scope.nesting--;
  return result;
}

function checkBranch(source: JsonObject, id: string, at: Place, scope: Scope): TypedStep {
  const when = expectBoolean(checkMemberExpression(source, 'when', at, scope), child(at, 'when'), scope);
  const arm = (label: 'then' | 'else'): Step[] =>
    scope.skippable(
      () => `the "${label}" arm of ${quote(id)}, which may not have run`,
      () => checkSteps(source[label], child(at, label), scope),
    );
  const arms = nested(at, scope, () => ({ then: arm('then'), else: isAbsent(source.else) ? [] : arm('else') }));
  return { step: { do: 'branch', id, when, then: arms.then, else: arms.else }, type: BRANCH_OUTPUT };
}

function checkLoop(source: JsonObject, id: string, at: Place, scope: Scope): TypedStep {
  const sourceAt = child(at, 'in');
  const devices = checkLoopSource(source.in, sourceAt, scope);
  const outer = scope.loop;
  scope.loop = { devices, label: checkLabel(source, 'as', at, scope), sourceAt };
  const body = (): Step[] => nested(at, scope, () => checkSteps(source.steps, child(at, 'steps'), scope));
  const steps = devices?.length === 0 ? scope.skippable(() => `the loop ${quote(id)}, which never runs`, body) : body();
  scope.loop = outer;
  const ids = (devices ?? []).map((device) => device.id);
  for (const device of ids) scope.usedDevices.add(device);
  return { step: { do: 'for_each', id, devices: ids, steps }, type: LOOP_OUTPUT };
}

function checkSet(source: JsonObject, id: string, at: Place, scope: Scope): TypedStep {
  const { expression, type } = checkMemberExpression(source, 'value', at, scope);
  checkTimeLiteral(expression, undefined, child(at, 'value'), scope);
  return { step: { do: 'set', id, value: expression }, type };
}
