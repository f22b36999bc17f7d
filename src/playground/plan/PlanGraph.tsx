import { useComputed } from '@preact/signals';
import type { JSX } from 'preact';
import { Icon, type IconName } from '../parts/Icon.tsx';
import { Risk } from '../parts/Risk.tsx';
import { useKeptInView } from '../parts/use-kept-in-view.ts';
import { usePlayground } from '../state/context.ts';
import type { Course, Fate, Passage } from './course.ts';
import type { PlanNode } from './plan-tree.ts';

const FATES: Readonly<Record<Fate, { words: string; icon?: IconName }>> = {
  ran: { words: 'ran', icon: 'check' },
  failed: { words: 'failed', icon: 'cross' },
  ahead: { words: 'still ahead' },
  'not-taken': { words: 'not taken' },
  'not-reached': { words: 'never reached' },
};

interface Props {
  nodes: readonly PlanNode[];
  /** The path of a Run, if one is on show. */
  course?: Course;
}

/** Steps in a line, from which arms fork and around which loops return. */
export function PlanGraph({ nodes, course }: Props): JSX.Element {
  return (
    <ol class="pg-graph">
      {nodes.map((node) => {
        const passage = course?.get(node.step.id);
        return (
          <li key={node.step.id} data-fate={passage?.fate}>
            <StepCard node={node} passage={passage} />
            {node.arms && (
              <div class="pg-arms">
                {node.arms.map(({ label, nodes: steps }) => {
                  const taken = passage?.took.has(label);
                  return (
                    <div class={`pg-arm pg-arm-${label}`} data-arm={label} data-taken={taken?.toString()}>
                      <span class="pg-arm-label">
                        {label}
                        {taken === false && steps.some(({ step }) => course?.get(step.id)?.fate === 'not-taken') && (
                          <span class="pg-fate"> not taken</span>
                        )}
                        {steps.length === 0 && <span class="pg-arm-empty"> nothing</span>}
                        {taken && <span class="sr-only"> (taken)</span>}
                      </span>
                      {steps.length > 0 && <PlanGraph nodes={steps} course={course} />}
                    </div>
                  );
                })}
              </div>
            )}
            {node.body && node.body.length > 0 && (
              <div class="pg-loop" data-taken={passage?.took.has('continue').toString()}>
                <PlanGraph nodes={node.body} course={course} />
              </div>
            )}
          </li>
        );
      })}
    </ol>
  );
}

function StepCard({ node, passage }: { node: PlanNode; passage?: Passage }): JSX.Element {
  const { selection } = usePlayground();
  const { id, risk, calls } = node.step;
  const selected = useComputed(() => selection.step.value === id).value;
  const fate = passage && FATES[passage.fate];
  const shape = node.arms ? 'branch' : node.body ? 'loop' : undefined;
  const spelledOut = passage?.fate === 'failed' || passage?.fate === 'not-reached';
  return (
    <button
      ref={useKeptInView<HTMLButtonElement>(selected || passage?.fate === 'failed')}
      type="button"
      class="pg-step"
      data-step={id}
      aria-pressed={selected}
      onClick={() => selection.pickStep(selected ? undefined : id)}
    >
      <Icon name={shape ?? fate?.icon ?? 'dot'} />
      <span class="pg-step-words">
        <b>{id}</b> <span class="pg-step-detail">{node.detail}</span>{' '}
        <span class="pg-step-marks">
          {passage && passage.times > 1 && <span class="pg-times">×{passage.times} </span>}
          {fate && <span class={spelledOut ? 'pg-fate' : 'sr-only'}>{fate.words} </span>}
          {calls !== undefined && <Risk level={risk} />}
        </span>
      </span>
    </button>
  );
}
