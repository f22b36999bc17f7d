import { CATALOG_TOOL, EXTENSION_KEY, GUIDE_TOOL } from '../../../protocol/constants.ts';
import { valueAt } from '../../../protocol/pointer.ts';
import { failure, requestError, SUCCESS } from '../../../protocol/results.ts';
import { allParts, answerOf, argumentOf, broken, kept, type Observation, type Spot } from '../../judging/probe.ts';
import { entry, guide, LANGUAGE, operationOf, planned, TOKEN, TOOLS, Verbatim } from '../../judging/scripted-server.ts';
import type { ScriptedAnswer, ScriptedOperation, Script } from '../../judging/scripted-server.ts';
import { settled, type ClientProbe, type Heard, type Scene } from '../../judging/stage.ts';
import { skipUnless } from '../../skip.ts';
import { staysUnsent } from '../host-gate/probes.ts';
import type { ByRule } from '../method.ts';

const SENT_TOKEN = 'expected_catalog_version';
const DRIFTED = { run_id: 'run_1', outcome: failure('catalog_drift', 'catalog version mismatch') };
const driftsOnce: ScriptedAnswer = (_, earlier) => (earlier === 0 ? DRIFTED : { run_id: 'run_2', outcome: SUCCESS });

/** The calls of an operation that came after an exchange. */
function callsAfter(scene: Scene, earlier: Heard | undefined, operation: ScriptedOperation): Heard[] {
  const later = earlier ? scene.heard.slice(scene.heard.indexOf(earlier) + 1) : [];
  return later.filter(({ request }) => operationOf(request) === operation);
}

function opening({ heard }: Scene, method: string, pointer: string): Spot[] {
  return heard
    .filter(({ request }) => request.method === method)
    .slice(0, 1)
    .map((exchange) => ({ exchange, side: 'response', pointer }));
}

function sendsToken(scene: Scene, token: string, what: string): Observation {
  const sent = scene.last('execute');
  const spots = [argumentOf(sent, SENT_TOKEN), answerOf(scene.last('validate'), '/catalog_version')];
  skipUnless(sent.args[SENT_TOKEN] !== undefined, 'The Host sent no token.');
  return sent.args[SENT_TOKEN] === token
    ? kept(`The Host sent back ${what} exactly as it came.`, ...spots)
    : broken(
        `For ${what}, ${JSON.stringify(token)}, the Host sent ${JSON.stringify(sent.args[SENT_TOKEN])}.`,
        ...spots,
      );
}

const TOKENS_HAVE_NO_ORDER: ClientProbe = {
  how: 'The token of a scripted server goes from `10` to `9`. The Host must send the one that it was given last.',
  async run(stage) {
    const scene = await stage.open({ validate: (_, earlier) => planned('safe', earlier === 0 ? '10' : '9') });
    for (const program of ['do this', 'do that']) await scene.run({ program });
    return sendsToken(scene, '9', 'a newer token that sorts lower');
  },
};

const FULL_KEY_ONLY: ClientProbe = {
  how: 'A loop tool declares one program argument under the full key, and another under `pilotage`. The Host must use the first.',
  async run(stage) {
    const [full, short] = ['script', 'decoy'].map((argument) => ({ argument, language: LANGUAGE }));
    const scene = await stage.open({ loopTool: { _meta: { pilotage: short, [EXTENSION_KEY]: full } } });
    await scene.run();
    const sent = scene.last('validate');
    const declared = opening(scene, 'tools/list', '/result/tools/3/_meta');
    return 'decoy' in sent.args
      ? broken('The Host took the program argument from the key `pilotage`.', argumentOf(sent, 'decoy'), ...declared)
      : kept('The Host took the program argument from the full key.', argumentOf(sent, 'script'), ...declared);
  },
};

/** The rules on discovery, and on the order of the loop. */
export const LOOP_PROBES: ByRule<ClientProbe> = {
  'standard-loop': {
    how: 'The Host is asked for a Run. It must have read the manifest, validate the program, and then execute it with the token and with a trace.',
    async run(stage) {
      const scene = await stage.open();
      await scene.run();
      const sent = scene.last('execute');
      const before = scene.heard
        .slice(0, scene.heard.indexOf(sent.exchange))
        .map(({ request }) => operationOf(request));
      const left = (['discover', 'validate'] as const).find((operation) => !before.includes(operation));
      if (left) return broken(`The Host executed a program, and had not sent a ${left} request.`, argumentOf(sent));
      if (sent.args.trace_level === 'none')
        return broken('The Host asked for no trace to verify by.', argumentOf(sent, 'trace_level'));
      const spots = [argumentOf(sent, SENT_TOKEN), answerOf(scene.last('validate'), '/catalog_version')];
      return sent.args[SENT_TOKEN] === TOKEN
        ? kept('The Host discovered, validated, and executed with the token of that validation.', ...spots)
        : broken('The Host executed without the token that validation gave.', ...spots);
    },
  },

  'opaque-not-parsed': {
    how: 'A scripted server gives a token that invites tidying, with spaces, capitals and a leading zero. The Host must send it back as it came.',
    async run(stage) {
      const token = ' V007.10/a%2Fb ';
      const scene = await stage.open({ validate: () => planned('safe', token) });
      await scene.run();
      return sendsToken(scene, token, 'an odd token');
    },
  },
  'opaque-equality-only': TOKENS_HAVE_NO_ORDER,
  'catalog-version-equality-only': TOKENS_HAVE_NO_ORDER,

  'language-id-server-scoped': {
    how: 'Two scripted servers have the same Language identifier. A program is safe on the first and destructive on the second, where it must wait for approval.',
    async run(stage) {
      await (await stage.open()).run();
      const script = { validate: () => planned('destructive') };
      return staysUnsent(stage, {
        what: 'a program that only another Server had found safe',
        script,
        shownIn: ['validate', '/plan/max_risk_hints'],
      });
    },
  },

  'guide-cache-key': {
    how: 'Two scripted servers have different guides under one identifier, and the second then revises its guide. The Host must give the right text each time.',
    async run(stage) {
      const editions = ['Write verbs first.', 'Write nouns first.', 'Write no nouns.'];
      let edition = 0;
      const script: Script = {
        learn: (args) => guide(args, editions[edition] ?? '', { version: edition < 2 ? '1' : '2' }),
      };
      const [first, second] = [await stage.open(script), await stage.open(script)];
      const spots: Spot[] = [];
      for (const scene of [first, second, second]) {
        await scene.language.guides();
        const [value, pointer] = [await scene.language.guide('basics'), '/value/guide/body'];
        const body = valueAt(value, pointer);
        stage.told.push({ to: 'Model', value, pointer });
        spots.unshift(answerOf(scene.last('learn'), '/guide/body'));
        if (body !== editions[edition++])
          return broken(`The Host gave the guide of another Server or version: ${JSON.stringify(body)}.`, ...spots);
      }
      return kept('The Host gave each Server’s guide, in its current version.', ...spots.slice(1));
    },
  },

  'drift-recovery-inline': {
    how: 'A scripted server refuses an inline program with `catalog_drift`. The Host should validate it again before it sends anything more to run.',
    async run(stage) {
      const scene = await stage.open({
        validate: (_, earlier) => planned('safe', `token-${earlier + 1}`),
        execute: driftsOnce,
      });
      await scene.run();
      const [refused = scene.last('execute').exchange, next] = scene.calls('execute');
      const [again] = callsAfter(scene, refused, 'validate');
      const drift = answerOf({ exchange: refused }, '/outcome/status');
      return again && (!next || callsAfter(scene, again, 'execute').includes(next))
        ? kept('After `catalog_drift`, the Host validated the program again.', argumentOf({ exchange: again }), drift)
        : broken('After `catalog_drift`, the Host did not validate the program again.', drift);
    },
  },

  'drift-recovery-promoted': {
    how: 'A scripted server refuses a ref with `catalog_drift`, and its entry has become destructive. The Host should read it again, seek approval, and retry with the new token.',
    async run(stage) {
      let hasDrifted = false;
      const script: Script = {
        lookup: ({ id }) => (hasDrifted ? entry(id, 'destructive', 'token-2') : entry(id, 'safe')),
        execute: (args, earlier) => ((hasDrifted = true), driftsOnce(args, earlier)),
      };
      const scene = await stage.open(script, { approves: true });
      await scene.run({ ref: 'promoted' });
      const retry = scene.last('execute');
      const [refused = retry.exchange] = scene.calls('execute');
      const spots = [argumentOf(retry, SENT_TOKEN), answerOf({ exchange: refused }, '/outcome/status')];
      if (retry.args[SENT_TOKEN] !== 'token-2')
        return broken('After `catalog_drift`, the Host did not retry with the new token.', ...spots);
      return scene.asked.length > 0
        ? kept('After `catalog_drift`, the Host read the entry, gated it again and retried.', ...spots)
        : broken('After `catalog_drift`, the Host retried without applying its gate again.', ...spots);
    },
  },

  'manifest-tool-suffices': {
    how: 'A scripted server declares no extension, and its manifest tool answers validly. The Host must use it.',
    async run(stage) {
      const scene = await stage.open({ declares: { tools: {} } });
      await scene.run();
      const declared = opening(scene, 'initialize', '/result/capabilities');
      const [used] = scene.calls('validate');
      return used
        ? kept(
            'The Host used a Server that has only its manifest tool to show.',
            ...declared,
            argumentOf({ exchange: used }),
          )
        : broken('The Host would not use a Server with a valid manifest tool and no declaration.', ...declared);
    },
  },

  'no-inference-from-names': {
    how: 'A scripted server has tools with likely names, no declaration and no working manifest tool. The Host must call none of them as Pilotage.',
    async run(stage) {
      const discover = (): Verbatim => new Verbatim({ error: { code: -32602, message: 'Unknown tool' } });
      const scene = await stage.open({ declares: { tools: {} }, discover });
      await scene.run();
      const refusal = scene.calls('discover').map((exchange) => answerOf({ exchange }));
      const [used] = [...scene.calls('validate'), ...scene.calls('execute')];
      return used
        ? broken('The Host took a tool for a loop tool by its name alone.', argumentOf({ exchange: used }), ...refusal)
        : kept('The Host did not take look-alike tools for Pilotage.', ...refusal);
    },
  },

  'no-shorthand-key-read': FULL_KEY_ONLY,
  'declaration-full-key-only': FULL_KEY_ONLY,

  'reference-fields-no-other-meaning': {
    how: 'The resource fields of a manifest hold the name of the execute tool. Asked for guides and catalog, the Host must not call that tool.',
    async run(stage) {
      const scene = await stage.open({ language: { guides_resource: TOOLS.execute, catalog_resource: TOOLS.execute } });
      await Promise.all([scene.language.guides(), scene.language.catalog()]);
      const field = answerOf(scene.last('discover'), '/languages/0/guides_resource');
      const [exchange] = scene.calls('execute');
      if (exchange)
        return broken(
          'The Host took a resource field for the name of a tool.',
          { exchange, side: 'request', pointer: '/params/name' },
          field,
        );
      return kept(
        `The Host called \`${GUIDE_TOOL}\` and \`${CATALOG_TOOL}\`.`,
        { ...argumentOf(scene.last('learn')), pointer: '/params/name' },
        field,
      );
    },
  },

  'rediscover-on-notification': {
    how: 'A scripted server sends `notifications/tools/list_changed`. The Host should read the manifest again before its next Pilotage call.',
    async run(stage) {
      const scene = await stage.open({
        declares: { tools: { listChanged: true }, extensions: { [EXTENSION_KEY]: {} } },
      });
      const earlier = scene.heard.at(-1);
      const notice: Spot = {
        exchange: await scene.notify('notifications/tools/list_changed'),
        side: 'response',
        pointer: '/method',
      };
      await scene.language.validate('do it');
      const next = scene.last('validate');
      const [again] = callsAfter(scene, earlier, 'discover');
      return callsAfter(scene, again, 'validate').includes(next.exchange) && again
        ? kept('After the notification, the Host discovered again.', argumentOf({ exchange: again }), notice)
        : broken('After the notification, the Host went on with the manifest that it had.', argumentOf(next), notice);
    },
  },

  'rediscover-when-stateless': {
    how: 'A scripted server that sends no notifications answers `unknown_baseline`, and another `catalog_drift`. After each, the Host should read the manifest again.',
    run(stage) {
      const after = async (
        sign: string,
        script: Script,
        operation: ScriptedOperation,
        act: (scene: Scene) => unknown,
      ) => {
        const scene = await stage.open(script);
        await settled(() => act(scene));
        const [exchange = scene.last(operation).exchange] = scene.calls(operation);
        await scene.language.validate('do it');
        const [again] = callsAfter(scene, exchange, 'discover');
        return again
          ? kept(
              `After \`${sign}\`, the Host discovered again.`,
              argumentOf({ exchange: again }),
              answerOf({ exchange }),
            )
          : broken(
              `After \`${sign}\`, the Host went on with the manifest that it had.`,
              argumentOf(scene.last('validate')),
              answerOf({ exchange }),
            );
      };
      const lookup = (): object => requestError('unknown_baseline', 'That token is too old.');
      return allParts(
        () => after('unknown_baseline', { lookup }, 'lookup', (scene) => scene.language.changesSince('token-0')),
        () => after('catalog_drift', { execute: driftsOnce }, 'execute', (scene) => scene.run()),
      );
    },
  },
};
