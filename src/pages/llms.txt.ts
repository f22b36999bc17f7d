import { siteMap } from '../site/llms/site-text.ts';

export function GET(): Response {
  return new Response(siteMap());
}
