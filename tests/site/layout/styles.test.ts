import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';

const LINES_ALONE = /^(none|inherit|underline|overline|line-through|\s)+$/;

/** WebKit drops a `text-decoration` that has a style, a colour or a thickness. */
const refused = (source) =>
  Array.from(source.matchAll(/text-decoration\s*:([^;}"']*)/g), ([, value]) => value.trim()).filter(
    (value) => !LINES_ALONE.test(value),
  );

test('no style sheet has a text-decoration that WebKit refuses', () => {
  expect(refused('a { text-decoration: underline 1px } b { text-decoration: none; }')).toEqual(['underline 1px']);
  const files = readdirSync('src', { recursive: true }).filter((file) => /\.(css|astro|svg|tsx?)$/.test(file));
  const found = files.flatMap((file) => refused(readFileSync(`src/${file}`, 'utf8')).map((it) => `${file}: ${it}`));
  expect(found).toEqual([]);
});
