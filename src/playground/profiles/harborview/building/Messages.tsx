import type { JSX } from 'preact';
import type { FacilitiesMessage } from './scene.ts';

const MOST_SHOWN = 3;

/** The latest messages to facilities, newest first. */
export function Messages({ messages }: { messages: readonly FacilitiesMessage[] }): JSX.Element | null {
  if (messages.length === 0) return null;
  return (
    <section class="hv-section">
      <h3 class="eyebrow">
        Messages to facilities{messages.length > MOST_SHOWN && `: last ${MOST_SHOWN} of ${messages.length}`}
      </h3>
      <ul class="hv-list" aria-label="Messages to facilities">
        {messages
          .slice(-MOST_SHOWN)
          .reverse()
          .map(({ run, time, text, isRehearsed }, index) => (
            <li key={messages.length - index} class="hv-message">
              <time>{time}</time>
              <span>{text ?? <i>The trace level of Run {run} left this text out.</i>}</span>
              {isRehearsed ? <span class="chip tone-warn">not sent</span> : <small>Run {run}</small>}
            </li>
          ))}
      </ul>
    </section>
  );
}
