import { isObject } from './json.ts';
import type { CapabilityDeclaration, LanguageEntry, Manifest } from './wire.ts';

/** What each capability needs (II 4.1). */
export const CAPABILITY_NEEDS = {
  guides: undefined,
  catalog: undefined,
  validate: 'guides',
  plan: 'validate',
  execute: 'validate',
  trace_fetch: 'execute',
} as const;

export type Capability = keyof typeof CAPABILITY_NEEDS;

/** A capability, or a sub-feature under its parent. */
export type Feature =
  | Capability
  | 'catalog.search'
  | 'catalog.changed_since'
  | 'guides.topic_fetch'
  | 'execute.test_run'
  | 'execute.idempotency'
  | 'trace_fetch.narrate';

/** Lays the declaration of a Language over the Server's, one whole capability at a time (II 4.2). */
export function effectiveCapabilities(manifest: Manifest, language: LanguageEntry): CapabilityDeclaration {
  return { ...manifest.capabilities, ...language.capabilities };
}

/** Tells whether a capability or sub-feature is declared. An unknown value declares nothing (II 1.3). */
export function declares(capabilities: CapabilityDeclaration, feature: Feature | (string & {})): boolean {
  const [parent = '', child] = feature.split('.');
  const value: unknown = Reflect.get(capabilities, parent);
  if (child === undefined) return value === true || isObject(value);
  return isObject(value) && value[child] === true;
}

/** Tells a retention that is a duration, and so outlasts a Session, from `session` and `none` (II 6.6). */
export function isDuration(retention: string | undefined): retention is `P${string}` {
  return retention?.startsWith('P') ?? false;
}
