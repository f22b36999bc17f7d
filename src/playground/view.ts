import { signal, type Signal } from '@preact/signals';
import type { ToolCall } from '../text/share-link.ts';
import type { ProgramEditor } from './editor/program-editor.ts';
import type { CallAnswer } from './session/record-run.ts';

/** What a narrow screen shows one at a time. */
export type Pane = 'program' | 'stages' | 'world' | 'more';

/** Tells a screen that shows one pane at a time, as layout.css has it. */
export function isNarrow(): boolean {
  return matchMedia('(width < 62rem)').matches;
}

/** Which parts of the screen are open. */
export class View {
  readonly pane = signal<Pane>('program');
  readonly drawer = signal<string | undefined>(undefined);
  /** A call for the console to hold, with its answer if it has been sent. */
  readonly consoleCall = signal<(ToolCall & { answer?: CallAnswer }) | undefined>(undefined);
  readonly editor: { current: ProgramEditor | null } = { current: null };
  readonly #panels = new Map<string, Signal<boolean>>();

  /** Whether a panel of a profile is open. */
  panel(name: string): Signal<boolean> {
    const isOpen = this.#panels.get(name) ?? signal(false);
    this.#panels.set(name, isOpen);
    return isOpen;
  }

  openDrawer(name: string): void {
    this.drawer.value = name;
    this.pane.value = 'more';
  }

  /** Brings the editor into view, and then acts on it. */
  withEditor(act: (editor: ProgramEditor) => void): void {
    this.pane.value = 'program';
    requestAnimationFrame(() => this.editor.current && act(this.editor.current));
  }
}
