import type { Entries, LanguageSupport } from '../../text/support.ts';
import type { Edit, Fix, Marker, Range } from '../../text/text.ts';

/** So that typing stays quick, a longer text is plain in the text area, and coloured only when idle in Monaco. */
export const MAX_COLOURED_LENGTH = 100_000;

/** How long the keys must rest before a long text is read whole, for its steps or for completions. */
export const PAUSE_MS = 250;

export function labelOf({ label }: LanguageSupport): string {
  return `${label}. To leave the editor, press Escape and then Tab.`;
}

/** What shows the text and takes the typing: first a text area, then Monaco. */
export interface EditorSurface {
  getText(): string;
  /** Replaces the text and the undo history, and tells no one. */
  setText(text: string): void;
  setSupport(support: LanguageSupport): void;
  applyEdits(edits: readonly Edit[]): void;
  /** Undoes the last edit. The surface has the focus. */
  undo(): void;
  showMarkers(markers: readonly Marker[]): void;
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
  /** The texts to which Undo can go back, oldest first. */
  earlier: readonly string[];
  anchor: number;
  caret: number;
  scrollTop: number;
  scrollLeft: number;
  focused: boolean;
}

/** What Monaco asks at the moment when it wants completions, a hover or fixes. */
export interface Knowledge {
  support(): LanguageSupport;
  catalog(): Entries;
  markers(): readonly Marker[];
  fixes(marker: Marker): Fix[];
}

/** The exports of the Monaco bundle. */
export interface MonacoBundle {
  mountMonaco(host: HTMLElement, state: SurfaceState, events: SurfaceEvents, knowledge: Knowledge): EditorSurface;
}
