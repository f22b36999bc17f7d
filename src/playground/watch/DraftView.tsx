import { diffArrays } from 'diff';
import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { count } from '../../protocol/wording.ts';
import { flowFragment } from '../../text/share-link.ts';
import { useSession } from '../context.ts';
import { Mirror } from '../editor/mirror.ts';

/** Texts that differ in more lines than this are different programs, and comparing them would hold the page up. */
const MOST_CHANGES = 500;

interface Props {
  /** The program that the agent sent before this one. */
  earlier?: { readonly number: number; readonly text: string };
  /** Whether the copy opens in another tab, so that this one goes on watching. */
  opensBeside: boolean;
}

/** The program that the agent wrote, with its diagnostics underlined and what has changed since its last draft. */
export function DraftView({ earlier, opensBeside }: Props): JSX.Element {
  const { opened, validation, selection, support, noun } = useSession();
  const { work } = opened.value;
  const { text, input, context } = work;
  const changes = useMemo(
    () => earlier && diffArrays(earlier.text.split('\n'), text.split('\n'), { maxEditLength: MOST_CHANGES }),
    [earlier?.text, text],
  );
  const lines = (kind: 'added' | 'removed'): number =>
    (changes ?? []).reduce((sum, change) => sum + (change[kind] ? change.count : 0), 0);
  const [added, removed] = [lines('added'), lines('removed')];
  const isRevision = added + removed > 0 && Math.max(added, removed) * 2 <= text.split('\n').length;
  const [choice, setChoice] = useState<boolean>();
  const compares = choice ?? isRevision;

  const lit = support.steps?.(text).find(({ id }) => id === selection.step.value);
  const now = new Mirror(support.grammar).lines(text, validation.latest.value.markers, lit);
  const before = compares && earlier ? new Mirror(support.grammar).lines(earlier.text) : [];
  const parts = (compares ? (changes ?? []) : []).map(({ added, removed, count }) => {
    const [old, kept] = [before.splice(0, added ? 0 : count).join(''), now.splice(0, removed ? 0 : count).join('')];
    return removed ? `<del>${old}</del>` : added ? `<ins>${kept}</ins>` : kept;
  });
  const html = [...parts, ...now].join('');

  const sheet = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const frame = sheet.current;
    const target = frame?.querySelector('.ed-step') ?? frame?.querySelector('.ed-error, del, ins');
    if (!frame || !target) return;
    const top = target.getBoundingClientRect().top - frame.getBoundingClientRect().top;
    if (top < 0 || top > frame.clientHeight * 0.7) frame.scrollBy(0, top - frame.clientHeight / 3);
  }, [html]);

  const since = `since call ${earlier?.number}`;
  return (
    <>
      <div class="pg-row watch-bar">
        {added + removed > 0 ? (
          <label class="pg-check pg-grow">
            <input type="checkbox" checked={compares} onChange={() => setChoice(!compares)} />
            <span>
              Changes {since}{' '}
              <span class="pg-aside" title={`${count(added, 'line')} added, and ${removed} removed`}>
                +{added} −{removed}
              </span>
            </span>
          </label>
        ) : (
          <p class="pg-aside pg-grow">{changes ? `Unchanged ${since}` : `The agent’s ${noun}`}</p>
        )}
        <a
          class="button small"
          href={flowFragment({ ...work, flow: text })}
          target={opensBeside ? '_blank' : undefined}
        >
          Edit a copy
        </a>
      </div>
      <div
        ref={sheet}
        class="ed-host watch-draft"
        data-testid="draft"
        role="group"
        aria-label={support.label}
        tabIndex={0}
        translate={false}
      >
        <div class="ed-mirror" dangerouslySetInnerHTML={{ __html: html }} />
      </div>
      {Object.entries({ input, context }).map(
        ([name, value]) =>
          value !== '' && (
            <p class="watch-setting">
              <span class="pg-aside">{name}</span> <code translate={false}>{value}</code>
            </p>
          ),
      )}
    </>
  );
}
