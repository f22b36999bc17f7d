import { expect, test } from 'vitest';
import { BINDINGS, definitionTarget, formatJson, formatJunit, formatMarkdown } from '../../src/conformance/index.ts';
import { formatSummary, outcomeOf, readReport, runVectors } from '../../src/conformance/index.ts';
import { crashTest } from '../../src/conformance/bindings/crash-test.ts';
import { isForClients } from '../../src/conformance/report.ts';
import { methodOf } from '../../src/conformance/rules/table.ts';
import { audit } from '../../src/conformance/statement.ts';
import { logbook } from '../../src/engines/logbook/index.ts';

const run = (definition, options) => runVectors({ servers: [definitionTarget(definition, options)] });
const otherCaller = { id: 'auditor', roles: ['auditor'] };
const sound = await run(logbook, { binding: BINDINGS.logbook, otherCaller });

test('a sound server with a binding passes, and each checked rule has its coverage', () => {
  expect(outcomeOf(sound)).toBe('passed');
  for (const { id, coverage, unchecked } of readReport(formatJson(sound)).report.requirements) {
    const method = methodOf(id);
    if (!unchecked?.includes('This rule’s probe'))
      expect([coverage, unchecked]).toEqual([method.coverage, method.unchecked]);
  }
});

test('a rule whose probe was not run is never passed whole', () => {
  const { requirements } = audit(
    sound.results.flatMap(({ trials }) => trials.flatMap((it) => it.exchanges)),
    'log',
  );
  const probed = requirements.filter(({ id, status }) => status === 'passed' && methodOf(id).checks.length > 1);
  expect(new Set(probed.map(({ coverage }) => coverage))).toEqual(new Set(['part']));
});

test('every reporter tells a rule that passed in part', () => {
  const rule = sound.requirements.find(({ status }) => status === 'passed');
  const report = { ...sound, requirements: [{ ...rule, coverage: 'part', unchecked: 'The rest is unseen.' }] };
  expect(formatSummary(report)).toContain('0 fully and 1 only in part');
  for (const format of [formatJson, formatJunit, formatMarkdown])
    expect(format(report)).toContain('The rest is unseen.');
});

test('a server is asked to attest no MAY, and nothing that binds a Client', () => {
  const open = sound.requirements.filter(({ status }) => status === 'attest');
  expect(open.length).toBeGreaterThan(0);
  expect(open.filter((rule) => rule.level === 'MAY' || isForClients(rule))).toEqual([]);
});

test('a run that could test little is inconclusive in every reporter', async () => {
  const report = await run(logbook);
  expect(JSON.parse(formatJson(report)).outcome).toBe('inconclusive');
  for (const format of [formatSummary, formatJunit, formatMarkdown]) expect(format(report)).toContain('Inconclusive.');
});

test('a validator that crashes on every call fails the run, also once the report is opened again', async () => {
  const check = () => {
    throw new Error('Broken.');
  };
  const open = () => crashTest.open().map((language) => ({ ...language, check }));
  const report = await run({ ...crashTest, open }, { onError: () => undefined });
  expect(outcomeOf(readReport(formatJson(report)).report)).toBe('failed');
  expect(formatSummary(report)).toMatch(/^ERROR .*`validate_word` got an internal error/m);
  expect(formatJunit(report)).toMatch(/<error message="[^"]*validate_word/);
  expect(formatMarkdown(report)).not.toContain('Nothing that was tested breaks');
});
