import type { ByRule } from '../../../conformance/rules/method.ts';
import { CLIENT_SETTINGS } from './client-settings.ts';

/** What a reader must know to follow a rule's comparison, and cannot see in its messages. It is shown above them. */
export const SETTINGS: ByRule<string> = {
  // Rules for Servers
  'traces-protected':
    'The counter `flares` is hidden from the first caller. A second caller, who may see it, runs a program that uses it. The first caller then asks for the trace of that Run.',

  ...CLIENT_SETTINGS,
};
