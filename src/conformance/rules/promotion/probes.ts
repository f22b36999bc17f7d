import { quote } from '../../../protocol/suggest.ts';
import type { CatalogEntry } from '../../../protocol/wire.ts';
import type { JsonObject } from '../../../protocol/json.ts';
import type { Promoted } from '../../binding.ts';
import {
  answerOf,
  argumentOf,
  broken,
  describe,
  kept,
  watch,
  withVariations,
  type Observation,
  type Probe,
} from '../../judging/probe.ts';
import { isSame, type ObservedReply } from '../../reply.ts';
import { skipUnless } from '../../skip.ts';
import { STALE_TOKEN, type Subject } from '../../subject.ts';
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

/** A ref that has drifted is refused whatever else its request says, unless an earlier stage stops it. */
async function stillDrifts(subject: Subject, promoted: Promoted, plain: Observation): Promise<Observation> {
  // The checks of the log judge this one: a stale token is found before the baseline is compared.
  await subject.executeRef(promoted, { expected_catalog_version: STALE_TOKEN });
  const sent = (what: string, args: JsonObject) => async (): Promise<Observation> => {
    const reply = await subject.executeRef(promoted, args);
    skipUnless(!reply.error, `The request got ${describe(reply)}.`);
    const judge = reply.at(STATUS) === 'promotion_drift' ? kept : broken;
    return judge(
      `With ${what}, the ref that had drifted got ${describe(reply)}.`,
      answerOf(reply, STATUS),
      argumentOf(reply),
    );
  };
  return withVariations(
    async () => plain,
    sent('the current `catalog_version`', { expected_catalog_version: await subject.currentToken() }),
    ...(subject.declares('execute.test_run') ? [sent('`test_run: true`', { test_run: true })] : []),
    ...(promoted.badInput === undefined ? [] : [sent('an input that does not fit', { input: promoted.badInput })]),
  );
}

const DRIFT_IS_REFUSED: Probe = {
  how: 'The harness promotes a program, runs it, changes a catalog entry that it uses, and runs the ref again. The changed field is part of the baseline that the Server recorded at promotion. The status must be `promotion_drift`, even for a test run or a wrong input, and the Engine’s state must not change.',
  unchecked:
    'A promotion baseline records six fields of a catalog entry. The harness tries only the field that the `breakPromotion` hook changes.',
  requires: ['execute', 'catalog'],
  async onLanguage(subject) {
    const breakPromotion = subject.hook('breakPromotion');
    subject.hook('state');
    const promoted = await subject.hook('promote')();
    // A Server may remember that the ref was sound. With a key, the log also shows whether its result outlasts the drift.
    const keyed = subject.declares('execute.idempotency') ? { idempotency_key: subject.freshKey() } : undefined;
    await subject.executeRef(promoted, keyed);
    const { inBaseline, removed } = await changesBy(subject, breakPromotion);
    const { reply, change, readings } = await watch(subject, () => subject.executeRef(promoted));
    if (keyed) await subject.executeRef(promoted, keyed);
    const spots = [answerOf(reply, STATUS), ...(change ? readings : [])];
    if (reply.at(STATUS) === 'promotion_drift') {
      return change
        ? broken(`A Run that was refused with \`promotion_drift\` changed the state of the Engine ${change}.`, ...spots)
        : stillDrifts(
            subject,
            promoted,
            kept(
              'Once an entry no longer matched the baseline recorded at promotion, the ref was refused with `promotion_drift`.',
              ...spots,
            ),
          );
    }
    // Which refusal a removed entry earns is not specified. But a Run that starts without it has met no baseline.
    const [changed] = reply.hasStarted ? [...inBaseline, ...removed] : inBaseline;
    const reason = `The ref got ${describe(reply)}, but the breakPromotion hook had changed no field that a promotion baseline records.`;
    skipUnless(changed !== undefined, reason, 'breakPromotion');
    return broken(
      `The entry ${quote(changed)} no longer matches the baseline recorded at promotion, and the ref got ${describe(reply)}.`,
      ...spots,
    );
  },
};

async function showsItsRisk(subject: Subject, ref: string, program: unknown): Promise<Observation> {
  const body = await subject.validate({ program });
  const entry = await subject.lookup('get', { id: ref });
  const [planned, shown] = [
    body.need('ValidateResponse').plan?.max_risk_hints,
    entry.need('CatalogGetResult').entry.risk_hints,
  ];
  skipUnless(planned, 'The program that the promote hook returns has no plan.', 'promote');
  const understated = [
    shown.readOnly && !planned.readOnly && 'readOnly',
    !shown.destructive && planned.destructive && 'destructive',
    !shown.openWorld && planned.openWorld && 'openWorld',
  ].find((hint) => hint !== false);
  const hint = understated ? `/${understated}` : '';
  const spots = [answerOf(entry, `/entry/risk_hints${hint}`), answerOf(body, `/plan/max_risk_hints${hint}`)];
  return understated
    ? broken(
        `The hint \`${understated}\` makes the catalog entry of ${quote(ref)} look safer than the plan of the promoted program.`,
        ...spots,
      )
    : kept(`The catalog entry of ${quote(ref)} does not look safer than the plan of the promoted program.`, ...spots);
}

/** Has the binding's hook promote another program, by putting that in its own program's place in the calls that it makes. */
async function promoteInstead(subject: Subject, own: unknown, other: unknown): Promise<string> {
  let wasSwapped = false;
  const swap = (_: string, value: unknown): unknown => (isSame(value, own) ? ((wasSwapped = true), other) : value);
  const promoted = await subject.given.promote?.({
    call: (name, args = {}) => subject.means.session.call(name, JSON.parse(JSON.stringify(args, swap))),
  });
  skipUnless(promoted && wasSwapped, 'The promote hook does not send the program that it returns.');
  return promoted.ref;
}

/** The rules of promoted programs. Those that break a promotion come last, in case Sessions share their catalog. */
export const PROMOTION_PROBES: ByRule<Probe> = {
  'promoted-in-catalog': {
    how: 'The harness promotes a program. The catalog must then list an entry for its ref, with an `input_schema`.',
    unchecked: 'A person has to read the closed-sets guide to check that the Engine defines the `kind` of the entry.',
    requires: ['execute'],
    async onLanguage(subject) {
      const { ref } = await subject.hook('promote')();
      const reply = await subject.lookup('get', { id: ref });
      const spot = answerOf(reply, reply.error ? '/error' : '/entry/input_schema');
      if (reply.error) return broken(`The promoted program ${quote(ref)} is not in the catalog.`, spot);
      const pages = await subject.pages();
      const listings = pages.flatMap((page) =>
        page.items('/items').flatMap(({ id }, index) => (id === ref ? [answerOf(page, `/items/${index}`)] : [])),
      );
      if (listings.length === 0) {
        const lastPage = pages.slice(-1).map((page) => answerOf(page, '/items'));
        return broken(
          `The catalog returns ${quote(ref)} from \`get\`, but leaves it out of \`list\`.`,
          ...lastPage,
          spot,
        );
      }
      return reply.at('/entry/input_schema') === undefined
        ? broken(`The entry of the promoted program ${quote(ref)} has no \`input_schema\`.`, spot)
        : kept(`The promoted program ${quote(ref)} is in the catalog, with an \`input_schema\`.`, ...listings, spot);
    },
  },

  'promoted-risk-honest': {
    how: 'The harness promotes a program, and then does the same with the binding’s branching and looping programs. No catalog entry may look safer than the plan of its program.',
    unchecked: 'Only the hints are compared, and not the `risk` level or the description of an entry.',
    requires: ['execute', 'catalog'],
    async onLanguage(subject) {
      const { ref, program } = await subject.hook('promote')();
      skipUnless(
        subject.declares('plan'),
        'Without a plan, no message shows the risk of the promoted program’s steps.',
      );
      const own = subject.part(program, 'promote', 'program in what promote returns');
      const { branching, looping } = subject.given.programs ?? {};
      const others = [branching, looping].flatMap((sample) => (sample ? [sample.program] : []));
      return withVariations(
        () => showsItsRisk(subject, ref, own),
        ...others.map((other) => async () => showsItsRisk(subject, await promoteInstead(subject, own, other), other)),
      );
    },
  },

  'promoted-ref-immutable': {
    how: 'The harness promotes two programs under one name. They must get different refs, and the first ref must still run the same program as before.',
    unchecked:
      'The harness compares a promoted program only by the calls in its trace, so it does not notice a change to their arguments.',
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
          latest && latest !== before.exchange
            ? answerOf({ exchange: latest }, '/ref')
            : argumentOf(before, 'program_ref'),
        );
      }
      const after = await subject.executeRef(first);
      const spots = [answerOf(after, '/trace/steps'), answerOf(before, '/trace/steps')];
      // A Server may retire the older ref. It must not let it name another body.
      return !after.hasStarted || isSame(callsOf(after), callsOf(before))
        ? kept(`A second program under the same name got a ref of its own, ${quote(second.ref)}.`, ...spots)
        : broken(`After a second promotion, ${quote(first.ref)} runs different steps than before.`, ...spots);
    },
  },

  'promotion-baseline-excludes': {
    how: 'The harness promotes a program, and edits the name, description or tags of a catalog entry that the program uses. The program’s ref must not then be refused with `promotion_drift`.',
    unchecked:
      'A promotion baseline leaves out four fields of a catalog entry. The harness tries only those that the `changeEntry` hook edits.',
    requires: ['execute', 'catalog'],
    async onLanguage(subject) {
      const [promote, changeEntry] = [subject.hook('promote'), subject.hook('changeEntry')];
      const promoted = await promote();
      const before = await subject.executeRef(promoted);
      skipUnless(before.hasStarted, `The promoted program got ${describe(before)}.`, 'promote');
      const used = callsOf(before);
      const { removed, inBaseline, elsewhere } = await changesBy(subject, changeEntry);
      const edited = elsewhere.find((id) => used.includes(id)) ?? elsewhere[0];
      const reason =
        'The changeEntry hook has to edit the name, description or tags of an entry that the promoted program uses.';
      skipUnless(edited !== undefined && removed.length + inBaseline.length === 0, reason, 'changeEntry');
      const reply = await subject.executeRef(promoted);
      if (reply.at(STATUS) === 'promotion_drift')
        return broken(
          `After an edit to a field of ${quote(edited)} that the promotion baseline leaves out, the ref got \`promotion_drift\`.`,
          answerOf(reply, STATUS),
        );
      skipUnless(used.includes(edited), reason, 'changeEntry');
      return kept(
        `After an edit to a field of ${quote(edited)} that the promotion baseline leaves out, the ref did not get \`promotion_drift\`.`,
        answerOf(reply, STATUS),
      );
    },
  },

  'promotion-baseline-recorded': DRIFT_IS_REFUSED,
  'promotion-drift-refusal': DRIFT_IS_REFUSED,

  'promotion-mismatch-terminal': {
    how: 'The harness changes a catalog entry so that the ref of a promoted program gets `promotion_drift`. If the binding can restore the entry, the harness does so. It then promotes the program again. The old ref must never start a Run, and the new promotion must get a different ref.',
    unchecked:
      'The harness restores the catalog entry only if the binding has the `mendPromotion` hook. It never restarts the Server.',
    requires: ['execute'],
    async onLanguage(subject) {
      const breakPromotion = subject.hook('breakPromotion');
      const promoted = await subject.hook('promote')();
      await breakPromotion();
      const drifted = await subject.executeRef(promoted);
      skipUnless(drifted.at(STATUS) === 'promotion_drift', `The ref got ${describe(drifted)}.`, 'breakPromotion');
      if (subject.given.mendPromotion) await subject.hook('mendPromotion')();
      const staysRefused = async (when: string): Promise<Observation> => {
        const again = await subject.executeRef(promoted);
        const spots = [answerOf(again, STATUS), answerOf(drifted, STATUS)];
        return again.hasStarted
          ? broken(`A ref that had drifted ran ${when}.`, ...spots)
          : kept(`A ref that had drifted was still refused ${when}.`, ...spots);
      };
      return withVariations(
        () => staysRefused(subject.given.mendPromotion ? 'once its entry was put back' : 'at the next attempt'),
        async () => {
          const { ref } = await subject.hook('promote')();
          if (ref !== promoted.ref) return staysRefused('after a new promotion');
          const evidence = `A new promotion reused the ref ${quote(ref)}, which had drifted. It must get a new ref.`;
          return broken(
            evidence,
            answerOf({ exchange: subject.means.session.latest ?? drifted.exchange }),
            answerOf(drifted, STATUS),
          );
        },
      );
    },
  },
};
