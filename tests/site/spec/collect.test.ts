import { describe, expect, test } from 'vitest';
import { indexOf, partTwo, rule } from '../prose.ts';

describe('the index', () => {
  test('holds a requirement with its section, whole text and vectors', () => {
    const text =
      'A Host MUST NOT send `it` at 19:30. Ask\nfirst:\n\n- one\n- two\n\n| a | b |\n|-|-|\n| :name[c] | d |';
    const vectors = [{ id: 'PIL-GATE-B', requirement_ids: ['gate'] }];
    const index = indexOf(partTwo(rule('gate', text, 'MUST NOT', 'Host')), vectors);
    expect(index.requirements).toMatchObject([
      {
        id: 'gate',
        part: 'II',
        section: '7.3',
        level: 'MUST NOT',
        party: 'Host',
        summary: 'A Host MUST NOT send it at 19:30.',
        text: 'A Host MUST NOT send it at 19:30. Ask first:\none\ntwo\na | b\nc | d',
        url: '/spec/part-2/#r-gate',
        vectors: ['PIL-GATE-B'],
      },
    ]);
    expect(index.names).toEqual([{ name: 'c', url: '/spec/part-2/#n-c' }]);
  });

  test('lists the anchors of the Parts only, slugs included', () => {
    const pages = { 'spec/part-1': '## The problem', 'start/plan': '## 1 First', ...partTwo(rule('a', 'It MUST.')) };
    expect(indexOf(pages).anchors).toEqual({ 'spec/part-1': ['the-problem'], 'spec/part-2': ['s-7-3', 'r-a'] });
  });

  test('drops the capital that a term has only from opening its sentence', () => {
    const { terms } = indexOf(partTwo(':dfn[Catalog drift] is change. A :dfn[Run] is work.'));
    expect(terms.map(({ term }) => term)).toEqual(['catalog drift', 'Run']);
  });

  test('knows where a term is used', () => {
    const { terms } = indexOf(partTwo('A :dfn[Run] is work.\n\n### 7.4 More\n\nEach Run ends.'));
    expect(terms[0].uses).toMatchObject([{ ref: 'II 7.4', url: '/spec/part-2/#s-7-4' }]);
  });
});

describe('the build fails on', () => {
  test.each([
    ['no keyword', rule('a', 'A Server must.'), 'part-2.md:3: The first sentence of the rule "a" lacks its keyword'],
    ['the opposite keyword', rule('a', 'A Server MUST NOT.'), 'Write MUST there'],
    ['a late keyword', rule('a', 'Listen. A Server MUST.'), 'lacks its keyword'],
    ['an empty rule', rule('a', ''), 'lacks its keyword'],
    ['an unknown level', rule('a', 'It SHALL.', 'SHALL'), 'has the level "SHALL". Use "MUST", '],
    ['an unknown party', rule('a', 'It MUST.', 'MUST', 'Agent'), 'has the party "Agent". Use "Server", '],
    ['a malformed id', rule('Gate', 'It MUST.'), 'A rule has the id "r-Gate"'],
    [
      'a repeated id',
      rule('a', 'It MUST.').repeat(2),
      ':6: The requirement "a" is already defined at spec/part-2.md:3',
    ],
    ['a repeated section', '### 7.3 Again', 'Section II 7.3 is already defined'],
    ['a repeated term', 'A :dfn[Run] and a :dfn[run].', 'The term "run" is already defined'],
    ['a repeated name', ':name[ok] and :name[ok]', 'The name "ok" is already defined'],
    ['a term in a heading', '#### 7.3.1 :dfn[Run]', 'into the paragraph that defines it'],
    ['a note without a title', ':::editors-note\nGap.\n:::', 'has no title'],
  ])('%s', (_, body, message) => {
    expect(() => indexOf(partTwo(body))).toThrow(message);
  });

  test('a rule in an informative Part', () => {
    expect(() => indexOf({ 'spec/part-4': `## 1 Notes\n${rule('a', 'It MUST.')}` })).toThrow('is outside');
  });

  test('a vector that names no requirement', () => {
    const vectors = [{ id: 'PIL-GATE-B', requirement_ids: ['gate-pln'] }];
    expect(() => indexOf(partTwo(rule('gate-plan', 'It MUST.')), vectors)).toThrow(
      'PIL-GATE-B names "gate-pln", which is no requirement. Did you mean "gate-plan"?',
    );
  });
});
