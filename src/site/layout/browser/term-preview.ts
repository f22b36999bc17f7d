const DELAY_MS = 250;
const GAP = 8;

/**
 * Shows a term's definition while its link has the pointer or the focus. The pointer can move onto the preview, and
 * Escape dismisses it (WCAG 1.4.13).
 */
export function wireTermPreviews(): void {
  const preview = Object.assign(document.createElement('div'), {
    className: 'term-preview',
    role: 'tooltip',
    hidden: true,
  });
  document.body.append(preview);
  let timer: number | undefined;

  const show = (link: Element | null): void => {
    clearTimeout(timer);
    const definition = document.getElementById(link?.getAttribute('aria-describedby') ?? '');
    preview.hidden = !definition;
    if (!link || !definition) return;
    preview.replaceChildren(...definition.cloneNode(true).childNodes);
    preview.style.left = '0';
    const { left, top, bottom } = link.getBoundingClientRect();
    const { width, height } = preview.getBoundingClientRect();
    const fitsBelow = bottom + GAP + height < innerHeight || top < height + GAP;
    preview.style.left = `${Math.max(GAP, Math.min(left, document.documentElement.clientWidth - width - GAP))}px`;
    preview.style.top = `${scrollY + (fitsBelow ? bottom + GAP : top - GAP - height)}px`;
  };
  const termAt = ({ target }: Event): Element | null => (target instanceof Element ? target.closest('a.term') : null);

  document.addEventListener('pointerover', (event) => {
    clearTimeout(timer);
    if (event.pointerType === 'touch' || (event.target instanceof Node && preview.contains(event.target))) return;
    timer = window.setTimeout(() => show(termAt(event) ?? document.querySelector('a.term:focus-visible')), DELAY_MS);
  });
  document.addEventListener('focusin', (event) => show(termAt(event)));
  document.addEventListener('focusout', () => show(null));
  document.addEventListener('keydown', ({ key }) => key === 'Escape' && show(null));
  addEventListener('hashchange', () => show(null));
}
