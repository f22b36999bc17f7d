import { expect, test } from 'vitest';
import { builtInHost } from '../../../src/conformance/bindings/built-in.ts';
import { answers, remove, set } from '../../../src/conformance/faults/edits.ts';
import { playScene } from '../../../src/conformance/faults/play-scene.ts';
import { SmallHost } from '../../../src/conformance/faults/small-host.ts';
import { edited } from '../../../src/conformance/faults/apply.ts';
import { runClientProbe } from '../../../src/conformance/judging/stage.ts';
import { auditLog } from '../../../src/conformance/rules/audit.ts';
import { LOG_FAULTS } from '../../../src/conformance/rules/faults.ts';
import { WITH_OUR_KEYWORD } from '../../../src/conformance/rules/our-keywords.ts';
import { CLIENT_PROBES } from '../../../src/conformance/rules/probes.ts';
import { REQUIREMENTS } from '../../../src/conformance/rules/requirements.ts';

// Each rule here is easy to read too widely or too narrowly. These tests hold its check to the limits of the rule.

const statusIn = (log, id) => auditLog(log, [id]).get(id).status;

test('error may replace partial only where no call was completed', async () => {
  const asError = set('/outcome/status', 'error');
  const statusWith = async (...edits) =>
    statusIn((await playScene('failing', { changes: [answers('execute', ...edits)] })).log, 'partial-failure-response');
  expect(await statusWith(asError)).toBe('failed');
  expect(await statusWith(asError, remove('/trace/steps/0'))).toBe('passed');
});

test('the welcome text is owed to any Client that is shown the tools, and to no other', async () => {
  const { log } = await playScene(LOG_FAULTS['welcome-text'].scene);
  const [handshake] = log;
  const greeting = {
    ...handshake,
    request: edited(handshake.request, [set('/capabilities', {})]),
    response: edited(handshake.response, [remove('/instructions')]),
  };
  const listing = (...names) => ({
    session: handshake.session,
    request: { jsonrpc: '2.0', id: handshake.request.id + 1, method: 'tools/list' },
    response: { jsonrpc: '2.0', id: handshake.request.id + 1, result: { tools: names.map((name) => ({ name })) } },
  });
  expect(statusIn([greeting, listing('pilotage_manifest')], 'welcome-text')).toBe('failed');
  expect(statusIn([greeting, listing('world_status')], 'welcome-text')).not.toBe('failed');
});

test('rediscovery without a notification is asked only of a Host that speaks the stateless revision', async () => {
  const probe = CLIENT_PROBES['rediscover-when-stateless'];
  const withSessionsOnly = {
    name: 'a Host that never rediscovers',
    async connect(port, approve) {
      const host = Object.assign(new SmallHost(port, approve, new Map()), { showsChange: () => false });
      await host.client.initialize();
      return host;
    },
  };
  expect((await runClientProbe(probe, withSessionsOnly)).verdict.status).toBe('not-applicable');

  const { verdict, log } = await runClientProbe(probe, builtInHost);
  expect(verdict.status).toBe('passed');
  expect(log.map(({ request }) => request.method)).toContain('server/discover');
});

test('a keyword is marked as ours only where the original has none', () => {
  const ours = ['standard-loop', 'decision-shape', 'request-error-shape', 'server-conformance', 'client-conformance'];
  const original = ['promotion-mismatch-terminal', 'store-independent-of-level', 'execute-is-bounded'];
  expect([...ours, ...original].filter((id) => WITH_OUR_KEYWORD.includes(id))).toEqual(ours);
});

test('a rule under a subheading without a number stays in its section', () => {
  expect(REQUIREMENTS.find(({ id }) => id === 'loop-tool-description').section).toMatch(/\b3\.4$/);
});
