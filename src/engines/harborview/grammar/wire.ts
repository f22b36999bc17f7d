// What a Client sees of Harborview beyond the shapes of the specification.
import { isArray, isObject } from '../../../protocol/json.ts';
import type { CatalogEntry, Diagnostic, Outcome, PlanStep, RiskHints } from '../../../protocol/wire.ts';
import type { InputType } from './document.ts';
import type { RiskName } from './risk.ts';

export const DEVICE_KIND_NAMES = ['light', 'lock', 'hvac', 'sensor', 'notifier'] as const;
export type DeviceKindName = (typeof DEVICE_KIND_NAMES)[number];

/** The kind, and the one tag, of a promoted flow. A step cannot call it. */
export const AUTOMATION_KIND = 'automation';

/** The JSON Schema of one parameter, or of one member of an output. */
export type ValueSchema = {
  readonly type: InputType;
  readonly description: string;
  readonly minimum?: number;
  readonly maximum?: number;
};

/** The JSON Schema of all the parameters of an action, or of its whole output. */
export type RecordSchema = {
  readonly type: 'object';
  readonly properties: Readonly<Record<string, ValueSchema>>;
  readonly required: readonly string[];
};

/** One action of a device, as the catalog describes it. */
export interface ActionEntry {
  readonly name: string;
  readonly description: string;
  readonly parameters: RecordSchema;
  readonly output: RecordSchema;
  readonly risk: RiskName;
  readonly risk_hints: RiskHints;
}

/** One event of a device. `name` is whole, as a trigger takes it: `sensor.door_dock.opened`. */
export interface EventEntry {
  readonly name: string;
  readonly description: string;
}

/** The catalog entry of a device. */
export interface DeviceEntry extends CatalogEntry {
  kind: DeviceKindName;
  tags: string[];
  actions: readonly ActionEntry[];
  events: readonly EventEntry[];
}

/** A plan step. Where the device is `$.item`, `calls` is the first device of the loop and `calls_each` lists all. */
export interface FlowPlanStep extends PlanStep {
  calls_each?: readonly string[];
}

export type Trigger = { readonly event: string } | { readonly schedule: string };

export type DeviceState = Readonly<Record<string, string | number | boolean>>;

/** The result of `world_status`. */
export interface WorldStatus {
  readonly time: string;
  readonly occupancy: number;
  readonly power_kw: number;
  readonly devices: readonly { readonly id: string; readonly state: DeviceState }[];
  readonly deployed_automations: readonly DeployedAutomation[];
}

/** An automation, as `world_status` lists it. */
export interface DeployedAutomation {
  readonly ref: string;
  /** The `name` of its flow or, if it was deployed by `program_ref`, of that entry. */
  readonly name?: string;
  readonly program_ref?: string;
  readonly trigger: Trigger;
  /** Refused firings count too. */
  readonly fired: number;
}

/** One firing of an automation. One that was refused has its first error in `diagnostics`, and no Run to fetch. */
export interface Firing {
  readonly ref: string;
  readonly run_id: string;
  readonly outcome: Outcome;
  /** The clock when it fired. */
  readonly time: string;
  readonly diagnostics?: readonly Diagnostic[];
}

/** The result of `world_advance`. */
export interface WorldAdvance {
  readonly time: string;
  readonly fired: readonly Firing[];
}

/** The result of `promote_flow` for a valid flow. An invalid one gets `{valid: false, diagnostics}`. */
export interface PromotedFlow {
  readonly ref: string;
  readonly entry: CatalogEntry;
  readonly catalog_version: string;
  /** Warnings. */
  readonly diagnostics: readonly Diagnostic[];
}

/** Tells the entry of a device from that of a promoted flow. */
export function isDeviceEntry(entry: CatalogEntry): entry is DeviceEntry {
  return 'actions' in entry && isArray(entry.actions) && 'events' in entry && isArray(entry.events);
}

/** Lists every device that a plan step may call. */
export function plannedDevices(step: FlowPlanStep): readonly string[] {
  return step.calls_each ?? (step.calls === undefined ? [] : [step.calls]);
}

/** Tells a result of `world_status` from a request error. */
export function isWorldStatus(value: unknown): value is WorldStatus {
  return isObject(value) && isArray(value.devices) && isArray(value.deployed_automations);
}

/** Tells a result of `world_advance` from a request error. */
export function isWorldAdvance(value: unknown): value is WorldAdvance {
  return isObject(value) && typeof value.time === 'string' && isArray(value.fired);
}

/** Tells a promotion from the findings on an invalid flow, and from a request error. */
export function isPromotedFlow(value: unknown): value is PromotedFlow {
  return isObject(value) && typeof value.ref === 'string' && isObject(value.entry);
}
