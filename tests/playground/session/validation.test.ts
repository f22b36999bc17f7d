import { expect, test } from 'vitest';
import { validateVerdict } from '../../../src/playground/stages/verdicts.ts';
import { planOf, toCheck, LiveValidation } from '../../../src/playground/session/validation.ts';
import { call, rig, settle } from '../rig.ts';

const VALID = { valid: true, diagnostics: [] };
const JSON_LANGUAGE = { locator: 'json-pointer' };

function held() {
  const answers = [];
  const ask = () => new Promise((resolve) => answers.push(resolve));
  return {
    answers,
    validation: new LiveValidation(toCheck('0', JSON_LANGUAGE, VALID), {
      language: () => JSON_LANGUAGE,
      ask,
    }),
  };
}

test('a late answer never overwrites a newer one', async () => {
  const { validation, answers } = held();
  const checks = [validation.check('1'), validation.check('2')];
  answers[1](VALID);
  await checks[1];
  answers[0](VALID);
  await checks[0];
  expect(validation.latest.value.text).toBe('2');
});

test('nor does it overwrite the finding that newer text is not JSON', async () => {
  const { validation, answers } = held();
  const early = validation.check('1');
  await validation.check('{');
  answers[0](VALID);
  await early;
  expect(validation.latest.value.text).toBe('{');
  expect(answers).toHaveLength(1);
});

test('broken JSON is located, kept and not sent', async () => {
  const pg = await rig();
  const before = pg.sent('validate_flow').length;
  await pg.type('{"steps": [}');
  const check = pg.validation.latest.value;
  expect(check.markers[0].range.start).toBeGreaterThan(9);
  expect(validateVerdict(check).text).toBe('Not JSON, so not sent');
  expect(pg.sent('validate_flow')).toHaveLength(before);
});

test('a flow past a bound is a request error, not a finding', async () => {
  const pg = await rig();
  await pg.type({ name: 'x'.repeat(70_000), steps: [] });
  await expect.poll(() => validateVerdict(pg.validation.latest.value).text).toBe('Request error: bounds_exceeded');
  await pg.run();
  expect(pg.runner.blocked.value).toBe('Not run: request error bounds_exceeded');
});

test('the same text is validated again when the catalog changes', async () => {
  const pg = await rig();
  await pg.type({ steps: [call('on', 'light.lobby', 'turn_on')] });
  await pg.runner.call('world_advance', { remove_device: 'light.lobby' });
  await settle();
  expect(pg.validation.latest.value.markers).toMatchObject([{ code: 'unknown_device' }]);
});

test('while the engine starts, new text does not stand beside the plan of the old', async () => {
  const pg = await rig();
  pg.renew();
  expect(planOf(pg.validation.latest.value)).toBeDefined();
  pg.workspace.edit({ text: '{"steps": []}' });
  expect(validateVerdict(pg.validation.latest.value).text).toBe('Waiting for the engine');
  await settle();
  expect(validateVerdict(pg.validation.latest.value).text).toBe('1 error');
});
