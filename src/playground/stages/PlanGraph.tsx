import { useComputed } from '@preact/signals';
import type { JSX } from 'preact';
import { Icon, type IconName } from '../parts/Icon.tsx';
import { Risk } from '../parts/Name.tsx';
import { useKeptInView } from '../parts/use-kept-in-view.ts';
import { usePlayground } from '../context.ts';
import type { PlanNode, RunPath, StepRecord, StepStatus } from './plan-graph.ts';

const STATUSES: Readonly<Record<StepStatus, { words: string; icon?: IconName }>> = {
  ran: { words: 'ran', icon: 'check' },
  failed: { words: 'failed', icon: 'cross' },
  ahead: { words: 'still ahead' },
  'not-taken': { words: 'not taken' },
  'not-reached': { words: 'never reached' },
};

interface Props {
  nodes: readonly PlanNode[];
  /** A few words on each step, where a profile has them. */
  details?: ReadonlyMap<string, string>;
  /** The path of a Run, if one is on show. */
  path?: RunPath;
  depth?: number;
}

/** Steps in a line, from which arms fork and around which loops return. */
export function PlanGraph({ nodes, depth = 0, ...shared }: Props): JSX.Element {
  return (
    <ol class="pg-graph">
      {nodes.map((node) => {
        const record = shared.path?.get(node.step.id);
        return (
          <li key={node.step.id} data-status={record?.status}>
            <StepCard node={node} detail={shared.details?.get(node.step.id) ?? node.step.calls} record={record} />
            {node.arms.length > 0 && <Arms node={node} depth={depth} {...shared} />}
            {node.body.length > 0 && (
              <div class="pg-loop" data-taken={record?.took.has('continue').toString()}>
                <PlanGraph nodes={node.body} depth={depth + 1} {...shared} />
              </div>
            )}
          </li>
        );
      })}
    </ol>
  );
}

/** Two plain arms stand side by side. Any more would run off a narrow screen, so they stand one above the other. */
function Arms({ node, depth = 0, ...shared }: Omit<Props, 'nodes'> & { node: PlanNode }): JSX.Element {
  const isPlain = ({ arms, body }: PlanNode): boolean => arms.length + body.length === 0;
  const isPair = depth < 2 && node.arms.length === 2 && node.arms.every(({ nodes }) => nodes.every(isPlain));
  return (
    <div class={isPair ? 'pg-arms-pair' : 'pg-arms-stacked'}>
      {node.arms.map(({ label, nodes }) => {
        const taken = shared.path?.get(node.step.id)?.took.has(label);
        const isPassedOver = nodes.some(({ step }) => shared.path?.get(step.id)?.status === 'not-taken');
        return (
          <div class="pg-arm" data-arm={label} data-taken={taken?.toString()}>
            <span class="pg-arm-label">
              {label}
              {taken === false && isPassedOver && <span class="pg-step-status"> not taken</span>}
              {nodes.length === 0 && <span class="pg-arm-empty"> nothing</span>}
              {taken && <span class="sr-only"> (taken)</span>}
            </span>
            {nodes.length > 0 && <PlanGraph nodes={nodes} depth={depth + 1} {...shared} />}
          </div>
        );
      })}
    </div>
  );
}

function StepCard({ node, detail, record }: { node: PlanNode; detail?: string; record?: StepRecord }): JSX.Element {
  const { session } = usePlayground();
  const { id, risk, risk_hints, calls } = node.step;
  const selected = useComputed(() => session.value.selection.step.value === id).value;
  const status = record && STATUSES[record.status];
  const shape = node.arms.length > 0 ? 'branch' : node.body.length > 0 ? 'loop' : undefined;
  const spelledOut = record?.status === 'failed' || record?.status === 'not-reached';
  return (
    <button
      ref={useKeptInView<HTMLButtonElement>(selected || record?.status === 'failed')}
      type="button"
      class="pg-step"
      data-step={id}
      aria-pressed={selected}
      onClick={() => session.peek().selection.pickStep(selected ? undefined : id)}
    >
      <Icon name={shape ?? status?.icon ?? 'dot'} />
      <span class="pg-step-words">
        <b translate={false}>{id}</b>{' '}
        <span class="pg-step-detail" translate={false}>
          {detail}
        </span>{' '}
        <span class="pg-step-marks">
          {record && record.times > 1 && <span class="pg-times">×{record.times} </span>}
          {status && <span class={spelledOut ? 'pg-step-status' : 'sr-only'}>{status.words} </span>}
          {calls !== undefined && <Risk level={risk} hints={risk_hints} />}
        </span>
      </span>
    </button>
  );
}
