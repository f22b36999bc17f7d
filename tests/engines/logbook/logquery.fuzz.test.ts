import fc from 'fast-check';
import { expect, it } from 'vitest';
import { logbook } from '../../../src/engines/logbook/index.ts';
import { connect } from '../../support/client.ts';
import { fuzzSettings, jsonValue } from '../../support/fuzz.ts';

const WORDS =
  'list count average of where and limit doors power badges kw time door = < >= != ; -- " "dock" 3 -1.5 \r\n \r __proto__';
const piece = fc.oneof(
  { weight: 9, arbitrary: fc.constantFrom(...WORDS.split(' ')) },
  fc.string({ unit: 'binary', maxLength: 3 }),
);
const start = fc.constantFrom('', 'count doors', 'list power where kw > 3', 'average kw of power where kw <');
const text = fc.tuple(start, fc.array(piece)).map(([first, rest]) => [first, ...rest].join(' '));

it('answers any query in shape, with ranges inside the text, and runs exactly the valid ones', async () => {
  const { call } = await connect(logbook);
  const context = { day: '2026-07-24' };
  const property = fc.asyncProperty(fc.oneof({ weight: 9, arbitrary: text }, jsonValue()), async (query) => {
    const { valid, diagnostics } = await call('validate_query', { query, context });
    const lines = (typeof query === 'string' ? query : '').split(/\r\n?|\n/);
    for (const { line, column } of diagnostics.flatMap(({ path }) => [path.start, path.end])) {
      expect(column - 1).toBeLessThanOrEqual(lines[line - 1].length);
    }
    expect((await call('run_query', { query, context })).outcome.status === 'validation_error').toBe(!valid);
  });
  await fc.assert(property, fuzzSettings(300));
});
