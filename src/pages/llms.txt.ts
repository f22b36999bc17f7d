import { siteMap } from '../site/content/site-text.ts';

export function GET(): Response {
  return new Response(siteMap());
}
