import MiniSearch from 'minisearch';
import { inOwnWords, meaningful, phrasesFor, respell, stemOf, wordsOf } from './words.ts';

/** The kinds of place, the most definite first: where two answer to one name, the earlier kind is shown first. */
export const KINDS = ['Name', 'Requirement', 'Vector', 'Term', 'Page', 'Section', 'Editor’s note'] as const;

/** One place that a search can land on. */
export interface SearchRecord {
  url: string;
  kind: (typeof KINDS)[number];
  title: string;
  /** The page and section around it. */
  where: string;
  content: string;
  /** What else, besides its title, names exactly this place. */
  names?: string[];
}

export interface Findings {
  readonly records: readonly SearchRecord[];
  /** The stems that were looked for, to be marked in excerpts. */
  readonly stems: ReadonlySet<string>;
  /** The query as it was read, if a word of it is nowhere on the site and a near one is. */
  readonly corrected?: string;
  /** The words that are nowhere on the site, and that the records were found without. */
  readonly absent: readonly string[];
}

/** How well each record, by its index, answers. */
type Scores = Map<number, number>;

/** Where a thing is defined counts for more than where it is tested or remarked on. */
const WEIGHT: Record<SearchRecord['kind'], number> = {
  Term: 1.3,
  Requirement: 1.2,
  Name: 1.1,
  Page: 1,
  Section: 1,
  'Editor’s note': 0.6,
  Vector: 0.5,
};
const NORMATIVE_WEIGHT = 1.3;
const EVERYDAY_WEIGHT = 0.9;
/** What a record gains by having the words side by side, as they were typed. */
const PHRASE_BONUS = 0.6;
const MOST_WORDS = 12;

const sum = (numbers: readonly number[]): number => numbers.reduce((total, number) => total + number, 0);
const keyOf = (words: readonly string[]): string => words.map(respell).join(' ');

/** Searches the site's records, which must be in order of definiteness. */
export class Finder {
  readonly #records: readonly SearchRecord[];
  /** Each word of the site, with its stem. */
  readonly #stems = new Map<string, string>();
  readonly #index = new MiniSearch<{ id: number } & SearchRecord>({
    fields: ['title', 'where', 'content'],
    tokenize: wordsOf,
    processTerm: (word) => this.#stems.get(word) ?? this.#stems.set(word, stemOf(word)).get(word),
    searchOptions: { boost: { title: 3, where: 0.4 }, processTerm: (stem) => stem, combineWith: 'AND' },
  });
  readonly #vocabulary = new MiniSearch<{ id: string }>({ fields: ['id'] });
  /** The stems of each record's text, worked out when first needed. */
  readonly #texts: string[] = [];
  readonly #names: readonly (readonly string[])[];

  constructor(records: readonly SearchRecord[]) {
    this.#records = records;
    this.#index.addAll(records.map((record, id) => ({ ...record, id })));
    this.#names = records.map(({ title, names = [] }) => [title, ...names].map((name) => keyOf(wordsOf(name))));
  }

  /** Finds what the query names, the wire names of which it is a part, the member that ends it, and then the text. */
  find(written: string): Findings {
    const query = inOwnWords(written);
    const typed = wordsOf(query).slice(0, MOST_WORDS);
    const words = typed.map((word, at) => this.#correct(word, at === typed.length - 1));
    const sought = [...new Set(meaningful(words))];
    const stems = new Set<string>();
    const perWord = sought.map((word, at) => this.#scores(word, at === sought.length - 1, stems));
    const absent = sought.filter((_, at) => perWord[at]?.size === 0);

    const whole = this.#named(words);
    const named = whole.length > 0 ? whole : this.#named(sought);
    const member = /^[a-z_][\w.[\]]*\.([a-z_]\w*)$/i.exec(query)?.[1];
    const ending = member && named.length === 0 ? this.#named(wordsOf(member)).slice(0, 1) : [];
    const longer = this.#wireNamesWith(words);
    const order = [
      ...named.slice(0, 2),
      ...longer.slice(0, 3),
      ...named,
      ...ending,
      ...this.#rank(perWord, sought),
      ...longer,
    ];

    const phrases = Array.from(query.matchAll(/["“]([^"”]+)["”]/g), ([, phrase = '']) => keyOf(wordsOf(phrase)));
    const records = [...new Set(order)]
      .flatMap((id) => this.#records[id] ?? [])
      .filter(({ title, content }) => phrases.every((it) => keyOf(wordsOf(`${title} ${content}`)).includes(it)));
    return { records, stems, absent, corrected: words.join() === typed.join() ? undefined : words.join(' ') };
  }

  /** Replaces a word that the site does not have with the nearest that it has. The last word may be unfinished. */
  #correct(word: string, isLast: boolean): string {
    const stem = stemOf(word);
    const isKnown = word.length < 4 || phrasesFor(stem).length > 0 || this.#index.search(stem).length > 0;
    if (isKnown || (isLast && this.#completions(word).length > 0)) return word;
    if (this.#vocabulary.documentCount === 0) this.#vocabulary.addAll([...this.#stems.keys()].map((id) => ({ id })));
    const swaps = Array.from(word.slice(1), (letter, at) => word.slice(0, at) + letter + word[at] + word.slice(at + 2));
    const near = (fuzzy: number): string[] => this.#vocabulary.search(word, { fuzzy }).map(({ id }) => String(id));
    const slips = [...swaps.filter((swap) => this.#stems.has(swap)), ...near(1)];
    const uses = (candidate: string): number => this.#index.search(stemOf(candidate)).length;
    return (slips.length > 0 || word.length < 8 ? slips : near(2)).sort((a, b) => uses(b) - uses(a))[0] ?? word;
  }

  #completions(start: string): string[] {
    return [...new Set([...this.#stems].filter(([word]) => word.startsWith(start)).map(([, stem]) => stem))];
  }

  #named(words: readonly string[]): number[] {
    const key = keyOf(words);
    const keys = key === '' ? [] : [key, key.replace(/s$/, ''), `${key}s`];
    return keys.flatMap((wanted) => this.#names.flatMap((names, id) => (names.includes(wanted) ? id : [])));
  }

  #wireNamesWith(words: readonly string[]): number[] {
    const part = ` ${keyOf(words)} `;
    return this.#names.flatMap(([name], id) =>
      this.#records[id]?.kind === 'Name' && ` ${name} ` !== part && ` ${name} `.includes(part) ? id : [],
    );
  }

  /** Scores the records for one word, or for the best of the specification's phrases for it. */
  #scores(word: string, isLast: boolean, stems: Set<string>): Scores {
    const scores: Scores = new Map();
    const add = (phrase: string[], weight: number): void => {
      for (const stem of phrase) stems.add(stem);
      for (const { id, score } of this.#index.search(phrase.join(' '))) {
        if (phrase.length > 1 && !this.#stemmedText(id).includes(` ${phrase.join(' ')} `)) continue;
        scores.set(id, Math.max(scores.get(id) ?? 0, (score * weight) / phrase.length ** 1.5));
      }
    };
    add([stemOf(word)], 1);
    if (scores.size === 0 && isLast) for (const stem of this.#completions(word).slice(0, 20)) add([stem], 1);
    for (const phrase of phrasesFor(stemOf(word))) add(phrase.split(' ').map(stemOf), EVERYDAY_WEIGHT);
    return scores;
  }

  /** Ranks the records that have half of the words. A rare word counts for more, and costs more where it is missing. */
  #rank(perWord: readonly Scores[], words: readonly string[]): number[] {
    const rarities = perWord.map(({ size }) => (size === 0 ? 0 : Math.log(3 + this.#records.length / size)));
    const whole = sum(rarities);
    const pairs = words.slice(1).map((word, at) => ` ${stemOf(words[at] ?? '')} ${stemOf(word)} `);
    const ranked = this.#records.flatMap(({ kind, url }, id) => {
      const had = perWord.map((scores, at) => (scores.has(id) ? (rarities[at] ?? 0) : 0));
      if (whole === 0 || had.filter(Boolean).length < perWord.length / 2) return [];
      const score = sum(had.map((rarity, at) => rarity * (perWord[at]?.get(id) ?? 0)));
      const weight = WEIGHT[kind] * (/^\/spec\/part-[23]\//.test(url) ? NORMATIVE_WEIGHT : 1);
      const inOrder = pairs.filter((pair) => this.#stemmedText(id).includes(pair)).length / Math.max(pairs.length, 1);
      return { id, score: score * (sum(had) / whole) ** 2 * weight * (1 + PHRASE_BONUS * inOrder) };
    });
    return ranked.sort((a, b) => b.score - a.score).map(({ id }) => id);
  }

  #stemmedText(id: number): string {
    const { title, content } = this.#records[id] ?? {};
    const stems = (): string[] => meaningful(wordsOf(`${title} ${content}`)).map((it) => this.#stems.get(it) ?? it);
    return (this.#texts[id] ??= ` ${stems().join(' ')} `);
  }
}
