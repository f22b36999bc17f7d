import { downloadText } from '../../../playground/download.ts';
import { copyText } from '../../layout/browser/toast.ts';
import { wireFilter } from '../../layout/browser/filter-form.ts';
import { ruleAsMarkdown } from '../../spec/browser/as-markdown.ts';
import { checklist, matches, type RequirementRow } from './filter.ts';

function readRow(item: HTMLElement): RequirementRow {
  const { id = '', party = '', level = '', ways = '', vectors = '' } = item.dataset;
  const { part = '', section = '' } = item.closest('section')?.dataset ?? {};
  const body = item.querySelector('.statement') ?? item;
  const permalink = item.querySelector<HTMLAnchorElement>('a.permalink')?.href ?? '';
  return {
    id,
    part,
    section,
    party,
    level,
    vectors: vectors.split(' ').filter(Boolean),
    ways: ways.split(' '),
    text: body.textContent,
    markdown: ruleAsMarkdown(body),
    permalink,
  };
}

/** Filters the list of requirements, and exports the selection. */
function wireRequirements(form: HTMLFormElement): void {
  const items = document.querySelectorAll<HTMLElement>('li[data-id]');
  let selected: RequirementRow[] = [];
  wireFilter(form, {
    noun: 'requirements',
    rows: new Map(Array.from(items, (item) => [item, readRow(item)])),
    matches,
    onSelect(rows) {
      selected = rows;
      for (const button of form.querySelectorAll<HTMLButtonElement>('[data-export]'))
        button.disabled = rows.length === 0;
    },
  });

  const onExport = (how: string, act: (markdown: string) => unknown): void =>
    form
      .querySelector(`[data-export="${how}"]`)
      ?.addEventListener('click', () => act(checklist(selected, location.href)));
  onExport('copy', (markdown) => copyText(markdown, 'Checklist copied', 'Download the checklist instead.'));
  onExport('download', (markdown) => downloadText('pilotage-requirements.md', markdown, 'text/markdown'));
}

document.querySelectorAll<HTMLFormElement>('#requirement-filter').forEach(wireRequirements);
