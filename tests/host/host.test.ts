import { describe, expect, it } from 'vitest';
import { harborview } from '../../src/engines/harborview/index.ts';
import { CLAIMS_NOTICE } from '../../src/host/index.ts';
import { connectHost, serveInMemory } from '../../src/mcp/index.ts';
import { toyServer } from '../support/toy.ts';

const flow = (device, action, more = {}) => ({ steps: [{ id: 'a', do: 'call', device, action, ...more }] });
const LIGHT = flow('light.lobby', 'turn_on');
const UNLOCK = flow('lock.dock_door', 'unlock');

/** Connects the real Host to a real server. `tamper` may edit a tool's result on its way back. */
async function open(definition, { approve = false, tamper = {} } = {}) {
  const port = serveInMemory(definition);
  const sent = new Map();
  const asked = [];
  let deliver;
  const host = await connectHost(
    {
      send(text) {
        const { id, method, params } = JSON.parse(text);
        if (method === 'tools/call') sent.set(id, params);
        port.send(text);
      },
      listen(onText) {
        deliver = onText;
        port.listen((text) => {
          const message = JSON.parse(text);
          tamper[sent.get(message.id)?.name]?.(message.result.structuredContent);
          onText(JSON.stringify(message));
        });
      },
      close: () => port.close(),
    },
    { approve: (request) => (asked.push(request), typeof approve === 'function' ? approve(host) : approve) },
  );
  const calls = (name) => [...sent.values()].filter((call) => call.name === name).map((call) => call.arguments);
  return {
    host,
    language: host.language(),
    asked,
    calls,
    notify: (method) => deliver(JSON.stringify({ jsonrpc: '2.0', method })),
  };
}

describe('the loop', () => {
  it('builds the request from the manifest and sends the token that it validated against', async () => {
    const { language, calls, asked } = await open(harborview);
    const { value } = await language.validate(LIGHT);
    expect(await language.run({ program: LIGHT })).toMatchObject({ type: 'ran', status: 'success' });
    expect(calls('run_flow')).toEqual([
      { flow: LIGHT, mode: 'immediate', expected_catalog_version: value.catalog_version },
    ]);
    expect(asked).toEqual([]);
  });

  it('never executes an invalid program, nor asks for what is not declared', async () => {
    const { language, calls } = await open(toyServer().definition, { approve: true });
    expect((await language.run({ program: ['nope'] })).type).toBe('invalid');
    expect((await language.run({ program: ['read'], testRun: true })).kind).toBe('invalid_request');
    expect((await language.run({ program: ['read'], mode: 'deploy' })).kind).toBe('invalid_request');
    expect(calls('run')).toEqual([]);
  });

  it('asks for no trace only once a program is verified', async () => {
    const { language, calls } = await open(harborview);
    await language.run({ program: LIGHT, traceLevel: 'none' });
    await language.run({ program: LIGHT, traceLevel: 'none', verified: true });
    expect(calls('run_flow').map((args) => args.trace_level)).toEqual(['summary', 'none']);
  });

  it('validates and gates again when the catalog moves during approval', async () => {
    const approve = async (host) => Boolean(await host.callTool('world_advance', { remove_device: 'hvac.zone2' }));
    const { language, calls } = await open(harborview, { approve });
    const events = [];
    const report = await language.run({ program: UNLOCK, onEvent: ({ type }) => events.push(type) });
    expect(events).toEqual(['validated', 'gated', 'sent', 'drifted', 'validated', 'gated', 'sent']);
    expect([report.status, calls('pilotage_manifest').length]).toEqual(['success', 2]);
  });

  it('reports drift when told not to retry', async () => {
    const { language } = await open(harborview);
    expect((await language.run({ program: LIGHT, catalogVersion: 'old', driftRetries: 0 })).status).toBe(
      'catalog_drift',
    );
  });

  it('reads a catalog page with more entries than a call can take arguments', async () => {
    const entries = Array.from({ length: 150_000 }, (_, index) => ({ id: `e${index}`, kind: 'op', name: 'e' }));
    const tamper = { pilotage_catalog: (page) => Object.assign(page, { items: entries, next_cursor: undefined }) };
    const { language } = await open(harborview, { tamper });
    expect((await language.catalog()).value.items.length).toBe(entries.length);
  });

  it('discovers again after an unknown baseline', async () => {
    const { language, calls } = await open(toyServer().definition);
    expect((await language.changesSince('old')).kind).toBe('unknown_baseline');
    await language.catalog();
    expect(calls('pilotage_manifest')).toHaveLength(2);
  });

  it('discovers again after a notification', async () => {
    const { language, calls, notify } = await open(harborview);
    notify('notifications/tools/list_changed');
    await language.guides();
    await language.guides();
    expect(calls('pilotage_manifest')).toHaveLength(2);
  });
});

describe('the gate', () => {
  const message = flow('notify.facilities', 'send', { with: { message: 'hi' } });

  it.each([
    ['a destructive plan', { program: UNLOCK }, {}, 'plan'],
    ['an outward plan', { program: message }, {}, 'plan'],
    ['a test run', { program: UNLOCK, testRun: true }, {}, 'plan'],
    [
      'an understated maximum',
      { program: UNLOCK },
      { validate_flow: (it) => (it.plan.max_risk_hints.destructive = false) },
      'plan',
    ],
    ['a missing plan', { program: LIGHT }, { validate_flow: (it) => delete it.plan }, 'no-risk-data'],
    [
      'a missing hint',
      { program: LIGHT },
      { validate_flow: (it) => delete it.plan.max_risk_hints.openWorld },
      'no-risk-data',
    ],
  ])('stops %s, and sends nothing when denied', async (_, options, tamper, basis) => {
    const { language, calls, asked } = await open(harborview, { tamper });
    expect((await language.run(options)).type).toBe('denied');
    expect(asked).toMatchObject([{ basis, program: options.program, notice: CLAIMS_NOTICE }]);
    expect(calls('run_flow')).toEqual([]);
  });

  it.each([
    ['safe references', ['read'], {}, []],
    ['risky references', ['read', 'wipe'], {}, ['references']],
    ['empty references', [], {}, ['no-risk-data']],
    ['no references', ['read'], { check: (it) => delete it.references }, ['no-risk-data']],
    ['a reference that cannot be read', ['read'], { check: (it) => it.references.push('gone') }, ['no-risk-data']],
  ])('without a plan, judges %s', async (_, program, tamper, bases) => {
    const { language, calls, asked } = await open(toyServer().definition, { tamper });
    await language.run({ program });
    expect([asked.map(({ basis }) => basis), calls('run').length]).toEqual([bases, 1 - bases.length]);
  });

  it.each([
    [LIGHT, undefined, []],
    [UNLOCK, undefined, ['promoted']],
    [LIGHT, 'root', ['unknown-authority']],
  ])('judges a ref by its entry: %#', async (program, authority, bases) => {
    const tamper = { pilotage_manifest: (it) => (it.languages[0].promotion_authority = authority) };
    const { host, language, asked, calls } = await open(harborview, { approve: true, tamper });
    const { value } = await host.callTool('promote_flow', { flow: program, name: 'mine' });
    expect((await language.run({ ref: value.ref })).status).toBe('success');
    expect(asked.map(({ basis }) => basis)).toEqual(bases);
    expect(calls('run_flow')[0].expected_catalog_version).toBe(value.catalog_version);
  });

  it('stands before raw calls too', async () => {
    const { host, calls } = await open(harborview);
    for (const [args, type] of [
      [{ flow: UNLOCK }, 'denied'],
      [{ flow: JSON.stringify(UNLOCK) }, 'denied'],
      [{ flow: 1 }, 'invalid'],
      [{ flow: LIGHT, program_ref: 'x' }, 'request-error'],
    ]) {
      expect((await host.callTool('run_flow', { ...args, mode: 'immediate' })).type).toBe(type);
    }
    expect(calls('run_flow')).toEqual([]);
    expect((await host.callTool('run_flow', { flow: LIGHT, mode: 'immediate' })).value.outcome.ok).toBe(true);
  });

  it('takes only true for approval, and denies when nobody is there to ask', async () => {
    expect((await (await open(harborview, { approve: 'yes' })).language.run({ program: UNLOCK })).type).toBe('denied');
    const unattended = await connectHost(serveInMemory(harborview));
    expect((await unattended.language().run({ program: UNLOCK })).type).toBe('denied');
  });

  it('sends the program that was approved, not one edited meanwhile', async () => {
    const program = structuredClone(UNLOCK);
    const { language, calls } = await open(harborview, {
      approve: () => Boolean((program.steps[0].device = 'lock.server_room')),
    });
    await language.run({ program });
    expect(calls('run_flow')[0].flow).toEqual(UNLOCK);
  });
});

describe('a later or stranger server', () => {
  const withManifest = (edit) => open(harborview, { tamper: { pilotage_manifest: edit } });

  it('is refused at a higher major, or without a manifest', async () => {
    await expect(withManifest((it) => (it.pilotage = '2.0'))).rejects.toThrow('speaks Pilotage 2.0');
    await expect(withManifest((it) => delete it.languages)).rejects.toThrow('not a Pilotage server');
    expect((await withManifest((it) => (it.pilotage = '1.9'))).host.manifest.pilotage).toBe('1.9');
  });

  it.each(['execution', 'trace', 'retention'])('loses only execute over an unknown %s', async (field) => {
    const { language } = await withManifest((it) => (it.languages[0][field] = 'quantum'));
    expect(['validate', 'execute', 'trace_fetch'].map((it) => language.declares(it))).toEqual([true, false, false]);
  });

  it('gets the fallback for each unknown value', async () => {
    const tamper = {
      run_flow: (it) => (it.outcome = { ok: false, status: 'melted', error: 'x' }),
      trace_run: (it) => (it.error.kind = 'teapot'),
      pilotage_get_guide: (it) => ((it.guide ?? it.guides[0]).level = 'expert'),
    };
    const { language, calls } = await open(harborview, { tamper });
    expect([(await language.run({ program: LIGHT })).status, calls('run_flow').length]).toEqual(['partial', 1]);
    expect((await language.fetchTrace('x')).kind).toBe('internal');
    expect((await language.guides()).value.guides[0].level).toBe('reference');
  });
});
