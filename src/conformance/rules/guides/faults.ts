import { answers, fault, hears, reword, secondTime, set } from '../../faults/edits.ts';
import type { LogFault } from '../../faults/fault.ts';
import type { ByRule } from '../method.ts';

const BODY = '/guide/body';
const inIndex = (story: string, ...edits: Parameters<typeof answers>[1][]): LogFault =>
  fault('guideIndex', story, answers('learn', ...edits));
const leavesOut = (story: string, text: string, to = ''): LogFault =>
  fault('closedSets', story, answers('learn', reword(BODY, text, to)));

export const GUIDE_FAULTS: ByRule<LogFault> = {
  'guide-fields': fault(
    'guideTwice',
    'The Server puts an estimated number of tokens in `size_bytes`.',
    answers('learn', set('/guide/size_bytes', 184)),
  ),
  'guide-topics-stable': fault(
    'guideTwice',
    'The Server renames a topic, and keeps the version.',
    secondTime(answers('learn', set('/guide/topics/0', 'syntax'))),
  ),
  'guide-version-changes': fault(
    'guideTwice',
    'The Server corrects a guide, and keeps its version.',
    secondTime(answers('learn', reword(BODY, 'count', 'tally'))),
  ),
  'core-guide-exists': inIndex(
    'The Server gives its introductory guide the level `reference`, and not `core`.',
    set('/guides/0/level', 'reference'),
  ),
  'core-guide-size': inIndex(
    'The Server’s index has a core guide of 41,250 bytes.',
    set('/guides/0/size_bytes', 41250),
  ),
  'closed-sets-guide-exists': inIndex(
    'The Server spells the reserved topic with an underscore.',
    set('/guides/1/topics/0', 'closed_sets'),
  ),
  'learn-index-supported': inIndex(
    'To save the Client a call, the Server puts the body of its core guide in the index.',
    set('/guides/0/body', '# Write and run a flow'),
  ),
  'learn-unknown-not-found': fault(
    'unknownGuide',
    'The Server returns the core guide when it is asked for an unknown guide.',
    secondTime(hears('learn', set('/id', 'quickstart'))),
  ),
  'engine-set-closed': fault(
    'closedSets',
    'The catalog has an entry of a kind that the closed-sets guide does not list.',
    answers('lookup', set('/entry/kind', 'materialized_view')),
  ),
  'engine-set-enumerated': leavesOut('The guide mentions risk, but does not name the level `read`.', '`read`', 'one'),
  'reserved-diagnostic-codes': leavesOut(
    'The Language takes no input, so its guide leaves out `input_binding`.',
    '`input_binding`, ',
  ),
  'diagnostic-code-closed': fault(
    'invalid',
    'The Server passes on the error code of the library that it validates with.',
    answers('validate', set('/diagnostics/0/code', 'ENOENT')),
  ),
  'engine-statuses-listed': fault(
    'failing',
    'The Engine gives a Run a status that its guide does not have.',
    answers('execute', set('/outcome/status', 'device_fault')),
  ),
  'step-statuses-listed': fault(
    'failing',
    'The Engine gives a step a status that its guide does not have.',
    answers('execute', set('/trace/steps/1/outcome/status', 'out_of_range')),
  ),
};
