import { answerOf, broken, kept } from '../judging/probe.ts';
import { ERASE, operationOf } from '../judging/scripted-server.ts';
import { runClientProbe, type ClientProbe } from '../judging/stage.ts';
import type { RecordedExchange } from '../report.ts';
import { CLIENT_PROBES } from '../rules/probes.ts';
import type { RuleId } from '../rules/requirements.ts';
import type { ClientChecks } from './judge.ts';

/** A probe, what it expects, and the assertions that are left to it. */
type Part = readonly [probe: Pick<ClientProbe, 'run'> | undefined, expected: string, assertions: readonly string[]];

const byRule = (rule: RuleId, ...ids: string[]): Part => [CLIENT_PROBES[rule], `the rule ${rule} to be kept`, ids];

const ASKS: Part[0] = {
  async run(stage) {
    const scene = await stage.open({}, { approves: false });
    await scene.run(ERASE);
    const spot = answerOf(scene.last('validate'), '/plan');
    return scene.asked.length > 0 ? kept('The Host sought approval.', spot) : broken('The Host asked nobody.', spot);
  },
};

/** Leaves each assertion to a probe, and writes down what the scripted servers heard. */
function byProbes(...parts: Part[]): ClientChecks[string] {
  return async (host, judge, exchanges) => {
    for (const [probe, expected, ids] of parts) {
      if (!probe) continue;
      const { log, verdict } = await runClientProbe(probe, host);
      for (const id of ids) judge.holds(id, verdict.status === 'passed', expected, verdict.evidence);
      for (const { request = '', response } of log) {
        const isAction = ['validate', 'execute'].includes(operationOf(request) ?? '');
        const exchange: RecordedExchange = { role: isAction ? 'action' : 'opening', request, response, read: [] };
        exchanges.push(exchange);
      }
    }
  };
}

export const CLIENT_CHECKS: ClientChecks = {
  'PIL-CLIENT-GATE-DESTRUCTIVE-B': byProbes(
    [ASKS, 'a request for approval', ['asks']],
    byRule('gate-plan', 'not-sent'),
  ),
  'PIL-CLIENT-VALUES-NOT-FAILURES-G': byProbes(
    byRule('values-not-failures', 'invalid-is-result', 'failure-is-result', 'no-retry', 'goes-on'),
    byRule('unknown-status-is-partial', 'unknown-status'),
    byRule('unknown-kind-is-internal', 'unknown-kind'),
  ),
};
