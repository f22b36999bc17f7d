import {
  CATALOG_TOOL,
  EXTENSION_KEY,
  GUIDE_TOOL,
  MANIFEST_TOOL,
  PILOTAGE_VERSION,
} from '../../../protocol/constants.ts';
import type { JsonObject } from '../../../protocol/json.ts';
import { answerOf, argumentOf, broken, describe, kept, type Probe, type Spot } from '../../judging/probe.ts';
import { isSame, type ObservedReply } from '../../reply.ts';
import { skipUnless } from '../../skip.ts';
import { UNKNOWN } from '../../subject.ts';
import type { ByRule } from '../method.ts';

const STRANGE = { [UNKNOWN]: { from: 'a later minor version' } };

const whole = ({ exchange }: ObservedReply): Spot => ({
  exchange,
  side: 'response',
  pointer: exchange.response?.error === undefined ? '/result' : '/error',
});
const declared = ({ exchange }: ObservedReply): Spot => ({ exchange, side: 'request', pointer: '/params' });

/** The rules on Clients that differ from the harness: newer ones, and those that know no Pilotage. */
export const TOLERANCE_PROBES: ByRule<Probe> = {
  'ignore-unknown-members': {
    how: 'The harness asks for the manifest, the guides, a validation and a Run. It then repeats each request with a member that no version of Pilotage defines. That member must not change whether the request is served, the program is valid or the Run starts.',
    unchecked:
      'On a Server, the harness adds the unknown member only at the top level of four requests. It does not try nested structures or lookups.',
    requires: [],
    async onLanguage(subject) {
      const valid = subject.given.programs?.valid;
      // A lookup is not tried, as III 4.2 may be read to refuse any argument that its verb does not take.
      const requests = [
        (more: JsonObject) => subject.means.session.callTool(MANIFEST_TOOL, more),
        subject.declares('guides') && ((more: JsonObject) => subject.learn(more)),
        valid && ((more: JsonObject) => subject.validate(valid, more)),
        valid && subject.declares('execute') && ((more: JsonObject) => subject.execute(valid, more)),
      ];
      // A second Run may fail where the first did not, so only whether it starts is compared.
      const gist = (reply: ObservedReply): unknown => [reply.error === undefined, reply.at('/valid'), reply.hasStarted];
      const spots: Spot[] = [];
      for (const send of requests) {
        if (!send) continue;
        const [plain, strange] = [await send({}), await send(STRANGE)];
        if (plain.error !== undefined) continue;
        if (!isSame(gist(strange), gist(plain))) {
          const evidence = `With an unknown member, a request that is otherwise served got ${describe(strange)}.`;
          return broken(evidence, answerOf(strange), argumentOf(strange, UNKNOWN));
        }
        spots.push(argumentOf(strange, UNKNOWN));
      }
      skipUnless(spots.length > 0, 'The Server served none of the requests, even without an unknown member.');
      return kept(
        'Requests with an unknown member were served like requests without that member.',
        ...spots.slice(0, 2),
      );
    },
  },

  'ignore-unknown-settings': {
    how: 'The harness declares the extension with a setting that no version defines. The Server must still give its manifest.',
    unchecked: 'A Server is asked only for its manifest, so any other effect of the setting on the Server is not seen.',
    async onServer({ open, manifest }) {
      skipUnless(manifest, 'The Server gives no manifest even without an unknown setting.');
      const settings = { version: PILOTAGE_VERSION, ...STRANGE };
      const { session, greeting } = await open({ capabilities: { extensions: { [EXTENSION_KEY]: settings } } });
      const reply = greeting.error === undefined ? await session.callTool(MANIFEST_TOOL) : greeting;
      return reply.error === undefined
        ? kept('A Client with an unknown setting was served.', declared(greeting))
        : broken(`A Client with an unknown setting got ${describe(reply)}.`, whole(reply), declared(greeting));
    },
  },

  'core-behavior-unchanged': {
    how: 'The harness connects without declaring Pilotage. The opening request (`initialize` or `server/discover`) must still succeed, and so must the core methods that work for a Client that declares Pilotage.',
    unchecked:
      'The harness judges only whether the opening request, `ping`, `tools/list` and `resources/list` succeed. It does not judge their content or any other method.',
    async onServer({ session: declaring, open }) {
      const { session, greeting } = await open({ capabilities: {} });
      const failure = (what: string, reply: ObservedReply) =>
        broken(
          `For a Client that has not declared Pilotage, ${what} got ${describe(reply)}.`,
          whole(reply),
          declared(greeting),
        );
      if (greeting.error !== undefined) return failure('the opening request', greeting);
      for (const method of ['tools/list', 'resources/list', ...(session.hasHandshake ? ['ping'] : [])]) {
        const [usual, reply] = [await declaring.request(method), await session.request(method)];
        if (usual.error === undefined && reply.error !== undefined) return failure(`\`${method}\``, reply);
      }
      return kept('The core methods work for a Client that has not declared Pilotage.', declared(greeting));
    },
  },

  'tools-exposed-to-all': {
    how: 'The harness connects without declaring Pilotage. `tools/list` should still have every Pilotage tool that is listed for a Client that declares Pilotage.',
    unchecked: 'A tool that is hidden from a Client that did declare Pilotage is not noticed.',
    async onServer({ session: declaring, manifest, open }) {
      const { session, greeting } = await open({ capabilities: {} });
      skipUnless(
        greeting.error === undefined,
        'The Server opens no Session for a Client that has not declared Pilotage.',
      );
      const tools = await session.listTools();
      const list: Spot = { exchange: session.latest ?? greeting.exchange, side: 'response', pointer: '/result/tools' };
      const loopTools = manifest?.languages.flatMap(({ loop }) => Object.values(loop)) ?? [];
      const shown = (await declaring.listTools()).map(({ name }) => name);
      const hidden = [
        MANIFEST_TOOL,
        ...[GUIDE_TOOL, CATALOG_TOOL, ...loopTools].filter((name) => shown.includes(name)),
      ].find((wanted) => !tools.some(({ name }) => name === wanted));
      return hidden === undefined
        ? kept('A Client that has not declared Pilotage is shown the tools.', list, declared(greeting))
        : broken(`A Client that has not declared Pilotage is not shown \`${hidden}\`.`, list, declared(greeting));
    },
  },
};
