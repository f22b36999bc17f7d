import { CATALOG_TOOL, GUIDE_TOOL, MANIFEST_TOOL } from '../../../protocol/constants.ts';
import { isArray, isObject } from '../../../protocol/json.ts';
import { requestError } from '../../../protocol/results.ts';
import {
  answerOf,
  CAN_DRIFT,
  faultsAgainst,
  gistOf,
  hasMembers,
  must,
  type LogCheck,
  type LogObservation,
  type Observations,
} from '../../judging/check.ts';
import { fitsType } from '../../reading/calls.ts';
import type { LoggedValue } from '../../reading/field.ts';
import type { ParsedLog } from '../../reading/index.ts';
import { groupBy } from '../../reading/messages.ts';
import type { ToolList } from '../../reading/surface.ts';
import { loopTools } from '../loop-tools/checks.ts';
import { greetings } from '../manifest/checks.ts';
import type { ByRule } from '../method.ts';

const needs = 'the manifest and the tool list';
const ACCESS_TOOLS = [MANIFEST_TOOL, GUIDE_TOOL, CATALOG_TOOL];

/** The tool lists of Servers that speak Pilotage. */
function listsOf(log: ParsedLog): ToolList[] {
  const servers = new Set(
    [...log.surfaces.map(({ from }) => from), ...greetings(log)].map(({ session }) => session.server),
  );
  return log.toolLists.filter(
    ({ from, tools }) => servers.has(from.session.server) || ACCESS_TOOLS.some((name) => tools.has(name)),
  );
}

const listed = (log: ParsedLog, ...names: string[]): LoggedValue[] =>
  listsOf(log).flatMap(({ tools }) => names.flatMap((name) => tools.get(name) ?? []));

const pilotageTools = (log: ParsedLog): LoggedValue[] => [
  ...listed(log, ...ACCESS_TOOLS),
  ...loopTools(log).map(({ tool }) => tool),
];

export const exposes = ({ tools, field }: ToolList, name: string): LogObservation =>
  must(tools.has(name), `tools/list has no ${name}.`, tools.get(name)?.at('name') ?? field);

/** Observes that a guide which the index has is given when it is asked for, and that a topic is less than its guide. */
function* fetchesGuides({ callsTo }: ParsedLog): Observations {
  for (const calls of groupBy(callsTo('learn'), ({ spell, args }) => `${spell} ${args.at('language').json}`).values()) {
    const indexed = new Map(calls.flatMap(({ body }) => body.at('guides').items).map((it) => [it.at('id').value, it]));
    const bodies = new Map<unknown, unknown>();
    const fetched = new Map<string, { body: LoggedValue; isWhole: boolean }>();
    for (const call of calls.filter(({ isConsidered, args }) => isConsidered && args.at('id').exists)) {
      const [id, topic, body] = [call.args.at('id'), call.args.at('topic'), call.body.at('guide', 'body')];
      const offered = indexed.get(id.value)?.at('topics');
      if (!offered || (topic.exists && !(call.language?.has('guides.topic_fetch') && offered.includes(topic.value))))
        continue;
      yield must(
        call.channel === 'answer',
        `The index lists the guide ${id}, but a request for that guide or one of its listed topics got ${answerOf(call)}.`,
        gistOf(call),
      );
      if (!topic.exists) bodies.set(id.value, body.value);
      else if (offered.items.length > 1 && bodies.has(id.value))
        fetched.set(id.json + topic.json, { body, isWhole: body.value === bodies.get(id.value) });
    }
    const topics = [...fetched.values()];
    // One topic may fill a short guide, so it takes all of them to show that the argument is ignored.
    if (topics.length > 1)
      yield must(
        topics.some(({ isWhole }) => !isWhole),
        'Every topic that is fetched has the whole guide as its body.',
        topics[0]?.body,
      );
  }
}

/** The members whose values come from a closed set, which a schema may have as an `enum`. */
const ENUMERATED = ['status', 'kind', 'code', 'severity', 'level', 'risk', 'change'];

/** Names each type that a value has at each of its paths, and each value that it takes from a closed set. */
function traitsOf(value: unknown, path = '', depth = 6): string[] {
  if (depth === 0) return [];
  if (isArray(value))
    return [`${path} array ${value.length > 0}`, ...value.flatMap((item) => traitsOf(item, `${path}/*`, depth - 1))];
  if (!isObject(value)) return [`${path} ${value === null ? 'null' : typeof value}`];
  return [
    `${path} object ${Object.keys(value).sort()}`,
    ...Object.entries(value).flatMap(([key, member]) =>
      typeof member === 'string' && ENUMERATED.includes(key)
        ? `${path}/${key} = ${member}`
        : traitsOf(member, `${path}/${key}`, depth - 1),
    ),
  ];
}

function* acceptsResults(log: ParsedLog): Observations {
  const reject = (tool: LoggedValue, value: unknown, what: string, ...fields: LoggedValue[]): LogObservation[] => {
    const faults = faultsAgainst(tool.at('outputSchema'), value);
    return faults
      ? [
          must(
            faults.length === 0,
            `The outputSchema of ${tool.at('name').text} rejects ${what}.`,
            tool.at('outputSchema'),
            ...fields,
          ),
        ]
      : [];
  };
  // Validation is the slowest part of an audit, so each form of result is tried once.
  const tried = new Set<string>();
  const isNew = (key: string): boolean => !tried.has(key) && tried.add(key).has(key);
  for (const tool of pilotageTools(log)) {
    if (isNew(tool.at('outputSchema').json))
      yield* reject(
        tool,
        {
          ...requestError('internal', 'It failed.'),
          ...(tool.at('name').value === CATALOG_TOOL && { catalog_version: '1' }),
        },
        'a request error',
      );
  }
  for (const { tool: name, body, surface, session } of log.calls.filter((call) => call.body.exists)) {
    const tool = surface?.toolList?.tools.get(name);
    if (!tool?.at('outputSchema').exists) continue;
    const fresh = traitsOf(body.value, `${session.server} ${name}`).filter(isNew);
    if (fresh.length > 0) yield* reject(tool, body.value, 'a result that the tool has returned', body);
  }
}

/** The checks on the access tools, and on the welcome text, and on the annotations and output schemas of all Pilotage tools. */
export const TOOL_CHECKS: ByRule<LogCheck> = {
  'manifest-tool': {
    how: '`tools/list` must have `pilotage_manifest`. The tool’s input must be an object with no required members, and its result must be a manifest.',
    unchecked:
      'The check skips a call that the tool refuses. It notices a required member only if the member is in the schema’s own `required` list.',
    needs: 'the tool list',
    *observe(log) {
      yield* listsOf(log).map((list) => exposes(list, MANIFEST_TOOL));
      for (const schema of listed(log, MANIFEST_TOOL).map((tool) => tool.at('inputSchema'))) {
        yield must(
          schema.at('type').value === 'object' && schema.at('required').items.length === 0,
          `The input of ${MANIFEST_TOOL} must be an object with no required member.`,
          schema,
        );
      }
      for (const { body } of log
        .callsTo('discover')
        .filter(({ channel }) => channel === 'answer' || channel === 'bare')) {
        yield must(
          body.at('pilotage').exists || body.at('languages').exists,
          `The structuredContent from ${MANIFEST_TOOL} is not a manifest.`,
          body,
        );
      }
    },
  },
  'guide-tool': {
    how: '`tools/list` must have `pilotage_get_guide` with its three string arguments. The index of guides must not contain their bodies. The Server must return each guide and topic that the index lists, and must not answer every request for a topic with the whole guide.',
    unchecked: 'A person has to read whether the body of a topic holds that topic and nothing else.',
    needs: 'the tool list',
    *observe(log) {
      yield* listsOf(log).map((list) => exposes(list, GUIDE_TOOL));
      for (const schema of listed(log, GUIDE_TOOL).map((tool) => tool.at('inputSchema'))) {
        for (const name of ['language', 'id', 'topic']) {
          const argument = schema.at('properties', name);
          yield must(
            argument.exists && fitsType(argument, ''),
            `${GUIDE_TOOL} does not take a string argument named ${name}.`,
            argument,
          );
          yield must(
            schema.at('required').includes(name) === (name === 'language'),
            `${GUIDE_TOOL} must require language, and must not require id or topic.`,
            schema.at('required'),
          );
        }
      }
      for (const { args, body } of log.answersTo('learn')) {
        const id = args.at('id').text;
        for (const guide of body.at('guides').items)
          yield must(
            !guide.at('body').exists,
            `The index has the body of the guide ${guide.at('id')}.`,
            guide.at('body'),
          );
        if (id !== undefined) yield* hasMembers(body.at('guide'), 'the fetched guide', { id: [id], body: 'a string' });
      }
      yield* fetchesGuides(log);
    },
  },
  'catalog-tool': {
    how: '`tools/list` must have `pilotage_catalog` if and only if some Language of the manifest declares `catalog`.',
    unchecked: null,
    needs,
    observe: ({ surfaces }) =>
      surfaces.flatMap(({ toolList, languages }) => {
        if (!toolList) return [];
        if (languages.some(({ has }) => has('catalog'))) return [exposes(toolList, CATALOG_TOOL)];
        return [
          must(
            !toolList.tools.has(CATALOG_TOOL),
            `tools/list has ${CATALOG_TOOL}, and no Language declares catalog.`,
            toolList.tools.get(CATALOG_TOOL) ?? toolList.field,
          ),
        ];
      }),
  },
  'welcome-text': {
    how: 'The `instructions` of `initialize`, or of `server/discover`, must contain both the tool name `pilotage_manifest` and the separate word Pilotage. If the Client has not declared Pilotage, the instructions are judged only when the log shows that the Client was given the tools.',
    unchecked: 'A person has to read whether the instructions say to call `pilotage_manifest` first.',
    needs: 'the result of initialize or server/discover',
    *observe(log) {
      const shown = new Set(
        log.toolLists.filter(({ tools }) => tools.has(MANIFEST_TOOL)).map(({ from }) => from.session),
      );
      // A Server may hide its tools, and then its welcome too, from a Client that has not declared Pilotage.
      for (const { result } of greetings(log).filter(
        ({ session }) => session.declares !== false || shown.has(session),
      )) {
        const instructions = result.at('instructions');
        const text = (instructions.text ?? '').replaceAll('\\', '');
        yield must(text.includes(MANIFEST_TOOL), `The instructions do not say to call ${MANIFEST_TOOL}.`, instructions);
        yield must(/pilotage(?!_)/i.test(text), 'The instructions do not name Pilotage.', instructions);
      }
    },
  },
  'read-only-annotations': {
    how: 'The manifest, guide and catalog tools, and every validate and trace tool, should have `readOnlyHint: true`.',
    unchecked:
      'This check does not judge whether the other annotations of these tools, or the annotations of an execute tool, fit what the tool does.',
    needs,
    observe: (log) =>
      [...listed(log, ...ACCESS_TOOLS), ...loopTools(log, 'validate', 'trace').map(({ tool }) => tool)].map((tool) => {
        const hint = tool.at('annotations', 'readOnlyHint');
        return must(hint.value === true, `The readOnlyHint of ${tool.at('name').text} is ${hint}.`, hint);
      }),
  },
  'execute-annotations': {
    how: 'The annotations of an execute tool should not make it look safer than any entry of its catalog. A missing annotation counts as MCP’s cautious default.',
    unchecked:
      'The harness sees only the effects that catalog entries declare, and accepts annotations that overstate an effect.',
    needs: 'the tool list and a catalog entry',
    only: CAN_DRIFT,
    *observe({ entries }) {
      for (const { field, call } of entries) {
        const tool = call.language?.tool('execute');
        for (const [name, safe] of tool
          ? Object.entries({ readOnly: true, destructive: false, openWorld: false })
          : []) {
          const [hint, own] = [tool?.at('annotations', `${name}Hint`), field.at('risk_hints', name)];
          yield must(
            hint?.value !== safe || own.value !== !safe,
            `${tool?.at('name').text} has ${name}Hint: ${safe}, and the entry ${field.at('id')} has ${name}: ${own}.`,
            hint,
            own,
          );
        }
      }
    },
  },
  'output-schema-declared': {
    how: 'The manifest, guide and catalog tools, and every validate, execute and trace tool in `tools/list`, should have an `outputSchema`.',
    unchecked: null,
    needs,
    observe: (log) =>
      pilotageTools(log).map((tool) =>
        must(
          isObject(tool.at('outputSchema').value),
          `${tool.at('name').text} has no outputSchema.`,
          tool.at('outputSchema'),
        ),
      ),
  },
  'output-schema-union': {
    how: 'Each `outputSchema` is tried on a request error, and on each form of result that its tool is seen to return.',
    unchecked: 'A form of result that the tool was not seen to return is not tried.',
    needs: 'a tool list with an outputSchema',
    only: {
      applies: ({ toolList }) =>
        !toolList || [...toolList.tools.values()].some((tool) => tool.at('outputSchema').exists),
      otherwise: 'No tool declares an outputSchema.',
    },
    observe: acceptsResults,
  },
};
