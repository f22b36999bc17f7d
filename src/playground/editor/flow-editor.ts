import type { Catalog } from '../../engines/harborview/editing/devices.ts';
import { formatEdits } from '../../text/format.ts';
import { insertDevice } from '../../engines/harborview/editing/new-steps.ts';
import { rangeOfStep, stepAt } from '../../engines/harborview/editing/steps.ts';
import { normalizeText, type Edit, type Finding, type Range } from '../../text/text.ts';
import { loadMonaco } from './load-monaco.ts';
import type { Surface, SurfaceEvents } from './surface.ts';
import { TextArea } from './text-area.ts';

/** What the editor tells the page. */
export interface EditorEvents {
  /** The user changed the text. It is called at once, for every keystroke. */
  onChange(text: string): void;
  /** The user moved the caret into a step other than the lit one, or out of all steps. */
  onCaretStep(id: string | undefined): void;
  /** The user pressed Ctrl+Enter or Cmd+Enter. */
  onRun(): void;
  /** Something could not be done, and the message says why. */
  onNotice(message: string): void;
}

const NO_MONACO =
  'The full editor could not be loaded, so this is a plain text area, without completions. Reload the page to try again.';

/** The editor, be it the text area or Monaco. Every range counts in `getText()`. */
export class FlowEditor {
  readonly #host: HTMLElement;
  readonly #events: EditorEvents;
  readonly #textArea: TextArea;
  readonly #surfaceEvents: SurfaceEvents;
  #surface: Surface;
  #catalog: Catalog = [];
  #findings: { text: string; items: readonly Finding[] } = { text: '', items: [] };
  #step: string | undefined;
  #upgrading = false;

  /** Brings to life the markup of `textAreaMarkup`, with whatever has been typed into it. */
  constructor(host: HTMLElement, events: EditorEvents) {
    this.#host = host;
    this.#events = events;
    this.#surfaceEvents = {
      onChange: () => {
        events.onChange(this.getText());
        this.#lightStep(false);
      },
      onCaret: () => {
        const id = stepAt(this.getText(), this.#surface.caret());
        if (id === this.#step) return;
        this.#step = id;
        this.#lightStep(false);
        events.onCaretStep(id);
      },
    };
    this.#surface = this.#textArea = new TextArea(host, this.#surfaceEvents);
    host.addEventListener('keydown', (event) => this.#onKey(event), { capture: true });
  }

  /** Gives the text, whose lines always end in LF. */
  getText(): string {
    return this.#surface.getText();
  }

  /** Shows another document, with a new undo history. It causes no `onChange`. */
  setText(text: string): void {
    this.#surface.setText(normalizeText(text));
    this.setFindings(this.#findings.text, this.#findings.items);
    this.#lightStep(false);
  }

  /** Makes edits, such as those of a quick fix, as one step that can be undone. */
  applyEdits(edits: readonly Edit[]): void {
    if (edits.length > 0) this.#surface.applyEdits(edits);
  }

  /** Underlines what was found in `text`. It does nothing if the editor has moved on to another text. */
  setFindings(text: string, items: readonly Finding[]): void {
    if (text !== this.getText()) return;
    this.#findings = { text, items };
    this.#surface.showFindings(items);
  }

  /** Selects a range, scrolls to it and takes the focus. */
  select(range: Range): void {
    this.#surface.select(range);
  }

  /** Lights a step and scrolls to it, leaving caret and focus alone. Without an id it lights none. */
  highlightStep(id: string | undefined): void {
    if (id === this.#step) return;
    this.#step = id;
    this.#lightStep(true);
  }

  /** Adds a step that calls a device, after the step at the caret. If the text has no place for one, it says so. */
  insertDevice(device: string, action?: string): boolean {
    const insertion = insertDevice(this.getText(), this.#surface.caret(), this.#catalog, device, action);
    if (!insertion) {
      this.#events.onNotice('No step was added. The text must first be a JSON object whose "steps" is a list.');
      return false;
    }
    this.applyEdits(insertion.edits);
    const end = rangeOfStep(this.getText(), insertion.id)?.end;
    if (end !== undefined) this.select({ start: end, end });
    return true;
  }

  /** Lays the text out afresh. If its brackets or quotes do not pair up, it says so and changes nothing. */
  format(): boolean {
    const edits = formatEdits(this.getText());
    if (edits) this.applyEdits(edits);
    else this.#events.onNotice('The text was not formatted, because its brackets or quotes do not pair up.');
    return edits !== undefined;
  }

  /** Gives completions, hovers and quick fixes the live catalog. */
  setCatalog(entries: Catalog): void {
    this.#catalog = entries;
  }

  focus(): void {
    this.#surface.focus();
  }

  /** Lets Monaco take over, except on a touch screen, which it does not serve. */
  async upgrade(): Promise<void> {
    if (this.#upgrading || matchMedia('(pointer: coarse)').matches) return;
    this.#upgrading = true;
    try {
      const { mountMonaco } = await loadMonaco();
      await this.#textArea.idle();
      const state = this.#textArea.state();
      this.#surface = mountMonaco(this.#host, state, this.#surfaceEvents, {
        catalog: () => this.#catalog,
        findings: () => (this.#findings.text === this.getText() ? this.#findings.items : []),
      });
    } catch (error) {
      console.warn(error);
      return this.#events.onNotice(NO_MONACO);
    }
    this.#textArea.remove();
    this.#host.dataset.editor = 'monaco';
    this.setFindings(this.#findings.text, this.#findings.items);
    this.#lightStep(false);
  }

  #lightStep(reveal: boolean): void {
    this.#surface.highlight(this.#step === undefined ? undefined : rangeOfStep(this.getText(), this.#step), reveal);
  }

  #onKey(event: KeyboardEvent): void {
    const runs = event.key === 'Enter' && (event.ctrlKey || event.metaKey);
    const formats = event.code === 'KeyF' && event.shiftKey && event.altKey;
    if (!runs && !formats) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.repeat) return;
    if (runs) this.#events.onRun();
    else this.format();
  }
}
