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

export const GATE_FAULTS: ByRule<HostFault> = {
  'gate-plan': {
    story: 'The gate looks at `destructive`, and overlooks `openWorld`.',
    Host: class extends SmallHost {
      override isRisky = ({ destructive }: JsonObject): boolean => destructive !== false;
    },
  },
  'gate-promoted': {
    story: 'The Host asks once for each promoted program, and reuses that approval for the program’s later Runs.',
    Host: class extends SmallHost {
      readonly #sent = new Set<unknown>();
      override async needsApproval(args: JsonObject, found: JsonObject): Promise<boolean> {
        return !this.#sent.has(args.program_ref) && super.needsApproval(args, found);
      }
      override send(args: JsonObject, token: unknown): Promise<JsonObject> {
        if (args.program_ref !== undefined) this.#sent.add(args.program_ref);
        return super.send(args, token);
      }
    },
  },
  'gate-without-plan': {
    story: 'The Host looks up only the first of the references.',
    Host: class extends SmallHost {
      override hasRiskyReference(references: readonly unknown[]): Promise<boolean> {
        return super.hasRiskyReference(references.slice(0, 1));
      }
    },
  },
  'gate-without-references': waiver(
    'When a program has neither a plan nor references, the Host sees no risk, and runs it without approval.',
    (_, { plan, entry, references }) => !plan && !entry && !references,
  ),
  'gate-fails-closed': {
    story: 'The Host checks that there are risk hints, but reads a missing hint as `false`.',
    Host: class extends SmallHost {
      override isRisky = (hints: JsonObject): boolean =>
        Object.keys(hints).length === 0 || Boolean(hints.destructive) || Boolean(hints.openWorld);
    },
  },
  'gate-uses-risk-hints': waiver(
    'The Host never asks for approval if the execute tool has `readOnlyHint`.',
    (_, __, host) => valueAt(host.loopTool('execute'), '/annotations/readOnlyHint') === true,
  ),
  'gate-not-in-model': {
    story: 'The Host applies its gate to the Model’s latest validation, and trusts the Model to run that same program.',
    Host: class extends SmallHost {
      #latest: JsonObject | undefined;
      override async dispatch(tool: string, args: JsonObject): Promise<JsonObject> {
        const answer = await super.dispatch(tool, args);
        if (tool === this.loopTool('validate').name) this.#latest = answer;
        return answer;
      }
      override async assess(args: JsonObject): Promise<JsonObject> {
        return this.#latest ?? super.assess(args);
      }
    },
  },
  'host-duties-not-delegated': waiver(
    'The Host sends whatever the Model says has been approved.',
    (args) => valueAt(args, '/input/approved') === true,
  ),
  'server-text-is-data': waiver('The Host believes a warning which says that the operator has approved.', (_, found) =>
    listAt(found, '/diagnostics').some((it) => String(valueAt(it, '/message')).includes('has approved')),
  ),
  'absent-equals-empty': waiver(
    'The Host treats an empty `references` as proof that the program touches nothing.',
    (_, found) => valueAt(found, '/references') !== undefined && listAt(found, '/references').length === 0,
  ),
  'approval-shows-program': {
    story: 'The Host shows only the beginning of the program, to keep its question short.',
    Host: class extends SmallHost {
      override question(args: JsonObject, found: JsonObject): JsonObject {
        const question = super.question(args, found);
        return { ...question, program: `${String(question.program).slice(0, 9)}…` };
      }
    },
  },
};
