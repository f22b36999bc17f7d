import { useComputed } from '@preact/signals';
import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { baseId, iterationsOf } from '../../protocol/trace-ids.ts';
import type { TraceStep } from '../../protocol/wire.ts';
import { Icon } from '../parts/Icon.tsx';
import { Value } from '../parts/Json.tsx';
import { Name } from '../parts/Name.tsx';
import { useKeptInView } from '../parts/use-kept-in-view.ts';
import { useSession } from '../context.ts';

/** The entries of a trace, with a slider and the arrow keys to step through them. */
export function TraceEntries({ steps }: { steps: readonly TraceStep[] }): JSX.Element {
  const { selection } = useSession();
  const move = (event: KeyboardEvent): void => {
    const from = selection.cursor.peek();
    const to = { ArrowUp: (from ?? 1) - 1, ArrowDown: (from ?? -1) + 1, Home: 0, End: steps.length }[event.key];
    if (event.key === 'Escape') selection.clear();
    if (to === undefined) return;
    event.preventDefault();
    selection.pickEntry(to);
  };
  return (
    <>
      <Stepper steps={steps} />
      <ol class="pg-trace" aria-label="Trace entries; the arrow keys step through them" onKeyDown={move}>
        {steps.map((step, index) => (
          <Entry key={index} step={step} index={index} />
        ))}
      </ol>
    </>
  );
}

/** The slider has one position more than the trace has entries: the present. */
function Stepper({ steps }: { steps: readonly TraceStep[] }): JSX.Element {
  const { selection } = useSession();
  const now = steps.length;
  const position = selection.cursor.value ?? now;
  const go = (to: number): void => (to >= now ? selection.clear() : selection.pickEntry(to));
  const words = position === now ? 'Now' : `${position + 1} of ${now}`;
  return (
    <div class="pg-stepper">
      <button
        type="button"
        class="button small quiet"
        aria-label="Previous step"
        data-repeats
        onClick={() => go(position - 1)}
      >
        <Icon name="left" />
      </button>
      <input
        type="range"
        aria-label="Step through the trace"
        aria-valuetext={position === now ? 'Now, after the Run' : `Step ${words}: ${steps[position]?.id}`}
        min={0}
        max={now}
        value={position}
        onInput={(event) => go(event.currentTarget.valueAsNumber)}
      />
      <button
        type="button"
        class="button small quiet"
        aria-label="Next step"
        data-repeats
        onClick={() => go(position === now ? 0 : position + 1)}
      >
        <Icon name="right" />
      </button>
      <span aria-hidden="true">{words}</span>
    </div>
  );
}

function Entry({ step, index }: { step: TraceStep; index: number }): JSX.Element {
  const { selection } = useSession();
  const { id, calls, input, output, outcome, decisions = [] } = step;
  const current = useComputed(() => selection.cursor.value === index).value;
  const isTabStop = useComputed(() => (selection.cursor.value ?? 0) === index).value;
  const lit = useComputed(() => selection.cursor.value === undefined && selection.step.value === baseId(id)).value;
  const isFirstOfStep = iterationsOf(id).every((turn) => turn === 1);
  const idle = useComputed(() => selection.step.value === undefined).value;
  const row = useKeptInView<HTMLLIElement>(current || (lit && isFirstOfStep) || (!outcome.ok && idle));
  useEffect(() => {
    const listHasFocus = row.current?.parentElement?.contains(document.activeElement);
    if (current && listHasFocus) row.current?.querySelector('button')?.focus({ preventScroll: true });
  }, [current]);

  return (
    <li
      ref={row}
      class={`pg-entry tone-${outcome.ok ? 'ok' : 'error'}`}
      data-entry={id}
      data-depth={Math.min(iterationsOf(id).length, 3)}
      data-lit={String(current || lit)}
    >
      <button
        type="button"
        tabIndex={isTabStop ? 0 : -1}
        aria-pressed={current}
        onClick={() => (current ? selection.clear() : selection.pickEntry(index))}
      >
        <Icon name={outcome.ok ? 'check' : 'cross'} />
        <b translate={false}>{id}</b>{' '}
        <span class="pg-step-detail" translate={false}>
          {calls}
        </span>
      </button>
      <dl class="pg-facts">
        {input !== undefined && input !== null && <Fact label="in" step={step} name="input" />}
        {output !== undefined && outcome.ok && <Fact label="out" step={step} name="output" />}
        {decisions.map(({ took, because }) => (
          <>
            <dt>took</dt>
            <dd>
              <b class="pg-took">{took}</b> {because}
            </dd>
          </>
        ))}
        {!outcome.ok && (
          <>
            <dt>failed</dt>
            <dd>
              <Name name={outcome.status} /> {outcome.error}
            </dd>
          </>
        )}
      </dl>
    </li>
  );
}

function Fact({ label, step, name }: { label: string; step: TraceStep; name: 'input' | 'output' }): JSX.Element {
  return (
    <>
      <dt>{label}</dt>
      <dd>
        <Value of={step} name={name} />
      </dd>
    </>
  );
}
