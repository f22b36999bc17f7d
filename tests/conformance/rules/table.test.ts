import { expect, test } from 'vitest';
import { isMandatory, REQUIREMENTS } from '../../../src/conformance/rules/requirements.ts';
import { methodOf } from '../../../src/conformance/rules/table.ts';
import { ruleResults } from '../../../src/conformance/statement.ts';

test('every rule has a check or an attestation, and at least 200 of the mandatory ones a check', () => {
  const checked = REQUIREMENTS.filter(({ id }) => methodOf(id).check === 'wire');
  expect(checked.filter(isMandatory).length).toBeGreaterThanOrEqual(200);
});

test('a rule with neither is an error that says where to mend it', () => {
  expect(() => methodOf('brand-new-rule')).toThrow(/brand-new-rule has neither .* src\/conformance\/rules/);
});

test('without evidence no rule passes', () => {
  const statuses = ruleResults([]).map(({ status }) => status);
  const unseen = ({ id, level }) =>
    methodOf(id).check === 'wire' ? 'not-tested' : level === 'MAY' ? 'not-applicable' : 'attest';
  expect(statuses).toEqual(REQUIREMENTS.map(unseen));
});
