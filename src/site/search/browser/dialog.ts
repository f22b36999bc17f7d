import styles from './dialog.css?inline';
import { search, type Found, type Hit } from './query.ts';

const PAGE_SIZE = 8;
const INVITATION = 'Try a requirement id, a name such as promotion_drift, a section such as II 6.5, or plain words.';
const FAILURE = import.meta.env.DEV
  ? 'Search works only in a build. Run npm start.'
  : 'The search index could not be loaded. Check your connection, then reload the page.';

function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** Keeps only the text and the marks of an excerpt. */
function excerptNodes(html: string): (Node | string)[] {
  const { childNodes } = new DOMParser().parseFromString(html, 'text/html').body;
  return Array.from(childNodes, ({ nodeName, textContent }) =>
    nodeName === 'MARK' ? make('mark', {}, textContent ?? '') : (textContent ?? ''),
  );
}

function drawResult({ url, excerpt, meta: { title, kind, where } }: Found): HTMLLIElement {
  const name = make(kind === 'Name' || kind === 'Requirement' ? 'code' : 'b', {}, title);
  const place = make('small', {}, where ? `${kind} · ${where}` : kind);
  return make('li', {}, make('a', { href: url }, name, ' ', place, make('p', {}, ...excerptNodes(excerpt))));
}

const input = make('input', {
  type: 'search',
  className: 'field',
  placeholder: 'Search',
  ariaLabel: 'Search the site',
  spellcheck: false,
  autocapitalize: 'off',
});
const close = make('button', { type: 'button', className: 'button quiet' }, 'Close');
const form = make('form', { role: 'search' }, input, close);
const status = make('p', { role: 'status' }, INVITATION);
const list = make('ol', {});
const more = make('button', { type: 'button', className: 'button', hidden: true }, 'More results');
const dialog = make(
  'dialog',
  { className: 'search-dialog', ariaLabel: 'Search' },
  form,
  status,
  make('div', {}, list, more),
);

let hits: Hit[] = [];
let shown = Promise.resolve();

/** Shows the first `count` results, unless the query has changed by the time they arrive. */
async function show(count: number): Promise<void> {
  const query = input.value;
  try {
    const found = await search(query);
    const items = await Promise.all(found.slice(0, count).map((hit) => hit.data()));
    if (query !== input.value) return;
    hits = found;
    list.replaceChildren(...items.map(drawResult));
    more.hidden = hits.length <= count;
    const total = hits.length === 1 ? '1 result' : `${hits.length || 'No'} results`;
    status.textContent = query.trim() ? `${total} for “${query.trim()}”` : INVITATION;
  } catch {
    status.textContent = FAILURE;
  }
}

function moveFocus(event: KeyboardEvent): void {
  // In a search field, Escape would only clear the text.
  if (event.key === 'Escape') dialog.close();
  if (event.key !== 'ArrowDown' && event.key !== 'ArrowUp') return;
  event.preventDefault();
  const stops: HTMLElement[] = [input, ...list.querySelectorAll('a'), more];
  stops[stops.findIndex((stop) => stop === document.activeElement) + (event.key === 'ArrowDown' ? 1 : -1)]?.focus();
}

input.addEventListener('input', () => void (shown = show(PAGE_SIZE)));
form.addEventListener('submit', async (event) => {
  event.preventDefault();
  await shown;
  list.querySelector('a')?.click();
});
more.addEventListener('click', async () => {
  const count = list.children.length;
  await show(count + 2 * PAGE_SIZE);
  list.querySelectorAll('a')[count]?.focus();
});
close.addEventListener('click', () => dialog.close());
dialog.addEventListener('keydown', moveFocus);
dialog.addEventListener('click', ({ target }) => {
  if (target === dialog || (target instanceof Element && target.closest('a'))) dialog.close();
});
document.head.append(make('style', {}, styles));
document.body.append(dialog);

/** Opens the search dialog, with its last query unless another is given. */
export function openSearch(query = input.value): void {
  if (!dialog.open) dialog.showModal();
  input.value = query;
  input.select();
  shown = show(PAGE_SIZE);
}
