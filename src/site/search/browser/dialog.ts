import { withBase } from '../../layout/browser/links.ts';
import { make } from '../../layout/browser/make.ts';
import styles from './dialog.css?inline';
import { loadIndex } from './pagefind.ts';

const TYPING = 'input, textarea, select, [contenteditable], [role="textbox"]';
const LAST_QUERY = 'pilotage:search';
const FAILURE = import.meta.env.DEV
  ? 'Search works only in a build. Run npm start.'
  : 'Search could not be loaded. Check your connection, then reload the page.';

/** The parts of the dialog that are there before the rest of search has loaded. */
export interface SearchDialog {
  readonly dialog: HTMLDialogElement;
  readonly input: HTMLInputElement;
  readonly status: HTMLElement;
  /** Says that a download failed, in place of the results. */
  readonly fail: () => void;
}

/** While an input method is composing, the keys are its own. Safari tells so only by the key code. */
export function isComposing(event: KeyboardEvent): boolean {
  return event.isComposing || event.keyCode === 229;
}

/** Gives the tab's last query, or stores it. A browser that blocks storage forgets it with the page. */
function lastQuery(query?: string): string | null {
  try {
    if (query !== undefined) sessionStorage.setItem(LAST_QUERY, query);
    return sessionStorage.getItem(LAST_QUERY);
  } catch {
    return null;
  }
}

/** Makes the dialog at once, so that no letter is lost, and gives the function that opens it. */
function makeDialog(): (query?: string) => void {
  const input = make('input', {
    type: 'search',
    className: 'field',
    placeholder: 'Search',
    ariaLabel: 'Search the site',
    spellcheck: false,
    autocapitalize: 'off',
  });
  const close: HTMLButtonElement = make(
    'button',
    { type: 'button', className: 'button quiet', onclick: () => dialog.close() },
    'Close',
  );
  const form = make('form', { role: 'search' }, input, close);
  const status = make('p', { role: 'status' }, 'Loading…');
  const dialog = make('dialog', { className: 'search-dialog', ariaLabel: 'Search' }, form, status);
  document.body.append(make('style', {}, styles), dialog);

  const fail = (): void => {
    dialog.querySelector('ol')?.replaceChildren();
    status.textContent = FAILURE;
  };
  let loading: Promise<() => Promise<void>> | undefined;
  const load = async (): Promise<() => Promise<void>> => {
    const [{ addResults }, index] = await Promise.all([import('./results.ts'), loadIndex(withBase('/pagefind/'))]);
    return addResults({ dialog, input, status, fail }, ...index);
  };
  const update = async (): Promise<void> => {
    lastQuery(input.value);
    loading ??= load();
    loading.catch(() => (loading = undefined));
    await loading.then((show) => show()).catch(fail);
  };

  input.oninput = update;
  form.onsubmit = (event) => {
    event.preventDefault();
    void update().then(() => dialog.open && dialog.querySelector('a')?.click());
  };
  dialog.onclick = ({ target }) => void (target === dialog && dialog.close());
  // In a search field, Escape would clear the text, even when it was meant for an input method.
  dialog.onkeydown = (event) => {
    if (event.key !== 'Escape') return;
    event.preventDefault();
    if (!isComposing(event)) dialog.close();
  };
  return (query = lastQuery() ?? input.value) => {
    if (!dialog.open) dialog.showModal();
    input.value = query;
    input.select();
    void update();
  };
}

function isShortcut(event: KeyboardEvent): boolean {
  const { key, code, target } = event;
  // Some layouts type the slash with AltGr, which Windows reports as Ctrl and Alt.
  if (key === '/')
    return event.ctrlKey === event.altKey && !event.metaKey && !(target instanceof Element && target.closest(TYPING));
  // A layout without Latin letters has K where the American one has it.
  const isK = /^[ -~]$/.test(key) ? key.toLowerCase() === 'k' : code === 'KeyK';
  return isK && (event.ctrlKey || event.metaKey) && !event.altKey && !event.shiftKey;
}

/** Opens search from a `data-search` button, Ctrl/Cmd+K or `/`. The index is not downloaded until then. */
export function wireSearch(): void {
  let open: ReturnType<typeof makeDialog> | undefined;
  for (const button of document.querySelectorAll<HTMLElement>('[data-search]')) {
    button.addEventListener('click', () => (open ??= makeDialog())(button.dataset.search || undefined));
  }
  addEventListener('keydown', (event) => {
    if (event.defaultPrevented || isComposing(event) || !isShortcut(event)) return;
    event.preventDefault();
    (open ??= makeDialog())();
  });
}
