import { withBase } from '../../layout/browser/links.ts';
import { inOwnWords, meaningfulWords, memberKey, searchKey } from './keys.ts';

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

/** Searches the site: what the query names, the names of which it is a part, the member that ends it, then the text. */
export async function search(written: string): Promise<Hit[]> {
  const pagefind = await (loading ??= loadPagefind());
  const query = inOwnWords(written);
  const key = searchKey(query);
  if (key === '') return [];
  const keyed = async (filter: string, value: string | undefined): Promise<Hit[]> =>
    value ? (await pagefind.search(null, { filters: { [filter]: value }, sort: { rank: 'asc' } })).results : [];

  const [exact, partial, text] = await Promise.all([
    keyed('key', key),
    keyed('part', key),
    searchText(pagefind, query),
  ]);
  const member = exact.length > 0 ? [] : await keyed('key', memberKey(query));
  const ordered = [...exact.slice(0, 2), ...partial.slice(0, 3), ...exact, ...member.slice(0, 1), ...text, ...partial];
  return [...new Map(ordered.map((hit) => [hit.id, hit])).values()];
}
