const TYPING = 'input, textarea, select, [contenteditable], [role="textbox"]';

async function open(query?: string): Promise<void> {
  try {
    (await import('./dialog.ts')).openSearch(query);
  } catch {
    alert('Search could not be loaded. Check your connection, then reload the page.');
  }
}

/** Opens search from a `data-search` button, Ctrl/Cmd+K or `/`. Nothing of it is downloaded until then. */
export function wireSearch(): void {
  for (const button of document.querySelectorAll<HTMLElement>('[data-search]')) {
    button.addEventListener('click', () => void open(button.dataset.search || undefined));
  }
  addEventListener('keydown', (event) => {
    const typing = event.target instanceof Element && event.target.closest(TYPING);
    const wanted = event.ctrlKey || event.metaKey ? event.key === 'k' : event.key === '/' && !typing;
    if (!wanted || event.defaultPrevented) return;
    event.preventDefault();
    void open();
  });
}
