import { expect, test, vi } from 'vitest';
import { executeVerdict, planVerdict, validateVerdict } from '../../../src/playground/stages/verdicts.ts';
import { stateCase } from '../../../src/playground/stages/gate-case.ts';
import { rigOn } from '../rig.ts';

const KEY = 'io.github.jafarsa0/pilotage';
const OK = { ok: true, status: 'success', error: null };
const RISKY = { readOnly: false, destructive: true, openWorld: false };

/** Two toy Languages behind a bare Connection: `bell/1` is text, with a plan, and `sum/1` is JSON, and only validates. */
function toyServer(isRemote = false) {
  const calls = [];
  const control = { calls, losesAnswers: false };
  const tool = (name, language, argument) => ({ name, inputSchema: {}, _meta: { [KEY]: { language, argument } } });
  const answers = {
    pilotage_manifest: () => ({
      pilotage: '1.1',
      capabilities: { guides: true, validate: true },
      languages: [
        {
          name: 'bell/1',
          loop: { validate: 'check_bell', execute: 'ring' },
          capabilities: { plan: true, execute: true },
          locator: 'text-range',
          execution: 'immediate',
          trace: 'summary',
          retention: 'none',
        },
        { name: 'sum/1', loop: { validate: 'check_sum' }, locator: 'json-pointer' },
      ],
    }),
    check_bell({ tune }) {
      const at = tune.indexOf('dung') + 1;
      const path = { start: { line: 1, column: at }, end: { line: 1, column: at + 4 } };
      if (at > 0) return { valid: false, diagnostics: [{ severity: 'error', code: 'no_note', message: 'No.', path }] };
      const steps = [{ id: 'note-1', calls: 'tower', risk: 'loud', risk_hints: RISKY }];
      return { valid: true, diagnostics: [], plan: { steps, max_risk: 'loud', max_risk_hints: RISKY } };
    },
    check_sum: ({ terms }) => ({ valid: terms.every(Number.isFinite), diagnostics: [] }),
    ring: ({ tune, context }) => ({
      run_id: 'r1',
      outcome: OK,
      output: `${tune} in ${context.town}`,
      trace: { run_id: 'r1', level: 'summary', steps: [{ id: 'note-1', calls: 'tower', outcome: OK }] },
    }),
  };
  const connection = {
    listTools: async () => [
      tool('check_bell', 'bell/1', 'tune'),
      tool('ring', 'bell/1', 'tune'),
      tool('check_sum', 'sum/1', 'terms'),
    ],
    async callTool(name, args) {
      calls.push(name);
      if (name === 'ring' && control.losesAnswers)
        return { type: 'carrier-error', reason: 'connection', message: 'The line went dead.' };
      return { type: 'reply', isError: false, structuredContent: answers[name](args) };
    },
    onToolsChanged() {},
    async close() {},
  };
  return { control, server: { id: 'toy', title: 'Toy', isRemote, connect: async () => connection } };
}

const verdictOf = (pg) => validateVerdict(pg.validation.latest.value, pg.session.value).text;

test('a toy Language with no profile goes from a typo through the gate to a trace', async () => {
  const pg = await rigOn(toyServer().server);
  await pg.type('ding dung', { context: '{"town": "Hull"}' });
  expect(pg.validation.latest.value.markers).toMatchObject([{ code: 'no_note', range: { start: 5, end: 9 } }]);
  await pg.type('ding dong');
  expect([verdictOf(pg), planVerdict(pg.session.value).text]).toEqual(['Valid', '1 step']);

  const { run, questions } = await pg.answering(pg.run, true);
  expect(stateCase(questions[0], pg.session.value).risks).toMatchObject([{ id: 'note-1', detail: 'tower' }]);
  expect(run.attempts[0].request).toEqual({ tune: 'ding dong', context: { town: 'Hull' } });
  expect([executeVerdict(run).text, run.response.output]).toEqual(['success', 'ding dong in Hull']);
  pg.selection.pickEntry(0);
  expect(pg.selection.targets.value).toEqual(['tower']);
});

test('another Language of the server reads the text by its own locator, and says what it lacks', async () => {
  const pg = await rigOn(toyServer().server);
  await pg.type(' ', { language: 'sum/1' });
  expect([verdictOf(pg), pg.validation.latest.value.markers]).toEqual(['Nothing to check yet', []]);
  await pg.type('[1, 2');
  expect(verdictOf(pg)).toBe('Not JSON, so not sent');
  await pg.type('[1, 2]');
  expect([verdictOf(pg), planVerdict(pg.session.value).text]).toEqual(['Valid', 'This Language has no plan']);
});

test('a remote server is connected by hand, asked at a pause, and never sent a request again', async () => {
  const { server, control } = toyServer(true);
  const pg = await rigOn(server);
  await pg.run();
  expect([verdictOf(pg), pg.runner.blocked.value, control.calls]).toEqual([
    'Not connected',
    'Not run: not connected',
    [],
  ]);

  pg.renew();
  await pg.ready();
  for (const text of ['d', 'di', 'ding']) await pg.type(text, { context: '{"town": "Hull"}' });
  await vi.waitUntil(() => verdictOf(pg) === 'Valid');
  expect(control.calls).toEqual(['pilotage_manifest', 'check_bell']);

  control.losesAnswers = true;
  expect(executeVerdict((await pg.answering(pg.run, true)).run).text).toBe('No answer. It may have run');
  pg.session.value.abandon();
  await pg.ready();
  expect([pg.status.value, control.calls.slice(2)]).toEqual(['lost', ['pilotage_manifest', 'check_bell', 'ring']]);
});
