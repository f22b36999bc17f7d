import { expect, test } from 'vitest';
import { renderInline } from '../../../src/site/markdown/render.ts';
import { nameLinks, requirement, section } from '../../../src/site/spec/lookup.ts';

test('finds what the real text defines', () => {
  expect(requirement('gate-plan')).toMatchObject({ section: '7.3', level: 'MUST NOT', party: 'Host' });
  expect(section('II 6.5.2').url).toBe('/spec/part-2/#s-6-5-2');
  expect(nameLinks().promotion_drift).toBe('/spec/part-2/#n-promotion_drift');
});

test('fails on what it does not', () => {
  expect(() => requirement('gate-pln')).toThrow('No requirement "gate-pln". Did you mean "gate-plan"?');
  expect(() => section('II 99')).toThrow('No section "II 99"');
  expect(() => renderInline('See II 99.')).toThrow('In "See II 99.": No section "II 99"');
});

test('a line of prose links its references and keeps angle brackets as text', () => {
  expect(renderInline('`a` <b> III 4')).toMatch(/^<code>a<\/code> &#x3C;b> <a href="\/spec\/part-3\/#s-4"/);
});
