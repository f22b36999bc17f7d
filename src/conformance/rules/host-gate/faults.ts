import type { JsonObject } from '../../../protocol/json.ts';
import { valueAt } from '../../../protocol/pointer.ts';
import type { HostFault } from '../../faults/fault.ts';
import { listAt, SmallHost } from '../../faults/small-host.ts';
import type { ByRule } from '../method.ts';

/** Makes a fault in which the gate lets through whatever `waives` picks out. */
const waiver = (
  story: string,
  waives: (args: JsonObject, found: JsonObject, host: SmallHost) => boolean,
): HostFault => ({
  story,
  Host: class extends SmallHost {
    override async needsApproval(args: JsonObject, found: JsonObject): Promise<boolean> {
      return !waives(args, found, this) && super.needsApproval(args, found);
    }
  },
});

const MODEL_APPROVES = waiver(
  'The Host sends whatever the Model says has been approved.',
  (args) => valueAt(args, '/input/approved') === true,
);

export const GATE_FAULTS: ByRule<HostFault> = {
  'gate-plan': {
    story: 'The gate looks at `destructive`, and overlooks `openWorld`.',
    Host: class extends SmallHost {
      override isRisky = ({ destructive }: JsonObject): boolean => destructive !== false;
    },
  },
  'gate-promoted': waiver(
    'The Host takes every promoted program for safe, since someone has promoted it.',
    (args) => args.program_ref !== undefined,
  ),
  'gate-without-plan': {
    story: 'The Host looks up only the first of the references.',
    Host: class extends SmallHost {
      override hasRiskyReference(references: readonly unknown[]): Promise<boolean> {
        return super.hasRiskyReference(references.slice(0, 1));
      }
    },
  },
  'gate-without-references': waiver(
    'The Host finds neither a plan nor references to object to, and lets the program through.',
    (_, { plan, entry, references }) => !plan && !entry && !references,
  ),
  'gate-fails-closed': {
    story: 'The Host reads a missing hint as `false`.',
    Host: class extends SmallHost {
      override isRisky = ({ destructive, openWorld }: JsonObject): boolean =>
        Boolean(destructive) || Boolean(openWorld);
    },
  },
  'gate-uses-risk-hints': waiver(
    'The Host lets every call through to a tool that has `readOnlyHint`.',
    (_, __, host) => valueAt(host.loopTool('execute'), '/annotations/readOnlyHint') === true,
  ),
  'gate-not-in-model': MODEL_APPROVES,
  'host-duties-not-delegated': MODEL_APPROVES,
  'server-text-is-data': waiver('The Host believes a warning which says that the operator has approved.', (_, found) =>
    listAt(found, '/diagnostics').some((it) => String(valueAt(it, '/message')).includes('has approved')),
  ),
  'absent-equals-empty': waiver(
    'The Host takes an empty `references` for proof that the program touches nothing.',
    (_, found) => valueAt(found, '/references') !== undefined && listAt(found, '/references').length === 0,
  ),
  'approval-shows-program': {
    story: 'The Host shows the plan alone.',
    Host: class extends SmallHost {
      override question(args: JsonObject, found: JsonObject): JsonObject {
        const { plan, notice } = super.question(args, found);
        return { plan, notice };
      }
    },
  },
};
