import { expect, test } from 'vitest';
import { positionAt, rangeOfLine } from '../../src/text/text.ts';

const PIECES = ['', 'a', '😀', '\n', '\r', '\r\n', '\uFEFF'];
const TEXTS = [1, 2, 3].reduce((texts) => texts.flatMap((text) => PIECES.map((piece) => text + piece)), PIECES);

test('lines and columns are those that splitting gives, in every short text', () => {
  for (const text of new Set(TEXTS)) {
    const lines = [...text.split(/\r\n|\r|\n/), ''];
    const ranges = lines.map((_, index) => rangeOfLine(text, index + 1));
    expect(ranges.map(({ start, end }) => text.slice(start, end))).toEqual(lines);
    for (let offset = 0; offset <= text.length + 1; offset++) {
      if (text.endsWith('\r', offset) && text[offset] === '\n') continue;
      const before = text
        .slice(0, offset)
        .replace(/^\uFEFF/, '')
        .split(/\r\n|\r|\n/);
      expect(positionAt(text, offset)).toEqual({ line: before.length, column: [...before.at(-1)].length + 1 });
    }
  }
});
