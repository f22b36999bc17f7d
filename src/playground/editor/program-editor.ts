import { isAboutProgram } from '../../text/locate.ts';
import { fixesFor } from '../../text/program.ts';
import type { Entries, LanguageSupport } from '../../text/support.ts';
import { isLong, normalizeText, type Edit, type Marker, type Range } from '../../text/text.ts';
import { PAUSE_MS, type MonacoBundle, type EditorSurface, type SurfaceEvents } from './surface.ts';
import { TextArea } from './text-area.ts';

/** What the editor tells the page. */
export interface EditorEvents {
  /** The user changed the text. It is called at once, for every keystroke. */
  onChange(text: string): void;
  /** The user moved the caret into a step other than the lit one, or out of all steps. */
  onCaretStep(id: string | undefined): void;
  /** The user pressed Ctrl+Enter or Cmd+Enter. */
  onRun(): void;
  /** Something could not be done to the text as it is, and the message says why. */
  onRefusal(message: string): void;
  /** The editor itself is impaired. */
  onNotice(message: string): void;
}

const NO_MONACO =
  'The full editor could not be loaded, so this is a plain text area, without completions. Reload the page to try again.';

const MAX_MARKERS = 500;

const isTouchScreen = (): boolean => matchMedia('(pointer: coarse)').matches;

/** Fetches Monaco: one script and one style sheet. It has no worker, and no part that loads later. */
async function loadMonaco(): Promise<MonacoBundle> {
  const script: Promise<MonacoBundle> = import(/* @vite-ignore */ BUNDLES['monaco.js']);
  const style = new Promise((onload, onerror) => {
    const link = { rel: 'stylesheet', href: BUNDLES['monaco.css'], onload, onerror };
    document.head.append(Object.assign(document.createElement('link'), link));
  });
  const [bundle] = await Promise.all([script, style]);
  return bundle;
}

/** Gives a marker between two characters something to underline: the last character before it that is no space. */
function visible(marker: Marker, text: string): Marker {
  if (marker.range.start < marker.range.end) return marker;
  const before = text.slice(0, marker.range.start).trimEnd();
  const last = /.$/u.exec(before.slice(-2))?.[0];
  return last ? { ...marker, range: { start: before.length - last.length, end: before.length } } : marker;
}

/** The editor, be it the text area or Monaco. Every range counts in `getText()`. */
export class ProgramEditor {
  readonly #host: HTMLElement;
  readonly #events: EditorEvents;
  readonly #textArea: TextArea;
  readonly #surfaceEvents: SurfaceEvents;
  #surface: EditorSurface;
  #support: LanguageSupport;
  #catalog: Entries = [];
  #marked: { text: string; markers: readonly Marker[] } = { text: '', markers: [] };
  #step: string | undefined;
  #caretMoved = false;
  #pause: ReturnType<typeof setTimeout> | undefined;
  #upgrading = false;

  /** Brings to life the markup of `textAreaMarkup`, with whatever has been typed into it. */
  constructor(host: HTMLElement, support: LanguageSupport, events: EditorEvents) {
    this.#host = host;
    this.#support = support;
    this.#events = events;
    this.#surfaceEvents = {
      onChange: () => {
        events.onChange(this.getText());
        this.#followSoon();
      },
      onCaret: () => {
        this.#caretMoved = true;
        this.#followSoon();
      },
    };
    this.#surface = this.#textArea = new TextArea(host, support, this.#surfaceEvents);
    host.addEventListener('keydown', (event) => this.#onKey(event), { capture: true });
  }

  /** Gives the text, whose lines always end in LF. */
  getText(): string {
    return this.#surface.getText();
  }

  /** Shows another document, with a new undo history. It causes no `onChange`. */
  setText(text: string): void {
    this.#caretMoved = false;
    this.#surface.setText(normalizeText(text));
    this.#redraw();
  }

  /** Turns to another Language. The text stays. */
  setSupport(support: LanguageSupport): void {
    if (support === this.#support) return;
    this.#support = support;
    this.#surface.setSupport(support);
    this.#lightStep(false);
  }

  /** Gives completions, hovers and fixes the live catalog. */
  setCatalog(entries: Entries): void {
    this.#catalog = entries;
  }

  /** Makes edits as one step, and takes the focus so that Ctrl+Z undoes it. On a touch screen it raises no keyboard. */
  applyEdits(edits: readonly Edit[]): void {
    if (edits.length > 0) this.#surface.applyEdits(edits);
    if (!isTouchScreen()) this.focus();
  }

  /** Undoes the last edit, and takes the focus. Out of sight, it does nothing. */
  undo(): void {
    this.focus();
    if (this.#host.contains(document.activeElement)) this.#surface.undo();
  }

  /** Replaces the whole text as one step that can be undone, and leaves the focus where it is. */
  replaceAll(text: string): void {
    const [before, after] = [this.getText(), normalizeText(text)];
    if (before !== after) this.#surface.applyEdits([{ start: 0, end: before.length, text: after }]);
  }

  /** Underlines what was found in `text`. It does nothing if the editor has moved on to another text. */
  setMarkers(text: string, markers: readonly Marker[]): void {
    if (text !== this.getText()) return;
    this.#marked = { text, markers: markers.filter(isAboutProgram).slice(0, MAX_MARKERS) };
    this.#surface.showMarkers(this.#marked.markers.map((marker) => visible(marker, text)));
  }

  /** Selects a range, scrolls to it and takes the focus. */
  select(range: Range): void {
    this.#surface.select(range);
  }

  /** Takes the focus, with the caret on the line that a new program leaves open, or else at the end. */
  startWriting(): void {
    const text = this.getText();
    const caret = /(?<=^ +)$/m.exec(text)?.index ?? text.length;
    this.select({ start: caret, end: caret });
  }

  /** Lights a step and scrolls to it, leaving caret and focus alone. Without an id it lights none. */
  highlightStep(id: string | undefined): void {
    if (id === this.#step) return;
    this.#step = id;
    this.#caretMoved = false;
    this.#lightStep(true);
  }

  /** Writes a use of a catalog entry near the caret, or says why it cannot. */
  insert(id: string, part?: string): void {
    const insertion = this.#support.insert(this.getText(), this.#surface.caret(), this.#catalog, id, part);
    if ('refused' in insertion) return this.#events.onRefusal(insertion.refused);
    this.applyEdits(insertion.edits);
    this.select({ start: insertion.caret, end: insertion.caret });
  }

  /** Lays the text out afresh, or says why it cannot. */
  format(): void {
    const edits = this.#support.format?.(this.getText()) ?? [];
    if ('refused' in edits) this.#events.onRefusal(edits.refused);
    else this.applyEdits(edits);
  }

  focus(): void {
    this.#surface.focus();
  }

  /** Lets Monaco take over, except on a touch screen, which it does not serve. */
  async upgrade(): Promise<void> {
    if (this.#upgrading || isTouchScreen()) return;
    this.#upgrading = true;
    try {
      const { mountMonaco } = await loadMonaco();
      await this.#textArea.idle();
      // Monaco measures its place as it starts. An editor that has left the page is upgraded when it is back.
      this.#upgrading = this.#host.isConnected;
      if (!this.#upgrading) return;
      this.#surface = mountMonaco(this.#host, this.#textArea.state(), this.#surfaceEvents, {
        support: () => this.#support,
        catalog: () => this.#catalog,
        markers: () => (this.#marked.text === this.getText() ? this.#marked.markers : []),
        fixes: (marker) => fixesFor(this.getText(), marker, this.#support, this.#catalog),
      });
    } catch (error) {
      console.warn(error);
      return this.#events.onNotice(NO_MONACO);
    }
    this.#textArea.remove();
    this.#host.dataset.editor = 'monaco';
    this.#redraw();
  }

  #redraw(): void {
    this.setMarkers(this.#marked.text, this.#marked.markers);
    this.#lightStep(false);
  }

  /** Finding the steps means reading the whole text, which no keystroke should wait for. */
  #followSoon(): void {
    clearTimeout(this.#pause);
    this.#pause = setTimeout(() => this.#follow(), isLong(this.getText()) ? PAUSE_MS : 0);
  }

  /** Keeps the light on its step, or takes it to the step into which the caret has moved. */
  #follow(): void {
    const before = this.#step;
    if (this.#caretMoved) {
      const caret = this.#surface.caret();
      this.#step = this.#support
        .steps?.(this.getText())
        .findLast(({ start, end }) => start <= caret && caret <= end)?.id;
    }
    this.#caretMoved = false;
    this.#lightStep(false);
    if (this.#step !== before) this.#events.onCaretStep(this.#step);
  }

  #lightStep(reveal: boolean): void {
    const steps = this.#step === undefined ? [] : this.#support.steps?.(this.getText());
    const lit = steps?.find(({ id }) => id === this.#step);
    this.#surface.highlight(lit, reveal);
  }

  #onKey(event: KeyboardEvent): void {
    // With Alt on a Mac, and in other alphabets, the key gives no Latin letter, and its place on the keyboard decides.
    const isF = /^[a-z]$/i.test(event.key) ? event.key.toLowerCase() === 'f' : event.code === 'KeyF';
    const runs = event.key === 'Enter' && (event.ctrlKey || event.metaKey);
    const formats = isF && event.shiftKey && event.altKey && this.#support.format !== undefined;
    if (event.isComposing || !(runs || formats)) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.repeat) return;
    if (runs) this.#events.onRun();
    else this.format();
  }
}
