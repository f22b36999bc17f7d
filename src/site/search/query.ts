import { withBase } from '../links.ts';
import { meaningfulWords, searchKey } from './keys.ts';

export interface Found {
  url: string;
  /** HTML in which `<mark>` surrounds the words that matched. */
  excerpt: string;
  meta: { title: string; kind: string; where: string };
}

export interface Hit {
  id: string;
  score: number;
  data(): Promise<Found>;
}

/** As much of Pagefind's browser interface as the site uses. */
interface Pagefind {
  options(options: object): Promise<void>;
  search(words: string | null, options?: object): Promise<{ results: Hit[] }>;
}

let loading: Promise<Pagefind> | undefined;

async function loadPagefind(): Promise<Pagefind> {
  const pagefind: Pagefind = await import(/* @vite-ignore */ withBase('/pagefind/pagefind.js'));
  await pagefind.options({
    baseUrl: withBase('/'),
    excerptLength: 24,
    ranking: { metaWeights: { kind: 0, where: 0.5 } },
  });
  return pagefind;
}

const FEW_HITS = 3;
const MOST_WORDS_TO_RELAX = 6;

/** Pagefind wants every word in one record. When that finds little, any one word of three or more may be missing. */
async function searchText(pagefind: Pagefind, query: string): Promise<Hit[]> {
  const find = async (words: string[]): Promise<Hit[]> => (await pagefind.search(words.join(' '))).results;
  const words = meaningfulWords(query);
  const strict = await find(words);
  if (strict.length >= FEW_HITS || words.length < 3 || words.length > MOST_WORDS_TO_RELAX || query.includes('"'))
    return strict;
  const relaxed = await Promise.all(words.map((_, left) => find(words.toSpliced(left, 1))));
  return [...strict, ...relaxed.flat().sort((a, b) => b.score - a.score)];
}

/** Searches the site: first what the query names, then the names of which it is a part, then the text. */
export async function search(query: string): Promise<Hit[]> {
  const pagefind = await (loading ??= loadPagefind());
  const key = searchKey(query);
  if (key === '') return [];
  const keyed = async (filter: string): Promise<Hit[]> =>
    (await pagefind.search(null, { filters: { [filter]: key }, sort: { rank: 'asc' } })).results;

  const [exact, partial, text] = await Promise.all([keyed('key'), keyed('part'), searchText(pagefind, query)]);
  const ordered = [...exact.slice(0, 2), ...partial.slice(0, 3), ...exact, ...text, ...partial];
  return [...new Map(ordered.map((hit) => [hit.id, hit])).values()];
}
