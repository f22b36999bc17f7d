// What people do in any editor without thinking, and expect to work here too.
import type { Playground } from './playground.ts';
import { openFile } from './storage/files.ts';

const SAVED = 'Saved in this browser, which happens after every edit. To get a file, use Download under Drafts.';
const SAVED_MS = 4000;

/** What browsers report for a key that an input method has taken. */
const IME_KEY_CODE = 229;

/** Listens for shortcuts, dropped files and stray double clicks. It gives the function that ends this. */
export function listenForGestures(playground: Playground): () => void {
  const { workspace, notices, view } = playground;
  const listening = new AbortController();
  const capturing = { capture: true, signal: listening.signal };

  let savedTimer: ReturnType<typeof setTimeout> | undefined;
  function save(): void {
    workspace.save();
    if (workspace.saving.peek() !== 'saved') return;
    notices.showWhile({ message: SAVED, isCalm: true }, () => workspace.saving.value === 'saved');
    clearTimeout(savedTimer);
    savedTimer = setTimeout(() => notices.dismiss(SAVED), SAVED_MS);
  }

  /** Work that has just been opened has no edit to undo, so the keys undo its opening. Beside the editor, they reach it. */
  function onUndo(event: KeyboardEvent): void {
    const isIn = (selector: string): boolean =>
      event.target instanceof Element && event.target.closest(selector) !== null;
    if (!isCommand(event, 'z') || event.shiftKey || isIn(OWN_UNDO) || workspace.watched.peek()) return;
    if (workspace.left.peek()) {
      event.preventDefault();
      if (!event.repeat) workspace.back();
    } else if (!isIn('.ed-host') && (isIn('#pg-program, #pg-stages') || event.target === document.body)) {
      event.preventDefault();
      view.editor.current?.undo();
    }
  }

  function onKey(event: KeyboardEvent): void {
    const act = isCommand(event, 'enter') ? playground.run : isCommand(event, 's') && !event.shiftKey && save;
    if (!act || event.defaultPrevented || workspace.watched.peek()) return;
    event.preventDefault();
    if (!event.repeat && !document.querySelector('dialog[open]')) void act();
  }

  function onDrag(event: DragEvent): void {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    event.stopPropagation();
    document.documentElement.toggleAttribute('data-dropping', event.type === 'dragover');
    const [file, ...others] = event.type === 'drop' ? event.dataTransfer.files : [];
    if (others.length > 0) workspace.complain('Nothing was opened. Drop one file at a time.');
    else if (file) void openFile(playground, file);
  }

  // A double click, or a key held down, counts once. Only a button that asks for repeats gets them, and never one that
  // has slid under the pointer since the first click.
  let clicked: Element | undefined;
  let keyIsHeld = false;
  function onClick(event: MouseEvent): void {
    const button = (event.target instanceof Element && event.target.closest('.pg button')) || undefined;
    const isRepeat = event.detail > 1 || (event.detail === 0 && keyIsHeld);
    if (!isRepeat) clicked = button;
    if (!isRepeat || !button || (button === clicked && button.matches(REPEATABLE))) return;
    event.preventDefault();
    event.stopPropagation();
  }

  addEventListener('keydown', (event) => (keyIsHeld = event.repeat), capturing);
  addEventListener('keyup', () => (keyIsHeld = false), capturing);
  addEventListener('keydown', onUndo, capturing);
  addEventListener('keydown', onKey, { signal: listening.signal });
  addEventListener('dragover', onDrag, capturing);
  addEventListener('dragleave', onDrag, capturing);
  addEventListener('drop', onDrag, capturing);
  addEventListener('click', onClick, capturing);
  return () => listening.abort();
}

const OWN_UNDO = 'input:not([type="checkbox"], [type="range"]), textarea.field, dialog';

const REPEATABLE = '[data-repeats], [aria-expanded], [aria-pressed], [role="tab"]';

/** Tells Ctrl or Cmd with a key. While an input method is composing, the keys are its own. */
export function isCommand(event: KeyboardEvent, key: string): boolean {
  // A layout without Latin letters names the key only by its place.
  const pressed = /^[ -~]+$/.test(event.key) ? event.key : event.code.replace('Key', '');
  return (event.ctrlKey || event.metaKey) && !event.altKey && !event.isComposing && pressed.toLowerCase() === key;
}

/** Tells an Escape that no input method and no field has had a use for. Safari ends composing just before the key. */
export function isEscape({ key, keyCode, isComposing, defaultPrevented }: KeyboardEvent): boolean {
  return key === 'Escape' && !isComposing && keyCode !== IME_KEY_CODE && !defaultPrevented;
}
