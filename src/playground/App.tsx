import { useComputed } from '@preact/signals';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { ProgramPane } from './compose/ProgramPane.tsx';
import { PlaygroundContext } from './context.ts';
import { Dock } from './drawer/Dock.tsx';
import { listenForGestures } from './gestures.ts';
import { Icon } from './parts/Icon.tsx';
import { Notices } from './parts/Notices.tsx';
import { Splitter } from './parts/Splitter.tsx';
import { Tabs } from './parts/Tabs.tsx';
import type { Playground } from './playground.ts';
import { Announcer } from './stages/Announcer.tsx';
import { ExecuteStage } from './stages/ExecuteStage.tsx';
import { GateDialog } from './stages/GateDialog.tsx';
import { PlanStage } from './stages/PlanStage.tsx';
import { TraceStage } from './stages/TraceStage.tsx';
import { ValidateStage } from './stages/ValidateStage.tsx';
import { useChangedWorld } from './use-changed-world.ts';
import type { Pane } from './view.ts';

/** The whole screen: the program, the four stages, the profile's picture of the world, and the drawer below. */
export function App({ playground }: { playground: Playground }): JSX.Element {
  const { view, workspace } = playground;
  const { status, server, profile, noun } = playground.session.value;
  const world = profile?.world ?? server.aside;
  const root = useRef<HTMLDivElement>(null);
  const hasCursor = useComputed(() => playground.session.value.selection.cursor.value !== undefined).value;
  const isStepping = hasCursor && profile !== undefined;
  const changed = useChangedWorld(playground);
  const title = noun.charAt(0).toUpperCase() + noun.slice(1);
  const panes: { id: Pane; label: string }[] = [
    { id: 'program', label: title },
    { id: 'stages', label: 'Stages' },
    ...(world ? [{ id: 'world', label: world.label } as const] : []),
    { id: 'more', label: 'More' },
  ];
  const pane = panes.some(({ id }) => id === view.pane.value) ? view.pane.value : 'program';
  const focusTab = (): void => root.current?.querySelector<HTMLElement>('.pg-panes [aria-selected="true"]')?.focus();

  // After the editor has mounted, so that text typed before this script ran is already a draft.
  useLayoutEffect(() => workspace.start(), []);
  useLayoutEffect(() => listenForGestures(playground), []);
  useLayoutEffect(() => {
    // When a narrow screen turns to another pane, the focus goes to its tab, and is not lost with the pane it was in.
    if (document.activeElement?.getClientRects().length !== 0) return;
    focusTab();
  }, [pane]);

  // The button goes with the world, so its focus is handed on.
  const showAllStages = (): void => {
    focusTab();
    changed.dismiss();
  };
  // While the world covers the stages, Execute has only its heading. A press on that asks for the rest, not to fold it.
  const uncover = (event: Event): void => {
    const button = event.target instanceof Element && event.target.closest('[data-testid="execute"] button');
    if (!button || !root.current?.querySelector('.pg-uncover')?.getClientRects().length) return;
    if (button.ariaExpanded === 'true') event.stopPropagation();
    changed.dismiss();
  };

  return (
    <PlaygroundContext.Provider value={playground}>
      <div
        ref={root}
        class="pg"
        data-testid="playground"
        data-ready={status.value === 'ready' && !workspace.isLoading.value ? 'true' : undefined}
        data-pane={pane}
        data-world={world ? 'true' : undefined}
        data-changed={changed.isShown ? 'true' : undefined}
        data-stepping={isStepping ? 'true' : undefined}
      >
        <h1 class="sr-only">Playground</h1>
        <div class="pg-banner">
          {profile?.Banner && <profile.Banner />}
          {server.Strip && <server.Strip />}
        </div>
        <Tabs
          class="pg-panes"
          label="Parts of the playground"
          tabs={panes}
          selected={pane}
          panelOf={(id) => `pg-${id}`}
          onSelect={(id) => (id === 'more' ? view.openDrawer(view.drawer.peek() ?? 'catalog') : (view.pane.value = id))}
        />
        <section id="pg-program" aria-label={title}>
          <ProgramPane />
        </section>
        <div id="pg-stages" onClickCapture={uncover}>
          {changed.isShown && (
            <button type="button" class="pg-uncover" onClick={showAllStages}>
              <span>This Run changed the {world?.label.toLowerCase()}.</span> <b>All stages</b> <Icon name="down" />
            </button>
          )}
          <ValidateStage />
          <PlanStage />
          <ExecuteStage />
          <TraceStage />
        </div>
        {world && (
          <div id="pg-world">
            <world.View />
          </div>
        )}
        <Notices />
        <Dock />
        <section class="pg-splitters" aria-label="Sizes">
          <Splitter pane="program" label="Width of the editor" />
          {world && <Splitter pane="world" label="Width of the right column" />}
          {view.drawer.value !== undefined && <Splitter pane="more" label="Height of the drawer" />}
        </section>
        <GateDialog />
        <Announcer />
      </div>
    </PlaygroundContext.Provider>
  );
}
