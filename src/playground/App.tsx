import type { JSX } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { Building } from './building/Building.tsx';
import { FlowPane } from './compose/FlowPane.tsx';
import { Dock } from './drawer/Dock.tsx';
import { Later } from './parts/Later.tsx';
import { Notices } from './parts/Notices.tsx';
import { Tabs } from './parts/Tabs.tsx';
import { useFocusFollowsPane, useRunShortcut } from './parts/use-keyboard.ts';
import { Announcer } from './stages/Announcer.tsx';
import { ExecuteStage } from './stages/ExecuteStage.tsx';
import { GateDialog } from './stages/GateDialog.tsx';
import { PlanStage } from './stages/PlanStage.tsx';
import { TraceStage } from './stages/TraceStage.tsx';
import { ValidateStage } from './stages/ValidateStage.tsx';
import { PlaygroundContext } from './state/context.ts';
import type { Playground } from './state/playground.ts';
import type { Pane } from './state/view.ts';

const PANES: readonly { id: Pane; label: string }[] = [
  { id: 'flow', label: 'Flow' },
  { id: 'stages', label: 'Stages' },
  { id: 'building', label: 'Building' },
  { id: 'more', label: 'More' },
];

/** The whole screen: the flow, the four stages, the building, and the drawer below. */
export function App({ playground }: { playground: Playground }): JSX.Element {
  const { view, engine, workspace } = playground;
  // After the editor has mounted, so that text typed before this script ran is already a draft.
  useLayoutEffect(() => workspace.start(), []);
  useRunShortcut(playground.run);
  useFocusFollowsPane(view.pane.value);

  return (
    <PlaygroundContext.Provider value={playground}>
      <div
        class="pg"
        data-testid="playground"
        data-ready={engine.status.value === 'ready' ? 'true' : undefined}
        data-pane={view.pane.value}
      >
        <h1 class="sr-only">Playground</h1>
        <Notices />
        <div class="pg-mission">
          <Later load={async () => (await import('./missions/MissionPanel.tsx')).MissionPanel} />
        </div>
        <Tabs
          class="pg-panes"
          label="Parts of the playground"
          tabs={PANES}
          selected={view.pane.value}
          panelOf={(id) => `pg-${id}`}
          onSelect={(id) => (id === 'more' ? view.openDrawer(view.drawer.peek() ?? 'catalog') : (view.pane.value = id))}
        />
        <section id="pg-flow" aria-label="Flow">
          <FlowPane />
        </section>
        <div id="pg-stages">
          <ValidateStage />
          <PlanStage />
          <ExecuteStage />
          <TraceStage />
        </div>
        <div id="pg-building">
          <Building />
        </div>
        <Dock />
        <GateDialog />
        <Announcer />
      </div>
    </PlaygroundContext.Provider>
  );
}
