import { siteText } from '../site/llms/site-text.ts';

export async function GET(): Promise<Response> {
  return new Response(await siteText());
}
