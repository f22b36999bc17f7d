import { CATALOG_TOOL } from '../../../protocol/constants.ts';
import { gistOf, hasMembers, must, refuses, repeats, type LogCheck, type LogObservation } from '../../judging/check.ts';
import type { LoggedCall } from '../../reading/calls.ts';
import type { LoggedValue } from '../../reading/field.ts';
import type { ParsedLog } from '../../reading/index.ts';
import { groupBy } from '../../reading/messages.ts';
import { byCatalog } from '../../reading/runs.ts';
import type { ByRule } from '../method.ts';
import {
  contentOf,
  DEFINED,
  entriesOf,
  fieldOf,
  filterOf,
  fitsFilter,
  isUnknownId,
  listingsIn,
  tokenOf,
  wholeListingsIn,
  type PagedListing,
} from '../../reading/listings.ts';

/** Two listings with more exchanges than this between them are not compared across a Run. */
const MOST_APART = 100;

const carriesToken = (call: LoggedCall, what: string): LogObservation =>
  must(
    tokenOf(call).text !== undefined,
    `The catalog_version of ${what} is ${tokenOf(call)}, and must be a string.`,
    tokenOf(call),
  );

const lookupsCarry = ({ answersTo }: ParsedLog): LogObservation[] =>
  answersTo('lookup').map((call) => carriesToken(call, 'a lookup response'));
const errorsCarry = ({ callsTo }: ParsedLog): LogObservation[] =>
  callsTo('lookup')
    .filter(isUnknownId)
    .map((call) => carriesToken(call, 'the error for an unknown entry'));
const validationsCarry = ({ answersTo }: ParsedLog): LogObservation[] =>
  answersTo('validate')
    .filter(({ language }) => language?.has('catalog'))
    .map((call) => carriesToken(call, 'a validate response'));

/** Compares the token of some calls with that of the lookups on either side, if nothing else happened in between. */
function areCurrent({ calls }: ParsedLog, isWanted: (call: LoggedCall) => boolean): LogObservation[] {
  return byCatalog(calls.filter((call) => tokenOf(call).exists)).flatMap((group) => {
    const lookups = group.filter(({ operation, channel }) => operation === 'lookup' && channel === 'answer');
    return group.filter(isWanted).flatMap((call) => {
      const [before, after] = [
        lookups.findLast(({ index }) => index < call.index),
        lookups.find(({ index }) => index > call.index),
      ];
      if (before?.spell !== call.spell || after?.spell !== call.spell || tokenOf(before).value !== tokenOf(after).value)
        return [];
      return [
        must(
          tokenOf(call).value === tokenOf(before).value,
          `The response has the catalog_version ${tokenOf(call)}, but the catalog had ${tokenOf(before)} just before and just after.`,
          tokenOf(call),
          tokenOf(before),
        ),
      ];
    });
  });
}

/** The checks on the catalog and its token. */
export const CATALOG_CHECKS: ByRule<LogCheck> = {
  'catalog-entry-fields': {
    how: 'Every catalog entry must have the defined fields and an id that is unique in its list. An entry that a plan or a trace calls must also have an `input_schema`.',
    unchecked:
      'Only the guide says which kinds of entry are callable, so the harness notices a missing `input_schema` only if a program calls the entry. The harness does not check that an id stays the same over time.',
    needs: 'a catalog entry',
    only: 'catalog',
    *observe({ entries, answersTo, plans, traces }) {
      const called = new Set(
        [...plans, ...traces].flatMap(({ field, call }) =>
          field.at('steps').items.map((step) => call.session.server + step.at('calls').json),
        ),
      );
      for (const { field, call } of entries) {
        yield* hasMembers(field, `the entry ${field.at('id')}`, {
          id: 'a string',
          kind: 'a string',
          name: 'a string',
          risk: 'a string',
          risk_hints: 'an object',
          'description?': 'a string',
          [called.has(call.session.server + field.at('id').json) ? 'input_schema' : 'input_schema?']: 'a schema',
          ...(field.at('output_schema').value !== null && { 'output_schema?': 'a schema' }),
          'tags?': 'an array of strings',
          'languages?': 'an array of strings',
          'revision?': 'a string',
        });
      }
      const lookups = answersTo('lookup');
      for (const list of [
        ...lookups.map(entriesOf),
        ...byCatalog(lookups)
          .flatMap(listingsIn)
          .map(({ all }) => all),
      ]) {
        for (const [entry, earlier] of repeats(list, (it) => it.at('id').json))
          yield must(false, `Two entries have the id ${entry.at('id')}.`, entry.at('id'), earlier.at('id'));
      }
    },
  },
  'catalog-version-carried': {
    how: 'Every lookup response must have a `catalog_version`, and so must every validate response of a Language with a catalog.',
    unchecked: 'A lookup that is answered with a request error is not judged here.',
    needs: 'a lookup or a validation',
    only: 'catalog',
    observe: (log) => [...lookupsCarry(log), ...validationsCarry(log)],
  },
  'lookup-carries-version': {
    how: 'Every lookup response must have a `catalog_version`, the error for an unknown entry included.',
    unchecked:
      'The only request error that is judged is the error for an unknown entry, because the rule does not say which other errors relate to the catalog.',
    needs: 'a lookup',
    only: 'catalog',
    observe: (log) => [...lookupsCarry(log), ...errorsCarry(log)],
  },
  'lookup-error-carries-version': {
    how: 'The `not_found` error for an unknown entry must have a `catalog_version`. The value must match that of the lookups just before and just after.',
    unchecked:
      'The harness knows the current `catalog_version` only if the lookups just before and just after agree on it. An outdated version that is sent just after a change may therefore pass.',
    needs: 'a get request for an unknown entry',
    only: 'catalog',
    observe: (log) => [...errorsCarry(log), ...areCurrent(log, isUnknownId)],
  },
  'validate-current-snapshot': {
    how: 'A validate response must have a `catalog_version`. The value must match that of the lookups just before and just after.',
    unchecked:
      'The harness does not notice a validator that reports the current `catalog_version` but checks the program against an older catalog.',
    needs: 'a validation',
    hook: 'programs.valid',
    only: 'catalog',
    observe: (log) => [...validationsCarry(log), ...areCurrent(log, ({ operation }) => operation === 'validate')],
  },
  'catalog-version-changes': {
    how: 'Whenever the log shows that an entry was changed, added or removed, the `catalog_version` must have changed too.',
    unchecked: 'A change is noticed only if the catalog is read both before and after it.',
    needs: 'a catalog that is read before and after a change',
    hook: 'changeEntry',
    only: 'catalog',
    *observe({ callsTo }) {
      const moved = (later: LoggedCall, earlier: LoggedCall, what: string, ...fields: LoggedValue[]): LogObservation =>
        must(
          tokenOf(later).value !== tokenOf(earlier).value,
          `${what}, and the catalog_version is still ${tokenOf(later)}.`,
          tokenOf(later),
          tokenOf(earlier),
          ...fields,
        );
      for (const lookups of byCatalog(callsTo('lookup').filter((call) => tokenOf(call).exists))) {
        const seen = lookups.flatMap((call) =>
          isUnknownId(call)
            ? [{ call, id: call.args.at('id'), entry: call.body.at('entry') }]
            : entriesOf(call).map((entry) => ({ call, id: entry.at('id'), entry })),
        );
        for (const [later, earlier] of repeats(seen, ({ id }) => id.json)) {
          if (later.entry.exists !== earlier.entry.exists)
            yield moved(later.call, earlier.call, `The entry ${later.id} was added or removed`);
          // A list may leave out an optional field that a get gives.
          const isSameVerb = later.call.args.at('verb').value === earlier.call.args.at('verb').value;
          const changed = DEFINED.find((name) => {
            const [now, then] = [fieldOf(later.entry, name), fieldOf(earlier.entry, name)];
            return now !== then && (isSameVerb || (now !== '' && then !== ''));
          });
          if (changed && later.call !== earlier.call)
            yield moved(
              later.call,
              earlier.call,
              `The ${changed} of the entry ${later.id} changed`,
              later.entry.at(changed),
            );
        }
        for (const [later, earlier] of repeats(wholeListingsIn(lookups), () => '')) {
          const isSameSize = later.last.args.at('limit').value === earlier.last.args.at('limit').value;
          if (isSameSize && later.entries.size !== earlier.entries.size)
            yield moved(
              later.last,
              earlier.last,
              `The catalog went from ${earlier.entries.size} entries to ${later.entries.size}`,
            );
        }
      }
    },
  },
  'catalog-version-stable': {
    how: 'The whole catalog is listed several times, with at most one Run in between. If the entries are the same, the `catalog_version` should be the same.',
    unchecked:
      'The harness does not check whether the `catalog_version` changes for other reasons, such as a restart or the passing of time.',
    needs: 'the whole catalog, listed twice',
    only: 'catalog',
    *observe({ answersTo, messages, runs }) {
      const content = ({ entries }: PagedListing): string =>
        [...entries]
          .map(([, entry]) => `${entry.at('id').json} ${contentOf(entry)}`)
          .sort()
          .join();
      const runsAt = new Set(runs.map(({ index }) => index));
      const lookupsAt = new Set([...answersTo('validate'), ...answersTo('lookup')].map(({ index }) => index));
      // Two actions could change an entry and change it back, and the token may then be a new one.
      const isOneRunApart = (later: LoggedCall, earlier: LoggedCall): boolean => {
        if (!later.byTester || later.index - earlier.index > MOST_APART) return false;
        const actions = messages
          .slice(earlier.index + 1, later.index)
          .filter(({ tool, index }) => tool !== undefined && tool !== CATALOG_TOOL && !lookupsAt.has(index));
        return actions.length === 1 && actions.every(({ index }) => runsAt.has(index));
      };
      for (const lookups of byCatalog(answersTo('lookup'))) {
        for (const [{ last }, earlier] of repeats(wholeListingsIn(lookups), content)) {
          if (last.spell === earlier.last.spell || isOneRunApart(last, earlier.last))
            yield must(
              tokenOf(last).value === tokenOf(earlier.last).value,
              'The catalog_version changed, although no entry changed.',
              tokenOf(last),
              tokenOf(earlier.last),
            );
        }
      }
    },
  },
  'lookup-next-cursor': {
    how: 'The harness reads lists to their last page, with several page sizes, both with and without a filter. Each list must hold every matching entry that another lookup shows under the same `catalog_version`.',
    unchecked: 'A list that stops early is noticed only if another lookup shows an entry that it left out.',
    needs: 'a list that is read in pages',
    only: 'catalog',
    *observe({ answersTo }) {
      const states = byCatalog(answersTo('lookup').filter((call) => tokenOf(call).exists)).flatMap((lookups) => [
        ...groupBy(lookups, (call) => tokenOf(call).json).values(),
      ]);
      const distinct = (calls: readonly LoggedCall[] = []): LoggedValue[] => [
        ...new Map(calls.flatMap(entriesOf).map((entry) => [entry.at('id').value, entry])).values(),
      ];
      for (const lookups of states.filter(({ length }) => length > 1)) {
        const known = distinct(lookups);
        const found = new Map([...groupBy(lookups, filterOf)].map(([filter, calls]) => [filter, distinct(calls)]));
        for (const { last, entries } of listingsIn(lookups)) {
          // What a text matches is up to the Server, so a search is compared only with the same search.
          const due = last.args.at('q').exists ? (found.get(filterOf(last)) ?? []) : known;
          const missing = due.find((entry) => !entries.has(entry.at('id').value) && fitsFilter(last, entry));
          yield must(
            !missing,
            `The list${filterOf(last) && ` for ${filterOf(last)}`} ends with no next_cursor, although it has not given the entry ${missing?.at('id')}.`,
            last.body.at('next_cursor'),
            missing?.at('id'),
          );
        }
      }
    },
  },
  'unknown-baseline-error': {
    how: 'If the Server refuses a well-formed `changed_since` request, the error kind must be `unknown_baseline`. A request with a `catalog_version` that the harness made up must get that error.',
    unchecked: 'A `catalog_version` that the Server once gave and has since forgotten is not tried.',
    needs: 'a changed_since request with an unknown catalog_version',
    only: 'catalog.changed_since',
    *observe({ callsTo, messages }) {
      const issued = new Set(messages.map(({ body }) => body.at('catalog_version').value));
      for (const call of callsTo('lookup')) {
        const { args } = call;
        const token = args.at('catalog_version');
        if (
          !call.isConsidered ||
          !call.language?.has('catalog.changed_since') ||
          !token.exists ||
          args.keys.length !== 3 ||
          args.at('verb').value !== 'changed_since'
        )
          continue;
        const isMadeUp = call.byTester && !issued.has(token.value);
        if (call.channel !== 'answer' || isMadeUp)
          yield {
            ...refuses(
              call,
              'unknown_baseline',
              `asks for the changes since ${token}, and the Server cannot compute those changes`,
            ),
            fields: [gistOf(call), token],
          };
      }
    },
  },
};
