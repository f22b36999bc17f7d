import { EDITION, OUR_KEYWORD } from '../conformance/rules/edition.ts';
import { absoluteUrl } from '../site/layout/browser/links.ts';
import { checkedRules } from '../site/requirements/rules.ts';

export function GET(): Response {
  const requirements = checkedRules().map(
    ({ id, title, part, section, level, party, keyword, text, url, vectors, method }) => {
      const settled =
        method.check === 'attest'
          ? { reason: method.reason, look_at: method.lookAt }
          : {
              reason: method.checks.map(({ how }) => how).join(' '),
              coverage: method.coverage,
              ...(method.coverage === 'part' && { unchecked: method.unchecked }),
            };
      return {
        id,
        title,
        part,
        section,
        level,
        party,
        keyword,
        text,
        url: absoluteUrl(url),
        vectors,
        check: method.check,
        ...settled,
      };
    },
  );
  const file = { edition: EDITION, keywords: { ours: OUR_KEYWORD }, requirements };
  return new Response(JSON.stringify(file, null, 2), { headers: { 'Content-Type': 'application/json' } });
}
