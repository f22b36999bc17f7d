import { fromHtml } from 'hast-util-from-html';
import { select, selectAll } from 'hast-util-select';
import { describe, expect, test } from 'vitest';
import { VECTORS } from '../../../src/conformance/vectors/vector.ts';
import { locate, readPages } from '../../../src/site/content/pages.ts';
import { renderComparison } from '../../../src/site/examples/comparison-view.ts';
import { recordComparisons } from '../../../src/site/examples/comparisons.ts';
import { renderExample } from '../../../src/site/examples/example-view.ts';
import { recordAll } from '../../../src/site/examples/in-markdown.ts';
import { linkToCall } from '../../../src/site/examples/reproduce.ts';
import { recordLoop } from '../../../src/site/landing/loop.ts';
import { parseMarkdown } from '../../../src/site/markdown/tree.ts';
import { linkToVector } from '../../../src/site/vectors/link.ts';
import { recordVector } from '../../../src/site/vectors/record.ts';
import { flowFragment } from '../../../src/text/share-link.ts';
import { call, rigAt, settle } from '../../playground/rig.ts';

const contentOf = ({ result, error }) => result?.structuredContent ?? { error };

/** Every link of the site that repeats a call: where it is, its address, its tool, and the answer on its page. */
const links = [];
for (const page of readPages().filter(({ body }) => body.includes('```example'))) {
  for (const { node, value } of await recordAll(parseMarkdown(page.body), (line) => locate(page, line))) {
    if (typeof value === 'string' || value.server === 'stockroom') continue;
    for (const [index, recorded] of value.calls.entries()) {
      const { tool, breaksLoop, wire } = recorded.call;
      if (!tool || breaksLoop) continue;
      const { href } = select('.pane-head a', fromHtml(renderExample({ ...value, calls: [recorded] }))).properties;
      const where = `${locate(page, node.position.start.line)}, call ${index + 1}`;
      links.push([where, href, tool, wire ? contentOf(recorded.response) : recorded.response]);
    }
  }
}
for (const page of readPages().filter(({ body }) => body.includes('::comparison'))) {
  for (const comparison of (await recordComparisons(parseMarkdown(page.body))).values()) {
    const anchors = selectAll('.pane-head a', fromHtml(renderComparison(comparison)));
    for (const [index, { label, recorded }] of comparison.programs.entries()) {
      links.push([`${comparison.title} ${label}`, anchors[index].properties.href, recorded.name, recorded.response]);
    }
  }
}
const unlinked = [];
for (const vector of VECTORS) {
  const { href, exchange } = (await linkToVector((await recordVector(vector)).trials)) ?? {};
  if (href) links.push([vector.id, href, exchange.request.params.name, contentOf(exchange.response)]);
  else unlinked.push(vector.id.slice('PIL-'.length));
}
const loop = await recordLoop();
links.push(['the landing page', loop.link.href, 'validate_flow', loop.rejected]);

const open = (href) => rigAt(href.replace('/playground/', ''));

/** Presses Run, and approves whatever the gate asks, in whichever Session. */
async function press(pg, approves = true) {
  let isDone = false;
  const pressed = pg.run().finally(() => (isDone = true));
  let asked = 0;
  while (!isDone) {
    await settle();
    if (pg.runner.question.value) asked++;
    pg.runner.question.value?.answer(approves);
  }
  await pressed;
  await settle();
  return asked;
}

/** Gives the answer that is on show where a reader would look for it. */
function onShow(pg, tool) {
  const answer = pg.view.consoleCall.value?.answer;
  if (tool.startsWith('run_')) return pg.history.shown.value?.response;
  if (tool.startsWith('validate_')) return pg.validation.latest.value.response;
  expect(pg.view.drawer.value).toBe('console');
  return answer.value ?? { error: { code: answer.code, message: answer.message } };
}

/** Run ids are drawn by chance, and all else must be the same. */
const withoutRunIds = (answer) => JSON.parse(JSON.stringify(answer ?? null).replace(/\brun_[0-9a-f]{8,}/g, 'run_id'));

test.each(links)('one press of Run answers as %s shows', async (_, href, tool, shown) => {
  const pg = await open(href);
  const tools = pg.wire.exchanges.value.flatMap((exchange) => exchange.tool ?? []);
  expect(tools.filter((name) => !/^(pilotage_|validate_|world_status)/.test(name))).toEqual([]);

  // The tab has been used before.
  const change = href.includes('server=logbook')
    ? ['describe_table', { table: 'power', description: 'Changed.' }]
    : ['world_advance', { remove_device: 'light.lobby' }];
  expect((await pg.runner.call(...change)).type).toBe('result');
  await press(pg);
  expect(withoutRunIds(onShow(pg, tool))).toEqual(withoutRunIds(shown));
});

test('a vector lacks a link only if it needs more than a Host can send to a server of the playground', () => {
  const noToolCall = ['DISCOVER-INITMETA-G', 'COLDSTART-SIGNPOSTS-G', 'CARRIER-MALFORMED-B'];
  const otherCaller = ['TRACE-FETCH-INDISTINGUISHABLE-B', 'AUTHZ-INVISIBLE-ENTRY-B'];
  const otherServer = ['EXECUTE-INTERNAL-B', 'CLIENT-GATE-DESTRUCTIVE-B', 'CLIENT-VALUES-NOT-FAILURES-G'];
  const keptBack =
    'GUARD DRIFT-BEFORE-VALIDATION BOTH-RUNNABLES NO-RUNNABLE UNKNOWN-TRACE-LEVEL TEST-RUN-UNDECLARED MODE-MISSING'
      .split(' ')
      .map((name) => `EXECUTE-${name}-B`);
  expect(new Set(unlinked)).toEqual(new Set([...noToolCall, ...otherCaller, ...otherServer, ...keptBack]));
});

describe('Run on a link', () => {
  const flow = { steps: [call('on', 'light.lobby', 'turn_on')] };
  const run = (args) => ({ tool: 'run_flow', arguments: { flow, mode: 'immediate', ...args } });
  const earlier = [
    { tool: 'validate_flow', arguments: { flow } },
    { tool: 'world_advance', arguments: { remove_device: 'meter.power' } },
  ];
  const drift = linkToCall('harborview', run({ expected_catalog_version: '$catalog_version' }), earlier).href;
  const statuses = (pg) => pg.history.shown.value.attempts.map(({ response }) => response.outcome.status);

  test('gives the same answer each time, and Undo brings back the Session from before the first', async () => {
    const pg = await open(drift);
    await pg.runner.call('world_advance', { remove_device: 'hvac.zone2' });
    const own = pg.session.value;
    for (let turn = 0; turn < 2; turn++) {
      await press(pg);
      expect(statuses(pg)).toEqual(['catalog_drift']);
    }
    await pg.press('Undo');
    expect(pg.session.value).toBe(own);
  });

  test('counts a double click once, and offers no Undo where nothing was lost', async () => {
    const pg = await open(drift);
    await Promise.all([pg.run(), pg.run()]);
    expect(pg.sent('run_flow')).toHaveLength(1);
    await press(pg);
    expect(pg.messages()).toEqual([]);
  });

  test('keeps a Session that cannot change the answer', async () => {
    const pg = await open(linkToCall('harborview', earlier[0]).href);
    await pg.runner.call('run_flow', run().arguments);
    const own = pg.session.value;
    await press(pg);
    expect(pg.session.value).toBe(own);

    pg.tab.follow(drift.replace('/playground/', ''));
    await press(pg);
    await pg.press('Undo');
    expect(pg.session.value).toBe(own);
  });

  test('runs a flow that the page only validated, and still offers Undo', async () => {
    const pg = await open(linkToCall('harborview', earlier[0]).href);
    await pg.runner.call('world_advance', { remove_device: 'light.lobby' });
    await press(pg);
    expect([statuses(pg), pg.messages()]).toEqual([['success'], [expect.stringContaining('fresh Session')]]);
  });

  test('runs edited work as the user’s own, after the earlier calls', async () => {
    const pg = await open(drift);
    await pg.type({ steps: [call('off', 'light.lobby', 'turn_off')] });
    await press(pg);
    expect(statuses(pg).at(-1)).toBe('success');
    await press(pg);
    expect([pg.sent('world_advance').length, pg.history.shown.value.origin]).toEqual([1, 'editor']);
  });

  test('takes the token of a link that has earlier calls and no call of its own', async () => {
    const options = { expected_catalog_version: '$catalog_version' };
    const pg = await open(flowFragment({ flow: JSON.stringify(flow), options, calls: earlier }));
    await press(pg);
    expect(statuses(pg)).toEqual(['catalog_drift', 'success']);
  });

  test('asks at the gate, and stops at a denial', async () => {
    const unlock = run({ flow: { steps: [call('door', 'lock.dock_door', 'unlock')] } });
    const pg = await open(linkToCall('harborview', run(), [unlock]).href);
    expect(await press(pg, false)).toBe(1);
    expect([pg.sent('run_flow'), pg.messages()]).toEqual([[], [expect.stringContaining('was denied')]]);
  });
});
