import { CAPABILITY_NEEDS, declares, effectiveCapabilities } from '../../protocol/capabilities.ts';
import { CATALOG_TOOL, EXTENSION_KEY, GUIDE_TOOL, MANIFEST_TOOL } from '../../protocol/constants.ts';
import { isArray, isObject, type JsonObject } from '../../protocol/json.ts';
import { appendPointer, valueAt } from '../../protocol/pointer.ts';
import { shapeFaults } from '../../protocol/schema.ts';
import type { LanguageEntry } from '../../protocol/wire.ts';
import { objectsIn } from '../reply.ts';
import { appliesIf, skipUnless } from '../skip.ts';
import { NO_MANIFEST } from '../tester.ts';
import type { ServerChecks } from './judge.ts';

const NO_HANDSHAKE = 'The Server speaks an MCP revision that has no handshake.';
const LOOP_CAPABILITIES = { validate: 'validate', execute: 'execute', trace: 'trace_fetch' };
const STAGES = ['validate', 'execute', 'trace'] as const;

/** The words by which a description may say each thing. The specification fixes content, never wording (III 3.4). */
const SAYS = {
  start: /start|first|begin|entry|initial|bootstrap|before|prior to|ahead of|step (1|one)/i,
  learn: /learn|guide|teach|documentation|tutorial/i,
  lookup: /look(s|ing)?[ -]?up|catalog|inventory/i,
  validate: /validat|check|verif|lint/i,
  execute: /execut|\brun|deploy|evaluat/i,
  trace: /trac(e|ing)|fetch|retriev/i,
};

/** A Language may be named by its identifier, its family or its title. */
function namesLanguage(description: string, { name, title }: LanguageEntry): boolean {
  return [name.split('/')[0], title].some((word) => word && description.toLowerCase().includes(word.toLowerCase()));
}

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
    const tools = await session.listTools();
    const languages = reply.items('/languages');
    const has = (entry: JsonObject, capability: string): boolean => entryDeclares(reply.at(), entry, capability);

    judge.holds('has-language', languages.length > 0, 'one or more', reply.each('/languages', 'name'));
    const listed = tools.find(({ name }) => name === MANIFEST_TOOL);
    const required = valueAt(listed, '/inputSchema/required');
    const takesNothing = listed !== undefined && !(isArray(required) && required.length > 0);
    judge.holds('tool-listed', takesNothing, 'a listed tool with nothing required', listed?.inputSchema);
    const loopNames = STAGES.flatMap((stage) => reply.each('/languages', `loop/${stage}`));
    judge.without(
      'loop-tools-listed',
      loopNames.filter((wanted) => wanted !== undefined && !tools.some(({ name }) => name === wanted)),
    );
    const loopFits = (entry: JsonObject): boolean =>
      STAGES.every(
        (stage) => has(entry, LOOP_CAPABILITIES[stage]) === (valueAt(entry.loop, `/${stage}`) !== undefined),
      );
    judge.without(
      'loop-fits',
      languages.filter((entry) => !loopFits(entry)),
    );
    const referencesFit = (entry: JsonObject): boolean =>
      has(entry, 'guides') &&
      entry.guides === GUIDE_TOOL &&
      entry.catalog === (has(entry, 'catalog') ? CATALOG_TOOL : undefined);
    judge.without(
      'references-fit',
      languages.filter((entry) => !referencesFit(entry)),
    );
    judge.equal('no-effects', judge.action(await session.callTool(MANIFEST_TOOL)).at(), reply.at());
    judge.equal('no-effects', await binding?.state?.(session), stateBefore);
  },

  async 'PIL-DISCOVER-INITMETA-G'({ session, greeting }, judge) {
    appliesIf(session.hasHandshake, NO_HANDSHAKE);
    const pointer = appendPointer('/result/_meta', EXTENSION_KEY);
    const value = greeting.inMessage(pointer);
    appliesIf(value !== undefined, 'The initialize result has no Pilotage key in _meta, which is optional.');
    const inline = judge.action(greeting).inMessage(`${pointer}/manifest`);
    const holdsOne = inline !== undefined || typeof greeting.inMessage(`${pointer}/manifest_uri`) === 'string';
    judge.holds('not-empty', holdsOne, 'manifest or manifest_uri', value);
    judge.without('inline-valid', inline === undefined ? [] : shapeFaults('Manifest', inline));
    const fromTool = (await session.callTool(MANIFEST_TOOL)).at();
    judge.equal('inline-consistent', claimsOf(inline ?? fromTool, fromTool), claimsOf(fromTool, inline ?? fromTool));
  },

  async 'PIL-COLDSTART-SIGNPOSTS-G'({ session, greeting, manifest }, judge) {
    skipUnless(manifest, NO_MANIFEST);
    appliesIf(session.hasHandshake, NO_HANDSHAKE);
    const instructions = judge.action(greeting).inMessage('/result/instructions');
    const welcome = typeof instructions === 'string' ? instructions : '';
    const rest = welcome.replaceAll(MANIFEST_TOOL, '');
    const welcomes = rest !== welcome && /pilotage/i.test(rest) && SAYS.start.test(rest);
    judge.holds(
      'welcome',
      welcomes,
      `the word Pilotage, ${MANIFEST_TOOL}, and words that match ${SAYS.start}`,
      instructions,
    );

    const tools = await session.listTools();
    const describe = (tool: string): string => {
      const description = tools.find(({ name }) => name === tool)?.description;
      return typeof description === 'string' ? description : '';
    };
    const says = (id: string, tool: string, idea: RegExp, applies = true): void =>
      judge.holds(id, !applies || idea.test(describe(tool)), `words that match ${idea}`, describe(tool));
    const hasCatalog = manifest.languages.some((it) => declares(effectiveCapabilities(manifest, it), 'catalog'));
    says('entry-point', MANIFEST_TOOL, SAYS.start);
    says('guide-tool', GUIDE_TOOL, SAYS.learn);
    says('catalog-tool', CATALOG_TOOL, SAYS.lookup, hasCatalog);

    for (const language of manifest.languages) {
      for (const stage of STAGES) {
        const tool = language.loop[stage];
        if (tool === undefined) continue;
        const description = describe(tool);
        const expected = `the description of ${tool} to name ${language.name} and to match ${SAYS[stage]}`;
        const holds = SAYS[stage].test(description) && namesLanguage(description, language);
        judge.holds('loop-tools', holds, expected, description);
      }
    }
  },
};
