import { FIELDS, matches, type Row } from './filter.ts';

function readRow({ dataset: { polarity = '', target = '', requires = '', text = '' } }: HTMLElement): Row {
  return { polarity, target, requires: requires.split(' ').filter(Boolean), text };
}

/** Filters the catalog as the form changes, and keeps the filter in the URL. */
export function wireFilter(form: HTMLFormElement): void {
  const items = Array.from(document.querySelectorAll<HTMLElement>('li[data-vector]'));
  const controls = FIELDS.flatMap((name) => form.querySelector<HTMLInputElement>(`[name="${name}"]`) ?? []);

  function apply(): void {
    const entries = controls.map(({ name, value }) => [name, value.trim()]);
    const filter = new URLSearchParams(entries.filter(([, value]) => value));
    for (const item of items) item.hidden = !matches(readRow(item), filter);
    for (const group of document.querySelectorAll<HTMLElement>('.vector-group')) {
      group.hidden = !group.querySelector('li:not([hidden])');
    }
    const shown = items.filter(({ hidden }) => !hidden).length;
    const count =
      shown === items.length ? `Showing all ${shown} vectors` : `Showing ${shown} of ${items.length} vectors`;
    form.querySelector('output')?.replaceChildren(shown > 0 ? count : 'No vector matches. Loosen or clear the filter.');
    history.replaceState(null, '', `${location.pathname}${filter.size > 0 ? `?${filter}` : ''}${location.hash}`);
  }

  function fill(query: URLSearchParams): void {
    for (const control of controls) {
      control.value = query.get(control.name) ?? '';
      // A list given a value that it does not have selects nothing. This selects "All".
      control.value ||= '';
    }
    apply();
  }

  form.addEventListener('input', apply);
  form.addEventListener('submit', (event) => event.preventDefault());
  form.querySelector('[data-clear]')?.addEventListener('click', () => fill(new URLSearchParams()));
  fill(new URLSearchParams(location.search));
}
