/** Keeps the current section in view in a table of contents that is longer than the window. */
export function followContents(): void {
  const pane = document.querySelector('.right-sidebar');
  if (!pane) return;
  new MutationObserver(() => {
    const current = pane.querySelector<HTMLElement>('starlight-toc [aria-current]');
    if (current && !pane.matches(':hover')) pane.scrollTop = current.offsetTop - pane.clientHeight / 2;
  }).observe(pane, { subtree: true, attributeFilter: ['aria-current'] });
}
