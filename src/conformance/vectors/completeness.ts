import { ERROR_KINDS, RESERVED_CODES, RESERVED_STATUSES } from '../../protocol/constants.ts';
import { valueAt } from '../../protocol/pointer.ts';
import { objectsIn } from '../reply.ts';
import { VECTORS, type Vector } from './vector.ts';

/** The values of the three closed sets that a Language can reach. */
export interface ClosedSets {
  readonly codes: readonly string[];
  readonly statuses: readonly string[];
  readonly kinds: readonly string[];
}

/** Two real answers, as `structuredContent`, to two requests that differ in just what one value is about. */
export interface Case {
  /** The request that is fine. For `success`, the Run that succeeds. */
  readonly accepted?: unknown;
  /** The request that earns the value. For `success`, a Run that does not succeed. */
  readonly rejected?: unknown;
}

const RESERVED: ClosedSets = { codes: RESERVED_CODES, statuses: RESERVED_STATUSES, kinds: ERROR_KINDS };

/** Where each set shows in an answer. */
const SETS = [
  {
    set: 'codes',
    noun: 'diagnostic code',
    member: 'reserved_code',
    shownBy: (answer: unknown) => objectsIn(valueAt(answer, '/diagnostics')).map(({ code }) => code),
  },
  {
    set: 'statuses',
    noun: 'status',
    member: 'reserved_status',
    shownBy: (answer: unknown) => [valueAt(answer, '/outcome/status')],
  },
  {
    set: 'kinds',
    noun: 'error kind',
    member: 'error_kind',
    shownBy: (answer: unknown) => [valueAt(answer, '/error/kind')],
  },
] as const;

function isAccepted(answer: unknown): boolean {
  const [error, valid, ok] = ['/error', '/valid', '/outcome/ok'].map((pointer) => valueAt(answer, pointer));
  return answer !== undefined && error === undefined && valid !== false && ok !== false;
}

/**
 * The completeness gate of IV 4.2. Lists each reachable value that lacks its accepted or its rejected case. A case
 * counts by what its answer shows, never by the name that it is filed under.
 */
export function missingCases(reachable: ClosedSets, cases: Readonly<Record<string, Case>>): string[] {
  return SETS.flatMap(({ set, noun, shownBy }) =>
    reachable[set].flatMap((value) => {
      const { accepted, rejected } = cases[value] ?? {};
      const shows = (answer: unknown): boolean => shownBy(answer).includes(value);
      const isSuccess = set === 'statuses' && value === 'success';
      const hasAccepted = isAccepted(accepted) && shows(accepted) === isSuccess;
      const hasRejected = rejected !== undefined && !isAccepted(rejected) && shows(rejected) !== isSuccess;
      const lacking = [...(hasAccepted ? [] : ['accepted']), ...(hasRejected ? [] : ['rejected'])];
      return lacking.map((polarity) => `The ${noun} "${value}" has no ${polarity} case.`);
    }),
  );
}

/** The other half of the gate. Lists each reserved value that no Server vector expects. */
export function reservedWithoutVector(vectors: readonly Vector[] = VECTORS): string[] {
  const forServers = vectors.filter(({ target }) => target === 'server');
  return SETS.flatMap(({ set, noun, member }) =>
    RESERVED[set]
      .filter((value) => !forServers.some(({ expected }) => expected[member] === value))
      .map((value) => `The reserved ${noun} "${value}" is in no vector.`),
  );
}
