import { CAPABILITY_NEEDS, type Capability } from '../../../protocol/capabilities.ts';
import { CATALOG_TOOL, EXTENSION_KEY, GUIDE_TOOL, MANIFEST_TOOL } from '../../../protocol/constants.ts';
import { isObject, isOneOf } from '../../../protocol/json.ts';
import { answerOf, gistOf, hasMembers, must, repeats, type LogCheck, type Observations } from '../../judging/check.ts';
import type { ParsedLog } from '../../reading/index.ts';
import type { LoggedMessage } from '../../reading/messages.ts';
import { declarationsOf, type LoggedLanguage } from '../../reading/surface.ts';
import { servesCatalog } from '../catalog/verb-checks.ts';
import type { ByRule } from '../method.ts';

const CAPABILITIES: readonly Capability[] = ['guides', 'catalog', 'validate', 'plan', 'execute', 'trace_fetch'];
const RETENTION = /^(none|session|P(?=.)(\d+([.,]\d+)?[YMWD])*(T(\d+([.,]\d+)?[HMS])+)?)$/;
const SHORT_KEY = /^((io\.)?(github\.)?jafarsa0[./])?pilotage$/i;
const REFUSING = ['invalid_request', 'unsupported'];
const NO_SUCH_RESOURCE = [-32002, -32601, -32602];
const needs = 'a manifest';

type OfLanguage = (language: LoggedLanguage) => Observations;

const each = (...rules: OfLanguage[]): LogCheck['observe'] =>
  function* ({ languages }) {
    for (const language of languages) for (const rule of rules) yield* rule(language);
  };

const isDeclared: OfLanguage = ({ name, entry, manifest }) => [
  must(
    [entry, manifest].some((it) => isObject(it.at('capabilities').value)),
    `Neither ${name} nor the Server has a capability declaration.`,
    entry.at('capabilities'),
  ),
];

const hasCapabilityValues: OfLanguage = ({ name, capability }) =>
  CAPABILITIES.map(capability).flatMap((field, index) =>
    field.exists
      ? must(
          typeof field.value === 'boolean' || isObject(field.value),
          `The capability ${CAPABILITIES[index]} of ${name} is ${field}, and must be a boolean or an object.`,
          field,
        )
      : [],
  );

const hasFloor: OfLanguage = ({ name, has, capability }) =>
  (['guides', 'validate'] as const).map((floor) =>
    must(has(floor), `${name} does not declare ${floor}.`, capability(floor)),
  );

const hasDependencies: OfLanguage = ({ name, has, capability }) =>
  CAPABILITIES.filter(has).flatMap((declared) => {
    const need = CAPABILITY_NEEDS[declared];
    return need
      ? [must(has(need), `${name} declares ${declared} without ${need}.`, capability(need), capability(declared))]
      : [];
  });

const hasCeiling: OfLanguage = ({ name, has, entry }) =>
  has('execute') ? hasMembers(entry, `${name}, which declares execute,`, { trace: ['summary', 'full'] }) : [];

const keepsWhatItFetches: OfLanguage = ({ name, has, capability, entry }) => [
  must(
    !has('trace_fetch') || entry.at('retention').value !== 'none',
    `${name} declares trace_fetch, but its retention is none, so it keeps no Run to fetch.`,
    entry.at('retention'),
    capability('trace_fetch'),
  ),
];

function* matchesMap(
  { name, entry, has, capability }: LoggedLanguage,
  paths: readonly (readonly [Capability, ...string[]])[],
): Observations {
  for (const [declared, ...path] of paths) {
    const field = entry.at(...path);
    const isDue = has(declared) || declared === 'guides' || declared === 'validate';
    const words = isDue
      ? `${name} has no field ${path.join('.')}, which the capability ${declared} calls for.`
      : `${name} has ${path.join('.')}, but does not declare ${declared}.`;
    yield must(isDue ? field.text !== undefined : !field.exists, words, field, capability(declared));
  }
}

const hasLoop: OfLanguage = (language) =>
  matchesMap(language, [
    ['validate', 'loop', 'validate'],
    ['execute', 'loop', 'execute'],
    ['trace_fetch', 'loop', 'trace'],
  ]);

const hasReferences: OfLanguage = (language) =>
  matchesMap(language, [
    ['guides', 'guides'],
    ['catalog', 'catalog'],
  ]);

function* hasEntryFields({ name, entry, has }: LoggedLanguage): Observations {
  const noun = name || 'a Language';
  yield* hasMembers(entry, noun, {
    name: 'a string',
    title: 'a string',
    guides: 'a string',
    loop: 'an object',
    'capabilities?': 'an object',
    'trace_subprogram?': ['opaque', 'expanded'],
    'promotion_authority?': ['caller', 'promoter'],
    ...(has('catalog') && { catalog: 'a string' }),
    ...(has('validate') && { locator: ['json-pointer', 'text-range'] }),
    ...(has('execute') && { execution: ['immediate', 'deploy', 'both'], trace: ['summary', 'full'] }),
  });
  yield* hasMembers(entry.at('loop'), `the loop of ${noun}`, {
    validate: 'a string',
    [has('execute') ? 'execute' : 'execute?']: 'a string',
    [has('trace_fetch') ? 'trace' : 'trace?']: 'a string',
  });
  yield must(
    /^.+\/.+$/.test(name),
    `The name ${entry.at('name')} is not of the form family/version.`,
    entry.at('name'),
  );
  const retention = entry.at('retention');
  if (has('execute'))
    yield must(
      RETENTION.test(retention.text ?? ''),
      `The retention of ${noun} is ${retention}, and must be none, session or an ISO 8601 duration.`,
      retention,
    );
}

/** Observes that what a Language declares is there when it is asked for. */
function* isTruthful(log: ParsedLog): Observations {
  const { calls, runs, answersTo } = log;
  for (const call of calls) {
    const { args, language, operation, body } = call;
    if (!language || !call.isConsidered) continue;
    const members = args.keys
      .filter((key) => key !== 'language' && key !== 'limit')
      .sort()
      .join();
    const verb = args.at('verb').value;
    const asked = [
      ['guides.topic_fetch', operation === 'learn' && members === 'id,topic'],
      ['catalog', verb === 'list' && ['verb', 'kind,verb', 'tag,verb'].includes(members) && call.byTester],
      ['catalog.search', verb === 'list' && members === 'q,verb' && /\w/.test(args.at('q').text ?? '')],
      ['catalog.changed_since', verb === 'changed_since' && members === 'catalog_version,verb'],
      ['trace_fetch', operation === 'trace' && members === 'run_id'],
      ['trace_fetch.narrate', operation === 'trace' && members === 'question,run_id'],
    ] as const;
    const isRefused = call.channel === 'carrier' || isOneOf(REFUSING, body.at('error', 'kind').value);
    for (const [feature, isAsked] of asked) {
      if (isAsked && language.has(feature))
        yield must(
          !isRefused,
          `${language.name} declares ${feature}, and a request for it got ${answerOf(call)}.`,
          gistOf(call),
          language.capability(feature),
        );
    }
  }
  for (const run of runs) {
    const { language, body, args } = run;
    if (!run.isPlain || !language) continue;
    const usesFeature =
      args.at('idempotency_key').exists ||
      (args.at('test_run').value === true && args.at('mode').value !== 'immediate');
    const isSound = run.validation?.body.at('valid').value === true && !args.at('input').exists;
    yield must(
      !isOneOf(usesFeature && isSound ? REFUSING : ['unsupported'], body.at('error', 'kind').value),
      `The request uses only what ${language.name} declares, and got ${answerOf(run)}.`,
      gistOf(run),
      language.capability('execute'),
    );
    const [level, ceiling] = [body.at('trace', 'level'), language.entry.at('trace')];
    if (level.exists && ceiling.value === 'full' && args.at('trace_level').value === 'full') {
      yield must(
        level.value === 'full',
        `${language.name} declares the trace level full, but gave ${level} when asked for full.`,
        level,
        ceiling,
      );
    }
  }
  for (const { language, body } of answersTo('validate')) {
    if (language?.has('plan') && body.at('valid').value === true)
      yield must(
        body.at('plan').exists,
        `${language.name} declares plan, but gave no plan for a valid program.`,
        body.at('plan'),
        language.capability('plan'),
      );
  }
  yield* servesCatalog(log);
}

/** The results of `initialize` and `server/discover` from Servers that speak Pilotage. */
export function greetings({ messages, surfaces, toolLists }: ParsedLog): LoggedMessage[] {
  const servers = new Set(
    [...surfaces, ...toolLists.filter(({ tools }) => tools.has(MANIFEST_TOOL))].map(({ from }) => from.session.server),
  );
  return messages.filter(
    ({ method, result, session }) =>
      (method === 'initialize' || method === 'server/discover') && result.exists && servers.has(session.server),
  );
}

/** The checks on the handshake and the manifest. */
export const MANIFEST_CHECKS: ByRule<LogCheck> = {
  'capability-declaration-exists': {
    how: 'Each Language in a manifest must have its own `capabilities` object, or inherit the Server’s.',
    unchecked: null,
    needs,
    observe: each(isDeclared),
  },
  'capability-floor': {
    how: 'The effective capability map of each Language must declare `guides` and `validate`.',
    unchecked: null,
    needs,
    observe: each(hasFloor),
  },
  'capability-dependencies': {
    how: 'If a Language has a capability that depends on another capability, the Language must have both.',
    unchecked: null,
    needs,
    observe: each(hasDependencies),
  },
  'trace-obligation': {
    how: 'A Language that declares `execute` must give `summary` or `full` as its highest trace level. A Run that asks for either level must get a trace.',
    unchecked:
      'Any object counts as a trace, whatever it holds. Deployments, and Runs that name no trace level, are not judged.',
    needs,
    only: 'execute',
    *observe(log) {
      yield* each(hasCeiling)(log);
      for (const { isStarted, mayBeReplay, isDeployment, args, body } of log.runs) {
        const level = args.at('trace_level');
        if (isStarted && !mayBeReplay && !isDeployment && isOneOf(['summary', 'full'], level.value))
          yield must(
            isObject(body.at('trace').value),
            `A Run that asked for the level ${level} has no trace.`,
            body.at('trace'),
            level,
          );
      }
    },
  },
  'retention-obligation': {
    how: 'No Language may have both `trace_fetch` and the retention `none`.',
    unchecked: null,
    needs,
    observe: each(keepsWhatItFetches),
  },
  'truthful-declarations': {
    how: 'If the Server declares topic fetches, lookups, trace fetches, test runs or idempotency keys, it must not refuse an ordinary request for that feature as invalid or unsupported. If `plan` is declared, a valid program must get a plan. If the trace level `full` is declared, a Run that asks for `full` must not get a lower level. A declared catalog must obey `kind`, `tag`, `limit` and `q`, accept its own cursors, give the entry that is asked for, and report the changes that really happened.',
    unchecked:
      'A feature is tried only on the requests that were sent, and the harness does not wait for the retention period to end.',
    needs: 'a request that uses a declared feature',
    hook: 'programs.valid',
    observe: isTruthful,
  },
  'manifest-consistency': {
    how: 'The `guides`, `catalog` and `loop` fields of each Language are compared with its effective capability map. Each declared capability must have its field, and each field must have its capability.',
    unchecked: null,
    needs,
    observe: each(hasReferences, hasLoop),
  },
  'loop-tools-match-capabilities': {
    how: 'The `loop` object of each Language must name a tool for each stage that its effective capability map declares, and for no other stage.',
    unchecked:
      'Members of `loop` other than `validate`, `execute` and `trace` are ignored. The harness does not judge whether a named tool does the work of its stage.',
    needs,
    observe: each(hasLoop),
  },
  'manifest-retrievable-first': {
    how: 'When `pilotage_manifest` is the first Pilotage call of a Session, it must be answered with the manifest.',
    unchecked: null,
    needs: 'a Session that begins with pilotage_manifest',
    *observe({ calls }) {
      const begun = new Set();
      for (const call of calls) {
        if (call.operation === 'discover' && call.isConsidered && !begun.has(call.session)) {
          yield must(
            call.channel === 'answer' && call.body.at('languages').exists,
            `The first Pilotage call asked for the manifest, and got ${answerOf(call)} in its place.`,
            gistOf(call),
          );
        }
        begun.add(call.session);
      }
    },
  },
  'manifest-accurate': {
    how: 'Every manifest must meet the capability rules of II 4.2 and II 4.3, and the Server must then behave as the manifest says.',
    unchecked:
      'A feature is tried only on the requests that were sent. Only the Server’s developer knows whether the manifest leaves out a Language or a capability.',
    needs,
    *observe(log) {
      yield* each(
        isDeclared,
        hasCapabilityValues,
        hasFloor,
        hasDependencies,
        hasCeiling,
        keepsWhatItFetches,
        hasReferences,
        hasLoop,
      )(log);
      yield* isTruthful(log);
    },
  },
  'manifest-fields': {
    how: 'Every manifest must have a version of the form major.minor, and at least one Language. It must not list a Language twice, and must list each Language that a tool declares.',
    unchecked:
      'The harness does not judge what the `capabilities` object holds, or whether the Server speaks the version that it states. An omitted Language is noticed only if the harness finds a tool that declares it.',
    needs,
    *observe({ surfaces }) {
      for (const { manifest, languages, toolList, from } of surfaces) {
        const version = manifest.at('pilotage');
        yield must(
          /^\d+\.\d+$/.test(version.text ?? ''),
          `The Pilotage version is ${version}, and must be a string of the form major.minor.`,
          version,
        );
        yield must(languages.length > 0, 'The manifest has no Language.', manifest.at('languages'));
        yield* hasMembers(manifest, 'the manifest', { 'capabilities?': 'an object' });
        for (const [{ name, entry }] of repeats(languages, (it) => it.name))
          yield must(false, `The manifest has two entries for ${name}.`, entry.at('name'));
        const tools = toolList?.from.session === from.session ? [...toolList.tools.values()] : [];
        for (const declared of tools.flatMap(declarationsOf).map((it) => it.at('language'))) {
          if (declared.text !== undefined && from.byTester)
            yield must(
              languages.some(({ name }) => name === declared.text),
              `A tool takes programs of ${declared}, and the manifest has no such Language.`,
              manifest.at('languages'),
              declared,
            );
        }
      }
    },
  },
  'language-entry-fields': {
    how: 'Each Language entry must have the fields that its capabilities call for, with values from their closed sets.',
    unchecked:
      'The harness does not judge what the `capabilities` object holds, or whether a field such as `locator` or `retention` describes what the Server really does.',
    needs,
    observe: each(hasEntryFields),
  },
  'manifest-reference-fields': {
    how: 'The `guides` and `catalog` fields of each Language must be `pilotage_get_guide` and `pilotage_catalog`.',
    unchecked: null,
    needs,
    observe: each(({ name, entry }) => hasMembers(entry, name, { guides: [GUIDE_TOOL], 'catalog?': [CATALOG_TOOL] })),
  },
  'manifest-resource-fields': {
    how: 'Where a Language has `guides_resource` or `catalog_resource`, the value must be a string, and the Server must have a resource at that URI.',
    unchecked: 'What the resource holds is not judged here.',
    needs,
    only: {
      applies: ({ entry }) => entry.at('guides_resource').exists || entry.at('catalog_resource').exists,
      otherwise: 'No Language names a resource.',
    },
    *observe({ languages, messages }) {
      for (const { name, entry } of languages)
        yield* hasMembers(entry, name, { 'guides_resource?': 'a string', 'catalog_resource?': 'a string' });
      const named = new Set(
        languages.flatMap(({ entry, from }) =>
          ['guides_resource', 'catalog_resource'].map((name) => from.session.server + entry.at(name).json),
        ),
      );
      for (const { method, request, response, session } of messages) {
        const uri = request.at('params', 'uri');
        if (method === 'resources/read' && uri.exists && named.has(session.server + uri.json))
          yield must(
            !isOneOf(NO_SUCH_RESOURCE, response.at('error', 'code').value),
            `The manifest names the resource ${uri}, but the Server has no resource at that URI.`,
            response.at('error'),
            uri,
          );
      }
    },
  },
  'stateless-no-session-retention': {
    how: 'In a manifest that is served under the stateless revision of MCP, the retention must be `none` or a duration.',
    unchecked: null,
    needs: 'a manifest served under the stateless revision',
    only: {
      applies: ({ from }) => from.isStateless,
      otherwise: 'The Server was not reached under the stateless revision.',
    },
    observe: each(({ name, entry, from, has }) =>
      from.isStateless
        ? [
            must(
              entry.at('retention').value !== 'session',
              `${name} keeps Runs for the Session, but the stateless revision of MCP has no Sessions.`,
              entry.at('retention'),
            ),
            must(
              !has('execute') || RETENTION.test(entry.at('retention').text ?? ''),
              `The retention of ${name} is ${entry.at('retention')}, and must be none or a duration.`,
              entry.at('retention'),
            ),
          ]
        : [],
    ),
  },
  'server-declares-extension': {
    how: 'The `initialize` result of a Server that has a manifest must hold the extension identifier in `capabilities.extensions`.',
    unchecked: null,
    needs: 'an initialize result',
    only: { applies: ({ from }) => !from.isStateless, otherwise: 'The stateless revision has no initialize.' },
    *observe(log) {
      for (const { result } of greetings(log).filter(({ method }) => method === 'initialize')) {
        const settings = result.at('capabilities', 'extensions', EXTENSION_KEY);
        yield must(isObject(settings.value), `The initialize result does not declare ${EXTENSION_KEY}.`, settings);
      }
    },
  },
  'initialize-meta-manifest': {
    how: 'Where a Server offers its manifest in the handshake, `manifest` must be an object and `manifest_uri` a string.',
    unchecked:
      'This check does not require either member to be present, and does not verify that what the handshake offers is the Server’s real and complete manifest.',
    needs: 'a handshake that offers the manifest',
    only: {
      applies: ({ from }) => from.tool === undefined,
      otherwise: 'The Server does not offer its manifest in the handshake.',
    },
    observe: (log) =>
      greetings(log).flatMap(({ result }) => [
        ...hasMembers(result.at('_meta', EXTENSION_KEY), 'the metadata', {
          'manifest?': 'an object',
          'manifest_uri?': 'a string',
        }),
      ]),
  },
  'initialize-meta-not-empty': {
    how: 'Where the result of the handshake has the Pilotage key in its `_meta`, the value must hold `manifest` or `manifest_uri`.',
    unchecked: null,
    needs: 'a handshake with the Pilotage key in its _meta',
    only: {
      applies: ({ from }) => from.tool === undefined,
      otherwise: 'The Server puts no Pilotage metadata in the handshake.',
    },
    *observe({ messages }) {
      for (const { method, result } of messages) {
        const meta = result.at('_meta', EXTENSION_KEY);
        if (method === 'initialize' && meta.exists)
          yield must(
            isObject(meta.at('manifest').value) || meta.at('manifest_uri').text !== undefined,
            'The Pilotage metadata has neither manifest nor manifest_uri.',
            meta,
          );
      }
    },
  },
  'no-shorthand-key-sent': {
    how: 'The `_meta` of every request, result and listed tool is searched for a short or dotted form of the extension identifier.',
    unchecked:
      'Only the usual short forms are looked for, and the `_meta` of notifications, resources and content blocks is not searched.',
    needs: 'a message with _meta',
    *observe({ messages }) {
      for (const { request, result, byTester } of messages) {
        for (const holder of [...(byTester ? [] : [request.at('params')]), result, ...result.at('tools').items]) {
          const meta = holder.at('_meta');
          for (const key of meta.keys.filter((it) => SHORT_KEY.test(it)))
            yield must(
              key === EXTENSION_KEY,
              `A _meta object has the key "${key}" in place of ${EXTENSION_KEY}.`,
              meta.at(key),
            );
        }
      }
    },
  },
};
