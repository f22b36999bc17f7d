import { CAPABILITY_NEEDS, declares } from '../../protocol/capabilities.ts';
import { EXTENSION_KEY, MANIFEST_TOOL } from '../../protocol/constants.ts';
import { isObject, type JsonObject } from '../../protocol/json.ts';
import { appendPointer, valueAt } from '../../protocol/pointer.ts';
import { shapeFaults } from '../../protocol/schema.ts';
import { STAGES } from '../reading/surface.ts';
import { objectsIn } from '../reply.ts';
import { appliesIf, skipUnless } from '../skip.ts';
import { NO_MANIFEST } from '../tester.ts';
import type { ServerChecks } from './judge.ts';
import { judgeSignposts } from './signposts.ts';

const NO_HANDSHAKE = 'The Server speaks an MCP revision that has no handshake.';

/** Asks the effective map of an entry in a manifest that may not be valid. */
function entryDeclares(manifest: unknown, entry: JsonObject, capability: string): boolean {
  const maps = [valueAt(manifest, '/capabilities'), entry.capabilities].filter(isObject);
  return declares(Object.fromEntries(maps.flatMap((map) => Object.entries(map))), capability);
}

/** What a Client acts on in a manifest, for the Languages that another manifest names too. */
function claimsOf(manifest: unknown, other: unknown): unknown {
  const entries = (it: unknown): JsonObject[] => objectsIn(valueAt(it, '/languages'));
  const shared = entries(manifest).filter(({ name }) => entries(other).some((entry) => entry.name === name));
  const claims = shared.map((entry) => [
    entry.name,
    {
      loop: STAGES.map((stage) => valueAt(entry.loop, `/${stage}`)),
      declares: Object.keys(CAPABILITY_NEEDS).filter((capability) => entryDeclares(manifest, entry, capability)),
    },
  ]);
  return { pilotage: valueAt(manifest, '/pilotage'), languages: Object.fromEntries(claims) };
}

export const DISCOVERY_CHECKS: ServerChecks = {
  async 'PIL-DISCOVER-MANIFEST-G'({ session, binding }, judge) {
    const stateBefore = await binding?.state?.(session);
    const reply = judge.action(await session.callTool(MANIFEST_TOOL));
    await session.listTools();
    judge.keeps('has-language', 'manifest-fields', /\/languages$/);
    judge.keeps('tool-listed', 'manifest-tool', /^\/result\/tools/);
    judge.keeps('loop-tools-listed', 'loop-tools-exist');
    judge.keeps('loop-fits', 'loop-tools-match-capabilities');
    judge.keeps('references-fit', 'manifest-consistency', /\/(guides|catalog)$/);
    judge.keeps('references-fit', 'manifest-reference-fields');
    judge.equal('no-effects', judge.action(await session.callTool(MANIFEST_TOOL)).at(), reply.at());
    judge.equal('no-effects', await binding?.state?.(session), stateBefore);
  },

  async 'PIL-DISCOVER-INITMETA-G'({ session, greeting }, judge) {
    appliesIf(session.hasHandshake, NO_HANDSHAKE);
    const pointer = appendPointer('/result/_meta', EXTENSION_KEY);
    const value = greeting.inMessage(pointer);
    appliesIf(value !== undefined, 'The initialize result has no Pilotage key in _meta, which is optional.');
    const inline = judge.action(greeting).inMessage(`${pointer}/manifest`);
    judge.keeps('not-empty', 'initialize-meta-not-empty');
    judge.without('inline-valid', inline === undefined ? [] : shapeFaults('Manifest', inline));
    const fromTool = (await session.callTool(MANIFEST_TOOL)).at();
    judge.equal('inline-consistent', claimsOf(inline ?? fromTool, fromTool), claimsOf(fromTool, inline ?? fromTool));
  },

  async 'PIL-COLDSTART-SIGNPOSTS-G'({ session, greeting, manifest }, judge) {
    skipUnless(manifest, NO_MANIFEST);
    appliesIf(session.hasHandshake, NO_HANDSHAKE);
    judge.action(greeting);
    judge.keeps('welcome', 'welcome-text');
    judgeSignposts(judge, await session.listTools(), manifest.languages);
  },
};
