// On going Back, a browser puts the view and the next Tab at the address's anchor, however far one had read on from it.

/** How long scrolling must pause to count as ended. Safari limits how often the history may be written. */
const SETTLED_MS = 300;
const BLOCKS = 'main :is(h1, h2, h3, h4, p, li, tr, dt, figure, summary)';

/** Adds to the current entry of the history. `link` is the index of the link that was last followed from there. */
function note(more?: { link: number }): void {
  history.replaceState({ ...history.state, scrollY, ...more }, '');
}

/** Tells whether an element starts in the window, below the masthead. */
function isInView(element: Element): boolean {
  const { top, height } = element.getBoundingClientRect();
  const masthead = document.querySelector('header')?.getBoundingClientRect().bottom ?? 0;
  return height > 0 && top >= masthead && top < innerHeight;
}

/** Focuses the link by which the reader left if it is in view, and otherwise the first text that is. */
function focusReadingPlace(): void {
  const link = document.links[history.state?.link];
  if (link && isInView(link)) return link.focus({ preventScroll: true });
  const block = Array.from(document.querySelectorAll<HTMLElement>(BLOCKS)).find(isInView);
  if (block && !block.matches('summary, [tabindex]')) {
    block.tabIndex = -1;
    block.addEventListener('blur', () => block.removeAttribute('tabindex'), { once: true });
  }
  block?.focus({ preventScroll: true });
}

/** Makes Back, Forward and a reload return both the view and the keyboard to where the reader was. */
export function keepReadingPosition(): void {
  let hasReturned = typeof history.state?.scrollY === 'number';
  let timer: number | undefined;
  addEventListener('scroll', () => {
    clearTimeout(timer);
    timer = window.setTimeout(note, SETTLED_MS);
  });
  const onClick = ({ target }: MouseEvent): void => {
    hasReturned = false;
    note({ link: Array.from(document.links).findIndex((link) => target instanceof Node && link.contains(target)) });
  };
  document.addEventListener('click', onClick, { capture: true });
  addEventListener('hashchange', () => {
    const top: unknown = history.state?.scrollY;
    if (typeof top === 'number') scrollTo({ top });
    hasReturned = typeof top === 'number';
  });

  // The focus moves only when Tab is about to leave from it, so that going Back opens no preview of a term.
  addEventListener('focusin', () => (hasReturned = false));
  addEventListener('keydown', ({ key }) => {
    if (key === 'Tab' && hasReturned) focusReadingPlace();
  });
}
