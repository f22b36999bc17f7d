import { quote } from '../../../protocol/suggest.ts';
import type { CatalogEntry } from '../../../protocol/wire.ts';
import { answerOf, argumentOf, broken, describe, kept, watch, type Probe } from '../../judging/probe.ts';
import { isSame, type ObservedReply } from '../../reply.ts';
import { skipUnless } from '../../skip.ts';
import type { Subject } from '../../subject.ts';
import type { ByRule } from '../method.ts';

const BASELINE = ['kind', 'input_schema', 'output_schema', 'risk', 'risk_hints', 'languages'] as const;
const STATUS = '/outcome/status';

const baselineOf = (entry: CatalogEntry): unknown[] => BASELINE.map((field) => entry[field]);
const callsOf = (run: ObservedReply): unknown[] => run.each('/trace/steps', 'calls');

/** What a hook did to the entries of the catalog, by their ids. */
type Changes = Record<'removed' | 'inBaseline' | 'elsewhere', string[]>;

async function changesBy(subject: Subject, hook: () => Promise<unknown>): Promise<Changes> {
  const before = await subject.entries();
  await hook();
  const after = new Map((await subject.entries()).map((entry) => [entry.id, entry]));
  const changes: Changes = { removed: [], inBaseline: [], elsewhere: [] };
  for (const entry of before) {
    const now = after.get(entry.id);
    if (!now) changes.removed.push(entry.id);
    else if (!isSame(baselineOf(now), baselineOf(entry))) changes.inBaseline.push(entry.id);
    else if (!isSame(now, entry)) changes.elsewhere.push(entry.id);
  }
  return changes;
}

const DRIFT_IS_REFUSED: Probe = {
  how: 'The harness promotes a program, changes the baseline of an entry that it uses, and runs the ref. The status must be `promotion_drift`, and nothing may happen.',
  requires: ['execute', 'catalog'],
  async onLanguage(subject) {
    const breakPromotion = subject.hook('breakPromotion');
    subject.hook('state');
    const promoted = await subject.hook('promote')();
    const { inBaseline, removed } = await changesBy(subject, breakPromotion);
    const { reply, change, readings } = await watch(subject, () => subject.executeRef(promoted));
    const spots = [answerOf(reply, STATUS), ...(change ? readings : [])];
    if (reply.at(STATUS) === 'promotion_drift') {
      return change
        ? broken(`A Run that was refused with \`promotion_drift\` changed the state of the Engine ${change}.`, ...spots)
        : kept('Once an entry had left its baseline, the ref was refused with `promotion_drift`.', ...spots);
    }
    // Which refusal a removed entry earns is not specified. But a Run that starts without it has met no baseline.
    const [changed] = reply.hasStarted ? [...inBaseline, ...removed] : inBaseline;
    const reason = `The ref got ${describe(reply)}, and no field of a baseline had changed.`;
    skipUnless(changed !== undefined, reason, 'breakPromotion');
    return broken(`The entry ${quote(changed)} left its baseline, and the ref got ${describe(reply)}.`, ...spots);
  },
};

/** The rules of promoted programs. Those that break a promotion come last, in case Sessions share their catalog. */
export const PROMOTION_PROBES: ByRule<Probe> = {
  'promoted-in-catalog': {
    how: 'The harness promotes a program. The catalog must then have an entry for its ref, with an `input_schema`.',
    requires: ['execute'],
    async onLanguage(subject) {
      const { ref } = await subject.hook('promote')();
      const reply = await subject.lookup('get', { id: ref });
      const spot = answerOf(reply, reply.error ? '/error' : '/entry/input_schema');
      if (reply.error) return broken(`The promoted program ${quote(ref)} is not in the catalog.`, spot);
      return reply.at('/entry/input_schema') === undefined
        ? broken(`The entry of the promoted program ${quote(ref)} has no \`input_schema\`.`, spot)
        : kept(`The promoted program ${quote(ref)} is in the catalog, with an \`input_schema\`.`, spot);
    },
  },

  'promoted-risk-honest': {
    how: 'The harness promotes a program, and validates it too. Its entry must not look safer than its plan.',
    requires: ['execute', 'catalog'],
    async onLanguage(subject) {
      const { ref, program } = await subject.hook('promote')();
      skipUnless(subject.declares('plan'), 'Without a plan, nothing on the wire gives the risk of the body.');
      const body = await subject.validate({
        program: subject.part(program, 'promote', 'program in what promote returns'),
      });
      const entry = await subject.lookup('get', { id: ref });
      const [planned, shown] = [
        body.need('ValidateResponse').plan?.max_risk_hints,
        entry.need('CatalogGetResult').entry.risk_hints,
      ];
      skipUnless(planned, 'The program that promote returns has no plan.', 'promote');
      const understated = [
        shown.readOnly && !planned.readOnly && 'readOnly',
        !shown.destructive && planned.destructive && 'destructive',
        !shown.openWorld && planned.openWorld && 'openWorld',
      ].find((hint) => hint !== false);
      const hint = understated ? `/${understated}` : '';
      const spots = [answerOf(entry, `/entry/risk_hints${hint}`), answerOf(body, `/plan/max_risk_hints${hint}`)];
      return understated
        ? broken(`By \`${understated}\`, the entry of ${quote(ref)} looks safer than the plan of its body.`, ...spots)
        : kept(`The entry of ${quote(ref)} is as restrictive as the plan of its body.`, ...spots);
    },
  },

  'promoted-ref-immutable': {
    how: 'The harness promotes two programs under one name. They must get two refs, and the first must still run as it did.',
    requires: ['execute'],
    async onLanguage(subject) {
      const promoteOther = subject.hook('promoteOther');
      const first = await subject.hook('promote')();
      const before = await subject.executeRef(first);
      skipUnless(before.hasStarted, `The promoted program got ${describe(before)}.`, 'promote');
      const second = await promoteOther();
      const { latest } = subject.means.session;
      if (second.ref === first.ref) {
        const evidence = `Two different programs were given the same ref, ${quote(first.ref)}.`;
        return broken(
          evidence,
          ...(latest && latest !== before.exchange ? [answerOf({ exchange: latest }, '/ref')] : []),
          argumentOf(before, 'program_ref'),
        );
      }
      const after = await subject.executeRef(first);
      const spots = [answerOf(after, '/trace/steps'), answerOf(before, '/trace/steps')];
      // A Server may retire the older ref. It must not let it name another body.
      return !after.hasStarted || isSame(callsOf(after), callsOf(before))
        ? kept(`A second program under the same name got a ref of its own, ${quote(second.ref)}.`, ...spots)
        : broken(`After a second promotion, ${quote(first.ref)} runs other steps than before.`, ...spots);
    },
  },

  'promotion-baseline-excludes': {
    how: 'The harness promotes a program, and edits the name, description or tags of an entry that it uses. The ref must not drift.',
    requires: ['execute', 'catalog'],
    async onLanguage(subject) {
      const [promote, changeEntry] = [subject.hook('promote'), subject.hook('changeEntry')];
      const promoted = await promote();
      const used = callsOf(await subject.executeRef(promoted));
      const { removed, inBaseline, elsewhere } = await changesBy(subject, changeEntry);
      const edited = elsewhere.find((id) => used.includes(id));
      const reason = 'The changeEntry hook has to edit the name, description or tags of an entry that promote uses.';
      skipUnless(edited !== undefined && removed.length + inBaseline.length === 0, reason, 'changeEntry');
      const reply = await subject.executeRef(promoted);
      return reply.at(STATUS) === 'promotion_drift'
        ? broken(`An edit to ${quote(edited)} outside its baseline made the ref drift.`, answerOf(reply, STATUS))
        : kept(`An edit to ${quote(edited)} outside its baseline left the ref alive.`, answerOf(reply, STATUS));
    },
  },

  'promotion-baseline-recorded': DRIFT_IS_REFUSED,
  'promotion-drift-refusal': DRIFT_IS_REFUSED,

  'promotion-mismatch-terminal': {
    how: 'The harness makes a ref drift, puts the entry back as it was if the binding can, and runs the ref again. It must not start.',
    requires: ['execute'],
    async onLanguage(subject) {
      const breakPromotion = subject.hook('breakPromotion');
      const promoted = await subject.hook('promote')();
      await breakPromotion();
      const drifted = await subject.executeRef(promoted);
      skipUnless(drifted.at(STATUS) === 'promotion_drift', `The ref got ${describe(drifted)}.`, 'breakPromotion');
      if (subject.given.mendPromotion) await subject.hook('mendPromotion')();
      const again = await subject.executeRef(promoted);
      const when = subject.given.mendPromotion ? 'once its entry was put back' : 'at the next attempt';
      const spots = [answerOf(again, STATUS), answerOf(drifted, STATUS)];
      return again.hasStarted
        ? broken(`A ref that had drifted ran ${when}.`, ...spots)
        : kept(`A ref that had drifted was still refused ${when}.`, ...spots);
    },
  },
};
