import type { ComponentType, JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { usePlayground } from '../context.ts';
import { Later } from '../parts/Later.tsx';
import { CatalogSheet } from './CatalogSheet.tsx';
import { ConsoleSheet } from './ConsoleSheet.tsx';
import { GuidesSheet } from './GuidesSheet.tsx';
import { HistorySheet } from './HistorySheet.tsx';
import { ManifestSheet } from './ManifestSheet.tsx';
import { WireSheet } from './WireSheet.tsx';

const SHEETS: Readonly<Record<string, ComponentType>> = {
  catalog: CatalogSheet,
  guides: GuidesSheet,
  manifest: ManifestSheet,
  history: HistorySheet,
  wire: WireSheet,
  console: ConsoleSheet,
};

/** The sheets that have something to show without a connection. */
const KEPT = ['history', 'wire'];

/** The open sheet of the drawer. The console and a profile's sheets hold what was typed, so they stay in the page. */
export function Drawer(): JSX.Element {
  const { view, session } = usePlayground();
  const open = view.drawer.value;
  const { server, profile, status } = session.value;
  const isCutOff = server.isRemote && status.value !== 'ready';
  const hasConsole = useRef(false);
  hasConsole.current ||= open === 'console';
  const frame = (name: string, sheet: JSX.Element): JSX.Element => (
    <div key={`${server.id} ${name}`} class="pg-sheets" data-sheet={name} hidden={name !== open}>
      {isCutOff && !KEPT.includes(name) ? (
        <p class="pg-aside pg-sheet">This comes from your server. Connect to it first.</p>
      ) : (
        sheet
      )}
    </div>
  );
  return (
    <>
      {Object.entries(SHEETS).map(
        ([name, Sheet]) => (name === open || (name === 'console' && hasConsole.current)) && frame(name, <Sheet />),
      )}
      {profile?.drawers?.map(({ id, load }) => frame(id, <Later load={load} />))}
    </>
  );
}
