import { signal } from '@preact/signals';
import type { FlowEditor } from '../editor/flow-editor.ts';

/** What a narrow screen shows one at a time. */
export type Pane = 'flow' | 'stages' | 'building' | 'more';

export const DRAWERS = [
  { id: 'catalog', label: 'Catalog' },
  { id: 'guides', label: 'Guides' },
  { id: 'manifest', label: 'Manifest' },
  { id: 'promote', label: 'Promote' },
  { id: 'history', label: 'History' },
  { id: 'wire', label: 'Wire log' },
  { id: 'console', label: 'Console' },
] as const;
export type DrawerName = (typeof DRAWERS)[number]['id'];

/** Which parts of the screen are open. */
export class View {
  readonly pane = signal<Pane>('flow');
  readonly drawer = signal<DrawerName | undefined>(undefined);
  readonly missions = signal(false);
  readonly handControls = signal(false);
  readonly editor: { current: FlowEditor | null } = { current: null };

  openDrawer(name: DrawerName): void {
    this.drawer.value = name;
    this.pane.value = 'more';
  }

  /** Brings the editor into view, and then acts on it. */
  withEditor(act: (editor: FlowEditor) => void): void {
    this.pane.value = 'flow';
    requestAnimationFrame(() => this.editor.current && act(this.editor.current));
  }
}
