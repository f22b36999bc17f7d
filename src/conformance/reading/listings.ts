import { isArray } from '../../protocol/json.ts';
import type { LoggedCall } from './calls.ts';
import type { LoggedValue } from './field.ts';

/** The fields of an entry that the token follows: all but `revision` (II 5.4). */
export const DEFINED = [
  'kind',
  'name',
  'description',
  'input_schema',
  'output_schema',
  'risk',
  'risk_hints',
  'tags',
  'languages',
];

/** A list, followed from its first page to its last with one filter and under one token. */
export interface PagedListing {
  readonly last: LoggedCall;
  readonly all: readonly LoggedValue[];
  readonly entries: ReadonlyMap<unknown, LoggedValue>;
}

export const tokenOf = ({ body }: LoggedCall): LoggedValue => body.at('catalog_version');

export const entriesOf = ({ body }: LoggedCall): LoggedValue[] =>
  [...body.at('items').items, body.at('entry')].filter(({ exists }) => exists);

export const isUnknownId = ({ args, body, language }: LoggedCall): boolean =>
  args.at('verb').value === 'get' &&
  body.at('error', 'kind').value === 'not_found' &&
  language?.has('catalog') === true;

/** An absent array is an empty one. */
export const fieldOf = (entry: LoggedValue, name: string): string => entry.at(name).json.replace(/^\[\]$/, '');

/** A text that is equal for entries which the token takes to be the same. */
export const contentOf = (entry: LoggedValue): string => DEFINED.map((name) => fieldOf(entry, name)).join();

/** A text that is equal for requests with the same filter, and empty for those with none. */
export const filterOf = ({ args }: LoggedCall): string =>
  ['kind', 'tag', 'q'].flatMap((name) => (args.at(name).exists ? `${name} ${args.at(name).json}` : [])).join(' and ');

/** Tells whether an entry has the kind and the tag that a list asks for. */
export const fitsFilter = ({ args }: LoggedCall, entry: LoggedValue): boolean =>
  (!args.at('kind').exists || entry.at('kind').value === args.at('kind').value) &&
  (!args.at('tag').exists || entry.at('tags').includes(args.at('tag').value));

/** Joins the pages of each list among the lookups of one catalog. */
export function listingsIn(lookups: readonly LoggedCall[]): PagedListing[] {
  const open = new Map<string, LoggedValue[]>();
  return lookups.flatMap((last) => {
    const { args, body } = last;
    if (args.at('verb').value !== 'list' || !isArray(body.at('items').value)) return [];
    const keyOf = (cursor: LoggedValue): string => filterOf(last) + tokenOf(last).json + cursor.json;
    const all = args.at('cursor').exists ? open.get(keyOf(args.at('cursor'))) : [];
    if (!all) return [];
    open.delete(keyOf(args.at('cursor')));
    for (const entry of entriesOf(last)) all.push(entry);
    if (body.at('next_cursor').text === undefined)
      return [{ last, all, entries: new Map(all.map((entry) => [entry.at('id').value, entry])) }];
    open.set(keyOf(body.at('next_cursor')), all);
    return [];
  });
}

/** The listings that have no filter, and so hold the whole catalog. */
export const wholeListingsIn = (lookups: readonly LoggedCall[]): PagedListing[] =>
  listingsIn(lookups).filter(({ last }) => filterOf(last) === '');
