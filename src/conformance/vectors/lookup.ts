import { canonicalJson } from '../../protocol/json.ts';
import { isRiskHints } from '../../protocol/risk.ts';
import { skipUnless } from '../skip.ts';
import { mentions, UNKNOWN } from '../subject.ts';
import type { LanguageChecks } from './judge.ts';

/** A server may end a walk with an empty page, so it gets a few more than it has entries. */
const SPARE_PAGES = 3;

export const LOOKUP_CHECKS: LanguageChecks = {
  async 'PIL-LOOKUP-LIST-G'(subject, judge) {
    const reply = judge.action(await subject.lookup('list'));
    const token = reply.at('/catalog_version');
    judge.holds('token', typeof token === 'string', 'a string', token);
    const entries = reply.items('/items');
    const more = entries.length === 0 && reply.at('/next_cursor') !== undefined ? await subject.entries() : [];
    judge.holds('has-entry', entries.length + more.length > 0, 'one or more', entries);
    const lacking = entries.filter((it) => typeof it.risk !== 'string' || !isRiskHints(it.risk_hints));
    judge.without(
      'risk-forms',
      lacking.map(({ id, risk, risk_hints }) => ({ id, risk, risk_hints })),
    );
  },

  async 'PIL-LOOKUP-PAGINATION-G'(subject, judge) {
    const all = (await subject.entries()).map(({ id }) => id);
    skipUnless(all.length >= 2, 'The catalog has fewer than two entries, so there is nothing to page through.');
    const seen: unknown[] = [];
    let cursor: unknown;
    let pages = 0;
    do {
      const reply = judge.action(await subject.lookup('list', { limit: 1, cursor }));
      seen.push(...reply.each('/items', 'id'));
      cursor = reply.at('/next_cursor');
    } while (typeof cursor === 'string' && ++pages < all.length + SPARE_PAGES);

    const missed = all.filter((id) => !seen.includes(id));
    const ended = typeof cursor !== 'string';
    judge.holds('cursor-given', !ended || missed.length === 0, 'a cursor', { 'ended without': missed });
    judge.holds('cursor-ends', ended, `an end within ${pages} pages`, { next_cursor: cursor });
    judge.equal('each-once', seen.toSorted(), [...new Set(all)].sort());
  },

  async 'PIL-LOOKUP-GET-UNKNOWN-B'(subject, judge) {
    const token = await subject.currentToken();
    const reply = judge.action(await subject.lookup('get', { id: UNKNOWN }));
    judge.equal('token', reply.at('/catalog_version'), token);
  },

  async 'PIL-LOOKUP-CHANGED-UNDECLARED-B'(subject, judge) {
    subject.needsUndeclared('catalog.changed_since');
    judge.action(await subject.lookup('changed_since', { catalog_version: await subject.currentToken() }));
  },

  async 'PIL-LOOKUP-UNKNOWN-BASELINE-B'(subject, judge) {
    judge.action(await subject.lookup('changed_since', { catalog_version: UNKNOWN }));
  },

  async 'PIL-CATALOG-VERSION-STABLE-G'(subject, judge) {
    const first = judge.action(await subject.lookup('list')).at('/catalog_version');
    judge.equal('same-token', judge.action(await subject.lookup('list')).at('/catalog_version'), first);
  },

  async 'PIL-CATALOG-VERSION-BUMPS-G'(subject, judge) {
    const changeEntry = subject.hook('changeEntry');
    const first = judge.action(await subject.lookup('list'));
    await changeEntry();
    const second = judge.action(await subject.lookup('list'));
    const [before, after] = [first.at('/catalog_version'), second.at('/catalog_version')];
    // A change on a later page does not show here, so only a complete list can prove the hook idle.
    const idle = canonicalJson(first.at()) === canonicalJson(second.at()) && first.at('/next_cursor') === undefined;
    skipUnless(!idle || first.error !== undefined, 'The changeEntry hook changed nothing that the caller can see.');
    judge.holds('new-token', after !== before, `a token other than ${JSON.stringify(before)}`, after);
  },

  async 'PIL-AUTHZ-INVISIBLE-ENTRY-B'(subject, judge) {
    const { id, nearMiss } = subject.hidden();
    if (subject.target.connectAsOther) {
      const seen = await (await subject.asOtherCaller()).lookup('get', { id });
      skipUnless(seen.at('/entry/id') === id, `The other caller cannot see "${id}" either, so it may not exist.`);
    }
    const hidden = judge.action(await subject.lookup('get', { id }));
    const missing = await subject.lookup('get', { id: UNKNOWN });
    judge.identical('identical', hidden, missing);
    const naming = (value: unknown): boolean => mentions(JSON.stringify(value), id);
    judge.without('not-listed', (await subject.entries()).filter(naming));
    judge.without('not-hinted', (await subject.validate(nearMiss)).need('ValidateResponse').diagnostics.filter(naming));
  },
};
