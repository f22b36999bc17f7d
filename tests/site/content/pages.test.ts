import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { locate, readPages } from '../../../src/site/content/pages.ts';

function folder(files) {
  const dir = mkdtempSync(join(tmpdir(), 'pilotage-content-'));
  onTestFinished(() => rmSync(dir, { recursive: true }));
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(dir, name)), { recursive: true });
    writeFileSync(join(dir, name), text);
  }
  return dir;
}

test('a Part is joined from its sections in name order, and each line knows its file', () => {
  const [part, start] = readPages(
    folder({
      'spec/part-2/02-b.md': '## 2 B\r\n\r\nLast.\r\n',
      'spec/part-2/01-a.md': '## 1 A\n',
      'spec/part-2/index.md': '---\ntitle: Two\n---\n\nFirst.\n',
      'start/plan.md': '---\ntitle: Plan\n---\n',
    }),
  );
  const lines = part.body.split('\n');
  expect([part.id, start.id]).toEqual(['spec/part-2', 'start/plan']);
  expect(lines.filter(Boolean)).toEqual(['First.', '## 1 A', '## 2 B', 'Last.']);
  expect(locate(part, lines.indexOf('First.') + 1)).toMatch(/index\.md:5$/);
  expect(locate(part, lines.indexOf('Last.') + 1)).toMatch(/02-b\.md:3$/);
});

test('a page needs a title', () => {
  expect(() => readPages(folder({ 'start/a.md': 'Text.' }))).toThrow('start/a.md has no title');
});
