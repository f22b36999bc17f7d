import { GUIDE, LANGUAGE, inManifest, inTools } from '../../faults/common.ts';
import { answers, fault, remove, set } from '../../faults/edits.ts';
import type { LogFault } from '../../faults/fault.ts';
import type { ByRule } from '../method.ts';

export const RESOURCE_FAULTS: ByRule<LogFault> = {
  'resource-language-encoded': inManifest(
    'The Server pastes the Language identifier into a URI as it is.',
    set(`${LANGUAGE}/guides_resource`, 'pilotage://guides/buildingflow/1'),
  ),
  'resources-equal-tools': fault(
    'guideResource',
    'The resource is a separate copy of the index, which lacks a topic that was added later.',
    answers('resources/read', { within: '/contents/0/text', text: '"grammar","context",', to: '"grammar",' }),
  ),
  'tools-remain-required': inTools(
    'The Server has its guides as resources, and so drops the guide tool.',
    remove(`${GUIDE}`),
  ),
};
