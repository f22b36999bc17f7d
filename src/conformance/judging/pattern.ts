// Matches a pattern from a server's schema. JavaScript's own matcher backtracks, so that `^(\w+\s?)*$` can take years on
// one sentence, and nothing can interrupt it. This one follows all ways at once, and counts its steps.

/** Places in the text, counted in code points. */
type Places = ReadonlySet<number>;

interface Attempt {
  readonly characters: readonly string[];
  stepsLeft: number;
}

/** Gives the places at which a part of a pattern can end, from those at which it can start. */
type Part = (starts: Places, attempt: Attempt) => Places;

const STEPS = { atLeast: 20_000, forEachCharacter: 200 };
const TOKEN =
  /\((?:\?(?:<?[=!]|:|<[^>]+>))?|(?:[*+?]|\{\d+,?\d*\})\??|\[(?:\\.|[^\]\\])*\]|\\(?:[pPu]\{[^}]*\}|u[dD][89abAB]..\\u[dD][c-fC-F]..|u....|x..|c.|.)|./gsu;
const REPEATS: Readonly<Record<string, string>> = { '*': '{0,}', '+': '{1,}', '?': '{0,1}' };

function spend(attempt: Attempt, steps: number): void {
  attempt.stepsLeft -= steps + 1;
  if (attempt.stepsLeft < 0) throw new RangeError('The pattern takes too many steps.');
}

/** Makes a part that moves on by `width` wherever a test holds. */
function step(width: number, holds: (at: number, attempt: Attempt) => boolean): Part {
  return (starts, attempt) => {
    spend(attempt, starts.size);
    const ends = new Set<number>();
    for (const at of starts) if (holds(at, attempt)) ends.add(at + width);
    return ends;
  };
}

const everywhere = (last: number): Places => new Set(Array.from({ length: last + 1 }, (_, at) => at));
const isWord = (character = ''): boolean => /\w/.test(character);

function atom(token: string): Part {
  if (token === '^') return step(0, (at) => at === 0);
  if (token === '$') return step(0, (at, { characters }) => at === characters.length);
  if (token === '\\b' || token === '\\B')
    return step(
      0,
      (at, { characters }) => (isWord(characters[at - 1]) !== isWord(characters[at])) === (token === '\\b'),
    );
  // This throws on a back reference, which means nothing apart from its group.
  const single = new RegExp(`^${token}$`, 'u');
  return step(1, (at, { characters }) => at < characters.length && single.test(characters[at] ?? ''));
}

function group(opener: string, inner: Part): Part {
  const [, behind, sign] = /^\(\?(<?)([=!])$/.exec(opener) ?? [];
  if (!sign) return inner;
  return step(0, (at, attempt) => {
    const isFound = behind ? inner(everywhere(at), attempt).has(at) : inner(new Set([at]), attempt).size > 0;
    return isFound === (sign === '=');
  });
}

function repeat(part: Part, least: number, most: number): Part {
  return (starts, attempt) => {
    let latest = starts;
    for (let times = 0; times < least && latest.size > 0; times++) latest = part(latest, attempt);
    const ends = new Set(latest);
    for (let times = least; times < most && latest.size > 0; times++) {
      latest = new Set([...part(latest, attempt)].filter((at) => !ends.has(at)));
      for (const at of latest) ends.add(at);
    }
    return ends;
  };
}

/** Reads alternatives up to the end of their group. The next token is the last of the list. */
function alternatives(tokens: string[]): Part {
  let parts: Part[] = [];
  const choices = [parts];
  for (let token = tokens.pop(); token !== undefined && token !== ')'; token = tokens.pop()) {
    const [, least, comma, most] = /^\{(\d+)(,?)(\d*)\}/.exec(REPEATS[token.charAt(0)] ?? token) ?? [];
    const repeated = least === undefined ? undefined : parts.pop();
    if (repeated) parts.push(repeat(repeated, Number(least), comma ? Number(most || Infinity) : Number(least)));
    else if (token === '|') choices.push((parts = []));
    else parts.push(token.startsWith('(') ? group(token, alternatives(tokens)) : atom(token));
  }
  return (starts, attempt) => {
    spend(attempt, starts.size * choices.length);
    return new Set(choices.flatMap((choice) => [...choice.reduce((places, part) => part(places, attempt), starts)]));
  };
}

/**
 * Makes the test of a pattern, whose time is in proportion to the text. It throws on a pattern that is malformed or
 * has a back reference, and the test throws where it would take more steps than that allows.
 */
export function compilePattern(pattern: string): (text: string) => boolean {
  const { source } = new RegExp(pattern, 'u');
  const whole = alternatives(Array.from(source.matchAll(TOKEN), ([token]) => token).reverse());
  return (text) => {
    const characters = Array.from(text);
    const stepsLeft = STEPS.atLeast + STEPS.forEachCharacter * characters.length;
    return whole(everywhere(characters.length), { characters, stepsLeft }).size > 0;
  };
}
