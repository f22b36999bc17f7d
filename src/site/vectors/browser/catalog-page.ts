// The script of /vectors/.
import { wireFilter } from '../../layout/browser/filter-form.ts';
import { matches, type VectorRow } from './filter.ts';
import { wireRunAll } from './run-all.ts';
import { wireYourServer } from './your-server.ts';

function readRow({ dataset: { polarity = '', target = '', requires = '', text = '' } }: HTMLElement): VectorRow {
  return { polarity, target, requires: requires.split(' ').filter(Boolean), text };
}

/** Keeps the groups that the filter has emptied out of both tables of contents. */
function trimContents(): void {
  for (const heading of document.querySelectorAll('.vector-group > h3')) {
    for (const link of document.querySelectorAll(`nav a[href="#${heading.id}"]`)) {
      link.closest('li')?.toggleAttribute('hidden', heading.closest('[hidden]') !== null);
    }
  }
}

const form = document.querySelector<HTMLFormElement>('#vector-filter');
const items = document.querySelectorAll<HTMLElement>('li[data-vector]');
const rows = new Map(Array.from(items, (item) => [item, readRow(item)]));
if (form) wireFilter(form, { noun: 'vectors', rows, matches, onSelect: trimContents });
document.querySelectorAll<HTMLElement>('#run-all').forEach(wireRunAll);
document.querySelectorAll<HTMLElement>('.your-server').forEach(wireYourServer);
