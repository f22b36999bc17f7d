/** The list that a filter form narrows. Each item stands in a `<section>`, which is hidden when it has none left. */
export interface FilteredList<Row> {
  /** What the items are, in the plural. */
  noun: string;
  rows: ReadonlyMap<HTMLElement, Row>;
  matches(row: Row, filter: URLSearchParams): boolean;
  onSelect?(rows: Row[]): void;
}

/** Filters a list as the form changes, and keeps the filter in the URL, under the names of the form's fields. */
export function wireFilter<Row>(form: HTMLFormElement, { noun, rows, matches, onSelect }: FilteredList<Row>): void {
  const controls = Array.from(form.querySelectorAll<HTMLInputElement | HTMLSelectElement>('[name]'));
  const sections = new Set(Array.from(rows.keys()).flatMap((item) => item.closest('section') ?? []));

  function apply(): void {
    const entries = controls.map(({ name, value }) => [name, value.trim()]);
    const filter = new URLSearchParams(entries.filter(([, value]) => value));
    for (const [item, row] of rows) item.hidden = !matches(row, filter);
    const shown = [...rows].filter(([item]) => !item.hidden);
    for (const section of sections) section.hidden = !shown.some(([item]) => section.contains(item));
    const advice = shown.length === 0 ? '. Loosen or clear the filter.' : '';
    form.querySelector('output')?.replaceChildren(`${shown.length} of ${rows.size} ${noun}${advice}`);
    onSelect?.(shown.map(([, row]) => row));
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
