import type { ComponentType, JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { usePlayground } from '../state/context.ts';
import type { DrawerName } from '../state/view.ts';
import { CatalogSheet } from './CatalogSheet.tsx';
import { ConsoleSheet } from './ConsoleSheet.tsx';
import { GuidesSheet } from './GuidesSheet.tsx';
import { HistorySheet } from './HistorySheet.tsx';
import { ManifestSheet } from './ManifestSheet.tsx';
import { PromoteSheet } from './PromoteSheet.tsx';
import { WireSheet } from './WireSheet.tsx';

const SHEETS: Readonly<Record<DrawerName, ComponentType>> = {
  catalog: CatalogSheet,
  guides: GuidesSheet,
  manifest: ManifestSheet,
  promote: PromoteSheet,
  history: HistorySheet,
  wire: WireSheet,
  console: ConsoleSheet,
};

/** These hold what the user has typed, so once opened they stay in the page. */
const LASTING: readonly DrawerName[] = ['promote', 'console'];

/** The open sheet of the drawer. */
export function Drawer(): JSX.Element {
  const open = usePlayground().view.drawer.value;
  const mounted = useRef<DrawerName[]>([]);
  mounted.current = mounted.current.filter((name) => name === open || LASTING.includes(name));
  if (open && !mounted.current.includes(open)) mounted.current.push(open);
  return (
    <>
      {mounted.current.map((name) => {
        const Sheet = SHEETS[name];
        return (
          <div key={name} class="pg-sheets" data-sheet={name} hidden={name !== open}>
            <Sheet />
          </div>
        );
      })}
    </>
  );
}
