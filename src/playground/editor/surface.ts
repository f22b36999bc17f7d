import type { Catalog } from '../../engines/harborview/editing/devices.ts';
import type { Edit, Finding, Range } from '../../text/text.ts';

export const EDITOR_LABEL = 'Flow, as JSON. To leave the editor, press Escape and then Tab.';

/** So that typing stays quick, a longer text is plain in the text area, and coloured only when idle in Monaco. */
export const MAX_COLOURED_LENGTH = 100_000;

/** What shows the text and takes the typing: first a text area, then Monaco. */
export interface Surface {
  getText(): string;
  /** Replaces the text and the undo history, and tells no one. */
  setText(text: string): void;
  applyEdits(edits: readonly Edit[]): void;
  showFindings(findings: readonly Finding[]): void;
  /** Lights the lines of a range, or none. */
  highlight(range: Range | undefined, reveal: boolean): void;
  select(range: Range): void;
  caret(): number;
  focus(): void;
}

export interface SurfaceEvents {
  onChange(): void;
  onCaret(): void;
}

/** All that passes from the text area to Monaco. */
export interface SurfaceState {
  text: string;
  /** The text as it was opened, to which Undo can go back. */
  openedText: string;
  anchor: number;
  caret: number;
  scrollTop: number;
  scrollLeft: number;
  focused: boolean;
}

/** What completions, hovers and quick fixes need to know at the moment when they are asked for. */
export interface Knowledge {
  catalog(): Catalog;
  findings(): readonly Finding[];
}

/** The exports of the Monaco bundle. */
export interface MonacoBundle {
  mountMonaco(host: HTMLElement, state: SurfaceState, events: SurfaceEvents, knowledge: Knowledge): Surface;
}
