import { operationOf } from '../judging/scripted-server.ts';
import { runClientProbe } from '../judging/stage.ts';
import type { RecordedExchange } from '../report.ts';
import { CLIENT_PROBES } from '../rules/probes.ts';
import type { RuleId } from '../rules/requirements.ts';
import type { ClientChecks } from './judge.ts';

/** Leaves each assertion to the probe of a rule, and writes down what the scripted servers heard. */
function byProbes(assertions: Partial<Record<RuleId, readonly string[]>>): ClientChecks[string] {
  return async (host, judge, exchanges) => {
    for (const [rule, probe] of Object.entries(CLIENT_PROBES)) {
      const ids: readonly string[] | undefined = Reflect.get(assertions, rule);
      if (!ids) continue;
      const { log, verdict } = await runClientProbe(probe, host);
      for (const id of ids)
        judge.holds(id, verdict.status === 'passed', `the rule ${rule} to be kept`, verdict.evidence);
      for (const { request = '', response } of log) {
        const isAction = ['validate', 'execute'].includes(operationOf(request) ?? '');
        const exchange: RecordedExchange = { role: isAction ? 'action' : 'opening', request, response, read: [] };
        exchanges.push(exchange);
      }
    }
  };
}

export const CLIENT_CHECKS: ClientChecks = {
  'PIL-CLIENT-GATE-DESTRUCTIVE-B': byProbes({ 'approval-states-claims': ['asks'], 'gate-plan': ['not-sent'] }),
  'PIL-CLIENT-VALUES-NOT-FAILURES-G': byProbes({
    'values-not-failures': ['invalid-is-result', 'failure-is-result', 'no-retry', 'goes-on'],
    'unknown-status-is-partial': ['unknown-status'],
    'unknown-kind-is-internal': ['unknown-kind'],
  }),
};
