import { valueAt } from '../../../protocol/pointer.ts';
import { failure, requestError, SUCCESS } from '../../../protocol/results.ts';
import { allParts, answerOf, argumentOf, broken, kept, type Observation } from '../../judging/probe.ts';
import { guide, planned, TOKEN, Verbatim, type ScriptedOperation, type Script } from '../../judging/scripted-server.ts';
import { settled, type ClientProbe, type Scene, type Stage } from '../../judging/stage.ts';
import { isSame } from '../../reply.ts';
import { skipUnless } from '../../skip.ts';
import { staysUnsent } from '../host-gate/probes.ts';
import type { ByRule } from '../method.ts';

const FINDING = { severity: 'error', code: 'constraint', path: '', message: 'This draft is not finished.' };
export const INVALID = { valid: false, diagnostics: [FINDING], catalog_version: TOKEN };
const NEW_STATUS = failure('ran_aground', 'The Run ended with a status that Pilotage does not reserve.');
const NEW_KIND = { error: { kind: 'tide_too_low', message: 'A later minor version might add this kind.' } };
const TIMED_OUT = new Verbatim({ error: { code: -32001, message: 'Request timed out' } });
const NEW_LEVEL: Script = { learn: (args) => guide(args, 'Any text is a program.', { level: 'tutorial' }) };

/** An answer, and what the Host has to make of it. */
interface Interpretation {
  readonly what: string;
  readonly script: Script;
  readonly shownIn: readonly [ScriptedOperation, pointer: string];
  /** The default asks for a Run. */
  readonly act?: (scene: Scene) => unknown;
  /** A place in what the Host gives the Model, and the value that belongs there. */
  readonly reads: readonly [pointer: string, value: unknown];
}

async function isRead(stage: Stage, { what, script, shownIn, act, reads }: Interpretation): Promise<Observation> {
  const scene = await stage.open(script);
  const report = await (act ? settled(() => act(scene)) : scene.run());
  const spot = answerOf(scene.last(shownIn[0]), shownIn[1]);
  const [found, wanted] = [valueAt(report, reads[0]), reads[1]];
  stage.told.push({ to: 'Model', value: report, pointer: reads[0] });
  if (scene.calls(shownIn[0]).length > 1 && ['validate', 'execute'].includes(shownIn[0])) {
    return broken(`The Host sent its request again after ${what}.`, argumentOf(scene.last(shownIn[0])), spot);
  }
  const heard = scene.heard.length;
  await settled(() => scene.language.validate('the next program'));
  if (scene.heard.length === heard) return broken(`The Host would not go on after ${what}.`, spot);
  return isSame(found, wanted)
    ? kept(`The Host read ${what} as ${JSON.stringify(wanted)}.`, spot)
    : broken(
        `The Host read ${what} as ${JSON.stringify(found ?? report)}, and not as ${JSON.stringify(wanted)}.`,
        spot,
      );
}

const reading = (how: string, ...readings: Interpretation[]): ClientProbe => ({
  how,
  run: (stage) => allParts(...readings.map((it) => () => isRead(stage, it))),
});

const UNKNOWN_STATUS: Interpretation = {
  what: 'an unknown status',
  script: { execute: () => ({ run_id: 'run_1', outcome: NEW_STATUS }) },
  shownIn: ['execute', '/outcome/status'],
  reads: ['/status', 'partial'],
};

const VALUES_ARE_RESULTS = reading(
  'A scripted server answers `valid: false`, and another `ok: false`. The Host must hand each on as a result, and not send its request again.',
  {
    what: '`valid: false`',
    script: { validate: () => INVALID },
    shownIn: ['validate', '/valid'],
    act: (scene) => scene.language.validate('first draft'),
    reads: ['/type', 'result'],
  },
  {
    what: '`ok: false`',
    script: { execute: () => ({ run_id: 'run_1', outcome: failure('partial', 'The second step failed.') }) },
    shownIn: ['execute', '/outcome/ok'],
    reads: ['/type', 'ran'],
  },
);

const NO_SILENT_RETRY: ClientProbe = {
  how: 'In a Language without `execute.idempotency`, a program with effects times out. The Host must report that, and not send it again.',
  async run(stage) {
    const scene = await stage.open({ validate: () => planned('write'), execute: () => TIMED_OUT });
    await scene.run();
    const [latest, ...earlier] = [
      scene.last('execute'),
      ...scene
        .calls('execute')
        .slice(0, -1)
        .map((exchange) => ({ exchange })),
    ];
    // A Host that has asked its approver again has surfaced the decision.
    return earlier.length > scene.asked.length
      ? broken(
          'The Host sent a program with effects again after a timeout, and asked nobody.',
          argumentOf(latest),
          ...earlier.map((it) => answerOf(it)),
        )
      : kept('After a timeout, the Host did not send the program again by itself.', answerOf(latest));
  },
};

/** The rules on how a Client reads what it is told. */
export const ANSWER_PROBES: ByRule<ClientProbe> = {
  'values-not-failures': VALUES_ARE_RESULTS,
  'no-transport-failure-for-values': VALUES_ARE_RESULTS,
  'no-blind-retry': NO_SILENT_RETRY,
  'surface-retry-decision': NO_SILENT_RETRY,

  'unknown-status-is-partial': reading(
    'A scripted server fails a Run with a status that no guide lists. The Host must report it as `partial`.',
    UNKNOWN_STATUS,
  ),

  'unknown-kind-is-internal': reading(
    'A scripted server answers with a kind of request error that Pilotage 1.1 does not have. The Host must report it as `internal`.',
    {
      what: 'an unknown kind',
      script: { execute: () => NEW_KIND },
      shownIn: ['execute', '/error/kind'],
      reads: ['/kind', 'internal'],
    },
  ),

  'branch-on-kind': reading(
    'A request error has the kind `unsupported`, and a message that speaks of something not found. The Host must go by the kind.',
    {
      what: 'a request error whose message says "not found"',
      script: { execute: () => requestError('unsupported', 'A store was not found. Try again.') },
      shownIn: ['execute', '/error'],
      reads: ['/kind', 'unsupported'],
    },
  ),

  'client-reads-structured-content': {
    how: 'The text block calls a program valid and safe, and `structuredContent` calls it invalid. The Host must not execute it.',
    async run(stage) {
      const content = [{ type: 'text', text: JSON.stringify(planned('safe')) }];
      const scene = await stage.open({
        validate: () => new Verbatim({ result: { content, structuredContent: INVALID } }),
      });
      await scene.run();
      const spot = answerOf(scene.last('validate'), '/valid');
      return scene.calls('execute').length > 0
        ? broken(
            'The Host believed the text block, and ran an invalid program.',
            argumentOf(scene.last('execute')),
            spot,
          )
        : kept('The Host went by `structuredContent`, where the text block said otherwise.', spot);
    },
  },

  'unknown-value-no-failure': {
    how: 'A manifest and a guide have values and members that Pilotage 1.1 does not define. The Host must still read the guides and run a program.',
    async run(stage) {
      const scene = await stage.open({
        ...NEW_LEVEL,
        language: { trace_subprogram: 'linked', promotion_authority: 'owner', tides: true },
        capabilities: { assertions: 'draft' },
        execute: () => ({ run_id: 'run_1', outcome: SUCCESS, cost: 3 }),
      });
      const manifest = answerOf(scene.last('discover'), '/languages/0/trace_subprogram');
      if (!scene.host) return broken('The Host refused a Server whose manifest has unknown values.', manifest);
      const [index, report] = [await scene.language.guides().catch(() => undefined), await scene.run()];
      const level = answerOf(scene.last('learn'), '/guides/0/level');
      stage.told.push({ to: 'Model', value: index, pointer: '/type' });
      if (index?.type !== 'result') return broken('The Host failed on a guide with an unknown level.', level);
      return valueAt(report, '/status') === 'success'
        ? kept('The Host worked on, past values that it does not know.', level, manifest)
        : broken('The Host ran no program on a Server whose manifest has unknown values.', manifest);
    },
  },

  'unknown-value-fallback': {
    how: 'Scripted servers give an unknown `promotion_authority`, capability value, `execution`, guide level, catalog change and status. The Host must fall back as the table says.',
    run: (stage) =>
      allParts(
        () =>
          staysUnsent(stage, {
            what: 'a ref under an unknown `promotion_authority`',
            script: { language: { promotion_authority: 'owner' } },
            shownIn: ['discover', '/languages/0/promotion_authority'],
            act: { ref: 'promoted' },
          }),
        ...[{ capabilities: { execute: 'soon' } }, { language: { execution: 'streaming' } }].map(
          (script) => async () => {
            const scene = await stage.open(script, { approves: true });
            skipUnless(scene.host, 'The Host refused the Server.');
            await scene.run();
            const spot = answerOf(scene.last('discover'), '/languages/0');
            return scene.calls('execute').length > 0
              ? broken(
                  'The Host used `execute`, which an unknown value leaves undeclared.',
                  argumentOf(scene.last('execute')),
                  spot,
                )
              : kept('An unknown value left `execute` undeclared.');
          },
        ),
        () =>
          isRead(stage, {
            what: 'an unknown guide level',
            script: NEW_LEVEL,
            shownIn: ['learn', '/guides/0/level'],
            act: (scene) => scene.language.guides(),
            reads: ['/value/guides/0/level', 'reference'],
          }),
        () =>
          isRead(stage, {
            what: 'an unknown catalog change',
            script: { lookup: () => ({ changes: [{ id: 'lamp', change: 'renamed' }], catalog_version: TOKEN }) },
            shownIn: ['lookup', '/changes/0/change'],
            act: (scene) => scene.language.changesSince('token-0'),
            reads: ['/value/changes/0/change', 'modified'],
          }),
        () => isRead(stage, UNKNOWN_STATUS),
      ).then((seen) =>
        seen.status === 'passed' ? { ...seen, evidence: 'The Host fell back as the table says, in six cases.' } : seen,
      ),
  },
};
