import type { Edit, Finding, Range } from '../../authoring/text.ts';
import type { CatalogEntry } from '../../protocol/wire.ts';

/** What the page can ask of the editor, be it the text area or Monaco. Every range counts in `getText()`. */
export interface FlowEditor {
  /** Gives the text, whose lines always end in LF. */
  getText(): string;
  /** Shows another document, with a new undo history. It causes no `onChange`. */
  setText(text: string): void;
  /** Makes edits, such as those of a quick fix, as one step that can be undone. */
  applyEdits(edits: readonly Edit[]): void;
  /** Underlines what was found in `text`. It does nothing if the editor has moved on to another text. */
  setFindings(text: string, findings: readonly Finding[]): void;
  /** Selects a range, scrolls to it and takes the focus. */
  select(range: Range): void;
  /** Lights a step and scrolls to it, leaving caret and focus alone. Without an id it lights none. */
  highlightStep(id: string | undefined): void;
  /** Adds a step that calls a device, after the step at the caret. It answers false if the text has no place for one. */
  insertDevice(id: string, action?: string): boolean;
  /** Lays the text out afresh. It answers false, and changes nothing, if the brackets or quotes do not pair up. */
  format(): boolean;
  /** Gives completions, hovers and quick fixes the live catalog. */
  setCatalog(entries: readonly CatalogEntry[]): void;
  focus(): void;
}

/** What the editor tells the page. */
export interface EditorEvents {
  /** The user changed the text. It is called at once, for every keystroke. */
  onChange(text: string): void;
  /** The user moved the caret into another step, or out of all steps. */
  onCaretStep(id: string | undefined): void;
  /** The user pressed Ctrl+Enter or Cmd+Enter. */
  onRun(): void;
  /** Monaco could not be loaded. The text area stays, and the message says so. */
  onNotice(message: string): void;
}
