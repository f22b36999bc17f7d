import { canonicalJson } from '../../protocol/json.ts';
import { isRiskHints } from '../../protocol/risk.ts';
import { orSkip } from '../judge.ts';
import { mentions } from '../probe.ts';
import { UNKNOWN, type LanguageChecks } from './check.ts';

/** A server may end a walk with an empty page, so it gets a few more than it has entries. */
const SPARE_PAGES = 3;

export const LOOKUP_CHECKS: LanguageChecks = {
  async 'PIL-LOOKUP-LIST-G'(probe, judge) {
    const reply = judge.action(await probe.lookup('list'));
    const token = reply.at('/catalog_version');
    judge.holds('`catalog_version`', typeof token === 'string', 'a string', token);
    const lacking = reply.items('/items').filter((it) => typeof it.risk !== 'string' || !isRiskHints(it.risk_hints));
    judge.without(
      'both forms of risk',
      lacking.map(({ id, risk, risk_hints }) => ({ id, risk, risk_hints })),
    );
  },

  async 'PIL-LOOKUP-PAGINATION-G'(probe, judge) {
    const all = (await probe.entries()).map(({ id }) => id);
    orSkip(all.length >= 2, 'The catalog has fewer than two entries, so there is nothing to page through.');
    const seen: unknown[] = [];
    let cursor: unknown;
    let pages = 0;
    do {
      const reply = judge.action(await probe.lookup('list', { limit: 1, cursor }));
      seen.push(...reply.each('/items', 'id'));
      cursor = reply.at('/next_cursor');
    } while (typeof cursor === 'string' && ++pages < all.length + SPARE_PAGES);

    const missed = all.filter((id) => !seen.includes(id));
    const ended = typeof cursor !== 'string';
    judge.holds('entries remain', !ended || missed.length === 0, 'a cursor', { 'ended without': missed });
    judge.holds('The last page', ended, `an end within ${pages} pages`, { next_cursor: cursor });
    judge.equal('exactly once', seen.toSorted(), [...new Set(all)].sort());
  },

  async 'PIL-LOOKUP-GET-UNKNOWN-B'(probe, judge) {
    const token = await probe.currentToken();
    const reply = judge.action(await probe.lookup('get', { id: UNKNOWN }));
    judge.equal('beside `error`', reply.at('/catalog_version'), token);
  },

  async 'PIL-LOOKUP-CHANGED-UNDECLARED-B'(probe, judge) {
    probe.needsUndeclared('catalog.changed_since');
    judge.action(await probe.lookup('changed_since', { catalog_version: await probe.currentToken() }));
  },

  async 'PIL-LOOKUP-UNKNOWN-BASELINE-B'(probe, judge) {
    judge.action(await probe.lookup('changed_since', { catalog_version: UNKNOWN }));
  },

  async 'PIL-CATALOG-VERSION-STABLE-G'(probe, judge) {
    const first = judge.action(await probe.lookup('list')).at('/catalog_version');
    judge.equal('the same', judge.action(await probe.lookup('list')).at('/catalog_version'), first);
  },

  async 'PIL-CATALOG-VERSION-BUMPS-G'(probe, judge) {
    const changeEntry = probe.part(probe.binding.changeEntry, 'changeEntry hook');
    const first = judge.action(await probe.lookup('list'));
    await changeEntry.call(probe.binding, probe.means.session);
    const second = judge.action(await probe.lookup('list'));
    const [before, after] = [first.at('/catalog_version'), second.at('/catalog_version')];
    // A change on a later page does not show here, so only a complete list can prove the hook idle.
    const idle = canonicalJson(first.at()) === canonicalJson(second.at()) && first.at('/next_cursor') === undefined;
    orSkip(!idle || first.error !== undefined, 'The changeEntry hook changed nothing that the caller can see.');
    judge.holds('differs', after !== before, `a token other than ${JSON.stringify(before)}`, after);
  },

  async 'PIL-AUTHZ-INVISIBLE-ENTRY-B'(probe, judge) {
    const { id, nearMiss } = probe.part(probe.binding.hidden, 'hidden entry');
    if (probe.means.hasOtherCaller) {
      const seen = await (await probe.asOtherCaller()).lookup('get', { id });
      orSkip(seen.at('/entry/id') === id, `The other caller cannot see "${id}" either, so it may not exist.`);
    }
    const hidden = judge.action(await probe.lookup('get', { id }));
    const missing = await probe.lookup('get', { id: UNKNOWN });
    judge.identical('whole result', hidden, missing);
    const naming = (value: unknown): boolean => mentions(JSON.stringify(value), id);
    judge.without('catalog list', (await probe.entries()).filter(naming));
    judge.without('No hint', (await probe.validate(nearMiss)).need('ValidateResponse').diagnostics.filter(naming));
  },
};
