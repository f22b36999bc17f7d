import { stemmer } from 'stemmer';

/** British endings and words, and the American ones with which they are filed. */
const SPELLINGS: readonly (readonly [RegExp, string])[] = [
  [/(?<=\w{3})our(?=$|s$|ed$|ing$|al$|able$)/, 'or'],
  [/(?<=\w{3}[iy])s(?=e[dsr]?$|ing$|ations?$)/, 'z'],
  [/(?<=^(?:lic|def))ence/, 'ense'],
  [/^catalogue/, 'catalog'],
  [/^artefact/, 'artifact'],
];

/** Splits a text into lower-case words, at punctuation too, so that `test_run`, `test-run` and `testRun` agree. */
export function wordsOf(text: string): string[] {
  const spaced = text.replace(/(?<=[a-z]{2})(?=[A-Z][a-z])/g, ' ');
  return spaced.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
}

/** Gives a word in the one spelling under which it is filed. */
export function respell(word: string): string {
  return SPELLINGS.reduce((text, [british, american]) => text.replace(british, american), word);
}

/** Reduces a word to what its forms and spellings share. */
export function stemOf(word: string): string {
  return stemmer(respell(word));
}

const FILLER = new Set(
  `a about after an and anything are as at be between by can could did do does for from get happen happens has have how i if in is it its me
  many mean means my need needs of on or s should shown something that the there this to use was what when where which who why will with without work works
  you`.split(/\s+/),
);

/** Drops the words that only make a query a question, unless there are no others. */
export function meaningful(words: readonly string[]): readonly string[] {
  const kept = words.filter((word) => !FILLER.has(word));
  return kept.length > 0 ? kept : words;
}

/** What a reader may write, and what it stands for. */
const REWRITES: readonly (readonly [RegExp, string])[] = [
  [/^\S*(?:\/r\/|#r-|\/requirements\/)([a-z\d-]+)\/?$/, '$1'],
  [/^part 1\b/i, 'Part I'],
  [/^part 2\b/i, 'Part II'],
  [/^part 3\b/i, 'Part III'],
  [/^part 4\b/i, 'Part IV'],
  [/\bdry[ _-]?runs?\b/i, 'test run'],
  [/\b(change ?log|release notes)\b/i, 'versions'],
  [/^what(.?s| is| has)? (new|changed)( in (version |v)?1\.1)?\W*$/i, 'From 1.0 to 1.1'],
  [/^what(.?s| is) pilotage\W*$/i, 'Part I'],
  [/\b(exactly|only|at most) once\b/i, 'idempotency'],
  [/\blong[ -]running\b/i, 'Tasks extension'],
  [/\bstored procedures?\b/i, 'promoted program'],
  [/\bbackwards?[ -]compatib\w+/i, 'minor version'],
  [/\b(test suite|run(ning)? the tests)\b/i, 'conformance vectors'],
  [/\b((log|sign)[ -]?in|api[ -]?keys?)\b/i, 'authorization'],
  [/\bhuman[ -]in[ -]the[ -]loop\b/i, 'risk gate'],
  [/\b(get(ting)? started|tutorial|hello world)\b/i, 'walkthrough'],
];

/** Puts a query into the site's own words. The link to a requirement becomes its id. */
export function inOwnWords(query: string): string {
  return REWRITES.reduce((text, [written, own]) => text.replace(written, own), query.trim());
}

/** The specification's words, each with everyday words for the same thing. */
const EVERYDAY: Readonly<Record<string, string>> = {
  'any stack': 'python java golang rust ruby csharp kotlin php',
  approval: 'confirm confirmation consent permission approve ask',
  author: 'wrote creator inventor',
  authorization: 'auth authentication bearer oauth credentials permission password access',
  'authorization identity': 'auth authentication bearer oauth credentials user',
  'bounded evaluation': 'limit timeout quota maximum',
  capability: 'feature',
  catalog: 'inventory registry',
  'catalog version': 'etag',
  cite: 'bibtex citation',
  confidential: 'privacy private secret leak',
  conformance: 'compliance compliant certify',
  correspondence: 'difference compare versus vs',
  deploy: 'install schedule cron trigger automation',
  diagnostic: 'error warning lint mistake',
  dishonest: 'lie lying malicious cheat',
  discover: 'handshake introspect bootstrap',
  drift: 'stale outdated race',
  fetch: 'retrieve',
  guide: 'docs documentation manual help',
  idempotency: 'duplicate double dedupe twice resend repeat',
  injection: 'jailbreak',
  language: 'dsl grammar syntax',
  level: 'verbosity verbose detail',
  locator: 'position location line column',

  member: 'field property attribute',
  model: 'llm ai',
  'next cursor': 'paging pagination paginate',
  obligation: 'required mandatory',
  outcome: 'result',
  partial: 'halfway incomplete midway rollback',
  plan: 'preview',
  postgresql: 'postgres',
  program: 'script workflow',
  promoted: 'saved stored reusable named macro template subroutine',
  reserved: 'allowed forbidden illegal',
  retention: 'kept keep expire expiry ttl lifetime persist',
  risk: 'dangerous danger safe unsafe harmful',
  roadmap: 'future upcoming',
  size: 'big large length',
  smallest: 'minimum minimal simplest',
  'tasks extension': 'async asynchronous background',
  'test run': 'simulate simulation rehearse rehearsal sandbox',
  'times out': 'timeout',
  trace: 'log audit debug explain',
  unknown: 'extra unrecognised unexpected',
  validate: 'check verify lint',
};

/** Lists the specification's phrases for which a word is an everyday one. */
export function phrasesFor(stem: string): string[] {
  return Object.keys(EVERYDAY).filter((phrase) => EVERYDAY[phrase]?.split(' ').some((word) => stemOf(word) === stem));
}
