/** The list that a filter form narrows. Each item stands in a `<section>`, which is hidden when it has none left. */
export interface FilteredList<Row> {
  /** What the items are, in the plural. */
  noun: string;
  rows: ReadonlyMap<HTMLElement, Row>;
  matches(row: Row, filter: URLSearchParams): boolean;
  onSelect?(rows: Row[]): void;
}

/** Finds the option that an address means, in whatever case and with `_` or `-` for a space. */
function optionFor(written: string, { options }: HTMLSelectElement): string | undefined {
  const plain = (words: string): string => words.trim().toLowerCase().replace(/[_-]/g, ' ');
  return Array.from(options).find(({ value, text }) => [value, text].map(plain).includes(plain(written)))?.value;
}

/** Filters a list as the form changes, and keeps the filter in the URL, under the names of the form's fields. */
export function wireFilter<Row>(form: HTMLFormElement, { noun, rows, matches, onSelect }: FilteredList<Row>): void {
  const controls = Array.from(form.querySelectorAll<HTMLInputElement | HTMLSelectElement>('[name]'));
  const presets = form.querySelectorAll<HTMLElement>('[data-preset]');
  const sections = new Set(Array.from(rows.keys()).flatMap((item) => item.closest('section') ?? []));

  function apply(): void {
    const entries = controls.map(({ name, value }) => [name, value.trim()]);
    const filter = new URLSearchParams(entries.filter(([, value]) => value));
    for (const [item, row] of rows) item.hidden = !matches(row, filter);
    const shown = [...rows].filter(([item]) => !item.hidden);
    for (const section of sections) section.hidden = !shown.some(([item]) => section.contains(item));
    const advice = shown.length === 0 ? '. Loosen or clear the filter.' : '';
    form.querySelector('output')?.replaceChildren(`${shown.length} of ${rows.size} ${noun}${advice}`);
    for (const preset of presets) {
      const fields = Array.from(new URLSearchParams(preset.dataset.preset));
      preset.ariaPressed = String(fields.every(([name, value]) => filter.get(name) === value));
    }
    onSelect?.(shown.map(([, row]) => row));
    history.replaceState(
      history.state,
      '',
      `${location.pathname}${filter.size > 0 ? `?${filter}` : ''}${location.hash}`,
    );
  }

  function fill(query = ''): void {
    const asked = new Map(Array.from(new URLSearchParams(query), ([name, value]) => [name.toLowerCase(), value]));
    const ignored: string[] = [];
    for (const control of controls) {
      const written = asked.get(control.name) ?? '';
      const value = control instanceof HTMLSelectElement ? optionFor(written, control) : written;
      if (value === undefined)
        ignored.push(` · “${written}” is no choice of ${control.labels?.[0]?.textContent.trim()}, and was ignored`);
      control.value = value ?? '';
    }
    apply();
    form.querySelector('output')?.append(...ignored);
  }

  /** Sets the fields that a preset names, or clears them if it is pressed already. The other fields stay. */
  function toggle({ dataset, ariaPressed }: HTMLElement): void {
    const fields = new URLSearchParams(dataset.preset);
    for (const control of controls) {
      const value = fields.get(control.name);
      if (value !== null) control.value = ariaPressed === 'true' ? '' : value;
    }
    apply();
  }

  form.addEventListener('input', apply);
  form.addEventListener('submit', (event) => event.preventDefault());
  form.querySelector('[data-clear]')?.addEventListener('click', () => fill());
  // The second click of a double click would take the preset back.
  for (const preset of presets) preset.addEventListener('click', ({ detail }) => detail < 2 && toggle(preset));
  fill(location.search);
}
