import type { JSX } from 'preact';
import { CALL_LIMITS } from '../../gate/calls.ts';
import { withCommas } from '../../protocol/wording.ts';
import { Icon } from '../parts/Icon.tsx';
import { SiteLink } from '../parts/Name.tsx';
import type { Feed } from './feed.ts';
import type { Player } from './player.ts';
import type { Watched } from './watched.ts';

interface Props {
  watched: Watched;
  feed: Feed;
  player: Player;
}

/** Says what is being watched, and holds the controls that move through it. */
export function Heading({ watched, feed, player }: Props): JSX.Element {
  const [recording, calls, at] = [feed.recording.value, feed.calls.value, player.index.value];
  const isLive = watched.kind === 'gate';
  // "Pause" would read as if it held the agent back.
  const [start, stop] = isLive ? ['Follow', 'Stop following'] : ['Play', 'Pause'];
  const problem = feed.problem.value ?? feed.status.value?.trouble;
  const server = feed.status.value?.server;
  const titles = {
    gate: server ? `Watching the agent at ${server}` : 'Watching the agent',
    recording: recording?.title ?? 'A recording',
    log: (watched.kind === 'log' && watched.file?.name) || 'A wire log',
  };
  return (
    <div class="pg-banner">
      <header class="watch-head">
        <div class="pg-grow">
          <h1>{titles[watched.kind]}</h1>
          {recording ? (
            <details>
              <summary>A recording of a real model. Read its work order</summary>
              <blockquote>{recording.order}</blockquote>
              <p class="pg-aside">
                {recording.about} <SiteLink to="/build/gate/">Watch your own agent</SiteLink>
              </p>
            </details>
          ) : (
            <p class="pg-aside">
              {isLive ? 'While this page is open, a risky Run waits here for your answer.' : 'Nothing is sent.'}
              {isLive && (calls[0]?.number ?? 1) > 1 && ` It keeps up to ${withCommas(CALL_LIMITS.calls)} calls.`}
            </p>
          )}
        </div>
        <div class="pg-row">
          <button type="button" class="button small" data-repeats disabled={at < 1} onClick={() => player.step(-1)}>
            <Icon name="left" /> Back
          </button>
          <button
            type="button"
            class="button small"
            data-repeats
            disabled={at >= calls.length - 1}
            onClick={() => player.step(1)}
          >
            Step <Icon name="right" />
          </button>
          <button
            type="button"
            class="button small primary watch-play"
            disabled={!isLive && calls.length === 0}
            onClick={player.toggle}
          >
            {player.isPlaying.value ? stop : start}
          </button>
          {!isLive && (
            <a class="button small quiet" href="#">
              Close
            </a>
          )}
        </div>
      </header>
      <div role="status">
        {problem !== undefined && (
          <p class="pg-notice" data-testid="trouble">
            {problem}
          </p>
        )}
      </div>
    </div>
  );
}
