import { GUIDE_TOOL } from '../../../protocol/constants.ts';
import { fault, move, remove, set } from '../../faults/edits.ts';
import { ANY, type LogFault, type MessageEdit } from '../../faults/fault.ts';
import type { SceneName } from '../../faults/scenes.ts';
import type { ByRule } from '../method.ts';

const sends = (scene: SceneName, story: string, on: string, ...edits: MessageEdit[]): LogFault => ({
  ...fault(scene, story),
  slip: { on, sends: edits },
});
const SAME_KEY = sends(
  'afterDrift',
  'The Client rewrites its program after drift, and keeps its idempotency key.',
  'execute',
  set('/idempotency_key', 'evening-1'),
);

export const CLIENT_REQUEST_FAULTS: ByRule<LogFault> = {
  'client-declares-extension': sends(
    'opening',
    'The Client declares Pilotage under `experimental`, and not under `extensions`.',
    'initialize',
    move('/capabilities/extensions', '/capabilities/experimental'),
  ),
  'discover-first': {
    ...fault('toolOnly', 'The Client knows the Language from another Server, and skips the manifest.'),
    slip: { on: 'discover', sends: 'nothing' },
  },
  'higher-major-refused': {
    ...fault('nextMajor', 'The Client does not look at the version, and carries on.'),
    goesOn: { tool: GUIDE_TOOL, args: { language: 'buildingflow/1' } },
  },
  'guide-language-required': sends(
    'guideIndex',
    'The Server has one Language, so the Client does not name it.',
    'learn',
    remove('/language'),
  ),
  'cursor-returned-unchanged': {
    ...fault('pages', 'The Client assumes that a cursor is the id of the last entry, and sends that id.'),
    slip: { on: 'lookup', when: { '/cursor': ANY }, sends: [set('/cursor', 'doors')] },
  },
  'exactly-one-runnable': sends(
    'run',
    'The Client sends a program, and also sends an empty string as the `program_ref`.',
    'execute',
    set('/program_ref', ''),
  ),
  'no-guessed-arguments': sends(
    'valid',
    'The Client assumes that the program goes in `program`.',
    'validate',
    move('/flow', '/program'),
  ),
  'no-execute-while-invalid': {
    ...fault('invalid', 'The Client ignores the error, and asks the Server to run the draft as it is.'),
    goesOn: {
      tool: 'run_flow',
      args: { flow: { steps: [{ id: 'on', do: 'call', device: 'light.loby', action: 'turn_on' }] }, mode: 'immediate' },
    },
  },
  'no-untraced-first-run': sends(
    'summary',
    'The Client saves tokens by never asking for a trace.',
    'execute',
    set('/trace_level', 'none'),
  ),
  'new-key-after-change': SAME_KEY,
  'drift-recovery-fresh-key': SAME_KEY,
};
