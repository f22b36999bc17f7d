/** What the early page is told at build time. */
export interface EarlyPageOptions {
  /** The key of a draft in local storage, but for its id. */
  readonly draftKey: string;
  /** The stored record of the work that the page shows. */
  readonly draft: object;
}

/** A control that was used before it could answer, and the state in which it was left. */
export interface Use {
  readonly control: HTMLElement;
  readonly value?: string;
  readonly checked?: boolean;
}

declare global {
  /** Ends the early page, and gives the controls that were used, in order. */
  var endEarlyPage: (() => Use[]) | undefined;
}

/**
 * Minds the page until its script arrives: it saves what is typed, notes what is pressed, and asks for a reload if the
 * script never comes. The page holds the text of this function, so it can use nothing else of the module or the site.
 */
export function startEarlyPage({ draftKey, draft }: EarlyPageOptions): void {
  const id = Math.random().toString(36).slice(2);
  const ending = new AbortController();
  const listening = { capture: true, signal: ending.signal };
  let uses: Use[] = [];
  let failed = false;

  const tell = (template: string): void => {
    const notice = document.querySelector<HTMLTemplateElement>(template)?.content.cloneNode(true);
    document.querySelector('.pg-notices')?.replaceChildren(notice ?? '');
  };
  const note = (use: Use): void => {
    if (failed || !use.control.closest('#playground-root')) return;
    uses = [...uses.filter(({ control }) => control !== use.control), use];
    tell('#playground-loading');
  };
  const save = (text: string): void => {
    const record = JSON.stringify({ ...draft, text, savedAt: Date.now() });
    try {
      localStorage.setItem(draftKey + id, record);
      if (history.state?.draft !== id) history.replaceState({ draft: id }, '');
    } catch {
      history.replaceState({ opened: record, unsaved: true }, '');
    }
  };
  const fail = (): void => {
    failed = true;
    tell('#playground-failed');
  };

  const onInput = ({ target }: Event): void => {
    if (target instanceof HTMLTextAreaElement) save(target.value);
    if (target instanceof HTMLSelectElement) note({ control: target, value: target.value });
    if (target instanceof HTMLInputElement) note({ control: target, value: target.value, checked: target.checked });
  };
  const onClick = ({ target }: Event): void => {
    const control = target instanceof Element && target.closest('button');
    if (control && control.id === 'playground-reload') location.reload();
    else if (control) note({ control });
  };
  const onKey = (event: KeyboardEvent): void => {
    if (!event.ctrlKey && !event.metaKey) return;
    if (event.key === 's') event.preventDefault();
    if (event.key === 'Enter') document.querySelector<HTMLElement>('.pg-run')?.click();
  };
  // The browser would leave the page for a dropped file.
  const onDrag = (event: DragEvent): void => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    event.dataTransfer.dropEffect = 'none';
  };
  addEventListener('dragover', onDrag, listening);
  addEventListener('drop', onDrag, listening);
  addEventListener('input', onInput, listening);
  addEventListener('click', onClick, listening);
  addEventListener('keydown', onKey, listening);
  // By this event every module script has run or failed, whatever the cause.
  addEventListener('DOMContentLoaded', fail, listening);

  globalThis.endEarlyPage = () => {
    ending.abort();
    document.querySelector('.pg-notices')?.replaceChildren();
    try {
      localStorage.removeItem(draftKey + id);
    } catch {
      // Storage is blocked, so nothing was written.
    }
    return uses;
  };
}
