// The client of these tests throws if the engine does, or if an answer breaks the outputSchema of its tool.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { plannedDevices } from '../../../src/engines/harborview/grammar/index.ts';
import { correspondenceFaults } from '../../../src/protocol/correspondence.ts';
import { splitPointer } from '../../../src/protocol/pointer.ts';
import { baseId } from '../../../src/protocol/trace-ids.ts';
import { fuzzSettings } from '../../support/fuzz.ts';
import { openHarborview } from './flows.ts';
import { anyJson, damagedFlow, trigger, validFlow, validInput } from './generated-flows.ts';

const INVALID_PARAMS = -32602;
const holds = (runs, ...args) => fc.assert(fc.asyncProperty(...args), fuzzSettings(runs));

/** Holds no Run, so that a long fuzz never fills the Session. */
const unstored = { store: false };

test('any JSON value as a flow or an input gets a verdict, and validate and execute agree', async () => {
  const harbor = await openHarborview();
  await holds(200, fc.oneof(anyJson, damagedFlow, damagedFlow), fc.oneof(anyJson, validInput), async (flow, input) => {
    const { valid, diagnostics } = await harbor.validate(flow);
    expect(valid).toBe(diagnostics.every(({ severity }) => severity === 'warning'));
    for (const { path, hint } of diagnostics) {
      expect(hint).toMatch(/\w/);
      // Only a member that is missing, or `in.devices` under a missing `in`, may be pointed at without being there.
      const holder = splitPointer(path).slice(0, path.endsWith('/in/devices') ? -2 : -1);
      expect(holder.reduce((node, key) => node[key], flow)).toBeDefined();
    }
    const answer = await harbor.run(flow, { input, test_run: true, ...unstored });
    if (!valid && flow !== null) expect(answer.diagnostics).toEqual(diagnostics);
  });
});

test('any JSON value as any argument of any tool gets an answer in its schema, or a structural error', async () => {
  const harbor = await openHarborview();
  const answered = new Set();
  const plausible = { language: 'buildingflow/1', verb: 'list', mode: 'immediate', name: 'a', run_id: 'a' };
  const calls = harbor.tools.map(({ name, inputSchema }) => {
    const members = Object.keys(inputSchema.properties);
    const noise = fc.dictionary(fc.constantFrom('other', ...members), anyJson, { maxKeys: 2 });
    return fc.tuple(validFlow, noise).map(([flow, args]) => {
      const base = Object.entries({ ...plausible, flow }).filter(([key]) => members.includes(key));
      return [name, { ...Object.fromEntries(base), ...args }];
    });
  });
  await holds(300, fc.oneof(...calls), async ([name, args]) => {
    const answer = await harbor.call(name, args).catch((error) => {
      // The SDK's client gives the same code to an answer that breaks its schema.
      if (error.code !== INVALID_PARAMS || /structured content/i.test(error.message)) throw error;
    });
    if (answer) answered.add(name);
    expect(answer?.error?.kind).not.toBe('internal');
  });
  expect(answered.size).toBe(9);
});

test('validating and test runs change nothing', async () => {
  const harbor = await openHarborview();
  const everything = async () => [await harbor.status(), (await harbor.catalog({ limit: 1 })).catalog_version];
  const before = await everything();
  const mode = fc.constantFrom('immediate', 'deploy');
  await holds(60, validFlow, trigger, validInput, mode, async (body, trigger, input, mode) => {
    const flow = { ...body, trigger };
    await harbor.validate(flow);
    expect(await harbor.run(flow, { input, mode, test_run: true, ...unstored })).toHaveProperty('trace');
    expect(await everything()).toEqual(before);
  });
});

test('the trace of every valid flow corresponds to its plan, and its test run foretells it', async () => {
  const harbor = await openHarborview();
  const statuses = new Set();
  await holds(100, validFlow, validInput, async (flow, input) => {
    const { plan } = await harbor.validate(flow);
    const rehearsal = await harbor.run(flow, { input, test_run: true, ...unstored });
    const { outcome, trace } = await harbor.run(flow, { input, ...unstored });
    expect(correspondenceFaults(plan, trace, outcome)).toEqual([]);
    for (const { id, calls } of trace.steps.filter((step) => step.calls)) {
      expect(plannedDevices(plan.steps.find((step) => step.id === baseId(id)))).toContain(calls);
    }
    expect(rehearsal.trace.steps).toEqual(trace.steps);
    statuses.add(outcome.status);
  });
  expect([...statuses].sort()).toEqual(['partial', 'success']);
});
