import { applyEdits, type Edit, type Finding, type Range } from '../../text/text.ts';
import { mirrorLines } from './mirror.ts';
import type { Surface, SurfaceEvents, SurfaceState } from './surface.ts';

/** Counts the items that two lists share at their start, and after those at their end. */
function sharedEnds<Item>(a: ArrayLike<Item>, b: ArrayLike<Item>): [number, number] {
  const most = Math.min(a.length, b.length);
  let head = 0;
  let tail = 0;
  while (head < most && a[head] === b[head]) head++;
  while (head + tail < most && a[a.length - 1 - tail] === b[b.length - 1 - tail]) tail++;
  return [head, tail];
}

/** Follows an offset through edits. */
function shifted(offset: number, edits: readonly Edit[]): number {
  const passed = edits.filter(({ start }) => start < offset);
  return passed.reduce((sum, { start, end, text }) => sum + text.length - (Math.min(end, offset) - start), offset);
}

/** The editor before Monaco has loaded, and wherever Monaco does not serve. */
export class TextArea implements Surface {
  readonly #scroller: HTMLElement;
  readonly #mirror: HTMLElement;
  readonly #area: HTMLTextAreaElement;
  #openedText: string;
  #drawnText: string;
  #drawnLines: string[] = [];
  #findings: readonly Finding[] = [];
  #lit: Range | undefined;
  #gesture: Promise<unknown> | undefined;

  constructor(host: HTMLElement, events: SurfaceEvents) {
    const scroller = host.querySelector<HTMLElement>('.ed-scroller');
    const mirror = host.querySelector<HTMLElement>('.ed-mirror');
    const area = host.querySelector('textarea');
    if (!scroller || !mirror || !area) throw new Error('The editor needs the markup of textAreaMarkup().');
    this.#scroller = scroller;
    this.#mirror = mirror;
    this.#area = area;
    this.#openedText = this.#drawnText = area.defaultValue;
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
    this.#area.value = this.#openedText = text;
    this.#area.setSelectionRange(0, 0);
    this.#findings = [];
    this.#draw();
    this.#scroller.scrollTo(0, 0);
  }

  applyEdits(edits: readonly Edit[]): void {
    const area = this.#area;
    const start = edits.reduce((least, edit) => Math.min(least, edit.start), Infinity);
    const end = edits.reduce((most, edit) => Math.max(most, edit.end), 0);
    const edited = applyEdits(area.value, edits);
    const replacement = edited.slice(start, edited.length - (area.value.length - end));
    const caret = shifted(this.caret(), edits);
    const { scrollTop, scrollLeft } = this.#scroller;
    const focused = document.activeElement;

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

  showFindings(findings: readonly Finding[]): void {
    this.#findings = findings;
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
    return { text, openedText: this.#openedText, anchor, caret, scrollTop, scrollLeft, focused };
  }

  remove(): void {
    this.#scroller.remove();
  }

  #holdUntil(...types: string[]): void {
    const ends = types.map((type) => new Promise((resolve) => addEventListener(type, resolve, { once: true })));
    this.#gesture = Promise.race(ends);
  }

  /** Moves the underlines with the text, so that they do not blink while the new findings are on their way. */
  #followEdit(): void {
    const [before, after] = [this.#drawnText, this.#area.value];
    const [head, tail] = sharedEnds(before, after);
    const edits = [{ start: head, end: before.length - tail, text: after.slice(head, after.length - tail) }];
    this.showFindings(
      this.#findings.map(({ range, ...finding }) => ({
        ...finding,
        range: { start: shifted(range.start, edits), end: shifted(range.end, edits) },
      })),
    );
  }

  /** Redraws the lines of the mirror that have changed. */
  #draw(): void {
    const lines = mirrorLines(this.#area.value, this.#findings, this.#lit);
    const [head, tail] = sharedEnds(this.#drawnLines, lines);
    const stale = document.createRange();
    stale.setStart(this.#mirror, head);
    stale.setEnd(this.#mirror, this.#drawnLines.length - tail);
    stale.deleteContents();
    stale.insertNode(stale.createContextualFragment(lines.slice(head, lines.length - tail).join('')));
    [this.#drawnText, this.#drawnLines] = [this.#area.value, lines];
  }

  #reveal(offset: number): void {
    const line = this.#mirror.children[this.#area.value.slice(0, offset).split('\n').length - 1];
    if (!(line instanceof HTMLElement)) return;
    const { scrollTop, clientHeight } = this.#scroller;
    const isVisible = line.offsetTop >= scrollTop && line.offsetTop + line.offsetHeight <= scrollTop + clientHeight;
    if (!isVisible) this.#scroller.scrollTop = line.offsetTop - clientHeight / 3;
  }
}
