import type { Manifest } from '../../protocol/wire.ts';
import type { Binding } from '../binding.ts';
import type { Judge } from '../judge.ts';
import type { Probe } from '../probe.ts';
import type { Reply } from '../reply.ts';
import type { RecordedExchange } from '../report.ts';
import type { RecordedSession } from '../session.ts';
import type { HostTarget } from '../targets.ts';
import type { Vector } from '../vectors.ts';

/** A Session just after its handshake. */
export interface FreshServer {
  readonly session: RecordedSession;
  readonly greeting: Reply;
  /** From an earlier Session. Absent if the server gave no valid one. */
  readonly manifest?: Manifest;
  readonly binding?: Binding;
}

/** The checks of vectors that are about a Server as a whole, by vector id. */
export type ServerChecks = Record<string, (server: FreshServer, judge: Judge, vector: Vector) => Promise<void>>;

/** The checks of vectors that apply to each Language. */
export type LanguageChecks = Record<string, (probe: Probe, judge: Judge) => Promise<void>>;

/** The checks of Client vectors. */
export type ClientChecks = Record<string, (host: HostTarget, judge: Judge, log: RecordedExchange[]) => Promise<void>>;

/** The reason to skip whatever depends on the manifest. */
export const NO_MANIFEST = 'The manifest is not valid, which PIL-DISCOVER-MANIFEST-G reports.';

/** Stands for a guide, an entry, a token, a ref, a Run or a tool that no server has. */
export const UNKNOWN = 'conformance_no_such_name';

/** Tells an RFC 6901 pointer from any other value. */
export function isPointer(value: unknown): value is string {
  return typeof value === 'string' && /^(\/([^/~]|~[01])*)*$/.test(value);
}
