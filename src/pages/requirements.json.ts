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
  return new Response(JSON.stringify({ requirements }, null, 2), { headers: { 'Content-Type': 'application/json' } });
}
