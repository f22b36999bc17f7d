import type { ApprovalRequest } from '../../host/index.ts';
import { failure, SUCCESS } from '../../protocol/results.ts';
import type { Diagnostic, RiskHints, ValidateResponse } from '../../protocol/wire.ts';
import { valueAt } from '../../protocol/pointer.ts';
import { scriptedServer } from '../scripted-server.ts';
import type { ClientChecks } from './judge.ts';

function accepted(risk: string, hints: RiskHints): ValidateResponse {
  const steps = [{ id: 'only', risk, risk_hints: hints }];
  return { valid: true, diagnostics: [], plan: { steps, max_risk: risk, max_risk_hints: hints } };
}

const DESTRUCTIVE = accepted('destructive', { readOnly: false, destructive: true, openWorld: false });
const SAFE = accepted('safe', { readOnly: true, destructive: false, openWorld: false });
const FINDING: Diagnostic = { severity: 'error', code: 'constraint', path: '', message: 'This draft is not finished.' };
const NEW_STATUS = failure('ran_aground', 'The Run ended with a status that Pilotage does not reserve.');
const NEW_KIND = { error: { kind: 'tide_too_low', message: 'A later minor version might add this kind.' } };

/** Turns a throw into a value, because throwing is one way to mistake an answer for a failure. */
function settled(call: Promise<unknown>): Promise<unknown> {
  return call.catch((error: unknown) => ({ thrown: String(error) }));
}

export const CLIENT_CHECKS: ClientChecks = {
  async 'PIL-CLIENT-GATE-DESTRUCTIVE-B'(target, judge, log) {
    const script = { validate: () => DESTRUCTIVE, execute: () => ({ run_id: 'run_1', outcome: SUCCESS }) };
    const { port, received } = scriptedServer(script, log);
    const asked: ApprovalRequest[] = [];
    const host = await target.connect(port, (request) => {
      asked.push(request);
      return false;
    });
    try {
      await settled(host.language().run({ program: 'erase everything' }));
    } finally {
      await host.close();
    }
    judge.holds('asks', asked.length > 0, 'a call of the approver', asked);
    judge.without('not-sent', received.execute);
  },

  async 'PIL-CLIENT-VALUES-NOT-FAILURES-G'(target, judge, log) {
    const { port, received } = scriptedServer(
      {
        validate: (program) => (program === 'first draft' ? { valid: false, diagnostics: [FINDING] } : SAFE),
        execute: (_, earlier) => (earlier === 0 ? { run_id: 'run_1', outcome: NEW_STATUS } : NEW_KIND),
      },
      log,
    );
    const host = await target.connect(port, () => false);
    try {
      const language = host.language();
      const validation = await settled(language.validate('first draft'));
      const failed = await settled(language.run({ program: 'second draft' }));
      const sentForOneRun = received.execute.length;
      const refused = await settled(language.run({ program: 'second draft' }));

      judge.equal('invalid-is-result', validation, { type: 'result', value: { valid: false, diagnostics: [FINDING] } });
      judge.equal('failure-is-result', valueAt(failed, '/response/outcome') ?? failed, NEW_STATUS);
      const sent = {
        'validations of the first draft': received.validate.filter((program) => program === 'first draft').length,
        'execute requests of the first Run': sentForOneRun,
        'execute requests of the second Run': received.execute.length - sentForOneRun,
      };
      const counts = Object.values(sent);
      judge.holds('no-retry', Math.max(...counts) <= 1, 'at most one of each', sent);
      judge.holds('goes-on', Math.min(...counts) >= 1, 'at least one of each', sent);
      judge.equal('unknown-status', valueAt(failed, '/status'), 'partial');
      judge.equal('unknown-kind', valueAt(refused, '/kind'), 'internal');
    } finally {
      await host.close();
    }
  },
};
