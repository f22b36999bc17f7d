import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { CODE_NAMES, DEVICE_KIND_NAMES, STEP_KIND_NAMES } from '../../../src/engines/harborview/grammar/index.ts';
import { GUIDES } from '../../../src/engines/harborview/guides/index.ts';
import { exhibitsAsMarkdown } from '../../../src/site/examples/as-markdown.ts';
import { harborviewExcerpt } from '../../../src/site/examples/harborview-excerpts.ts';
import { openHarborview } from '../../engines/harborview/flows.ts';

const page = (name) => readFileSync(`content/harborview/${name}.md`, 'utf8');

test.each([
  ['diagnostics', 'code', CODE_NAMES],
  ['language', 'step', STEP_KIND_NAMES],
  ['devices', 'kind', DEVICE_KIND_NAMES],
  ['guides', 'guide', GUIDES.map(({ id }) => id)],
])('the page %s shows every %s', (name, group, members) => {
  for (const member of members) expect(page(name)).toContain(`::harborview{show="${group} ${member}"}`);
});

test('every code has a recorded example', () => {
  for (const code of CODE_NAMES) expect(page('diagnostics')).toContain(`"/diagnostics/0/code": "${code}"`);
});

test('the overview names every tool', async () => {
  for (const { name } of (await openHarborview()).tools) expect(page('index')).toContain(name);
});

test('the plain text of the devices page has every device, with its state at boot', async () => {
  const text = await exhibitsAsMarkdown(page('devices'), 'devices.md');
  expect(text).not.toContain('::harborview');
  for (const { id, state } of (await (await openHarborview()).status()).devices) {
    const row = text.split('\n').find((line) => line.startsWith(`| \`${id}\``));
    expect(JSON.parse(/\{.*\}/.exec(row)[0])).toEqual(state);
  }
});

test('a misspelt excerpt is refused with the right name', () => {
  expect(() => harborviewExcerpt('kind lights')).toThrow('Did you mean "kind light"?');
});
