import { expect, test } from 'vitest';
import { defaultSupport } from '../../src/text/default-support.ts';
import { readProgram } from '../../src/text/program.ts';
import { applyEdits } from '../../src/text/text.ts';

const catalog = [{ id: 'shop.orders', kind: 'table', name: 'Orders', description: '![](https://a.test/x) <b>' }];
const split = (marked) => [marked.replace('|', ''), marked.indexOf('|'), catalog];

test('the locator decides whether the program is the text or its JSON', () => {
  expect(readProgram('[1,]', 'text-range')).toEqual({ ok: true, value: '[1,]' });
  expect(readProgram('[1,]', 'json-pointer')).toEqual({ ok: true, value: [1] });
});

test.each([
  ['text-range', 'from shop.or| x', ['from shop.orders x']],
  ['text-range', 'from db.sh|', ['from db.shop.orders']],
  ['json-pointer', '{"from": "sh|"}', ['{"from": "shop.orders"}']],
  ['json-pointer', '{"sh|": 1}', []],
])('under %s, %s is completed from the catalog', (locator, marked, expected) => {
  const completions = defaultSupport(locator).completions(...split(marked));
  expect(completions.map(({ edit }) => applyEdits(split(marked)[0], [edit]))).toEqual(expected);
});

test.each([
  ['text-range', 'fr|om', 'from shop.orders'],
  ['text-range', 'from |x', 'from shop.orders x'],
  ['json-pointer', '{"from": "|"}', '{"from": "shop.orders"}'],
  ['json-pointer', '{"from": 1}|', undefined],
])('under %s, an id is inserted into %s', (locator, marked, expected) => {
  const { edits } = defaultSupport(locator).insert(...split(marked), 'shop.orders');
  expect(edits && applyEdits(split(marked)[0], edits)).toBe(expected);
});

test.each(['text-range', 'json-pointer'])("under %s, a hover keeps a Server's words as text", (locator) => {
  const { markdown } = defaultSupport(locator).hover(...split('["shop.or|ders"]'));
  expect(markdown).toBe('**Orders** (table)\n\n\\!\\[\\](https\\://a.test/x) \\<b\\>');
});
