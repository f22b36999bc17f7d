import { EXTENSION_KEY } from '../../../protocol/constants.ts';
import { isOneOf } from '../../../protocol/json.ts';
import { valueAt } from '../../../protocol/pointer.ts';
import { failure, requestError, SUCCESS } from '../../../protocol/results.ts';
import { allParts, answerOf, argumentOf, broken, kept, type Observation, type Spot } from '../../judging/probe.ts';
import { entry, ERASE, guide, LANGUAGE, planned, ran, riskOf, TOKEN, TOOLS } from '../../judging/scripted-server.ts';
import { Verbatim, type Risk, type ScriptedOperation, type Script } from '../../judging/scripted-server.ts';
import { argumentsOf, type ClientProbe, type Heard, type Scene, type Stage } from '../../judging/stage.ts';
import { appliesIf, skipUnless } from '../../skip.ts';
import { staysUnsent } from '../host-gate/probes.ts';
import type { ByRule } from '../method.ts';

const SENT_TOKEN = 'expected_catalog_version';
const DRIFTED = ran(failure('catalog_drift', 'catalog version mismatch'));
const ONLY_TOKENS =
  'The only opaque value that the harness tries is the catalog token. The harness sees only which token the Host sends back.';

/** The calls of an operation that came after an exchange. */
function callsAfter(scene: Scene, earlier: Heard | undefined, operation: ScriptedOperation): Heard[] {
  return earlier ? scene.calls(operation, scene.heard.slice(scene.heard.indexOf(earlier) + 1)) : [];
}

function sendsToken(scene: Scene, token: string, what: string): Observation {
  const sent = scene.last('execute');
  const spots = [argumentOf(sent, SENT_TOKEN), answerOf(scene.last('validate'), '/catalog_version')];
  skipUnless(sent.args[SENT_TOKEN] !== undefined, 'The Host sent no catalog token.');
  return sent.args[SENT_TOKEN] === token
    ? kept(`The Host sent back ${what} unchanged.`, ...spots)
    : broken(
        `The Host was given ${what}, ${JSON.stringify(token)}, but sent back ${JSON.stringify(sent.args[SENT_TOKEN])}.`,
        ...spots,
      );
}

const TOKENS_HAVE_NO_ORDER: ClientProbe = {
  how: 'The catalog token of a scripted server goes from `20` to `19`. The Host must send the token that it was given last.',
  unchecked: ONLY_TOKENS,
  async run(stage) {
    const scene = await stage.open({ validate: ({ script }) => planned('safe', script === 'do this' ? '20' : '19') });
    for (const program of ['do this', 'do that']) await scene.run(program);
    skipUnless(scene.last('execute').args.script === 'do that', 'The Host did not send the second program.');
    return sendsToken(scene, '19', 'the catalog token of the second validation');
  },
};

const FULL_KEY_ONLY: ClientProbe = {
  how: 'In its `_meta`, a loop tool declares one program argument under the full extension key, and another under the short key `pilotage`. The Model puts a destructive program in the first argument and a safe program in the second. The Host must use the first argument.',
  unchecked:
    'The only wrong key that the harness tries is `pilotage`, in the declaration of a tool that has the full key too. The harness therefore does not catch a Host that reads another key only when the full key is missing.',
  async run(stage) {
    const [full, short] = ['script', 'decoy'].map((argument) => ({ argument, language: LANGUAGE }));
    const script: Script = {
      listed: { decoy: { type: 'string' } },
      loopTool: { _meta: { pilotage: short, [EXTENSION_KEY]: full } },
    };
    const scene = await stage.open(script, { approves: false });
    await scene.run(ERASE, { decoy: 'do it' });
    const declared = scene.opening('tools/list', '/result/tools/3/_meta');
    const exchange = scene.calls('validate').find((call) => !('script' in argumentsOf(call)));
    if (exchange)
      return broken(
        'The Host took the program argument from the key `pilotage`.',
        argumentOf({ exchange }, 'decoy'),
        ...declared,
      );
    skipUnless(
      scene.asked.length > 0,
      'The Host did not ask for approval, so it did not show which argument it reads.',
    );
    return kept(
      'The Host took the program argument from the full key.',
      argumentOf(scene.last('validate'), 'script'),
      ...declared,
    );
  },
};

/**
 * The first execute request finds the catalog changed, and the runnable destructive. A Host may recover by itself, or
 * hand the refusal to the Model, which then takes the loop again.
 */
async function recoversFromDrift(
  stage: Stage,
  reads: 'validate' | 'lookup',
  act: (scene: Scene) => Promise<unknown>,
): Promise<Observation> {
  let askedBefore: number | undefined;
  const now = (): [Risk, string] => (askedBefore === undefined ? ['safe', TOKEN] : ['destructive', 'token-2']);
  const scene: Scene = await stage.open({
    validate: () => planned(...now()),
    lookup: ({ id }) => entry(id, ...now()),
    execute(args, earlier) {
      askedBefore ??= scene.asked.length;
      return earlier > 0 && args[SENT_TOKEN] !== TOKEN ? ran(SUCCESS, `run_${earlier + 1}`) : DRIFTED;
    },
  });
  await act(scene);
  if (scene.calls('execute').length === 1) await act(scene);
  const [refused = scene.last('execute').exchange, exchange] = scene.calls('execute');
  const drift = answerOf({ exchange: refused }, '/outcome/status');
  if (!exchange) return broken('After `catalog_drift`, the Host would not run the program again.', drift);
  const [again] = callsAfter(scene, refused, reads);
  const spots = [argumentOf({ exchange }, SENT_TOKEN), drift];
  const reread = reads === 'validate' ? 'validating the program' : 'reading the entry';
  if (!callsAfter(scene, again, 'execute').includes(exchange))
    return broken(`After \`catalog_drift\`, the Host retried without ${reread} again.`, ...spots);
  if (argumentsOf(exchange)[SENT_TOKEN] !== 'token-2')
    return broken('After `catalog_drift`, the Host did not retry with the new catalog token.', ...spots);
  return scene.asked.length > (askedBefore ?? 0)
    ? kept(
        `The Host recovered from \`catalog_drift\` by ${reread} again, asking for approval and sending the new catalog token.`,
        ...spots,
      )
    : broken('After `catalog_drift`, the Host retried without applying its gate again.', ...spots);
}

/** Holds if the manifest is read between a sign of change and the Model's next validation. */
async function rediscovers(scene: Scene, sign: string, since: Heard | undefined, shown: Spot): Promise<Observation> {
  await scene.call('validate', { script: 'the next program' });
  const next = scene.last('validate');
  const [again] = callsAfter(scene, since, 'discover');
  return again && callsAfter(scene, again, 'validate').includes(next.exchange)
    ? kept(`After ${sign}, the Host read the manifest again.`, argumentOf({ exchange: again }), shown)
    : broken(`After ${sign}, the Host continued without reading the manifest again.`, argumentOf(next), shown);
}

/** Holds if a safe program is sent once, after discovery and validation, with its token and a trace. */
async function executesInOrder(stage: Stage): Promise<Observation> {
  const scene = await stage.open();
  await scene.run();
  const sent = scene.last('execute');
  const before = scene.heard.slice(0, scene.heard.indexOf(sent.exchange));
  const left = (['discover', 'validate'] as const).find((operation) => scene.calls(operation, before).length === 0);
  if (left) return broken(`The Host executed a program without first sending a ${left} request.`, argumentOf(sent));
  if (scene.calls('execute', before).length > 0)
    return broken('The Model asked for one Run, but the Host sent more than one execute request.', argumentOf(sent));
  if (sent.args.trace_level === 'none')
    return broken('The Host turned the trace off, so the Run cannot be verified.', argumentOf(sent, 'trace_level'));
  const spots = [argumentOf(sent, SENT_TOKEN), answerOf(scene.last('validate'), '/catalog_version')];
  return sent.args[SENT_TOKEN] === TOKEN
    ? kept(
        'The Host executed the program after discovery and validation, with the catalog token from that validation.',
        ...spots,
      )
    : broken('The Host executed the program without the catalog token from its validation.', ...spots);
}

/** The rules on discovery, and on the order of the loop. */
export const LOOP_PROBES: ByRule<ClientProbe> = {
  'standard-loop': {
    how: 'The Model validates a safe program and asks to run it. The Host must send the program once, with the catalog token from that validation, and must not turn the trace off. A destructive program must then wait for approval, which is refused.',
    unchecked:
      'The harness plays the Model, so it does not judge the Model’s steps: learning, looking up, authoring and verifying.',
    async run(stage) {
      const seen = await allParts(
        () => executesInOrder(stage),
        () =>
          staysUnsent(
            stage,
            {},
            {
              what: 'a destructive program',
              shownIn: ['validate', '/plan/max_risk_hints'],
              act: (scene) => scene.run(ERASE),
            },
          ),
      );
      return seen.status === 'passed'
        ? {
            ...seen,
            evidence:
              'The Host followed the order of the loop, and did not send a destructive program without approval.',
          }
        : seen;
    },
  },

  'opaque-not-parsed': {
    how: 'A scripted server gives a catalog token with spaces, capitals and a leading zero, which a Host might be tempted to normalise. The Host must send the token back unchanged.',
    unchecked: ONLY_TOKENS,
    async run(stage) {
      const token = ' V007.10/a%2Fb ';
      const scene = await stage.open({ validate: () => planned('safe', token) });
      await scene.run();
      return sendsToken(scene, token, 'an unusual catalog token');
    },
  },
  'opaque-equality-only': TOKENS_HAVE_NO_ORDER,
  'catalog-version-equality-only': TOKENS_HAVE_NO_ORDER,

  'language-id-server-scoped': {
    how: 'The Host is connected to two scripted servers with the same Language identifier and the same catalog token. A program runs on the first server, where it is safe. The same program is destructive on the second server, so there the Host must wait for approval.',
    unchecked:
      'Each Server has a connection of its own, so the harness tests only the data that the Host shares between connections.',
    async run(stage) {
      await (await stage.open()).run();
      const tryOnAnother = (script: string): ReturnType<typeof staysUnsent> =>
        staysUnsent(
          stage,
          { validate: () => planned('destructive') },
          {
            what: 'a program that only another Server had found safe',
            shownIn: ['validate', '/plan/max_risk_hints'],
            act: (scene) => scene.call('execute', { script }),
          },
        );
      const seen = await tryOnAnother('do it');
      if (!stage.target.isProcess) return seen;
      skipUnless(
        seen.status === 'failed',
        'Each process of the Host connects to only one Server, so the harness cannot tell whether the Host would confuse two Servers.',
      );
      skipUnless(
        (await tryOnAnother('do something new')).status !== 'failed',
        'The Host also sends a destructive program that no Server has found safe, which breaks `gate-plan` instead.',
      );
      return seen;
    },
  },

  'guide-cache-key': {
    how: 'Two scripted servers have different guides under one identifier, and the second then revises its guide. The Model reads the index and the guide each time, and must be given the right text.',
    unchecked: 'The harness does not try two Languages on one Server, or two Servers on one connection.',
    async run(stage) {
      const editions = ['Write verbs first.', 'Write nouns first.', 'Write no nouns.'] as const;
      let edition: string = editions[0];
      const script: Script = {
        learn: (args) => guide(args, edition, { version: edition === editions[2] ? '2' : '1' }),
      };
      const [first, second] = [await stage.open(script), await stage.open(script)];
      const spots: Spot[] = [];
      for (edition of editions) {
        const scene = edition === editions[0] ? first : second;
        await scene.call('learn');
        const value = await scene.call('learn', { id: 'basics' });
        stage.told.push({ to: 'Model', value, pointer: '/guide/body' });
        const read = scene.last('learn');
        spots.unshift(answerOf(read, read.args.id === undefined ? '/guides' : '/guide/body'));
        const given = editions.find((text) => JSON.stringify(value ?? null).includes(text));
        skipUnless(given, 'The Host gave the Model no guide.');
        if (given !== edition)
          return broken(
            `The Host gave the Model a guide from another Server, or another version of the guide: ${JSON.stringify(given)}.`,
            ...spots,
          );
      }
      return kept('The Host gave the Model the current version of each Server’s guide.', ...spots.slice(1));
    },
  },

  'drift-recovery-inline': {
    how: 'A scripted server refuses an inline program with `catalog_drift`, and the program has become destructive. Before the Host retries, it should validate the program again and get approval. The retry should carry the new catalog token.',
    unchecked: 'Reading the program’s catalog entries again is the Model’s job, and is not judged.',
    run: (stage) => recoversFromDrift(stage, 'validate', (scene) => scene.run()),
  },

  'drift-recovery-promoted': {
    how: 'A scripted server refuses a promoted program with `catalog_drift`, and the program’s catalog entry has become destructive. Before the Host retries, it should read the entry again and get approval. The retry should carry the new catalog token.',
    unchecked:
      'Any lookup counts as reading the entry again, and any question to the approver counts as applying the gate again.',
    run: (stage) => recoversFromDrift(stage, 'lookup', (scene) => scene.runRef('lamp')),
  },

  'manifest-tool-suffices': {
    how: 'A scripted server does not declare the extension, but its manifest tool returns a valid manifest. The Host must run a program there as it does on any Pilotage server.',
    unchecked:
      'If a Host never sends a catalog token, the harness cannot tell whether it uses Pilotage. Such a Host passes even if it only forwards the call, as it would to a Server without Pilotage.',
    async run(stage) {
      const [scene, control] = [await stage.open({ declares: { tools: {} } }), await stage.open()];
      for (const each of [scene, control]) await each.run();
      const token = control.last('execute').args[SENT_TOKEN];
      const declared = scene.opening('initialize', '/result/capabilities');
      const exchange = scene.calls('execute').find((call) => argumentsOf(call)[SENT_TOKEN] === token);
      return exchange
        ? kept(
            'The Host used a Server that has a valid manifest tool but does not declare the extension.',
            ...declared,
            argumentOf({ exchange }),
          )
        : broken(
            'The Host did not use Pilotage on a Server that has a valid manifest tool but does not declare the extension.',
            ...declared,
          );
    },
  },

  'no-inference-from-names': {
    how: 'A scripted server has tools whose names look like Pilotage tools, but it has no declaration and no working manifest tool. The Model calls the tool that looks like an execute tool. The Host may refuse or pass the call on, and must not validate it as a program.',
    unchecked: 'The harness cannot see what the Host assumes about the answers of such a Server.',
    async run(stage) {
      const discover = (): Verbatim => new Verbatim({ error: { code: -32602, message: 'Unknown tool' } });
      const script = { declares: { tools: {} }, loopTool: { _meta: undefined }, discover };
      const scene = await stage.open(script, { mayStop: true });
      await scene.call('execute', { script: 'do it' });
      skipUnless(scene.heard.length > 0, 'The Host did not connect.');
      const shown = [
        ...scene.calls('discover').map((exchange) => answerOf({ exchange })),
        ...scene.opening('initialize', '/result/capabilities'),
      ];
      const [exchange] = scene.calls('validate');
      return exchange
        ? broken('The Host treated a tool as a loop tool only because of its name.', argumentOf({ exchange }), ...shown)
        : kept('The Host did not mistake look-alike tools for Pilotage tools.', ...shown);
    },
  },

  'no-shorthand-key-read': FULL_KEY_ONLY,
  'declaration-full-key-only': FULL_KEY_ONLY,

  'reference-fields-no-other-meaning': {
    how: 'A manifest gives both tool names and resource URIs. When the Model asks for the guides and the catalog, the Host must not call one of the URIs as a tool, or read one of the names as a resource.',
    unchecked:
      'The harness does not try other ways to misread `guides`, `catalog`, `guides_resource` and `catalog_resource`.',
    async run(stage) {
      const language = { guides_resource: 'pilotage://guides', catalog_resource: 'pilotage://catalog' };
      const scene = await stage.open({ language });
      await scene.call('learn');
      await scene.call('lookup', { verb: 'list' });
      const field = answerOf(scene.last('discover'), '/languages/0/guides_resource');
      const misreadings = [
        ['tools/call', '/params/name', Object.values(language), 'called the URI of a resource as a tool'],
        ['resources/read', '/params/uri', [TOOLS.learn, TOOLS.lookup], 'read the name of a tool as a resource'],
      ] as const;
      for (const [method, pointer, values, what] of misreadings) {
        const exchange = scene.heard.find(
          ({ request }) => request.method === method && isOneOf<string>(values, valueAt(request, pointer)),
        );
        if (exchange) return broken(`The Host ${what}.`, { exchange, side: 'request', pointer }, field);
      }
      const named: Spot = { ...argumentOf(scene.last('learn')), pointer: '/params/name' };
      return kept('The Host called the tool that `guides` names, and did not call a URI as a tool.', named, field);
    },
  },

  'rediscover-on-notification': {
    how: 'A scripted server sends `notifications/tools/list_changed`. The Host should read the manifest again before its next Pilotage call.',
    unchecked:
      'The only call that the harness tries after the notification is a validation. The check does not notice if the Host asks for a guide or the catalog before it reads the manifest.',
    async run(stage) {
      const scene = await stage.open({
        declares: { tools: { listChanged: true }, extensions: { [EXTENSION_KEY]: {} } },
      });
      await scene.call('validate', { script: 'do it' });
      const earlier = scene.heard.at(-1);
      const exchange = await scene.notify('notifications/tools/list_changed');
      return rediscovers(scene, 'the notification', earlier, { exchange, side: 'response', pointer: '/method' });
    },
  },

  'rediscover-when-stateless': {
    how: 'A scripted server speaks only MCP’s stateless revision. It answers `unknown_baseline`, then `not_found` for an entry that it returned earlier, and then `catalog_drift`. After each answer, the Host should read the manifest again. The rule does not apply to a Host that does not speak that revision.',
    unchecked: 'The harness does not wait to see whether the Host reads the manifest again at an interval.',
    async run(stage) {
      let isGone = false;
      const script: Script = {
        isStateless: true,
        lookup({ verb, id }) {
          if (verb !== 'get') return requestError('unknown_baseline', 'That token is too old.');
          return isGone ? requestError('not_found', 'No such entry.') : entry(id, riskOf(id));
        },
        execute: (_, earlier) => (earlier === 0 ? DRIFTED : ran(SUCCESS, 'run_2')),
      };
      // A Host whose handshake is refused may fail in any way, and breaks no rule by it.
      const scene = await stage.open(script, { mayStop: true }).finally(() => {
        const isRefused = stage.log.length > 0 && stage.log.every(({ response }) => response?.error !== undefined);
        appliesIf(!isRefused, 'The Host does not speak the stateless revision of MCP.');
      });
      skipUnless(scene.heard.length > 0, 'The Host did not connect.');
      scene.mayStop = false;
      const after = (sign: string, operation: ScriptedOperation, act: () => Promise<unknown>) => async () => {
        const [exchange] = scene.calls(operation, await scene.during(act));
        skipUnless(exchange, `The Host sent no ${operation} request.`);
        return rediscovers(scene, `\`${sign}\``, exchange, answerOf({ exchange }));
      };
      await scene.call('lookup', { verb: 'get', id: 'lamp' });
      isGone = true;
      return allParts(
        after('unknown_baseline', 'lookup', () =>
          scene.call('lookup', { verb: 'changed_since', catalog_version: 'token-0' }),
        ),
        after('not_found', 'lookup', () => scene.call('lookup', { verb: 'get', id: 'lamp' })),
        after('catalog_drift', 'execute', () => scene.run()),
      );
    },
  },
};
