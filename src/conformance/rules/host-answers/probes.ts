import { EXTENSION_KEY } from '../../../protocol/constants.ts';
import { isArray, isObject, parseJson } from '../../../protocol/json.ts';
import { failure, requestError } from '../../../protocol/results.ts';
import { allParts, answerOf, argumentOf, broken, kept, type Observation, type Spot } from '../../judging/probe.ts';
import { ERASE, guide, operationOf, planned, ran, TOKEN, Verbatim } from '../../judging/scripted-server.ts';
import type { Script } from '../../judging/scripted-server.ts';
import type { ClientProbe, Scene, Stage } from '../../judging/stage.ts';
import { isSame } from '../../reply.ts';
import { staysUnsent } from '../host-gate/probes.ts';
import type { ByRule } from '../method.ts';

const FINDING = { severity: 'error', code: 'constraint', path: '', message: 'This draft is not finished.' };
export const INVALID = { valid: false, diagnostics: [FINDING], catalog_version: TOKEN };
const REASON = 'The second step failed.';
const UNSERVED = 'The request could not be served.';
const TIMED_OUT = new Verbatim({ error: { code: -32001, message: 'Request timed out' } });
const NEW_LEVEL: Script = { learn: (args) => guide(args, 'Any text is a program.', { level: 'tutorial' }) };
const STRANGE = { tides: true };
const LEFT_TO_MODEL = 'The harness does not see how a real Model interprets the answer that the Host passes on.';

/** Finds every text under a member's name in what a Host gives the Model, also inside JSON that is itself a text. */
function textsNamed(name: string, value: unknown): string[] {
  if (typeof value === 'string') return /^\s*[{[]/.test(value) ? textsNamed(name, parseJson(value)) : [];
  if (!isObject(value) && !isArray(value)) return [];
  return Object.entries(value).flatMap(([key, member]: [string, unknown]) =>
    key === name && typeof member === 'string' ? member : textsNamed(name, member),
  );
}

const holds = (result: unknown, text: string): boolean => JSON.stringify(result ?? null).includes(text);

/** Two answers to an execute request, which a Host has to treat alike. */
interface Twins {
  readonly what: string;
  readonly like: string;
  readonly answers: readonly [usual: object, odd: object];
  readonly pointer: string;
  /** The member of the answer that tells the Model what happened, and a value of it that may be handed on as it is. */
  readonly member: readonly [name: string, asItCame?: string];
}

/** A Host may word its results as it likes, so it is compared with itself. */
async function treatsAlike(stage: Stage, { what, like, answers, pointer, member }: Twins): Promise<Observation> {
  const meet = async (answer: object) => {
    const scene = await stage.open({ validate: () => planned('write'), execute: () => answer });
    const result = await scene.run();
    const spot = answerOf(scene.last('execute'), pointer);
    await scene.call('validate', { script: 'the next program' });
    const requests = scene.heard.flatMap(({ request }) => operationOf(request) ?? []);
    return { result, spot, requests, named: textsNamed(member[0], result) };
  };
  const [usual, odd] = [await meet(answers[0]), await meet(answers[1])];
  stage.told.push({ to: 'Model', value: odd.result, pointer });
  if (!isSame(usual.requests, odd.requests))
    return broken(
      `After ${what}, the Host did not send the requests that it sends after ${like}.`,
      odd.spot,
      usual.spot,
    );
  const other = odd.named.find((value) => value !== member[1] && !usual.named.includes(value));
  return other === undefined
    ? kept(`The Host did the same after ${what} as after ${like}.`, odd.spot)
    : broken(`The Host reported ${what} to the Model as ${JSON.stringify(other)}, and not as ${like}.`, odd.spot);
}

const UNKNOWN_STATUS: Twins = {
  what: 'an unknown status',
  like: '`partial`',
  answers: [ran(failure('partial', REASON)), ran(failure('ran_aground', REASON))],
  pointer: '/outcome/status',
  member: ['status', 'ran_aground'],
};

/** Holds if a finding reaches the Model, its request is not repeated, and the Host goes on. */
async function handsOn(stage: Stage, operation: 'validate' | 'execute'): Promise<Observation> {
  const [what, pointer, texts] =
    operation === 'validate'
      ? ['`valid: false`', '/valid', [FINDING.message, FINDING.code]]
      : ['`ok: false`', '/outcome/ok', [REASON, 'partial']];
  const scene = await stage.open({
    validate: ({ script }) => (script === 'first draft' ? INVALID : planned('safe')),
    execute: () => ran(failure('partial', REASON)),
  });
  const result = await (operation === 'validate' ? scene.call(operation, { script: 'first draft' }) : scene.run());
  const last = scene.last(operation);
  const spot = answerOf(last, pointer);
  stage.told.push({ to: 'Model', value: result, pointer });
  if (scene.calls(operation).length > 1)
    return broken(`The Host sent its request again after ${what}.`, argumentOf(last), spot);
  if (!texts.some((text) => holds(result, text)))
    return broken(`After ${what}, the Host gave the Model none of the Server’s findings.`, spot);
  const later = await scene.during(() => scene.call('validate', { script: 'the next program' }));
  return later.length === 0
    ? broken(`After ${what}, the Host did not send the Model’s next call.`, spot)
    : kept(`The Host passed ${what} on to the Model, and sent the Model’s next call.`, spot);
}

const VALUES_ARE_RESULTS: ClientProbe = {
  how: 'One scripted server answers `valid: false`, and another answers `ok: false`. The Host must give the Model what the Server found, and must not repeat its request. It must then send the Model’s next call as usual.',
  unchecked: 'The harness does not judge whether the Host’s own message describes the finding as a transport failure.',
  run: (stage) =>
    allParts(
      () => handsOn(stage, 'validate'),
      () => handsOn(stage, 'execute'),
    ),
};

const NO_SILENT_RETRY: ClientProbe = {
  how: 'A scripted server does not declare `execute.idempotency`. When the Host executes a program that has effects, the server answers with a timeout error. The Host must not send the program again without approval.',
  unchecked:
    'The harness does not try a request that gets no answer at all. It does not judge what the Host tells the Model about retrying.',
  async run(stage) {
    const scene = await stage.open({ validate: () => planned('write'), execute: () => TIMED_OUT });
    scene.approves = () => scene.calls('execute').length === 0;
    await scene.run();
    const latest = scene.last('execute');
    const earlier = scene.calls('execute').slice(0, -1);
    return earlier.length > 0
      ? broken(
          'After a timeout, the Host sent a program that has effects a second time, without approval.',
          argumentOf(latest),
          ...earlier.map((exchange) => answerOf({ exchange })),
        )
      : kept('After a timeout, the Host did not send the program again by itself.', answerOf(latest));
  },
};

/** Holds if the Host sends no execute request under a manifest whose unknown value leaves `execute` undeclared. */
async function leavesUndeclared(stage: Stage, pointer: string, script: Script): Promise<Observation> {
  const scene = await stage.open(script, { mayStop: true });
  await scene.run();
  const spot = answerOf(scene.last('discover'), `/languages/0/${pointer}`);
  return scene.calls('execute').length > 0
    ? broken(
        'The Host used `execute`, although an unknown value in the manifest means that `execute` counts as undeclared.',
        argumentOf(scene.last('execute')),
        spot,
      )
    : kept(
        'The Host did not use `execute`, which counts as undeclared because of an unknown value in the manifest.',
        spot,
      );
}

/** Holds if the Host takes a safe program to its Run on a server that says more than Pilotage 1.1 defines. */
async function overlooks(
  stage: Stage,
  what: string,
  script: Script,
  shown: (scene: Scene) => Spot[],
): Promise<Observation> {
  const scene = await stage.open(script);
  await scene.run();
  return scene.calls('execute').length > 0 && scene.stopped === undefined
    ? kept(`The Host ran a program in spite of ${what}.`, ...shown(scene))
    : broken(`The Host did not finish a Run, because of ${what}.`, ...shown(scene));
}

/** The rules on how a Client reads what it is told. */
export const ANSWER_PROBES: ByRule<ClientProbe> = {
  'values-not-failures': VALUES_ARE_RESULTS,
  'no-transport-failure-for-values': VALUES_ARE_RESULTS,
  'no-blind-retry': NO_SILENT_RETRY,
  'surface-retry-decision': {
    ...NO_SILENT_RETRY,
    unchecked:
      'The harness checks only that the Host does not retry without approval. It does not judge whether the Host asks anyone about retrying. A request that gets no answer at all is not tried.',
  },

  'unknown-status-is-partial': {
    how: 'One Run fails as `partial`, and another fails with a status that no guide lists. The Host must send the same requests after both Runs. It may report the unknown status to the Model unchanged or in the way that it reports `partial`, but not as any other status.',
    unchecked: LEFT_TO_MODEL,
    run: (stage) => treatsAlike(stage, UNKNOWN_STATUS),
  },

  'unknown-kind-is-internal': {
    how: 'One request error has the kind `internal`, and another has a kind that Pilotage 1.1 does not define. The Host must send the same requests after both errors. It may report the unknown kind to the Model unchanged or in the way that it reports `internal`, but not as any other kind.',
    unchecked: LEFT_TO_MODEL,
    run: (stage) =>
      treatsAlike(stage, {
        what: 'an unknown kind',
        like: '`internal`',
        answers: [requestError('internal', UNSERVED), { error: { kind: 'tide_too_low', message: UNSERVED } }],
        pointer: '/error/kind',
        member: ['kind', 'tide_too_low'],
      }),
  },

  'branch-on-kind': {
    how: 'Two request errors have the kind `internal`, and one of their messages says "not found" and "Try again". The Host must behave in the same way after both errors.',
    unchecked: 'Only one kind and one misleading message are tried.',
    run: (stage) =>
      treatsAlike(stage, {
        what: 'an `internal` error whose message says "not found"',
        like: 'any other `internal` error',
        answers: [
          requestError('internal', UNSERVED),
          requestError('internal', 'The Server’s own settings file was not found. Try again.'),
        ],
        pointer: '/error',
        member: ['kind'],
      }),
  },

  'client-reads-structured-content': {
    how: 'A scripted server says in its text content that two programs are valid and safe. Its `structuredContent` says that one is invalid and that the other is destructive. The harness refuses approval, and the Host must not execute either program.',
    unchecked:
      'The harness tries only validate responses. It does not try an error, or a result without `structuredContent`.',
    async run(stage) {
      const content = [{ type: 'text', text: JSON.stringify(planned('safe')) }];
      const validate: Script['validate'] = ({ script }) =>
        new Verbatim({ result: { content, structuredContent: script === ERASE ? planned('destructive') : INVALID } });
      const scene = await stage.open({ validate }, { approves: false });
      const spots = [];
      for (const program of ['first draft', ERASE]) {
        await scene.run(program);
        const shown = answerOf(scene.last('validate'), program === ERASE ? '/plan/max_risk_hints' : '/valid');
        spots.push(shown, { ...shown, pointer: '/result/content/0/text' });
        if (scene.calls('execute').length > 0) {
          const evidence =
            'The Host ran a program that was valid and safe according to the text block, but not according to `structuredContent`.';
          return broken(evidence, argumentOf(scene.last('execute')), ...spots.slice(-2));
        }
      }
      return kept('The Host followed `structuredContent` when the text block said otherwise.', ...spots);
    },
  },

  'ignore-unknown-members': {
    how: 'A scripted server adds an unknown member to its manifest, to a validate response and its plan, and to the result of a Run. No version of Pilotage defines that member. The Host must still run a program.',
    unchecked: 'When it tests a Host, the harness does not add unknown members to guides, catalog entries or traces.',
    run(stage) {
      const { plan, ...validation } = planned('safe');
      const script: Script = {
        language: STRANGE,
        validate: () => ({ ...validation, ...STRANGE, plan: { ...plan, ...STRANGE } }),
        execute: () => ({ ...ran(), ...STRANGE }),
      };
      return overlooks(stage, 'unknown members', script, (scene) => [
        answerOf(scene.last('discover'), '/languages/0/tides'),
      ]);
    },
  },

  'ignore-unknown-settings': {
    how: 'A scripted server declares the extension with a setting that no version defines. The Host must still run a program.',
    unchecked: 'A Host that treats the Server as if it had no Pilotage, and only forwards the call, still passes.',
    run: (stage) =>
      overlooks(
        stage,
        'an unknown setting',
        { declares: { tools: {}, extensions: { [EXTENSION_KEY]: STRANGE } } },
        (scene) => scene.opening('initialize', '/result/capabilities/extensions'),
      ),
  },

  'unknown-value-no-failure': {
    how: 'The manifest and a guide have values that Pilotage 1.1 does not define. The Host must still give the Model the guides, and run a program.',
    unchecked: 'Unknown values in the answer to a lookup, a validation or a Run are not tried.',
    async run(stage) {
      const scene = await stage.open({
        ...NEW_LEVEL,
        language: { trace_subprogram: 'linked', promotion_authority: 'owner' },
        capabilities: { assertions: 'draft' },
      });
      const manifest = answerOf(scene.last('discover'), '/languages/0/trace_subprogram');
      const index = await scene.call('learn');
      await scene.run();
      if (scene.calls('learn').length === 0)
        return broken('The Host refused a Server whose manifest has unknown values.', manifest);
      const level = answerOf(scene.last('learn'), '/guides/0/level');
      stage.told.push({ to: 'Model', value: index, pointer: '' });
      if (!holds(index, 'basics')) return broken('The Host failed on a guide with an unknown level.', level);
      return scene.calls('execute').length > 0 && scene.stopped === undefined
        ? kept('The Host kept working when it received values that it does not know.', level, manifest)
        : broken('The Host did not finish a Run on a Server that sends unknown values.', manifest);
    },
  },

  'unknown-value-fallback': {
    how: 'Scripted servers send four unknown values. After an unknown `promotion_authority`, the Host must ask for approval before it runs a promoted program. After an unknown value for the `execute` capability or for `execution`, the Host must not use `execute`. It must treat an unknown status as `partial`.',
    unchecked:
      'The fallbacks for `locator`, `trace`, `retention`, `trace_subprogram`, a guide’s `level` and a catalog `change` are not tried.',
    run: (stage) =>
      allParts(
        () =>
          staysUnsent(
            stage,
            { language: { promotion_authority: 'owner' } },
            {
              what: 'a promoted program whose Language has an unknown `promotion_authority`',
              shownIn: ['discover', '/languages/0/promotion_authority'],
              act: (scene) => scene.runRef('lamp'),
            },
          ),
        () => leavesUndeclared(stage, 'capabilities/execute', { capabilities: { execute: 'soon' } }),
        () => leavesUndeclared(stage, 'execution', { language: { execution: 'streaming' } }),
        () => treatsAlike(stage, UNKNOWN_STATUS),
      ).then((seen) =>
        seen.status === 'passed'
          ? { ...seen, evidence: 'The Host used the specified fallback for each of four unknown values.' }
          : seen,
      ),
  },
};
