import type { JSX } from 'preact';
import { Icon } from '../parts/Icon.tsx';
import { Later } from '../parts/Later.tsx';
import { Tabs } from '../parts/Tabs.tsx';
import { usePlayground } from '../state/context.ts';
import { DRAWERS } from '../state/view.ts';

const STATUS = {
  starting: { tone: 'idle', words: 'Engine starting' },
  ready: { tone: 'ok', words: 'Engine live in this tab' },
  down: { tone: 'error', words: 'Engine stopped' },
} as const;

/** The drawer and its tabs. Pressing the open tab, or Escape, closes it. */
export function Dock(): JSX.Element {
  const { view, engine } = usePlayground();
  const open = view.drawer.value;
  const { tone, words } = STATUS[engine.status.value];
  const close = (): void => {
    document.querySelector<HTMLElement>('.pg-drawers [aria-selected="true"]')?.focus();
    view.drawer.value = undefined;
  };
  return (
    <section id="pg-more" aria-label="Drawer" data-open={open} onKeyDown={(event) => event.key === 'Escape' && close()}>
      <div class="pg-dock">
        <Tabs
          class="pg-drawers"
          label="Drawers"
          tabs={DRAWERS}
          selected={open}
          panelOf={() => 'pg-drawer'}
          onSelect={(id, byArrow) => (id === open && !byArrow ? close() : view.openDrawer(id))}
        />
        <span class={`pg-status tone-${tone}`}>{words}</span>
        {open && (
          <button type="button" class="button small quiet pg-close" aria-label="Close the drawer" onClick={close}>
            <Icon name="down" />
          </button>
        )}
      </div>
      <div id="pg-drawer" role="tabpanel" aria-label={DRAWERS.find(({ id }) => id === open)?.label} hidden={!open}>
        <Later
          load={async () => (await import('./Drawer.tsx')).Drawer}
          placeholder={<p class="pg-aside pg-sheet">This opens once the engine has loaded.</p>}
        />
      </div>
    </section>
  );
}
