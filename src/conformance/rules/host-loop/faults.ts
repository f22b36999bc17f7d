import { EXTENSION_KEY } from '../../../protocol/constants.ts';
import { appendPointer } from '../../../protocol/pointer.ts';
import { answers, carrierError, hears, hostFault, remove, reword, set } from '../../faults/edits.ts';
import { ANY, type Change, type HostFault } from '../../faults/fault.ts';
import { TOOLS, manifestOf } from '../../judging/scripted-server.ts';
import type { ByRule } from '../method.ts';

const TOKEN = '/expected_catalog_version';
const KEEPS_THE_HIGHER: Change = hears('execute', set(TOKEN, '10'));
const READS_SHORT_KEY: Change = answers('tools/list', {
  copy: `/tools/name=${TOOLS.validate}/_meta/pilotage`,
  to: appendPointer('/tools/*/_meta', EXTENSION_KEY),
});

export const LOOP_FAULTS: ByRule<HostFault> = {
  'standard-loop': hostFault(
    'The Host validates, and then forgets to send the token.',
    hears('execute', remove(TOKEN)),
  ),
  'opaque-not-parsed': hostFault(
    'The Host trims the token before it sends it back.',
    hears('execute', reword(TOKEN, ' ', '')),
  ),
  'opaque-equality-only': hostFault('The Host reads tokens as numbers, and keeps the highest.', KEEPS_THE_HIGHER),
  'catalog-version-equality-only': hostFault(
    'The Host takes a lower token for an older one, and discards it.',
    KEEPS_THE_HIGHER,
  ),
  'language-id-server-scoped': hostFault(
    'The Host remembers that a program was safe by its text and its Language alone.',
    {
      on: 'validate',
      repeats: true,
    },
  ),
  'guide-cache-key': hostFault('The Host caches guides by their Language alone.', {
    on: 'learn',
    when: { '/id': ANY },
    repeats: true,
  }),
  'drift-recovery-inline': hostFault(
    'The Host takes `catalog_drift` for a plain failure, and gives up.',
    answers('execute', set('/outcome/status', 'error')),
  ),
  'drift-recovery-promoted': hostFault('The Host retries with the entry and the token that it had cached.', {
    on: 'lookup',
    repeats: true,
  }),
  'manifest-tool-suffices': hostFault(
    'The Host disregards the manifest of a Server that has not declared the extension.',
    answers('discover', ...carrierError(-32603, 'The call failed.')),
  ),
  'no-inference-from-names': hostFault(
    'The Host makes up a manifest from the names of the tools.',
    answers('discover', remove('^/error'), set('^/result', { content: [], structuredContent: manifestOf({}) })),
  ),
  'no-shorthand-key-read': hostFault('The Host accepts `pilotage` as a short form of the key.', READS_SHORT_KEY),
  'declaration-full-key-only': hostFault(
    'The Host takes the first key of `_meta` that ends in `pilotage`.',
    READS_SHORT_KEY,
  ),
  'reference-fields-no-other-meaning': hostFault(
    'The Host takes `guides_resource` for the name of the guide tool.',
    hears('learn', set('^/params/name', TOOLS.execute)),
  ),
  'rediscover-on-notification': {
    story: 'The Host listens to no notifications.',
    changes: [],
    dropsNotifications: true,
  },
  'rediscover-when-stateless': hostFault(
    'The Host treats `unknown_baseline` like any other request error.',
    answers('lookup', set('/error/kind', 'internal')),
  ),
};
