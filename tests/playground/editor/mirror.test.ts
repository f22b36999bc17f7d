import { expect, test } from 'vitest';
import { Mirror, textAreaMarkup } from '../../../src/playground/editor/mirror.ts';
import { JSON_GRAMMAR } from '../../../src/text/colours.ts';
import { JSON_SUPPORT } from '../../../src/text/default-support.ts';

test('colours, underlines and lights each line', () => {
  const markers = [{ range: { start: 6, end: 9 }, severity: 'error' }];
  expect(new Mirror(JSON_GRAMMAR).lines('\n"a": "b"\n1', markers, { start: 1, end: 9 })).toEqual([
    '<div></div>',
    '<div class="ed-step"><span class="ed-key">"a"</span><span class="ed-punctuation">:</span> <span class="ed-string ed-error">"b"</span></div>',
    '<div><span class="ed-number">1</span></div>',
  ]);
});

test('a line is coloured anew when a comment above it opens or closes', () => {
  const mirror = new Mirror(JSON_GRAMMAR);
  const last = (text) => mirror.lines(text).at(-1);
  expect(last('\n1')).toBe('<div><span class="ed-number">1</span></div>');
  expect(last('/*\n\n1')).toBe('<div><span class="ed-comment">1</span></div>');
  expect(last('/*\n*/1')).toBe('<div><span class="ed-comment">*/</span><span class="ed-number">1</span></div>');
  expect(last('"/*"\n1')).toBe('<div><span class="ed-number">1</span></div>');
});

test('an underline may start inside a token, and an error covers a warning', () => {
  const markers = [
    { range: { start: 1, end: 4 }, severity: 'warning' },
    { range: { start: 2, end: 3 }, severity: 'error' },
  ];
  const [line] = new Mirror(JSON_GRAMMAR).lines('1234', markers);
  const parts = [...line.matchAll(/"ed-number(.*?)">(\d)/g)].map(([, underline, digit]) => digit + underline);
  expect(parts).toEqual(['1', '2 ed-warning', '3 ed-error', '4 ed-warning']);
});

test.each([1, 10_000])('text stays text (%i times)', (times) => {
  const markup = textAreaMarkup('"</textarea><img>&lt;"'.repeat(times), JSON_SUPPORT);
  expect(markup).not.toContain('<img');
  expect(markup).toContain('"&lt;/textarea>&lt;img>&amp;lt;"');
});
