import type { JSX } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { Icon } from '../parts/Icon.tsx';
import { Later } from '../parts/Later.tsx';
import { Tabs } from '../parts/Tabs.tsx';
import { usePlayground } from '../context.ts';
import { isEscape } from '../gestures.ts';
import { isNarrow } from '../view.ts';
import type { PlaygroundSession } from '../session/session.ts';
import type { StageVerdict } from '../stages/verdicts.ts';

const LEARNING = { catalog: 'Catalog', guides: 'Guides', manifest: 'Manifest' };
const INSPECTING = { history: 'History', wire: 'Wire log', console: 'Console' };
const tabsOf = (labels: object): { id: string; label: string }[] =>
  Object.entries(labels).map(([id, label]) => ({ id, label }));

function describeEngine({ status, waited }: PlaygroundSession): StageVerdict {
  if (status.value === 'ready' && waited.value > 0) return { tone: 'warn', text: 'Engine working…' };
  if (status.value === 'ready') return { tone: 'ok', text: 'Engine live in this tab' };
  if (status.value === 'idle' || status.value === 'starting') return { tone: 'idle', text: 'Engine starting' };
  return { tone: 'error', text: 'Engine stopped' };
}

/** The drawer and its tabs. Escape or a press on the open tab closes it, unless it is a pane of a narrow screen. */
export function Dock(): JSX.Element {
  const { view, session } = usePlayground();
  const tabs = [...tabsOf(LEARNING), ...(session.value.profile?.drawers ?? []), ...tabsOf(INSPECTING)];
  const open = view.drawer.value;
  const { tone, text } = describeEngine(session.value);
  const isOffered = tabs.some(({ id }) => id === open);
  useLayoutEffect(() => void (open === undefined || isOffered || (view.drawer.value = 'catalog')), [isOffered, open]);
  const close = (): void => {
    if (isNarrow()) return;
    document.querySelector<HTMLElement>('.pg-drawers [aria-selected="true"]')?.focus();
    view.drawer.value = undefined;
  };
  return (
    <section id="pg-more" aria-label="Drawer" data-open={open} onKeyDown={(event) => isEscape(event) && close()}>
      <div class="pg-dock">
        <Tabs
          class="pg-drawers"
          label="Drawers"
          tabs={tabs}
          selected={open}
          panelOf={() => 'pg-drawer'}
          onSelect={(id, byArrow) => (id === open && !byArrow ? close() : view.openDrawer(id))}
        />
        {!session.value.server.isRemote && <span class={`pg-status tone-${tone}`}>{text}</span>}
        {open && (
          <button type="button" class="button small quiet pg-close" aria-label="Close the drawer" onClick={close}>
            <Icon name="down" />
          </button>
        )}
      </div>
      <div id="pg-drawer" role="tabpanel" aria-label={tabs.find(({ id }) => id === open)?.label} hidden={!open}>
        <Later
          load={async () => (await import('./Drawer.tsx')).Drawer}
          placeholder={<p class="pg-aside pg-sheet">This opens once the engine has loaded.</p>}
        />
      </div>
    </section>
  );
}
