import { withBase } from '../../layout/browser/links.ts';
import { make } from '../../layout/browser/make.ts';
import { isComposing, type SearchDialog } from './dialog.ts';
import { Finder } from './finder.ts';
import type { Hit, Pagefind } from './pagefind.ts';
import styles from './results.css?inline';

const PAGE_SIZE = 8;
const INVITATION = 'Try a requirement id, a name such as promotion_drift, a section such as II 6.5, or plain words.';

async function drawResult(hit: Hit): Promise<HTMLLIElement> {
  const { url, excerpt, meta } = await hit.data();
  const name = make(meta.kind === 'Name' || meta.kind === 'Requirement' ? 'code' : 'b', {}, meta.title);
  const place = make('small', {}, meta.where ? `${meta.kind} · ${meta.where}` : meta.kind);
  return make('li', {}, make('a', { href: withBase(url) }, name, ' ', place, make('p', { innerHTML: excerpt })));
}

/** On a phone, an open menu would lie over a result on the same page. */
function closeMenus(): void {
  document.querySelector<HTMLElement>('[data-mobile-menu-expanded] [aria-controls="starlight__sidebar"]')?.click();
  for (const menu of document.querySelectorAll<HTMLElement>(':popover-open')) menu.hidePopover();
}

/** Adds the list of results to the dialog, and gives the function that fills it for the query in the field. */
export function addResults(
  { dialog, input, status, fail }: SearchDialog,
  pagefind: Pagefind,
  words: readonly string[],
): () => Promise<void> {
  const finder = new Finder(pagefind, words);
  const list = make('ol', {});
  const more = make('button', { type: 'button', className: 'button', hidden: true }, 'More results');
  dialog.append(make('style', {}, styles), make('div', {}, list, more));

  async function show(count = PAGE_SIZE): Promise<void> {
    const query = input.value.trim();
    const isOutdated = (): boolean => query !== input.value.trim();
    const { hits: found, corrected, absent } = await finder.find(query);
    if (isOutdated()) return;
    const items = await Promise.all(found.slice(0, count).map(drawResult));
    if (isOutdated()) return;
    const hadFocus = list.contains(document.activeElement);
    list.replaceChildren(...items);
    if (hadFocus) (list.querySelector('a') ?? input).focus();
    more.hidden = found.length <= count;
    const total = found.length === 1 ? '1 result' : `${found.length || 'No'} results`;
    const reading = corrected ? `, read as “${corrected}”` : '';
    const without = absent.length > 0 ? `. No page has “${absent.join('” or “')}”.` : '';
    status.textContent = query ? `${total} for “${query}”${found.length > 0 ? reading + without : ''}` : INVITATION;
  }

  more.addEventListener('click', () => {
    const count = list.children.length;
    show(count + 2 * PAGE_SIZE).then(() => list.querySelectorAll('a')[count]?.focus(), fail);
  });
  list.addEventListener('click', () => {
    dialog.close();
    closeMenus();
  });
  dialog.addEventListener('keydown', (event) => {
    if ((event.key !== 'ArrowDown' && event.key !== 'ArrowUp') || isComposing(event)) return;
    event.preventDefault();
    const stops: HTMLElement[] = [input, ...list.querySelectorAll('a'), more];
    stops[stops.findIndex((stop) => stop === document.activeElement) + (event.key === 'ArrowDown' ? 1 : -1)]?.focus();
  });
  return show;
}
