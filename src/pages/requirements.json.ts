import { absoluteUrl } from '../site/layout/browser/links.ts';
import { specIndex } from '../site/spec/index.ts';

export function GET(): Response {
  const requirements = specIndex().requirements.map(
    ({ id, part, section, level, party, keyword, text, url, vectors }) => {
      return { id, part, section, level, party, keyword, text, url: absoluteUrl(url), vectors };
    },
  );
  return new Response(JSON.stringify({ requirements }, null, 2), { headers: { 'Content-Type': 'application/json' } });
}
