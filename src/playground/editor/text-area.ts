import type { LanguageSupport } from '../../text/support.ts';
import { applyEdits, difference, sharedEnds, type Edit, type Marker, type Range } from '../../text/text.ts';
import { Mirror } from './mirror.ts';
import { labelOf, type EditorSurface, type SurfaceEvents, type SurfaceState } from './surface.ts';

/** How many steps of undo Monaco is handed, besides the way back to the text as it was opened. */
const MAX_HANDED_OVER = 20;

/** Follows an offset through edits. */
function shifted(offset: number, edits: readonly Edit[]): number {
  const passed = edits.filter(({ start }) => start < offset);
  return passed.reduce((sum, { start, end, text }) => sum + text.length - (Math.min(end, offset) - start), offset);
}

/** The editor before Monaco has loaded, and wherever Monaco does not serve. */
export class TextArea implements EditorSurface {
  readonly #scroller: HTMLElement;
  readonly #copy: HTMLElement;
  readonly #area: HTMLTextAreaElement;
  #mirror: Mirror;
  #opened: string;
  /** The texts before and after the latest fixes and replacements. */
  #edited: string[] = [];
  #drawnText: string;
  #drawnLines: string[] = [];
  #markers: readonly Marker[] = [];
  #lit: Range | undefined;
  #gesture: Promise<unknown> | undefined;

  constructor(host: HTMLElement, support: LanguageSupport, events: SurfaceEvents) {
    const scroller = host.querySelector<HTMLElement>('.ed-scroller');
    const mirror = host.querySelector<HTMLElement>('.ed-mirror');
    const area = host.querySelector('textarea');
    if (!scroller || !mirror || !area) throw new Error('The editor needs the markup of textAreaMarkup().');
    this.#scroller = scroller;
    this.#copy = mirror;
    this.#area = area;
    this.#mirror = new Mirror(support.grammar);
    area.setAttribute('aria-label', labelOf(support));
    this.#opened = this.#drawnText = area.defaultValue;
    mirror.replaceChildren();
    this.#draw();
    scroller.dataset.live = '';

    area.addEventListener('input', () => {
      this.#followEdit();
      events.onChange();
    });
    for (const type of ['selectionchange', 'keyup', 'click']) {
      area.addEventListener(type, () => document.activeElement === area && events.onCaret());
    }
    area.addEventListener('compositionstart', () => this.#holdUntil('compositionend'));
    area.addEventListener('pointerdown', () => this.#holdUntil('pointerup', 'pointercancel'));
  }

  getText(): string {
    return this.#area.value;
  }

  setText(text: string): void {
    // A new value leaves the browser's undo steps, which would put the last text into this one. Moving the element ends them.
    const wasFocused = document.activeElement === this.#area;
    this.#copy.after(this.#area);
    if (wasFocused) this.focus();
    this.#area.value = this.#opened = text;
    this.#edited = [];
    this.#area.setSelectionRange(0, 0);
    this.#markers = [];
    this.#draw();
    this.#scroller.scrollTo(0, 0);
  }

  setSupport(support: LanguageSupport): void {
    this.#mirror = new Mirror(support.grammar);
    this.#area.setAttribute('aria-label', labelOf(support));
    this.#draw();
  }

  applyEdits(edits: readonly Edit[]): void {
    const area = this.#area;
    const edited = applyEdits(area.value, edits);
    if (edited === area.value) return;
    const { start, end, text: replacement } = difference(area.value, edited);
    const caret = shifted(this.caret(), edits);
    const { scrollTop, scrollLeft } = this.#scroller;
    const focused = document.activeElement;
    this.#edited = [...this.#edited, area.value, edited].slice(-2 * MAX_HANDED_OVER);

    // `execCommand` is the only edit that a text area can undo. It needs the focus, which a hidden one cannot take.
    area.focus({ preventScroll: true });
    area.setSelectionRange(start, end);
    if (document.activeElement === area)
      document.execCommand(replacement ? 'insertText' : 'delete', false, replacement);
    if (area.value !== edited) {
      area.value = edited;
      area.dispatchEvent(new Event('input'));
    }
    area.setSelectionRange(caret, caret);
    if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
    this.#scroller.scrollTo(scrollLeft, scrollTop);
  }

  undo(): void {
    document.execCommand('undo');
  }

  showMarkers(markers: readonly Marker[]): void {
    this.#markers = markers;
    this.#draw();
  }

  highlight(range: Range | undefined, reveal: boolean): void {
    this.#lit = range;
    this.#draw();
    if (range && reveal) this.#reveal(range.start);
  }

  select({ start, end }: Range): void {
    this.#area.setSelectionRange(start, end);
    this.focus();
    this.#reveal(start);
  }

  caret(): number {
    return this.#area.selectionDirection === 'backward' ? this.#area.selectionStart : this.#area.selectionEnd;
  }

  focus(): void {
    this.#area.focus({ preventScroll: true });
  }

  /** Waits out a drag or the composing of a character, which a change of editor would break off. */
  async idle(): Promise<void> {
    await this.#gesture;
  }

  state(): SurfaceState {
    const { value: text, selectionStart, selectionEnd } = this.#area;
    const { scrollTop, scrollLeft } = this.#scroller;
    const caret = this.caret();
    const anchor = caret === selectionEnd ? selectionStart : selectionEnd;
    const focused = document.activeElement === this.#area;
    // What has been undone here is no step to hand over.
    const undone = this.#edited.indexOf(text);
    const earlier = [this.#opened, ...(undone < 0 ? this.#edited : this.#edited.slice(0, undone))];
    return { text, earlier, anchor, caret, scrollTop, scrollLeft, focused };
  }

  remove(): void {
    this.#scroller.remove();
  }

  #holdUntil(...types: string[]): void {
    const ends = types.map((type) => new Promise((resolve) => addEventListener(type, resolve, { once: true })));
    this.#gesture = Promise.race(ends);
  }

  /** Moves the underlines with the text, so that they do not blink while the new markers are on their way. */
  #followEdit(): void {
    const edits = [difference(this.#drawnText, this.#area.value)];
    this.showMarkers(
      this.#markers.map(({ range, ...marker }) => ({
        ...marker,
        range: { start: shifted(range.start, edits), end: shifted(range.end, edits) },
      })),
    );
  }

  /** Redraws the lines of the mirror that have changed. */
  #draw(): void {
    const lines = this.#mirror.lines(this.#area.value, this.#markers, this.#lit);
    const [head, tail] = sharedEnds(this.#drawnLines, lines);
    const stale = document.createRange();
    stale.setStart(this.#copy, head);
    stale.setEnd(this.#copy, this.#drawnLines.length - tail);
    stale.deleteContents();
    stale.insertNode(stale.createContextualFragment(lines.slice(head, lines.length - tail).join('')));
    [this.#drawnText, this.#drawnLines] = [this.#area.value, lines];
  }

  #reveal(offset: number): void {
    const line = this.#copy.children[this.#area.value.slice(0, offset).split('\n').length - 1];
    if (!(line instanceof HTMLElement)) return;
    const { scrollTop, clientHeight } = this.#scroller;
    const isVisible = line.offsetTop >= scrollTop && line.offsetTop + line.offsetHeight <= scrollTop + clientHeight;
    if (!isVisible) this.#scroller.scrollTop = line.offsetTop - clientHeight / 3;
  }
}
