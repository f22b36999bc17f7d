import { fromHtml } from 'hast-util-from-html';
import { expect, test } from 'vitest';
import { recordsOf } from '../../../src/site/search/records.ts';
import { htmlOf, partTwo, rule } from '../prose.ts';

const records = (main, url, head = '') =>
  recordsOf(fromHtml(`<meta property="og:title" content="Part II: Model">${head}<main>${main}</main>`), url);

test('a page splits into its section, requirement and name, each at its own anchor', () => {
  const body = `Before.\n\n${rule('gate', 'It MUST wait.')}\nAfter.\n\n| a | b |\n|-|-|\n| :name[catalog.changed_since] | Delta |`;
  const [, section, requirement, name] = records(htmlOf(partTwo(body)), '/p/');
  expect(section).toMatchObject({ url: '/p/#s-7-3', names: ['Gate', '7.3', 'II 7.3', 'Part II 7.3'] });
  expect(section.content).toMatch(/^Before\. After\./);
  expect(requirement).toMatchObject({ url: '/p/#r-gate', content: 'It MUST wait.', where: 'Part II › 7.3 Gate' });
  expect(name).toMatchObject({
    url: '/p/#n-catalog.changed_since',
    content: 'catalog.changed_since · Delta',
    title: 'catalog.changed_since',
  });
});

test('a vector is one record, found by its id', () => {
  expect(records('<h2 id="a">Setup</h2>', '/vectors/pil-a-g/')).toMatchObject([{ names: ['a-g', 'PIL-A-G'] }]);
});

test('what is marked stays out', () => {
  expect(records('Text', '/r/a/', '<meta name="robots" content="noindex">')).toEqual([]);
  expect(records('In<p data-search-ignore>out</p><p hidden>out</p>', '/p/')).toMatchObject([{ content: 'In' }]);
});

test('a name in a heading is defined by its section', () => {
  const [, ...found] = records(htmlOf({ 'harborview/a': '### :name[unknown_device]\n\nNo such device.' }), '/p/');
  expect(found).toMatchObject([{ kind: 'Name', url: '/p/#n-unknown_device', content: 'No such device.' }]);
});
