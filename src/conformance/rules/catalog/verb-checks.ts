import { isArray } from '../../../protocol/json.ts';
import { gistOf, hasMembers, must, type Observations } from '../../judging/check.ts';
import type { LoggedCall } from '../../reading/calls.ts';
import type { ParsedLog } from '../../reading/index.ts';
import { groupBy } from '../../reading/messages.ts';
import { byCatalog } from '../../reading/runs.ts';
import {
  contentOf,
  filterOf,
  fitsFilter,
  listingsIn,
  tokenOf,
  wholeListingsIn,
  type PagedListing,
} from '../../reading/listings.ts';

function* listsAsAsked(call: LoggedCall): Observations {
  const [limit, items] = [call.args.at('limit'), call.body.at('items')];
  if (typeof limit.value === 'number')
    yield must(
      items.items.length <= limit.value,
      `A list with the limit ${limit} has ${items.items.length} entries.`,
      items,
      limit,
    );
  // A list may leave out the tags that a get gives, so an entry without them shows nothing.
  for (const entry of items.items.filter((it) => it.at('tags').exists || !call.args.at('tag').exists))
    yield must(
      fitsFilter(call, entry),
      `The list for ${filterOf(call)} has the entry ${entry.at('id')}, which does not match that filter.`,
      entry,
    );
}

function* getsAsAsked({ args, body }: LoggedCall): Observations {
  const [asked, given] = [args.at('id'), body.at('entry', 'id')];
  // The names of some Languages know no case.
  if (asked.text !== undefined)
    yield must(
      given.text?.toLowerCase() === asked.text.toLowerCase(),
      `A get request for ${asked} is answered with an entry whose id is ${given}.`,
      given,
      asked,
    );
}

/** Compares the answer to `changed_since` with the catalog as it was listed under each of the two tokens. */
function* reportsChanges(call: LoggedCall, listings: ReadonlyMap<unknown, PagedListing>): Observations {
  const [since, changes] = [call.args.at('catalog_version'), call.body.at('changes')];
  for (const change of changes.items)
    yield* hasMembers(change, 'a change', { id: 'a string', change: ['added', 'removed', 'modified'] });
  if (since.value === tokenOf(call).value)
    yield must(
      changes.items.length === 0,
      `The catalog_version is still ${since}, but changed_since reports changes after that version.`,
      changes,
    );
  const [before, after] = [listings.get(since.value)?.entries, listings.get(tokenOf(call).value)?.entries];
  if (!before || !after) return;
  const reported = groupBy(changes.items, (change) => change.at('id').value);
  for (const id of new Set([...before.keys(), ...after.keys()])) {
    const [old, now] = [before.get(id), after.get(id)];
    if (old && now && contentOf(old) === contentOf(now)) continue;
    const due = !old ? 'added' : now ? 'modified' : 'removed';
    yield must(
      reported.get(id)?.some((change) => change.at('change').value === due) ?? false,
      `The entry ${JSON.stringify(id)} was ${due} after ${since}, and changed_since does not say so.`,
      changes,
      now ?? old,
    );
  }
}

/** How a search matches is up to the Server, but one that ignores its text gives the plain list every time. */
function* searches(lookups: readonly LoggedCall[], listings: ReadonlyMap<unknown, PagedListing>): Observations {
  const ids = ({ all }: PagedListing): string => all.map((entry) => entry.at('id').json).join();
  const searched = listingsIn(lookups).filter(
    ({ last }) => last.byTester && last.language?.has('catalog.search') && filterOf(last).startsWith('q '),
  );
  for (const [token, found] of groupBy(searched, ({ last }) => tokenOf(last).value)) {
    const whole = listings.get(token);
    if (whole && whole.all.length > 1 && new Set(found.map(({ last }) => filterOf(last))).size > 1)
      yield must(
        found.some((listing) => ids(listing) !== ids(whole)),
        'Every search gives the whole catalog in its usual order, whatever the text.',
        found[0]?.last.body.at('items'),
        found[0]?.last.args.at('q'),
      );
  }
}

/** Observes that the verbs of a declared catalog do what II 6.3 says of them. */
export function* servesCatalog({ callsTo }: ParsedLog): Observations {
  const calls = callsTo('lookup').filter(({ language, isConsidered }) => isConsidered && language?.has('catalog'));
  for (const lookups of byCatalog(calls)) {
    const listings = new Map(wholeListingsIn(lookups).map((listing) => [tokenOf(listing.last).value, listing]));
    const issued = new Map<string, LoggedCall>();
    let latest: LoggedCall | undefined;
    for (const call of lookups) {
      const { args, body, channel } = call;
      const verb = args.at('verb').value;
      if (channel === 'answer') {
        if (verb === 'list') yield* listsAsAsked(call);
        if (verb === 'get') yield* getsAsAsked(call);
        if (verb === 'changed_since' && call.language?.has('catalog.changed_since'))
          yield* reportsChanges(call, listings);
        if (isArray(body.at('items').value)) issued.set(filterOf(call) + body.at('next_cursor').json, call);
        latest = call;
      } else if (verb === 'list' && call.byTester && args.at('cursor').exists) {
        if (issued.get(filterOf(call) + args.at('cursor').json)?.spell === call.spell)
          yield must(false, 'The Server refuses a cursor that it has just given.', gistOf(call), args.at('cursor'));
      } else if (verb === 'get' && args.keys.length === 3 && (call.byTester || tokenOf(call).exists)) {
        const token = tokenOf(call).exists ? tokenOf(call) : latest?.spell === call.spell ? tokenOf(latest) : undefined;
        const listed = token && listings.get(token.value)?.entries.get(args.at('id').value);
        if (listed)
          yield must(
            false,
            `The catalog lists the entry ${args.at('id')}, but the Server refuses a get request for that entry.`,
            gistOf(call),
            listed,
          );
      }
    }
    yield* searches(lookups, listings);
  }
}
