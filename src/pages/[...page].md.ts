import type { APIContext, GetStaticPaths } from 'astro';
import { twinFile } from '../site/content/site-text.ts';
import { twins, type Twin } from '../site/content/twins.ts';

export const getStaticPaths: GetStaticPaths = () =>
  twins().map((twin) => ({ params: { page: twin.id }, props: { twin } }));

export async function GET({ props }: APIContext<{ twin: Twin }>): Promise<Response> {
  return new Response(await twinFile(props.twin), { headers: { 'Content-Type': 'text/markdown; charset=utf-8' } });
}
