import { declares, isDuration } from '../protocol/capabilities.ts';
import { CLOSED_SETS_TOPIC, RESERVED_CODES } from '../protocol/constants.ts';
import { CATALOG_TOOL, GUIDE_TOOL, MANIFEST_TOOL } from '../protocol/constants.ts';
import { durationMs } from '../protocol/duration.ts';
import { isOneOf } from '../protocol/json.ts';
import { manifestFaults } from '../protocol/manifest-rules.ts';
import { RESERVED_ARGUMENTS } from '../protocol/run-options.ts';
import { shapeFaults } from '../protocol/schema.ts';
import type { Manifest } from '../protocol/wire.ts';
import type { Caller, Language, Serving } from './language.ts';
import { misspellings } from './misspellings.ts';
import type { Environment } from './runtime.ts';

/** Lists what would make a server untruthful or its manifest invalid (truthful-declarations). */
export function definitionFaults(
  instructions: string | undefined,
  languages: readonly Language[],
  manifest: Manifest,
  { caller, serving }: Pick<Environment, 'caller' | 'serving'>,
): string[] {
  const toolNames = languages.flatMap(({ declaration, tools = [] }) => [
    ...Object.values(declaration.loop),
    ...tools.map(({ name }) => name),
  ]);
  const welcomes = instructions?.includes(MANIFEST_TOOL) ?? true;
  return [
    ...languages.flatMap(misspellings),
    ...(welcomes ? [] : [`its instructions do not say to call ${MANIFEST_TOOL} first (welcome-text)`]),
    ...shapeFaults('Manifest', manifest).map(({ path, message }) => `manifest${path}: ${message}`),
    ...manifestFaults(manifest),
    ...repeats(
      'Language',
      manifest.languages.map(({ name }) => name),
    ),
    ...repeats('tool', [MANIFEST_TOOL, GUIDE_TOOL, CATALOG_TOOL, ...toolNames]),
    ...repeats(
      'guide',
      languages.flatMap((language) => language.guides(caller).map(({ id }) => id)),
    ),
    ...languages.flatMap((language) =>
      languageFaults(language, caller, serving).map((fault) => `${language.declaration.name} ${fault}`),
    ),
  ];
}

function repeats(what: string, names: readonly string[]): string[] {
  return names.filter((name, index) => names.indexOf(name) < index).map((name) => `the ${what} ${name} exists twice`);
}

function languageFaults(language: Language, caller: Caller, serving: Serving): string[] {
  const { capabilities, codes, argument, promotes, kinds, retention, testArguments = {} } = language.declaration;
  const has = (feature: string): boolean => declares(capabilities, feature);
  const guides = language.guides(caller);
  const closedSets = guides.filter(({ sections }) => sections.some(({ topic }) => topic === CLOSED_SETS_TOPIC));
  const rules: [broken: unknown, fault: string][] = [
    [
      has('catalog') !== Boolean(language.catalog),
      'must have both the capability catalog and the method catalog(), or neither',
    ],
    [has('catalog') && !kinds?.length, 'declares catalog but lists no kinds'],
    [has('plan') && !language.plan, 'declares plan but has no method plan()'],
    [has('execute') && !language.run, 'declares execute but has no method run()'],
    [has('trace_fetch.narrate'), 'declares trace_fetch.narrate, which pilotage/server does not support'],
    [
      isDuration(retention) && !isDuration(serving.retention),
      'declares a duration as its retention, so the server needs the "store" option (duration-is-durable)',
    ],
    [isDuration(retention) && durationMs(retention) === 0, 'declares a duration of zero as its retention'],
    [
      promotes && !(has('catalog') && language.references),
      'declares promotes: true, so it needs the capability catalog and the method references()',
    ],
    [isOneOf(RESERVED_ARGUMENTS, argument), `takes its program in ${argument}, which is a reserved name`],
    [
      Object.keys(testArguments).some((name) => name === argument || isOneOf(RESERVED_ARGUMENTS, name)),
      'has a test argument whose name is reserved, or is the name of its program argument (reserved-names-not-repurposed)',
    ],
    [RESERVED_CODES.some((code) => !codes.includes(code)), `must list the codes ${RESERVED_CODES.join(', ')}`],
    [!guides.some(({ level }) => level === 'core'), 'has no core guide (core-guide-exists)'],
    [
      closedSets.length !== 1 || closedSets[0]?.level !== 'reference',
      `needs exactly one guide with the topic ${CLOSED_SETS_TOPIC}, at level reference (closed-sets-guide-exists)`,
    ],
  ];
  return rules.filter(([broken]) => broken).map(([, fault]) => fault);
}
