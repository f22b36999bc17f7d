import { copyText, toast } from './toast.ts';

/** Makes a requirement's label copy its permalink or cite it, and a code block's button copy its code. */
export function wireCopying(): void {
  document.addEventListener('click', (event) => {
    if (!(event.target instanceof Element) || event.ctrlKey || event.metaKey || event.shiftKey) return;
    const link = event.target.closest<HTMLAnchorElement>('a.permalink');
    const code = event.target.closest('.copy-code')?.closest('.code-frame')?.querySelector('pre');
    const cite = event.target.closest<HTMLElement>('button.cite');
    const menu = document.getElementById('cite-menu');
    if (link) {
      event.preventDefault();
      void copyText(link.href, 'Permalink copied', `The permalink is ${link.href}`);
    } else if (code) {
      void copyText(code.textContent, 'Code copied', 'Select the code and copy it by hand.');
    } else if (cite && menu) {
      import('../../spec/browser/cite.ts').then(
        ({ openCiteMenu }) => openCiteMenu(cite, menu),
        () => toast('The menu could not be loaded. Check the network, and reload the page.'),
      );
    }
  });
}
