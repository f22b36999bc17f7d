import { skipUnless } from '../skip.ts';
import { UNKNOWN } from '../subject.ts';
import type { LanguageChecks } from './judge.ts';

/** A server may end a walk with an empty page, so it gets a few more than it has entries. */
const SPARE_PAGES = 3;

export const LOOKUP_CHECKS: LanguageChecks = {
  async 'PIL-LOOKUP-LIST-G'(subject, judge) {
    const reply = judge.action(await subject.lookup('list'));
    judge.keeps('token', 'lookup-carries-version');
    const entries = reply.items('/items');
    const more = entries.length === 0 && reply.at('/next_cursor') !== undefined ? await subject.entries() : [];
    judge.holds('has-entry', entries.length + more.length > 0, 'one or more', entries);
    judge.keeps('risk-forms', 'risk-both-forms');
  },

  async 'PIL-LOOKUP-PAGINATION-G'(subject, judge) {
    const all = (await subject.entries()).map(({ id }) => id);
    skipUnless(all.length >= 2, 'The catalog has fewer than two entries, so there is nothing to page through.');
    const seen: unknown[] = [];
    let cursor: unknown;
    let pages = 0;
    do {
      const reply = judge.action(await subject.lookup('list', { limit: 1, cursor }));
      for (const id of reply.each('/items', 'id')) seen.push(id);
      cursor = reply.at('/next_cursor');
    } while (typeof cursor === 'string' && ++pages < all.length + SPARE_PAGES);

    judge.keeps('cursor-given', 'lookup-next-cursor');
    judge.holds('cursor-ends', typeof cursor !== 'string', `an end within ${pages} pages`, { next_cursor: cursor });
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
    subject.hook('changeEntry');
    judge.action(await subject.lookup('list'));
    await judge.passes('new-token', 'catalog-version-changes', subject);
    judge.action(await subject.lookup('list'));
  },

  async 'PIL-AUTHZ-INVISIBLE-ENTRY-B'(subject, judge) {
    await judge.passes('not-listed', 'catalog-authorization-scope', subject);
    const { id } = subject.hidden();
    const hidden = judge.action(await subject.lookup('get', { id }));
    const missing = await subject.lookup('get', { id: UNKNOWN });
    judge.identical('identical', hidden, missing);
    await judge.passes('not-hinted', 'hints-visible-only', subject);
  },
};
