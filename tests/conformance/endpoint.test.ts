import { describe, expect, onTestFinished, test } from 'vitest';
import { answers, hears } from '../../src/conformance/faults/edits.ts';
import { BINDINGS, endpointTarget, formatJson, formatJunit, formatResult } from '../../src/conformance/index.ts';
import { builtInTargets, formatMarkdown, formatSummary, runVectors, vectorById } from '../../src/conformance/index.ts';
import { Redactor } from '../../src/conformance/secrets.ts';
import { harborview } from '../../src/engines/harborview/index.ts';
import { logbook } from '../../src/engines/logbook/index.ts';
import { serveHttp } from '../../src/mcp/node/index.ts';
import { statelessOnly } from '../mcp/servers.ts';
import { faulty } from './faulty.ts';
import { listen, startStranger, STRANGER_BINDING } from './stranger.ts';

async function started(starting) {
  const server = await starting;
  onTestFinished(() => server.close());
  return server.url;
}

const runOn = (url, options, vectors) => runVectors({ servers: [endpointTarget(url, options)], vectors });
const having = ({ results }, verdict) => results.filter((it) => it.verdict === verdict).map(({ id }) => id.slice(4));
const failures = ({ results, requirements }) => [
  ...results.filter(({ verdict }) => verdict === 'FAIL').map((it) => formatResult(it)),
  ...requirements.filter(({ status, level }) => status === 'failed' && level.startsWith('MUST')),
];

const PROGRAM_FREE = [
  'DISCOVER-MANIFEST-G',
  'COLDSTART-SIGNPOSTS-G',
  'LEARN-INDEX-G',
  'LEARN-FETCH-G',
  'LEARN-UNKNOWN-ID-B',
  'LOOKUP-LIST-G',
  'LOOKUP-PAGINATION-G',
  'LOOKUP-GET-UNKNOWN-B',
  'CATALOG-VERSION-STABLE-G',
  'EXECUTE-NO-RUNNABLE-B',
  'CARRIER-UNKNOWN-TOOL-B',
  'CARRIER-MALFORMED-B',
];

test('Harborview over HTTP passes all that it can reach, with two Sessions at most', async () => {
  const url = await started(serveHttp(harborview, { port: 0, sessions: 2 }));
  const report = await runOn(url, { binding: BINDINGS.harborview });
  expect(report.summary).toEqual({ total: 54, passed: 44, failed: 0, skipped: 10 });
  expect(report.results.filter(({ verdict, reason }) => verdict === 'SKIP' && !reason)).toEqual([]);
  expect(report.notices).toEqual([]);
  expect(failures(report)).toEqual([]);
});

test('a server that speaks only the stateless revision is tested in it', async () => {
  const report = await runOn(await statelessOnly({ stateless: true }), {});
  expect(failures(report)).toEqual([]);
  expect(having(report, 'PASS')).toEqual(expect.arrayContaining(PROGRAM_FREE.filter((id) => !id.startsWith('COLD'))));
  expect(report.requirements).toContainEqual(expect.objectContaining({ id: 'welcome-text', status: 'passed' }));
});

test('stateless Harborview, whose callers keep one building, fails nothing', async () => {
  const url = await started(serveHttp(harborview, { port: 0, stateless: true }));
  const report = await runOn(url, { binding: BINDINGS.harborview, era: 'stateless' });
  expect(failures(report)).toEqual([]);
  expect(report.summary.passed).toBe(37);
});

test.each([
  ['Logbook', () => serveHttp(logbook, { port: 0 })],
  ['a stranger', startStranger],
])('where the binding does not fit %s, the vectors that need no program still run', async (_, start) => {
  const report = await runOn(await started(start()), { binding: BINDINGS.harborview });
  expect(failures(report)).toEqual([]);
  expect(having(report, 'PASS')).toEqual(expect.arrayContaining(PROGRAM_FREE));
  expect(having(report, 'SKIP')).toContain('VALIDATE-GOOD-G');
  expect(report.notices).toEqual([expect.stringContaining('The binding "harborview" does not fit')]);
});

test('a conforming server that is nothing like ours fails no vector', async () => {
  const report = await runOn(await started(startStranger()), { binding: STRANGER_BINDING });
  expect(failures(report)).toEqual([]);
  expect(report.summary.passed).toBe(29);
});

test('headers name the caller, and the binding names a second one', async () => {
  const callers = {
    'Bearer guest-token': { id: 'g', roles: [] },
    'Bearer audit-token': { id: 'a', roles: ['auditor'] },
  };
  const url = await started(serveHttp(logbook, { port: 0, identify: ({ headers }) => callers[headers.authorization] }));
  const binding = { ...BINDINGS.logbook, otherCaller: { Authorization: 'Bearer audit-token' } };
  const headers = { authorization: 'Bearer guest-token' };
  const { results } = await runOn(url, { binding, headers }, [vectorById('AUTHZ-INVISIBLE-ENTRY-B')]);
  expect(results[0].verdict).toBe('PASS');
  expect(results[0].trials[0].exchanges[0]).toMatchObject({
    otherCaller: true,
    response: { result: { isError: false } },
  });
  await expect(runOn(url, { binding })).rejects.toThrow(/authoris/);
});

describe('an endpoint that cannot be tested gets a clear message', () => {
  const answering = (status, headers, body) => () =>
    listen((_, response) => response.writeHead(status, headers).end(body));
  const dead = async () => {
    const server = await listen(() => undefined);
    await server.close();
    return server;
  };
  const JSON_TYPE = { 'content-type': 'application/json' };
  const endless = (headers = JSON_TYPE, start = '"') =>
    listen((_, response) => {
      const more = () => response.destroyed || response.write('x'.repeat(1 << 20), more);
      response.writeHead(200, headers).write(start, more);
    });
  const silentStream = () =>
    listen((_, response) => response.writeHead(200, { 'content-type': 'text/event-stream' }).write(': wait\n\n'));

  test.each([
    ['dead', dead, /ECONNREFUSED.*Check the address/],
    ['hanging', () => listen(() => undefined), /No answer came within 300 ms.*longer timeout/],
    ['hanging in a stream', silentStream, /No answer came within 300 ms/],
    ['unauthorised', answering(401), /HTTP 401.*requires authorisation/],
    ['redirecting', answering(307, { location: 'http://localhost:1/mcp' }), /within the same origin/],
    [
      'nesting too deeply',
      answering(200, JSON_TYPE, `{"jsonrpc":"2.0","id":1,"result":${'['.repeat(20_000)}${']'.repeat(20_000)}}`),
      /nest.*should come near/,
    ],
    ['endless', endless, /should come near/],
    [
      'of another revision',
      answering(400, JSON_TYPE, JSON.stringify({ jsonrpc: '2.0', id: 1, error: { code: -32022, message: 'No.' } })),
      /The harness speaks the MCP revisions/,
    ],
    [
      'without a result',
      answering(200, JSON_TYPE, '{"jsonrpc":"2.0","id":1,"result":null}'),
      /neither a result object/,
    ],
    ['an endless event', () => endless({ 'content-type': 'text/event-stream' }, 'data: '), /should come near/],
    ['a web page', answering(200, { 'content-type': 'text/html' }, '<h1>Hello</h1>'), /not an MCP endpoint/],
  ])('%s', async (name, start, message) => {
    const timeoutMs = name.startsWith('hanging') ? 300 : undefined;
    await expect(runOn(await started(start()), { timeoutMs })).rejects.toThrow(message);
  });

  test('MCP without Pilotage', async () => {
    await expect(runOn(await started(startStranger({ pilotage: false })))).rejects.toThrow('MCP but not Pilotage');
  });

  test('one that dies on the way', async () => {
    const server = await startStranger();
    const running = runVectors({ servers: [endpointTarget(server.url)], onResult: () => server.close() });
    await expect(running).rejects.toThrow(/Cannot test .* The connection failed/);
    const { report } = await running.catch((error) => error);
    expect(report).toMatchObject({ interrupted: expect.any(String), summary: { total: 54, passed: 1, skipped: 53 } });
  });
});

test('a call that gets no answer fails its vector alone, and shows the request', async () => {
  const target = endpointTarget(await started(startStranger()));
  const silent = hears('learn', () => {
    throw new Error('No answer came.');
  });
  const vectors = ['LEARN-INDEX-G', 'LOOKUP-LIST-G'].map(vectorById);
  const { results } = await runVectors({ servers: [faulty(target, silent)], vectors });
  expect(results.map(({ verdict }) => verdict)).toEqual(['FAIL', 'PASS']);
  expect(formatResult(results[0])).toMatch(/→ .*pilotage_get_guide.*\n\s*← no answer/);
});

describe('no report shows a secret', () => {
  const headers = { Authorization: 'Bearer s3cret"token', Cookie: 'a=1; session=cookie-value' };
  const LEAKS = /s3cret|cookie-value|query-key/;

  test('that the server repeats', async () => {
    const target = endpointTarget(`${await started(startStranger())}?key=query-key`, { headers });
    const leak = answers('learn', (body) => (body.error.kind = 's3cret"token cookie-value query-key'));
    const report = await runVectors({
      servers: [faulty(target, leak)],
      vectors: [vectorById('LEARN-UNKNOWN-ID-B')],
    });
    for (const text of [formatResult(report.results[0]), formatJson(report), formatJunit(report)]) {
      expect(text).toContain('[redacted] [redacted] [redacted]');
      expect(text).not.toMatch(LEAKS);
    }
  });

  test.each([
    ['as it was typed', 'tok_AbC%2BdEf/12'],
    ['encoded anew, in lower case', 'tok_AbC%2bdEf%2f12'],
    ['encoded twice', 'tok_AbC%252BdEf%252F12'],
    ['decoded as a form', 'tok_AbC dEf/12'],
    ['escaped as some JSON writers do', String.raw`tok_AbC\u002BdEf\/12`],
    ['cut short', 'tok_AbC+dE…'],
  ])('from the query, %s', (_, echo) => {
    const { secrets } = endpointTarget('http://127.0.0.1/mcp?key=tok_AbC%2BdEf/12');
    expect(new Redactor(secrets).text(`Bad key ${echo} here`)).toBe('Bad key [redacted] here');
  });

  test('in a notice, the reason of a SKIP or the evidence on a rule', async () => {
    const target = { ...builtInTargets().servers[1], binding: BINDINGS.harborview, secrets: ['query-key'] };
    const leak = answers('discover', ({ languages }) => (languages[0].name = 'query-key/1'));
    const report = await runVectors({ servers: [faulty(target, leak)] });
    expect(report.notices[0]).toContain('[redacted]/1');
    for (const format of [formatJson, formatJunit, formatMarkdown, formatSummary])
      expect(format(report)).not.toMatch(LEAKS);
  });

  test('from the path, in the name of the server or in what it says', async () => {
    const { origin } = new URL(await started(listen(({ url }, response) => response.end(refusalOf(url)))));
    const refusalOf = (message) => JSON.stringify({ jsonrpc: '2.0', id: 1, error: { code: -1, message } });
    const target = endpointTarget(`${origin}/s/s3cret%2F0123/mcp`);
    expect(target.name).toBe(`${origin}/.../.../mcp`);
    expect(new Redactor(target.secrets).text('No key s3cret/0123')).toBe('No key [redacted]');
    const { message } = await runVectors({ servers: [target] }).catch((error) => error);
    expect([message.includes('[redacted]'), LEAKS.test(message)]).toEqual([true, false]);
  });

  test('in a refusal of the handshake', async () => {
    const refuse = ({ headers: sent }, response) =>
      response.end(
        JSON.stringify({ jsonrpc: '2.0', id: 1, error: { code: -1, message: `Bad ${sent.authorization}` } }),
      );
    await expect(runOn(await started(listen(refuse)), { headers })).rejects.toThrow('"Bad [redacted]"');
  });
});
