import { copyText } from '../client/toast.ts';
import { checklist, FIELDS, matches, toQuery, type Filter, type Row } from './filter.ts';

function markdownOf(node: Node): string {
  if (node.nodeName === 'CODE') return `\`${node.textContent}\``;
  if (node.nodeName === 'THEAD') return '';
  if (node instanceof HTMLTableRowElement) return `${Array.from(node.cells, markdownOf).join(' · ')}\n`;
  if (!(node instanceof Element)) return node.textContent?.replace(/\s+/g, ' ') ?? '';
  return Array.from(node.childNodes, markdownOf).join('') + (node.matches('p, li') ? '\n' : '');
}

function readRow(item: HTMLElement): Row {
  const { id = '', party = '', level = '', vectors } = item.dataset;
  const { part = '', section = '' } = item.closest('section')?.dataset ?? {};
  const body = item.querySelector('.statement') ?? item;
  const markdown = markdownOf(body)
    .replace(/\s*\n\s*/g, '\n')
    .trim();
  const permalink = item.querySelector<HTMLAnchorElement>('a.permalink')?.href ?? '';
  return {
    id,
    part,
    section,
    party,
    level,
    hasVectors: vectors === 'some',
    text: body.textContent,
    markdown,
    permalink,
  };
}

function download(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: 'text/markdown' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  URL.revokeObjectURL(href);
}

/** Filters the list of requirements as the form changes, keeps the filter in the URL, and exports the selection. */
export function wireRequirements(form: HTMLFormElement): void {
  const rows = new Map(
    Array.from(document.querySelectorAll<HTMLElement>('li[data-id]'), (item) => [item, readRow(item)]),
  );
  const field = (name: string): HTMLInputElement | null => form.querySelector(`[name="${name}"]`);
  const value = (name: string): string => field(name)?.value.trim() ?? '';
  const selected = (): Row[] => [...rows].filter(([item]) => !item.hidden).map(([, row]) => row);

  const apply = (): void => {
    const filter: Filter = {
      q: value('q'),
      part: value('part'),
      party: value('party'),
      level: value('level'),
      vectors: value('vectors'),
    };
    for (const [item, row] of rows) item.hidden = !matches(row, filter);
    for (const section of document.querySelectorAll<HTMLElement>('section[data-section]')) {
      section.hidden = !section.querySelector('li[data-id]:not([hidden])');
    }
    const count = selected().length;
    const advice = count === 0 ? '. Loosen or clear the filter.' : '';
    form.querySelector('output')?.replaceChildren(`${count} of ${rows.size} requirements${advice}`);
    for (const button of form.querySelectorAll<HTMLButtonElement>('[data-export]')) button.disabled = count === 0;
    history.replaceState(null, '', location.pathname + toQuery(filter) + location.hash);
  };

  const fill = (query: URLSearchParams): void => {
    for (const name of FIELDS) {
      const control = field(name);
      if (!control) continue;
      control.value = query.get(name) ?? '';
      // A value that is not among a list's options reads back as empty, and this selects "all" for it.
      control.value ||= '';
    }
    apply();
  };

  const onClick = (selector: string, act: () => unknown): void =>
    form.querySelector(selector)?.addEventListener('click', act);
  const markdown = (): string => checklist(selected(), location.href);
  onClick('[data-clear]', () => fill(new URLSearchParams()));
  onClick('[data-export="copy"]', () => copyText(markdown(), 'Checklist copied', 'Download the checklist instead.'));
  onClick('[data-export="download"]', () => download('pilotage-requirements.md', markdown()));
  form.addEventListener('input', apply);
  form.addEventListener('submit', (event) => event.preventDefault());
  fill(new URLSearchParams(location.search));
}
