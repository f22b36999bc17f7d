import { siteText } from '../site/content/site-text.ts';

export async function GET(): Promise<Response> {
  return new Response(await siteText());
}
