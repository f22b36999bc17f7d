import { UNKNOWN, type ServerChecks } from './check.ts';

export const CARRIER_CHECKS: ServerChecks = {
  async 'PIL-CARRIER-UNKNOWN-TOOL-B'({ session }, judge) {
    judge.action(await session.callTool(UNKNOWN));
  },

  async 'PIL-CARRIER-MALFORMED-B'({ session }, judge, { action }) {
    judge.action(await session.sendText(action.body ?? ''));
  },
};
