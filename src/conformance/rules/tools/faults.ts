import {
  CATALOG,
  GUIDE,
  MANIFEST,
  RUN,
  TRACE,
  VALIDATE,
  inHandshake,
  inTools,
  requires,
  tools,
} from '../../faults/common.ts';
import { fault, remove, set } from '../../faults/edits.ts';
import type { LogFault } from '../../faults/fault.ts';
import type { ByRule } from '../method.ts';

export const TOOL_FAULTS: ByRule<LogFault> = {
  'manifest-tool': inTools(
    'The manifest tool requires a `language` argument, although a Client learns the Languages from the manifest.',
    requires(MANIFEST, 'language'),
  ),
  'guide-tool': inTools(
    'The Server requires an `id`, so that nobody can ask for the index.',
    requires(GUIDE, 'language', 'id'),
  ),
  'catalog-tool': inTools(
    'The Server gives the catalog tool a name of its own.',
    set(`${CATALOG}/name`, 'list_devices'),
  ),
  'welcome-text': inHandshake(
    'The Server’s instructions name Pilotage, but send the agent straight to the validate tool and do not mention `pilotage_manifest`.',
    set('/instructions', 'Harborview supports Pilotage. Check a flow with validate_flow, then call run_flow.'),
  ),
  'read-only-annotations': inTools(
    'The Server annotates its validate tool with what the programs could do.',
    set(`${VALIDATE}/annotations`, { readOnlyHint: false, destructiveHint: true, openWorldHint: true }),
  ),
  'execute-annotations': fault(
    'entry',
    'The Server calls its execute tool harmless, although a flow can unlock a door.',
    tools(set(`${RUN}/annotations/destructiveHint`, false)),
  ),
  'output-schema-declared': inTools(
    'The Server gives its trace tool no `outputSchema`.',
    remove(`${TRACE}/outputSchema`),
  ),
  'output-schema-union': inTools(
    'The `outputSchema` describes success, and forgets the request error.',
    remove(`${VALIDATE}/outputSchema/anyOf/1`),
  ),
};
