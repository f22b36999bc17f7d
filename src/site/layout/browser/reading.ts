// The script of every page inside Starlight's frame.
import { correctInstallLine } from '../../install/browser/correct-line.ts';
import { copyPage } from './copy-page.ts';
import { keepReadingPosition } from './reading-position.ts';
import { wireTermPreviews } from './term-preview.ts';
import { copyText, toast } from './toast.ts';

/** Makes a requirement's label copy its permalink or cite it, and the Copy buttons copy their code or page. */
function wireCopying(): void {
  document.addEventListener('click', (event) => {
    if (!(event.target instanceof Element) || event.ctrlKey || event.metaKey || event.shiftKey) return;
    const link = event.target.closest<HTMLAnchorElement>('a.permalink');
    const code = event.target.closest('.copy-code')?.closest('.code-frame')?.querySelector('pre');
    const twin = event.target.closest('[data-copy-page]')?.getAttribute('data-copy-page');
    const cite = event.target.closest<HTMLElement>('button.cite');
    const menu = document.getElementById('cite-menu');
    if (link) {
      event.preventDefault();
      void copyText(link.href, 'Permalink copied', `The permalink is ${link.href}`);
    } else if (code) {
      void copyText(code.textContent, 'Code copied', 'Select the code and copy it by hand.');
    } else if (twin) {
      void copyPage(twin);
    } else if (cite && menu) {
      import('../../spec/browser/cite.ts').then(
        ({ openCiteMenu }) => openCiteMenu(cite, menu),
        () => toast('The menu could not be loaded. Check the network, and reload the page.'),
      );
    }
  });
}

/** Keeps the current section in view in a table of contents that is longer than the window. */
function followContents(): void {
  const pane = document.querySelector('.right-sidebar');
  if (!pane) return;
  new MutationObserver(() => {
    const current = pane.querySelector<HTMLElement>('starlight-toc [aria-current]');
    if (current && !pane.matches(':hover')) pane.scrollTop = current.offsetTop - pane.clientHeight / 2;
  }).observe(pane, { subtree: true, attributeFilter: ['aria-current'] });
}

/** Lets the keyboard reach a table only while it is too wide for the page and so scrolls. */
function wireScrollers(): void {
  const observer = new ResizeObserver((entries) => {
    for (const { target } of entries) {
      if (target.scrollWidth > target.clientWidth) target.setAttribute('tabindex', '0');
      else target.removeAttribute('tabindex');
    }
  });
  for (const table of document.querySelectorAll('main table:not([tabindex])')) observer.observe(table);
}

wireCopying();
keepReadingPosition();
wireTermPreviews();
wireScrollers();
followContents();
void correctInstallLine();
