import { fromHtml } from 'hast-util-from-html';
import { select } from 'hast-util-select';
import { expect, test } from 'vitest';
import { locate, readPages } from '../../../src/site/content/pages.ts';
import { renderExample } from '../../../src/site/examples/example-view.ts';
import { recordAll } from '../../../src/site/examples/in-markdown.ts';
import { parseMarkdown } from '../../../src/site/markdown/tree.ts';
import { readFragment } from '../../../src/text/share-link.ts';
import { rigAt, settle } from '../../playground/rig.ts';

const YES = Array(50).fill(true);

/** Every tool call that the site shows on a server of the playground's, with the link that is drawn beside it. */
const shownCalls = [];
for (const page of readPages().filter(({ body }) => body.includes('```example'))) {
  for (const { node, value } of await recordAll(parseMarkdown(page.body), (line) => locate(page, line))) {
    if (typeof value === 'string' || value.server === 'stockroom') continue;
    for (const [index, recorded] of value.calls.entries()) {
      if (!recorded.call.tool || recorded.call.breaksLoop) continue;
      const link = select('.pane-head a', fromHtml(renderExample({ ...value, calls: [recorded] })));
      const where = `${locate(page, node.position.start.line)}, call ${index + 1}`;
      shownCalls.push([where, link.properties.href.replace('/playground/', ''), recorded]);
    }
  }
}

const contentOf = ({ result, error }) => result?.structuredContent ?? { error };

/** Run ids are drawn by chance, and all else must be the same. */
const withoutRunIds = (answer) => JSON.parse(JSON.stringify(answer).replace(/\brun_[0-9a-f]{8,}/g, 'run_id'));

test('there are examples of both Languages, in the editor and in the console', () => {
  const kinds = shownCalls.map(([, fragment]) => readFragment(fragment)).map((it) => `${it.server}, ${!it.call}`);
  expect(new Set(kinds).size).toBe(4);
});

test.each(shownCalls)('the playground answers as %s shows', async (_, fragment, { call, name, response }) => {
  const pg = await rigAt(fragment);
  const tools = pg.wire.exchanges.value.flatMap(({ tool }) => tool ?? []);
  expect(tools.filter((tool) => /^(run_|promote_|world_advance)/.test(tool))).toEqual([]);

  const link = readFragment(fragment);
  const offer = link.calls?.length === 1 ? 'Make that call' : 'Make those calls';
  if (link.calls) await pg.answering(() => pg.press(offer), ...YES);
  const earlier = pg.sent(name).length;
  if (link.call) {
    const { tool, arguments: args } = pg.view.consoleCall.value;
    await pg.answering(() => pg.runner.call(tool, args), ...YES);
  } else if (name.startsWith('run_')) {
    await pg.answering(pg.run, ...YES);
  }
  await settle();

  const shown = withoutRunIds(call.wire ? contentOf(response) : response);
  if (!link.call && name.startsWith('validate_')) return expect(pg.validation.latest.value.response).toEqual(shown);

  // After a refusal for drift the Host goes on by itself, so it is the first answer that counts.
  const exchange = pg.sent(name)[earlier];
  expect(exchange, `${name} was not sent: ${pg.runner.blocked.value}`).toBeDefined();
  expect(withoutRunIds(contentOf(JSON.parse(exchange.received)))).toEqual(shown);
});
