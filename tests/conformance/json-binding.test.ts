import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { bindingFromJson, definitionTarget, hasFailed, runVectors, VECTORS } from '../../src/conformance/index.ts';
import { BINDINGS } from '../../src/conformance/index.ts';
import { harborview } from '../../src/engines/harborview/index.ts';

const BASE = { name: 'mine', language: 'mine/1' };

test('the JSON template passes the vectors that the module does, but for the one with a huge program', async () => {
  const run = (binding) => runVectors({ servers: [definitionTarget(harborview, { binding })], vectors: VECTORS });
  const json = await run(bindingFromJson(JSON.parse(readFileSync('vectors/binding.json', 'utf8'))));
  expect(hasFailed(json)).toBe(false);
  expect(json.summary.passed).toBe((await run(BINDINGS.harborview)).summary.passed - 1);
});

test('a hook makes its calls in order, with its placeholders filled', async () => {
  const binding = bindingFromJson(
    {
      ...BASE,
      otherCaller: { Authorization: 'Bearer ${env:TOKEN}' },
      promote: [
        { tool: 'make', arguments: { name: 't_${session}', note: '${unique} ${own}' } },
        { tool: 'save', arguments: { uses: '${result:/made}' }, ref: '/made', input: 0 },
      ],
      breakPromotion: { tool: 'drop', arguments: { name: 't_${session}' } },
    },
    { TOKEN: 'secret' },
  );
  const calls = [];
  const server = { call: async (_name, args) => ({ made: calls.push(args) }) };
  expect(await binding.promote(server)).toEqual({ ref: '2', input: 0 });
  await binding.breakPromotion(server);
  expect(calls).toEqual([
    { name: expect.stringMatching(/^t_[\da-f]+$/), note: expect.stringMatching(/^[\da-f]+ \$\{own\}$/) },
    { uses: 1 },
    { name: calls[0].name },
  ]);
  expect(binding.otherCaller).toEqual({ Authorization: 'Bearer secret' });
});

test('a pointer that finds nothing is an error, and no state that never changes', async () => {
  const { state } = bindingFromJson({ ...BASE, state: { tool: 'dump', pick: '/rows' } });
  await expect(state({ call: async () => ({}) })).rejects.toThrow('"/rows" in the answer of dump');
});

test.each([
  [{ state: 'dump' }, 'state must be a tool call'],
  [{ state: { tool: 'dump', argument: {} } }, 'state.argument is not part of a binding. Did you mean "arguments"?'],
  [{ state: [{ tool: 'dump' }, { pick: '/a' }] }, 'state[1].tool is missing.'],
  [{ effects: { tool: 'dump', pick: 'rows' } }, 'effects.pick must be a JSON Pointer'],
  [{ programs: { withStepId: { program: 'a' } } }, 'with ${id} where the step id goes'],
  [{ otherCaller: { A: '${env:NOPE}' } }, 'NOPE is not set'],
])('%j is refused', (members, message) => {
  expect(() => bindingFromJson({ ...BASE, ...members })).toThrow(message);
});
