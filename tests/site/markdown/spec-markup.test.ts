import { describe, expect, test } from 'vitest';
import { htmlOf, partTwo, rule } from '../prose.ts';

test('a numbered heading gets its id, and a rule its anchor, permalink and vectors', () => {
  const vectors = ['PIL-A-G', 'PIL-B-B'].map((id) => ({ id, requirement_ids: ['gate'] }));
  const html = htmlOf(partTwo(rule('gate', 'A Server MUST wait.')), { vectors });
  expect(html).toContain('<h3 id="s-7-3"><span class="section-number">7.3</span> Gate</h3>');
  expect(html).toContain('<div id="r-gate" class="rule"><p>A Server <b class="keyword">MUST</b> wait.');
  expect(html.match(/href="[^"]*"/g)).toEqual([
    'href="/r/gate/"',
    'href="/spec/requirements/gate/"',
    'href="/vectors/pil-a-g/"',
    'href="/vectors/pil-b-b/"',
  ]);
});

test('references become links, except in code', () => {
  const body = `${rule('gate', 'It MUST.')}\nSee II\n7.3, \`II 9\`, [it](rule:gate) and [this](source:src/site/layout/browser/links.ts).`;
  expect(
    htmlOf(partTwo(body))
      .match(/href="[^"]*"/g)
      .slice(2),
  ).toEqual([
    'href="/spec/part-2/#s-7-3"',
    'href="/spec/part-2/#r-gate"',
    'href="/source/src/site/layout/browser/links.ts/"',
  ]);
});

test('names and notes get anchors, and a colon stays a colon', () => {
  const html = htmlOf(partTwo(':name[a.b/c] at 19:30, a:b\n\n:::editors-note{title="The `gap`"}\nText.\n:::'));
  expect(html).toContain('<code id="n-a.b-c">a.b/c</code> at 19:30, a:b');
  expect(html).toMatch(/id="note-the-gap".*informative.*<b>The <code>gap<\/code><\/b>/);
});

test('a retired anchor stands inside its successor', () => {
  const html = htmlOf(partTwo(rule('new', 'It MUST.')), { aliases: { 'r-old': 'r-new', 's-9': 's-7-3' } });
  expect(html).toContain('<h3 id="s-7-3"><span id="s-9" class="alias">');
  expect(html).toContain('class="rule"><p><span id="r-old" class="alias">');
});

test.each([
  ['See II 7.9.', 'spec/part-2.md:3: No section "II 7.9"'],
  ['\n\nSee III 7.3.', 'spec/part-2.md:5: No section "III 7.3"'],
  [`${rule('gate', 'It MUST.')}\n[x](rule:gat)`, 'No requirement "gat". Did you mean "gate"?'],
  ['[x](source:src/missing.ts)', 'No source file "src/missing.ts"'],
  ['[x](source:src/../package.json)', 'No source file'],
  ['[x](source:.gitignore)', 'No source file'],
  [':::rul\nText.\n:::', 'No directive "rul". Did you mean "rule"?'],
  ['::figure', 'No directive "figure"'],
])('the build fails on %j', (body, message) => {
  expect(() => htmlOf(partTwo(body))).toThrow(message);
});

describe('terms', () => {
  const definitions = partTwo(
    'A :dfn[Run] is [work](/x/). Runs end.\n\nThe :dfn[Model] writes a :dfn[trace] in a :dfn[trace envelope], by :dfn[capability].',
  );
  const draw = (body) => htmlOf({ ...definitions, 'start/a': body });
  const linked = (html) => Array.from(html.matchAll(/class="term"[^>]*>([^<]*)/g), ([, words]) => words);

  test.each([
    ['the first use in each section', 'A Run, a Run.\n\n## Next Run\n\nTwo Runs.', ['Run', 'Runs']],
    ['the longest term', 'Trace envelopes hold the trace.', ['Trace envelopes', 'trace']],
    ['a plural', 'It declares capabilities.', ['capabilities']],
    ['no verb', 'Run the tests, run them, then trace it.', []],
    ['no verb before a quantity or code', 'Runs one test. Run every test. Runs only this. Run `it`.', []],
    ['no part of a name', 'The Model Context Protocol, a Runner, a Run-time.', []],
    ['nothing in code, links or table heads', '`Run` [a Run](/x/)\n\n| A Run |\n|-|\n| x |', []],
  ])('link %s', (_, body, words) => {
    expect(linked(draw(body))).toEqual(words);
  });

  test('are not linked in the section that defines them', () => {
    expect(linked(htmlOf(definitions))).toEqual([]);
  });

  test('are described by a copy of their definition that has no anchor or link', () => {
    const html = draw('One Run.');
    expect(html).toContain('<a href="/spec/part-2/#t-run" class="term" aria-describedby="about-t-run">');
    expect(html).toContain('<p hidden><span id="about-t-run">A <b>Run</b> is <span>work</span>. Runs end.</span></p>');
  });
});

test('a keyword that is this edition’s says so, and no other value is taken', () => {
  const withKeyword = (value) => partTwo(rule('gate', 'A Server MUST ask.').replace('}', ` keyword="${value}"}`));
  expect(htmlOf(withKeyword('ours'))).toMatch(/<b class="keyword" title="The original states[^"]*">MUST</);
  expect(() => htmlOf(withKeyword('mine'))).toThrow('Write keyword="ours"');
});
