import { expect, it } from 'vitest';
import file from '../../schemas/1.1/pilotage.schema.json';
import { isShape, schemaFaults } from '../../src/protocol/schema.ts';

const language = {
  name: 'a/1',
  title: 'A',
  guides: 'pilotage_get_guide',
  loop: { validate: 'v' },
  locator: 'text-range',
};
const guide = { id: 'g', title: 'G', level: 'core', topics: [], language: 'a/1', version: '1', size_bytes: 0 };
const refused = { run_id: 'r', outcome: { ok: false, status: 'validation_error', error: 'no' } };
const pair = { argument: 'p', language: 'a/1' };

it.each([
  ['VersionString', ['1.1', '10.0'], ['1', '1.1.0']],
  ['LanguageIdentifier', ['sql/postgres-15'], ['sql', 'a/b/c', '/1', 'a/']],
  [
    'Retention',
    ['none', 'session', 'P30D', 'PT1.5S', 'P1Y2M3W4DT5H6M'],
    ['P', 'PT', 'P1DT', 'P1.5D', 'PT1,5S', 'forever'],
  ],
  [
    'Manifest',
    [
      { pilotage: '1.1', capabilities: {}, languages: [language], later: 1 },
      { pilotage: '1.1', languages: [{ ...language, capabilities: {} }] },
    ],
    [
      { pilotage: '1.1', languages: [language] },
      { pilotage: '1.1', capabilities: {}, languages: [] },
    ],
  ],
  ['GuideIndexResult', [{ guides: [guide] }], [{ guides: [{ ...guide, body: '' }] }]],
  ['GuideFetchResult', [{ guide: { ...guide, body: '' } }], [{ guide }]],
  [
    'Outcome',
    [{ ok: true, status: 'success', error: null }, refused.outcome],
    [
      { ok: true, status: 'success', error: 'x' },
      { ok: false, status: 'error', error: null },
    ],
  ],
  ['ExecuteRequest', [{ program: null }, { program_ref: 'r' }], [{}, { program: 1, program_ref: 'r' }]],
  ['ExecuteResponse', [{ ...refused, diagnostics: [] }], [refused]],
  ['TraceToolOutput', [{ error: { kind: 'not_found', message: '' } }], [{ error: { kind: 'oops', message: '' } }]],
  ['ProgramDeclaration', [pair, { languages: [pair, pair] }], [{ argument: 'p' }, { languages: [pair] }]],
  ['InitializeMetaValue', [{ manifest_uri: 'x:y' }], [{}]],
])('%s accepts and rejects', (name, good, bad) => {
  expect(good.filter((value) => !isShape(name, value))).toEqual([]);
  expect(bad.filter((value) => isShape(name, value))).toEqual([]);
});

it('points at the innermost fault, whatever the member is called', () => {
  const schema = { type: 'object', properties: { 'a b/é': { type: 'number' } } };
  expect(schemaFaults(schema, { 'a b/é': 'x' }).map(({ path }) => path)).toEqual(['/a b~1é']);
  expect(schemaFaults({ additionalProperties: false }, { '\ud800': 1 })).toHaveLength(1);
});

it('has an absolute id, and states the defaults of the text as keywords', () => {
  const { LanguageEntry, Guide } = file.$defs;
  expect(URL.canParse(file.$id)).toBe(true);
  expect(LanguageEntry.properties.trace_subprogram.default).toBe('opaque');
  expect(LanguageEntry.properties.promotion_authority.default).toBe('caller');
  expect(Guide.properties.format.default).toBe('text/markdown');
});
