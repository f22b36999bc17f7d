import type { Hit, Pagefind } from './pagefind.ts';
import { american, british, isSlipFor, keyOf, spaced, wordsOf } from './spelling.ts';
import { inOwnWords, meaningful, termsFor } from './words.ts';

export interface Findings {
  readonly hits: readonly Hit[];
  /** The query as it was read, if a word of it is nowhere on the site and a near one is. */
  readonly corrected?: string;
  /** The words that are nowhere on the site, and that the hits were found without. */
  readonly absent: readonly string[];
}

const MOST_WORDS = 12;
const EVERYDAY_WEIGHT = 0.8;
const DEFINING_WEIGHT = 1.2;
const REMARK_WEIGHT = 0.6;

/** Hits by the id of their record. */
type Hits = Map<string, Hit>;

const byScore = (a: Hit, b: Hit): number => b.score - a.score;

/** Keeps the first hit of each record. */
function byRecord(hits: readonly Hit[]): Hits {
  const first: Hits = new Map();
  for (const hit of hits) if (!first.has(hit.id)) first.set(hit.id, hit);
  return first;
}

/** Adds up Pagefind's scores for the single words. Asked for several at once, it finds only records that have all. */
function merge(perWord: readonly Hits[], defining: Hits, remarks: Hits): Hit[] {
  const present = perWord.filter(({ size }) => size > 0);
  const strongest = byRecord(present.flatMap((hits) => [...hits.values()]).sort(byScore));
  const merged = [...strongest].flatMap(([id, hit]) => {
    const scores = present.flatMap((hits) => hits.get(id)?.score ?? []);
    if (scores.length < Math.min(present.length / 2, 2)) return [];
    const weight = defining.has(id) ? DEFINING_WEIGHT : remarks.has(id) ? REMARK_WEIGHT : 1;
    return { ...hit, score: scores.reduce((sum, score) => sum + score) * Math.sqrt(scores.length) * weight };
  });
  return merged.sort(byScore);
}

/** Turns what a reader types into Pagefind's searches, and joins their results. */
export class Finder {
  readonly #pagefind: Pagefind;
  /** The words of the site, the most frequent first. */
  readonly #words: readonly string[];

  constructor(pagefind: Pagefind, words: readonly string[]) {
    this.#pagefind = pagefind;
    this.#words = words;
  }

  /** Finds what the query names, the wire names of which it is a part, the member that ends it, and then the text. */
  async find(written: string): Promise<Findings> {
    const splitIfUnknown = (name: string): string => (this.#words.includes(name.toLowerCase()) ? name : spaced(name));
    const query = inOwnWords(written).replace(/\w+/g, splitIfUnknown);
    const typed = wordsOf(query).slice(0, MOST_WORDS);
    const words = await Promise.all(typed.map((word) => this.#correct(word)));
    const sought = [...new Set(meaningful(words))];
    const member = /^[a-z_][\w.[\]]*\.([a-z_]\w*)$/i.exec(query)?.[1] ?? '';
    const [asTyped, whole, gist, ending, longer, defining, remarks, perWord, phrases] = await Promise.all([
      this.#named(typed),
      this.#named(words),
      this.#named(sought),
      this.#named([member]),
      this.#filed('part', keyOf(words.join(' '))),
      this.#filed('role', 'defines'),
      this.#filed('role', 'remarks'),
      Promise.all(sought.map((word) => this.#matches(word))),
      Promise.all(Array.from(query.matchAll(/["“](.+?)["”]/g), ([, phrase]) => this.#search(`"${phrase}"`))),
    ]);
    const named = [asTyped, whole, gist].find((hits) => hits.length > 0) ?? ending.slice(0, 1);
    const inText = merge(perWord, byRecord(defining), byRecord(remarks));
    const order = [...named.slice(0, 2), ...longer.slice(0, 3), ...named, ...inText, ...longer];
    const quoted = phrases.map(byRecord);
    const absent = sought.filter((_, at) => perWord[at]?.size === 0);
    // Where a record has all of the words, the excerpt of this search marks them all.
    const together = byRecord(await this.#search(sought.filter((word) => this.#words.includes(word)).join(' ')));
    const hits = [...byRecord(order)].map(([id, hit]) => together.get(id) ?? hit);
    const isExact = asTyped.length > 0;
    return {
      hits: hits.filter(({ id }) => quoted.every((phrase) => phrase.has(id))),
      absent: isExact ? [] : absent,
      corrected: isExact || words.join() === typed.join() ? undefined : words.join(' '),
    };
  }

  async #search(term: string): Promise<Hit[]> {
    return (await this.#pagefind.search(term)).results;
  }

  /** Lists the records that were filed under a value, the most definite first. */
  async #filed(filter: string, value: string): Promise<Hit[]> {
    if (value === '') return [];
    return (await this.#pagefind.search(null, { filters: { [filter]: value }, sort: { order: 'asc' } })).results;
  }

  async #named(words: readonly string[]): Promise<Hit[]> {
    const key = keyOf(words.join(' '));
    const keys = new Set(key === '' ? [] : [key, key.replace(/s$/, ''), `${key}s`]);
    return (await Promise.all([...keys].map((it) => this.#filed('name', it)))).flat();
  }

  /** Gives the spellings of a word that the site has. Pagefind would cut any other short until something matched. */
  async #spellings(word: string): Promise<string[]> {
    const forms = [...new Set([word, american(word), british(word)])];
    const isUsed = async (form: string): Promise<boolean> =>
      this.#words.some((it) => it.startsWith(form)) || (await this.#search(`"${form}"`)).length > 0;
    const used = await Promise.all(forms.map(isUsed));
    return forms.filter((_, at) => used[at]);
  }

  async #correct(word: string): Promise<string> {
    if (termsFor(word).length > 0 || (await this.#spellings(word)).length > 0) return word;
    return this.#words.find((it) => isSlipFor(word, it)) ?? word;
  }

  /** Gives each record's best hit for a word, in either spelling or as the specification says it. */
  async #matches(word: string): Promise<Hits> {
    const searchAll = async (terms: string[]): Promise<Hit[]> =>
      (await Promise.all(terms.map((term) => this.#search(term)))).flat();
    const [own, meant] = await Promise.all([this.#spellings(word).then(searchAll), searchAll(termsFor(word))]);
    // Pagefind reports a part of its index that it could not download as having no results.
    const isIndexed = /^[a-z]{3,}$/.test(word) && this.#words.includes(word);
    if (isIndexed && own.length === 0) throw new Error(`The index has no entry for ${word}.`);
    return byRecord([...own, ...meant.map((hit) => ({ ...hit, score: hit.score * EVERYDAY_WEIGHT }))].sort(byScore));
  }
}
