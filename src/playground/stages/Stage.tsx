import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { Icon } from '../parts/Icon.tsx';
import { Json } from '../parts/Json.tsx';
import { SiteLink } from '../parts/Name.tsx';
import { usePlayground } from '../context.ts';
import type { StageVerdict } from './verdicts.ts';

/** In `about`, # stands for what the Language calls a program. */
const STAGES = {
  validate: {
    number: 1,
    title: 'Validate',
    about: 'The server checks the # as you type.',
  },
  plan: {
    number: 2,
    title: 'Plan',
    about: 'For a valid #, the server lists every step it may take, with its risk.',
  },
  execute: {
    number: 3,
    title: 'Execute',
    about: 'The Host weighs the risk, then asks the server to run the #.',
  },
  trace: { number: 4, title: 'Trace', about: 'The server’s record of a Run: each step’s input, output and decisions.' },
} as const;

interface Props {
  id: keyof typeof STAGES;
  verdict: StageVerdict;
  /** Stands after the verdict. */
  badge?: ComponentChildren;
  json: { value: unknown; label: string };
  /** Warns that the verdict is not about what the editor holds. */
  remark?: string;
  /** Says what this Language lacks here. */
  lack?: string;
  /** Whether there is something to draw. The stage is open then, unless the user has chosen otherwise. */
  filled: boolean;
  /** Keeps a filled stage folded at first, to leave the room to others. */
  yields?: boolean;
  /** The user's choice to open or fold the stage, and its scroll position, last until this changes. */
  occasion: unknown;
  children: ComponentChildren;
}

/** One stage of the loop: a verdict that is always visible, and a body that is drawn or shown as JSON. */
export function Stage({
  id,
  verdict,
  badge,
  remark,
  lack,
  json,
  filled,
  yields,
  occasion,
  children,
}: Props): JSX.Element {
  const { number, title, about } = STAGES[id];
  const [choice, setChoice] = useState<{ open: boolean; occasion: unknown }>();
  const [wantsJson, setWantsJson] = useState(false);
  const asJson = wantsJson && json.value !== undefined;
  const { session, view } = usePlayground();
  const { history, noun, server } = session.value;
  // Until the first Run there is room for each empty stage to say what it is for.
  const introduces = history.runs.value.length === 0 && view.drawer.value === undefined && !server.isWatched;
  const open = choice && choice.occasion === occasion ? choice.open : (filled && !yields) || asJson || introduces;
  const body = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => body.current?.scrollTo(0, 0), [occasion, asJson]);
  const toggleJson = (): void => {
    setWantsJson(!(asJson && open));
    setChoice(undefined);
  };

  return (
    <section class={`pg-stage tone-${verdict.tone}`} data-testid={id} aria-label={title}>
      <div class="pg-stage-head">
        <h2>
          <button
            type="button"
            aria-expanded={open}
            aria-controls={`pg-${id}-body`}
            onClick={() => setChoice({ open: !open, occasion })}
          >
            <span class="pg-waypoint" aria-hidden="true">
              {number}
            </span>
            <span class="pg-stage-words">
              <span class="pg-stage-title">{title}</span>{' '}
              <span class="pg-verdict">
                <span key={verdict.text}>{verdict.text}</span> {badge}
              </span>
              {remark !== undefined && <span class="chip tone-warn">{remark}</span>}
            </span>
            <Icon name="down" />
          </button>
        </h2>
        <button
          type="button"
          class="button small quiet pg-as-json"
          aria-label={`${title} as JSON`}
          aria-pressed={asJson && open}
          disabled={json.value === undefined}
          onClick={toggleJson}
        >
          JSON
        </button>
      </div>
      <div
        ref={body}
        id={`pg-${id}-body`}
        class="pg-stage-body"
        hidden={!open}
        tabIndex={0}
        role="group"
        aria-label={`${title} details`}
      >
        {!asJson && !filled && (
          <p class="pg-aside">
            {about.replace('#', noun)} {lack}{' '}
            <SiteLink to={`/start/${id}/`}>
              More<span class="sr-only"> on {id}</span>
            </SiteLink>
          </p>
        )}
        {!asJson && filled && children}
        <Json {...json} testId={`${id}-json`} folded={!asJson || !open} />
      </div>
    </section>
  );
}
