const QUESTION_WORDS = new Set(
  `a about actually after also am an and any anything are as at available be been before between by can could did
  difference do does doesn don during else ever for from get go happen happens has have how i if in into is isn it
  its just know long look looks make many me mean means much my need needs of on or our really s should so some
  something supposed t tell than that the their them there they this to too use very want was way we what when where
  whether which who why will with without work works would you your`.split(/\s+/),
);

/** Drops the words that only make a query a question, unless there are no others. */
export function meaningful(words: readonly string[]): readonly string[] {
  const kept = words.filter((word) => !QUESTION_WORDS.has(word));
  return kept.length > 0 ? kept : words;
}

/** What a reader may write, and what it stands for. */
const REWRITES: readonly (readonly [RegExp, string])[] = [
  [/^\S*(?:\/r\/|#r-|\/requirements\/)([a-z\d-]+)\/?$/, '$1'],
  [/\bpart 1\b/i, 'Part I'],
  [/\bpart 2\b/i, 'Part II'],
  [/\bpart 3\b/i, 'Part III'],
  [/\bpart 4\b/i, 'Part IV'],
  [/(?:,? ?(?:\bsection|\bsec\.?|§) ?)(?=\d)/i, ' '],
  [/^ ?([\d.]+) (?:of|in) (Part \w+)$/i, '$2 $1'],
  [/\bdry[ _-]?runs?\b/i, 'test run'],
  [/\b(exactly|only|at most) once\b/i, 'idempotency'],
  [/\bhuman[ -]in[ -]the[ -]loop\b/i, 'risk gate'],
  [/\b(change ?log|release notes)\b/i, 'versions'],
  [/^what(.?s| is| has)? (new|changed)( in (version |v)?1\.1)?\W*$/i, 'From 1.0 to 1.1'],
  [/^what(.?s| is) pilotage\W*$/i, 'Part I'],
  [/\b(get(ting)? started|tutorial|hello world)\b/i, 'walkthrough'],
];

/** Puts a query into the site's own words. The link to a requirement becomes its id. */
export function inOwnWords(query: string): string {
  return REWRITES.reduce((text, [written, own]) => text.replace(written, own), query.trim());
}

/** The specification's words, each with everyday words for the same thing. */
const EVERYDAY: Readonly<Record<string, string>> = {
  approval: 'confirm confirmation consent permission approve ask',
  authorization: 'auth authentication bearer oauth login credentials permission',
  bounded: 'limit timeout infinite forever',
  capability: 'feature',
  confidential: 'secret sensitive private privacy leak',
  conformance: 'compliance compliant',
  declare: 'advertise announce',
  diagnostic: 'error warning mistake',
  drift: 'stale outdated',
  fetch: 'retrieve',
  guide: 'docs documentation',
  idempotency: 'duplicate double twice repeat',
  honest: 'lie lying malicious',
  language: 'dsl grammar syntax',
  locator: 'position location line',
  member: 'field property',
  model: 'llm ai',
  next_cursor: 'paging pagination paginate',
  outcome: 'result',
  partial: 'halfway midway rollback undo',
  plan: 'preview',
  postgresql: 'postgres',
  program: 'script workflow',
  promoted: 'save saved stored reuse reusable',
  retention: 'kept keep expire ttl',
  retry: 'resend timeout network',
  risk: 'dangerous safe unsafe',
  size: 'big large length maximum',
  smallest: 'minimal minimum simplest',
  stack: 'python java golang rust',
  tasks: 'async asynchronous background',
  test_run: 'simulate simulation sandbox',
  trace: 'log audit debug history',
  unknown: 'extra unexpected unrecognized unrecognised',
  validate: 'check verify lint',
};

/** Lists the specification's words for which a word, or its singular, is an everyday one. */
export function termsFor(word: string): string[] {
  const isListed = (everyday: string): boolean => everyday === word || `${everyday}s` === word;
  return Object.keys(EVERYDAY).filter((term) => EVERYDAY[term]?.split(' ').some(isListed));
}
