import { withBase } from '../../layout/browser/links.ts';
import { make } from '../../layout/browser/make.ts';
import { isComposing, type SearchDialog } from './dialog.ts';
import { Finder, type SearchRecord } from './finder.ts';
import styles from './results.css?inline';
import { stemOf, wordsOf } from './words.ts';

const PAGE_SIZE = 8;
const EXCERPT_WORDS = 26;
const INVITATION = 'Try a requirement id, a name such as promotion_drift, a section such as II 6.5, or plain words.';

/** Picks the stretch of a text that has the most of the words sought, and marks them. */
function excerpt(content: string, stems: ReadonlySet<string>): (Node | string)[] {
  const words = content.split(' ');
  const found = words.map((word) =>
    wordsOf(word)
      .map(stemOf)
      .find((stem) => stems.has(stem)),
  );
  const variety = (from: number): number => new Set(found.slice(from, from + EXCERPT_WORDS).filter(Boolean)).size;
  const starts = found.flatMap((stem, at) => (stem ? Math.max(0, at - 4) : []));
  const start = starts.reduce((best, at) => (variety(at) > variety(best) ? at : best), 0);
  const end = start + EXCERPT_WORDS;
  const shown = words.slice(start, end).flatMap((word, at) => [found[start + at] ? make('mark', {}, word) : word, ' ']);
  return [start > 0 ? '… ' : '', ...shown, end < words.length ? '…' : ''];
}

function drawResult({ url, title, kind, where, content }: SearchRecord, stems: ReadonlySet<string>): HTMLLIElement {
  const name = make(kind === 'Name' || kind === 'Requirement' ? 'code' : 'b', {}, title);
  const place = make('small', {}, where ? `${kind} · ${where}` : kind);
  return make(
    'li',
    {},
    make('a', { href: withBase(url) }, name, ' ', place, make('p', {}, ...excerpt(content, stems))),
  );
}

/** On a phone, an open menu would lie over a result on the same page. */
function closeMenus(): void {
  document.querySelector<HTMLElement>('[data-mobile-menu-expanded] [aria-controls="starlight__sidebar"]')?.click();
  for (const menu of document.querySelectorAll<HTMLElement>(':popover-open')) menu.hidePopover();
}

/** Adds the list of results to the dialog, and gives the function that fills it for the query in the field. */
export function addResults({ dialog, input, status }: SearchDialog, records: readonly SearchRecord[]): () => void {
  const finder = new Finder(records);
  const list = make('ol', {});
  const more = make('button', { type: 'button', className: 'button', hidden: true }, 'More results');
  dialog.append(make('style', {}, styles), make('div', {}, list, more));

  function show(count = PAGE_SIZE): void {
    const query = input.value.trim();
    const { records: found, stems, corrected, absent } = finder.find(query);
    list.replaceChildren(...found.slice(0, count).map((record) => drawResult(record, stems)));
    more.hidden = found.length <= count;
    const total = found.length === 1 ? '1 result' : `${found.length || 'No'} results`;
    const reading = corrected ? `, read as “${corrected}”` : '';
    const without = absent.length > 0 ? `. No page has “${absent.join('” or “')}”.` : '';
    status.textContent = query ? `${total} for “${query}”${found.length > 0 ? reading + without : ''}` : INVITATION;
  }

  more.addEventListener('click', () => {
    const count = list.children.length;
    show(count + 2 * PAGE_SIZE);
    list.querySelectorAll('a')[count]?.focus();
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
