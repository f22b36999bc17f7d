import { expect, test } from 'vitest';
import { mirrorLines, textAreaMarkup } from '../../../src/playground/editor/mirror.ts';

test('colours, underlines and lights each line', () => {
  const findings = [{ range: { start: 6, end: 9 }, severity: 'error' }];
  expect(mirrorLines('\n"a": "b"\n1', findings, { start: 1, end: 9 })).toEqual([
    '<div></div>',
    '<div class="ed-step"><span class="ed-key">"a"</span><span class="ed-punctuation">:</span> <span class="ed-string ed-error">"b"</span></div>',
    '<div><span class="ed-number">1</span></div>',
  ]);
});

test.each([1, 10_000])('text stays text (%i times)', (times) => {
  const markup = textAreaMarkup('"</textarea><img>&lt;"'.repeat(times));
  expect(markup).not.toContain('<img');
  expect(markup).toContain('"&lt;/textarea>&lt;img>&amp;lt;"');
});
