import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { shapeFaults } from '../../src/protocol/schema.ts';
import { parseExample } from '../../src/site/examples/example-source.ts';
import { record } from '../../src/site/examples/record.ts';

const KEY = 'io.github.jafarsa0/pilotage';

const fences = (file, opening) =>
  readFileSync(`content/${file}.md`, 'utf8')
    .split(`\`\`\`${opening}`)
    .slice(1)
    .map((rest) => rest.slice(rest.indexOf('\n'), rest.indexOf('```')));
const literal = (file, title) => JSON.parse(fences(`spec/${file}`, `json title="${title}`)[0]);
const shown = async (call) => (await record({ title: 'A test', calls: [call] })).calls[0].response;

describe('the JSON that the specification spells out', () => {
  it.each(['pilotage_get_guide', 'pilotage_catalog'])('gives the input schema that %s really has', async (pick) => {
    const { inputSchema } = await shown({ method: 'tools/list', pick });
    const bare = JSON.parse(JSON.stringify(inputSchema, (key, value) => (key === 'description' ? undefined : value)));
    expect(literal('part-3/04-tool-surface', `The inputSchema of ${pick}`)).toEqual(bare);
  });

  it('gives the declaration that a Server really makes', async () => {
    const { capabilities } = await shown({ method: 'initialize' });
    expect(literal('part-3/01-extension-identity', 'In the capabilities').extensions).toEqual(capabilities.extensions);
  });

  it('has the shapes of the schema', () => {
    const meta = (file, title) => literal(file, title)._meta[KEY];
    expect(shapeFaults('InitializeMetaValue', meta('part-3/03-discovery', 'In the initialize'))).toEqual([]);
    expect(shapeFaults('ProgramDeclaration', meta('part-3/05-program-declaration', 'In the entry'))).toEqual([]);
    const adapted = fences('spec/part-4/02-diagnostics', 'json').map((text) => JSON.parse(text));
    expect(adapted.map((diagnostic) => shapeFaults('Diagnostic', diagnostic))).toEqual([[], []]);
  });
});

it.each(['walkthrough', 'recovery'])('the %s page is one Session, with no call hidden', (page) => {
  const examples = fences(`start/${page}`, 'example').map(parseExample);
  expect(examples.filter(({ continues }) => !continues)).toEqual([examples[0]]);
  expect(examples.flatMap(({ calls }) => calls).filter(({ hidden }) => hidden)).toEqual([]);
});
