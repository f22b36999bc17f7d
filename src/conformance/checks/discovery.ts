import { declares, effectiveCapabilities } from '../../protocol/capabilities.ts';
import { CATALOG_TOOL, EXTENSION_KEY, GUIDE_TOOL, MANIFEST_TOOL } from '../../protocol/constants.ts';
import { isArray, isObject, type JsonObject } from '../../protocol/json.ts';
import { appendPointer, valueAt } from '../../protocol/pointer.ts';
import { shapeFaults } from '../../protocol/schema.ts';
import type { LanguageEntry } from '../../protocol/wire.ts';
import { orSkip } from '../judge.ts';
import { NO_MANIFEST, type ServerChecks } from './check.ts';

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

export const DISCOVERY_CHECKS: ServerChecks = {
  async 'PIL-DISCOVER-MANIFEST-G'({ session, binding }, judge) {
    const stateBefore = await binding?.state?.(session);
    const reply = judge.action(await session.callTool(MANIFEST_TOOL));
    const tools = await session.listTools();
    const languages = reply.items('/languages');
    const has = (entry: JsonObject, capability: string): boolean => entryDeclares(reply.at(), entry, capability);

    judge.holds('at least one Language', languages.length > 0, 'one or more', reply.each('/languages', 'name'));
    const listed = tools.find(({ name }) => name === MANIFEST_TOOL);
    const required = valueAt(listed, '/inputSchema/required');
    const takesNothing = listed !== undefined && !(isArray(required) && required.length > 0);
    judge.holds('requires no argument', takesNothing, 'a listed tool with nothing required', listed?.inputSchema);
    const loopNames = STAGES.flatMap((stage) => reply.each('/languages', `loop/${stage}`));
    judge.without(
      'Every name in a `loop`',
      loopNames.filter((wanted) => wanted !== undefined && !tools.some(({ name }) => name === wanted)),
    );
    const loopFits = (entry: JsonObject): boolean =>
      STAGES.every(
        (stage) => has(entry, LOOP_CAPABILITIES[stage]) === (valueAt(entry.loop, `/${stage}`) !== undefined),
      );
    judge.without(
      'exactly the loop tools',
      languages.filter((entry) => !loopFits(entry)),
    );
    const referencesFit = (entry: JsonObject): boolean =>
      has(entry, 'guides') &&
      entry.guides === GUIDE_TOOL &&
      entry.catalog === (has(entry, 'catalog') ? CATALOG_TOOL : undefined);
    judge.without(
      'has `guides` set',
      languages.filter((entry) => !referencesFit(entry)),
    );
    judge.equal('no effects', judge.action(await session.callTool(MANIFEST_TOOL)).at(), reply.at());
    judge.equal('no effects', await binding?.state?.(session), stateBefore);
  },

  async 'PIL-DISCOVER-INITMETA-G'({ session, greeting }, judge) {
    const pointer = appendPointer('/result/_meta', EXTENSION_KEY);
    const value = greeting.inMessage(pointer);
    orSkip(value !== undefined, 'The initialize result has no Pilotage key in _meta, which is optional.');
    const inline = judge.action(greeting).inMessage(`${pointer}/manifest`);
    const holdsOne = inline !== undefined || typeof greeting.inMessage(`${pointer}/manifest_uri`) === 'string';
    judge.holds('under the key', holdsOne, 'manifest or manifest_uri', value);
    judge.without('validates as', inline === undefined ? [] : shapeFaults('Manifest', inline));
    const fromTool = (await session.callTool(MANIFEST_TOOL)).at();
    judge.equal('equals what', inline ?? fromTool, fromTool);
  },

  async 'PIL-COLDSTART-SIGNPOSTS-G'({ session, greeting, manifest: surveyed }, judge) {
    const manifest = orSkip(surveyed, NO_MANIFEST);
    const instructions = judge.action(greeting).inMessage('/result/instructions');
    const welcome = typeof instructions === 'string' ? instructions : '';
    const welcomes = welcome.includes(MANIFEST_TOOL) && /pilotage/i.test(welcome.replaceAll(MANIFEST_TOOL, ''));
    judge.holds('`instructions`', welcomes, `the word Pilotage, and ${MANIFEST_TOOL}`, instructions);

    const tools = await session.listTools();
    const describe = (tool: string): string => {
      const description = tools.find(({ name }) => name === tool)?.description;
      return typeof description === 'string' ? description : '';
    };
    const says = (words: string, tool: string, idea: RegExp, applies = true): void =>
      judge.holds(words, !applies || idea.test(describe(tool)), `words that match ${idea}`, describe(tool));
    const hasCatalog = manifest.languages.some((it) => declares(effectiveCapabilities(manifest, it), 'catalog'));
    says('place to start', MANIFEST_TOOL, SAYS.start);
    says('serves learning', GUIDE_TOOL, SAYS.learn);
    says('serves lookup', CATALOG_TOOL, SAYS.lookup, hasCatalog);

    for (const language of manifest.languages) {
      for (const stage of STAGES) {
        const tool = language.loop[stage];
        if (tool === undefined) continue;
        const description = describe(tool);
        const expected = `the description of ${tool} to name ${language.name} and to match ${SAYS[stage]}`;
        const holds = SAYS[stage].test(description) && namesLanguage(description, language);
        judge.holds('each loop tool', holds, expected, description);
      }
    }
  },
};
