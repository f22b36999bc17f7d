import { render, type JSX } from 'preact';
import { useLayoutEffect, useMemo, useState } from 'preact/hooks';
import { PlaygroundContext, usePlayground } from '../context.ts';
import { Notices } from '../parts/Notices.tsx';
import { Tabs } from '../parts/Tabs.tsx';
import type { Playground } from '../playground.ts';
import { Asking } from './Asking.tsx';
import { CallList } from './CallList.tsx';
import { CallView, Guarded } from './CallView.tsx';
import { Feed } from './feed.ts';
import { Heading } from './Heading.tsx';
import { Player } from './player.ts';
import { fill } from './sources.ts';
import { standInFor } from './stand-in.ts';
import type { Watched } from './watched.ts';
import './watch.css';

const UNDRAWN = <p class="pg-notice">This cannot be drawn, because it does not follow the specification.</p>;

/** Draws what is watched in place of an element, and gives the function that puts the element back. */
export function showWatch(playground: Playground, watched: Watched, instead: Element): () => void {
  const root = document.createElement('div');
  instead.replaceWith(root);
  render(
    <PlaygroundContext.Provider value={playground}>
      <Watch watched={watched} />
    </PlaygroundContext.Provider>,
    root,
  );
  return () => {
    render(null, root);
    root.replaceWith(instead);
  };
}

/** The screen that follows an agent: its calls, the one on show, and the world as that call left it. */
function Watch({ watched }: { watched: Watched }): JSX.Element {
  const real = usePlayground();
  const isLive = watched.kind === 'gate';
  const [feed] = useState(() => new Feed());
  const plays = isLive || (watched.kind === 'recording' && !matchMedia('(prefers-reduced-motion: reduce)').matches);
  const [player] = useState(() => new Player(feed, isLive, plays));
  const [chosen, setPane] = useState('calls');
  useLayoutEffect(() => player.start(), []);
  useLayoutEffect(() => {
    const ending = new AbortController();
    void fill(feed, watched, real, ending.signal);
    return () => ending.abort();
  }, []);

  const [status, calls, index] = [feed.status.value, feed.calls.value, player.index.value];
  const [call, [question]] = [calls[index], feed.questions.value];
  const standIn = useMemo(() => status && standInFor(real, status, calls, index), [status, call, calls[index - 1]]);
  const world = standIn?.playground.session.value.profile?.world;
  const panes = [
    { id: 'calls', label: 'Calls' },
    { id: 'program', label: 'Sent' },
    { id: 'stages', label: 'Answer' },
    ...(world ? [{ id: 'world', label: world.label }] : []),
  ];
  const pane = panes.some(({ id }) => id === chosen) ? chosen : 'calls';

  return (
    <div
      class="pg watch"
      data-testid="watch"
      data-ready={status && 'true'}
      data-pane={pane}
      data-world={world && 'true'}
    >
      <Heading {...{ watched, feed, player }} />
      <Tabs
        class="pg-panes"
        label="Parts of the page"
        tabs={panes}
        selected={pane}
        panelOf={(id) => `pg-${id}`}
        onSelect={setPane}
      />
      <section id="pg-calls" aria-label="Calls">
        <Guarded instead={UNDRAWN}>
          <CallList
            status={status}
            calls={calls}
            current={call?.number}
            isFollowing={isLive && player.isPlaying.value}
            pick={player.pick}
          />
        </Guarded>
        {isLive && status && !call && (
          <p class="pg-aside">The agent has made no call yet. Each one will appear here.</p>
        )}
      </section>
      {status && standIn && (
        <PlaygroundContext.Provider value={standIn.playground}>
          {call ? (
            <CallView
              key={call.number}
              {...{ status, call, isLive }}
              past={calls.slice(0, index)}
              hasDraft={standIn.draft !== undefined}
            />
          ) : (
            [<div id="pg-program" />, <div id="pg-stages" />]
          )}
          {world && (
            <div id="pg-world">
              <Guarded instead={UNDRAWN}>
                <world.View />
              </Guarded>
            </div>
          )}
        </PlaygroundContext.Provider>
      )}
      <Notices />
      {isLive && question && (
        <Guarded key={question.id} instead={UNDRAWN}>
          <Asking gateKey={watched.key} feed={feed} question={question} />
        </Guarded>
      )}
    </div>
  );
}
