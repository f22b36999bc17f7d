import { CATALOG_TOOL, EXTENSION_KEY, GUIDE_TOOL, MANIFEST_TOOL } from '../../../protocol/constants.ts';
import { appendPointer } from '../../../protocol/pointer.ts';
import { carrierError, logbook, remove } from '../../faults/edits.ts';
import { ANY, type ProbeFault } from '../../faults/fault.ts';
import { UNKNOWN } from '../../subject.ts';
import type { ByRule } from '../method.ts';

export const TOLERANCE_FAULTS: ByRule<ProbeFault> = {
  'ignore-unknown-members': logbook(
    'The Server parses its arguments strictly, and refuses one that it does not know.',
    {
      on: GUIDE_TOOL,
      when: { [`/${UNKNOWN}`]: ANY },
      answers: carrierError(-32602, `Unrecognized key: ${UNKNOWN}`),
    },
  ),
  'ignore-unknown-settings': logbook(
    'The Server refuses a Client whose settings have a member that it does not know.',
    {
      on: 'initialize',
      when: { [`${appendPointer('/capabilities/extensions', EXTENSION_KEY)}/${UNKNOWN}`]: ANY },
      answers: carrierError(-32602, `Unrecognized setting: ${UNKNOWN}`),
    },
  ),
  'core-behavior-unchanged': logbook('The Server turns away every Client that has not declared Pilotage.', {
    on: 'initialize',
    when: { '/capabilities/extensions': undefined },
    answers: carrierError(-32600, 'This server is for Pilotage clients only.'),
  }),
  'tools-exposed-to-all': logbook(
    'The Server shows only its ordinary tool to a Client that has not declared Pilotage.',
    {
      on: 'tools/list',
      nth: 2,
      answers: [MANIFEST_TOOL, GUIDE_TOOL, CATALOG_TOOL, 'validate_query', 'run_query'].map((name) =>
        remove(`/tools/name=${name}`),
      ),
    },
  ),
};
