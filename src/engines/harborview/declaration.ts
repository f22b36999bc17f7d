import type { Declaration, Serving } from '../../server/index.ts';
import { TEST_ARGUMENTS } from './building/settings.ts';
import { AUTOMATION_KIND, CODE_NAMES, DEVICE_KIND_NAMES, LANGUAGE_NAME } from './grammar/index.ts';

const LOOP =
  'Harborview is a simulated smart building operable through the Pilotage extension. Call pilotage_manifest first, ' +
  'read the core guide, then follow the loop: catalog → draft → validate_flow → run_flow';

/** The welcome text. Agents written for the original server rely on these very words. */
export const INSTRUCTIONS = `${LOOP} → trace_run.`;

/** The same where no Run is kept, and so there is no `trace_run`. */
export const WITHOUT_FETCHING = `${LOOP}.`;

/** How Harborview is served unless it is told otherwise. */
export const IN_A_SESSION: Serving = { stateless: false, retention: 'session' };

export const DECLARATION: Declaration = {
  name: LANGUAGE_NAME,
  title: 'Harborview building flows',
  argument: 'flow',
  loop: { validate: 'validate_flow', execute: 'run_flow', trace: 'trace_run' },
  capabilities: {
    guides: true,
    catalog: { search: true },
    validate: true,
    plan: true,
    execute: { test_run: true, idempotency: true },
    trace_fetch: true,
  },
  locator: 'json-pointer',
  execution: 'both',
  trace: 'full',
  retention: 'session',
  codes: CODE_NAMES,
  kinds: [...DEVICE_KIND_NAMES, AUTOMATION_KIND],
  promotes: true,
  testArguments: TEST_ARGUMENTS,
  notes: {
    program: 'A JSON object with "steps". The guide "quickstart" teaches it.',
    validate: 'Send only "flow": this Language takes no "context".',
    execute:
      'Mode "immediate" runs a flow without a trigger once, now. Mode "deploy" installs a flow with a trigger, to ' +
      'fire later. In either mode, "test_run": true runs the steps now on a copy of the building, and changes nothing. ' +
      'Add "test_time" to try it at another hour.',
    trace: 'It also reads the Runs that world_advance lists under "fired".',
    unknownRef:
      'A program_ref comes only from promote_flow. The ref that mode "deploy" returns names an installed automation, ' +
      'which fires by itself, and the "name" of a flow is only a label: neither can be run by reference. Send the ' +
      'flow itself as "flow" (with "test_run": true to try it), or promote it first.',
  },
};
