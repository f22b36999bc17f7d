import type { APIContext, GetStaticPaths } from 'astro';
import type { ContentPage } from '../../site/content/pages.ts';
import { partPages, partText } from '../../site/content/site-text.ts';

export const getStaticPaths: GetStaticPaths = () =>
  partPages().map((page) => ({ params: { part: page.id.slice('spec/'.length) }, props: { page } }));

export async function GET({ props }: APIContext<{ page: ContentPage }>): Promise<Response> {
  return new Response(await partText(props.page), { headers: { 'Content-Type': 'text/markdown; charset=utf-8' } });
}
