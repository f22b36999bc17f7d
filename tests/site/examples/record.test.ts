import { describe, expect, it } from 'vitest';
import { readFragment } from '../../../src/text/share-link.ts';
import { exhibitsAsMarkdown } from '../../../src/site/examples/as-markdown.ts';
import { parseExample } from '../../../src/site/examples/example-source.ts';
import { renderExample } from '../../../src/site/examples/example-view.ts';
import { readFact, recordAll } from '../../../src/site/examples/in-markdown.ts';
import { parseMarkdown } from '../../../src/site/markdown/tree.ts';
import { record } from '../../../src/site/examples/record.ts';

const flowOn = (device) => ({ steps: [{ id: 'on', do: 'call', device, action: 'turn_on' }] });
const validate = (device, expected) => ({
  tool: 'validate_flow',
  arguments: { flow: flowOn(device) },
  expect: expected,
});
const run = (args, expected = { '/outcome/ok': true }) => ({
  tool: 'run_flow',
  arguments: { flow: flowOn('light.lobby'), mode: 'immediate', ...args },
  expect: expected,
});
const source = (...calls) => JSON.stringify({ title: 'A test', calls });
const play = async (...calls) => record(parseExample(source(...calls)));
const page = (...calls) => `Before.\n\n\`\`\`example\n${source(...calls)}\n\`\`\`\n\nAfter.\n`;

describe('recording', () => {
  it('gives the same page every time', async () => {
    const [first, second] = [await play(run()), await play(run())];
    expect(first.calls[0].response.run_id).toMatch(/^run_[0-9a-f]{12}$/);
    expect(renderExample(first)).toBe(renderExample(second));
  });

  it('starts each example on a fresh building', async () => {
    await play(run());
    const { calls } = await play({ tool: 'world_status', expect: { '/devices/0/state/on': false } });
    expect(calls[0].response.devices[0].id).toBe('light.lobby');
  });

  it('carries tokens and ids from call to call, and does not show set-up', async () => {
    const { calls } = await play(
      { ...validate('light.lobby'), hidden: true },
      run({ expected_catalog_version: '$catalog_version' }),
      { tool: 'trace_run', arguments: { run_id: '$run_id' }, expect: { '/run_id': '$run_id' } },
    );
    expect(calls.map(({ name }) => name)).toEqual(['run_flow', 'trace_run']);
    expect(calls[0].request.expected_catalog_version).toMatch(/^cv_/);
    expect(calls[1].response.trace).toEqual(calls[0].response.trace);
  });

  it('speaks the stateless revision, with the same answer inside', async () => {
    const calls = [{ ...validate('light.loby', { '/result/isError': false }), wire: true }];
    const [inSession] = (await record({ title: 'A test', calls })).calls;
    const [stateless] = (await record({ title: 'A test', stateless: true, calls })).calls;
    expect(stateless.request.params._meta['io.modelcontextprotocol/protocolVersion']).toBe('2026-07-28');
    expect(stateless.response.result.structuredContent).toEqual(inSession.response.result.structuredContent);
  });

  it('shows whole messages with "wire", and one tool with "pick"', async () => {
    const { calls } = await play(
      { tool: 'no_such_tool', wire: true, expect: { '/error/code': -32602 } },
      { method: 'tools/list', pick: 'run_flow', wire: true, expect: { '/result/tools/1': '$absent' } },
      { method: 'tools/list', pick: 'run_flow', expect: { '/name': 'run_flow' } },
    );
    expect(calls[0].request).toMatchObject({ jsonrpc: '2.0', method: 'tools/call' });
    expect(calls[1].response.result.tools).toEqual([calls[2].response]);
  });

  it.each([
    [validate('light.loby', { '/valid': false }), ['error', 'Invalid', '1 error']],
    [validate('light.lobby', { '/valid': true }), ['ok', 'Valid', 'a plan of 1 step', 'write']],
    [run(), ['ok', '`success`', 'a full trace of 1 entry']],
    [run({ expected_catalog_version: 'old' }, { '/trace': '$absent' }), ['error', '`catalog_drift`', 'no trace']],
    [run({ mode: 'soon' }, { '/error': '$present' }), ['error', 'Request error', '`invalid_request`']],
    [{ tool: 'nothing', expect: { '/error/code': -32602 } }, ['error', 'Carrier error', '`-32602`']],
  ])('sums up response %#', async (call, [tone, word, detail, risk]) => {
    expect((await play(call)).calls[0].verdict).toEqual({ tone, word, detail, risk });
  });
});

describe('examples that share a Session', () => {
  const fence = (example) => `\`\`\`example\n${JSON.stringify({ title: 'A test', ...example })}\n\`\`\`\n\nProse.\n\n`;
  const recordPage = async (...examples) =>
    (await recordAll(parseMarkdown(examples.map(fence).join('')), String)).map(({ value }) => value);
  const lobbyIs = (on) => ({ tool: 'world_status', expect: { '/devices/0/state/on': on } });

  it('keeps the building and the placeholders, until an example opens another', async () => {
    const fetch = { tool: 'trace_run', arguments: { run_id: '$run_id' }, expect: { '/outcome/ok': true } };
    const [first, second, third] = await recordPage(
      { calls: [{ ...validate('light.lobby'), hidden: true }, run({ expected_catalog_version: '$catalog_version' })] },
      { continues: true, calls: [fetch, lobbyIs(true)] },
      { calls: [lobbyIs(false)] },
    );
    expect(second.calls[0].response.run_id).toBe(first.calls[0].response.run_id);
    expect(second.calls[1].before.map(({ tool }) => tool)).toEqual(['validate_flow', 'run_flow', 'trace_run']);
    expect(second.calls[1].before[2].arguments).toEqual({ run_id: '$run_id' });
    expect(third.calls[0].before).toEqual([]);
  });

  it('keeps the server', async () => {
    const calls = [{ tool: 'pilotage_manifest', expect: { '/languages/0/name': 'logquery/1' } }];
    expect((await recordPage({ server: 'logbook', calls }, { continues: true, calls }))[1].server).toBe('logbook');
  });

  it.each([
    [{ continues: true }, 'the first on its page'],
    [{ continues: true, server: 'logbook' }, 'leave out "server"'],
    [{ server: 'stockroom', stateless: true }, 'not served statelessly'],
    [{ step: 1 }, 'needs the server "stockroom"'],
    [{ server: 'stockroom', step: 9 }, '<=8'],
  ])('refuses %j', async (settings, message) => {
    await expect(recordPage({ ...settings, calls: [run()] })).rejects.toThrow(message);
  });
});

describe('an example that is not true', () => {
  it('fails with the file, line, call, pointer, expected and actual value', async () => {
    const text = page(run(), validate('light.loby', { '/valid': true }));
    await expect(exhibitsAsMarkdown(text, 'page.md')).rejects.toThrow(
      'page.md:3: Example "A test", call 2 (validate_flow):\n  /valid: expected true, got false',
    );
  });

  it.each([
    [[validate('light.loby', { '/plan': '$present' })], '/plan: expected a value, got nothing'],
    [[validate('light.lobby', { '/valid': '$absent' })], '/valid: expected nothing, got true'],
    [[validate('light.lobby', { '/missing': null })], '/missing: expected null, got nothing'],
    [[validate('light.lobby')], 'must say what it shows'],
    [[validate('light.lobby', {})], 'must say what it shows'],
    [[{ ...validate('light.loby'), hidden: true }, run()], 'This set-up call failed'],
    [[{ ...run(), hidden: true }], 'at least one call'],
    [[{ ...run(), mark: ['/input'] }], 'nothing here to mark'],
    [[{ ...run(), expects: {} }], 'expects'],
    [[run({ program_ref: '$ref' })], 'No earlier call returned a value for "$ref"'],
    [[{ method: 'server/discover', expect: { '/instructions': '$present' } }], 'opens with initialize'],
    [[{ method: 'tools/list', pick: 'run', expect: { '/name': 'run' } }], 'lists no tool "run"'],
  ])('fails in case %#', async (calls, message) => {
    await expect(play(...calls)).rejects.toThrow(message);
  });

  it('fails on broken JSON, with its line', () => {
    expect(() => parseExample('{"title": "x",\n "calls": [}')).toThrow('on its line 2');
  });
});

describe('the drawn example', () => {
  it('marks the expected lines, and the place at which a diagnostic points', async () => {
    const html = renderExample(await play(validate('light.loby', { '/diagnostics/0/code': 'unknown_device' })));
    const marked = html.match(/<mark.*?<\/mark>/g);
    expect(marked).toEqual([expect.stringContaining('light.loby'), expect.stringContaining('unknown_device')]);
  });

  it('links to the playground with flow, input and mode', async () => {
    const flow = {
      ...flowOn('light.lobby'),
      input: { fields: [{ name: 'who', type: 'string', required: true }] },
      trigger: { schedule: '07:00' },
    };
    const html = renderExample(await play(run({ flow, input: { who: 'Zoë' }, mode: 'deploy' })));
    const [, fragment] = /href="\/playground\/(.*?)"/.exec(html);
    const shared = readFragment(fragment.replaceAll('&amp;', '&'));
    expect([JSON.parse(shared.flow), JSON.parse(shared.input), shared.mode]).toEqual([flow, { who: 'Zoë' }, 'deploy']);
  });
});

describe('facts and Markdown', () => {
  it('quotes the real size of the core guide', async () => {
    const { calls } = await play({
      tool: 'pilotage_get_guide',
      arguments: { language: 'buildingflow/1', id: 'quickstart' },
      expect: { '/guide/level': 'core' },
    });
    expect(await readFact('core-guide-bytes')).toBe(
      Buffer.byteLength(calls[0].response.guide.body).toLocaleString('en'),
    );
  });

  it('lists the facts when one is unknown', async () => {
    await expect(readFact('size')).rejects.toThrow('core-guide-bytes');
  });

  it('replaces examples, facts and diagrams, and nothing else', async () => {
    const text = `${page(validate('light.loby', { '/valid': false }))}\n:fact[tool-count] tools at 19:30.\n\n::diagram{name="trace-doors"}\n`;
    const markdown = await exhibitsAsMarkdown(text, 'page.md');
    expect(markdown).toMatch(/^Before\.\n\nExample, recorded from Harborview: A test\n/);
    expect(markdown).toContain('"code": "unknown_device"');
    expect(markdown).toContain('After.\n\n9 tools at 19:30.\n\nFigure: One trace, two doors.');
  });
});
