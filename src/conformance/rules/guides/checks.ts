import { CLOSED_SETS_TOPIC, RESERVED_CODES, RESERVED_STATUSES } from '../../../protocol/constants.ts';
import { isArray, isOneOf, utf8Size } from '../../../protocol/json.ts';
import {
  answerOf,
  gistOf,
  hasMembers,
  must,
  refuses,
  repeats,
  type LogCheck,
  type Observations,
} from '../../judging/check.ts';
import type { LoggedCall } from '../../reading/calls.ts';
import type { LoggedValue } from '../../reading/field.ts';
import type { Found, ParsedLog } from '../../reading/index.ts';
import type { ByRule } from '../method.ts';

const CORE_BYTES = 8192;
const CLOSED_SETS = 'the closed-sets guide';

const indexes = ({ answersTo }: ParsedLog): LoggedCall[] =>
  answersTo('learn').filter(({ args, body }) => !args.at('id').exists && isArray(body.at('guides').value));

const edition = ({ field, call }: Found): string =>
  `${call.session.server} ${call.otherCaller} ${field.at('id').json} ${field.at('version').json}`;

const member = (all: readonly Found[], name: string): Found[] =>
  all.map(({ field, call }) => ({ field: field.at(name), call }));

const codes = ({ diagnostics }: ParsedLog): Found[] => member(diagnostics, 'code');
const kinds = ({ entries }: ParsedLog): Found[] => member(entries, 'kind');
const runStatuses = ({ runs }: ParsedLog): Found[] => runs.map((call) => ({ field: call.outcome.at('status'), call }));
const stepStatuses = ({ traces }: ParsedLog): Found[] =>
  traces.flatMap(({ entries, call }) => entries.map((entry) => ({ field: entry.at('outcome', 'status'), call })));
const riskLevels = ({ entries, plans }: ParsedLog): Found[] =>
  member(
    [...entries, ...plans.flatMap(({ field, call }) => field.at('steps').items.map((step) => ({ field: step, call })))],
    'risk',
  );

const isOwnStatus = ({ field }: Found): boolean => !isOneOf(RESERVED_STATUSES, field.value);

/** Observes that the closed-sets guide of their Language has each of some values. It may just refer to the reserved statuses. */
function* areListed(values: readonly Found[], noun: string): Observations {
  for (const found of values) {
    const [guide, word] = [found.call.language?.closedSets, found.field.text];
    if (!guide || word === undefined) continue;
    const isListed = guide.lists(word);
    if (isListed || !noun.includes('status') || isOwnStatus(found))
      yield must(isListed, `The ${noun} ${found.field} is not in ${CLOSED_SETS}.`, found.field, guide.body);
  }
}

function* hasReservedCodes({ languages }: ParsedLog): Observations {
  for (const guide of new Set(languages.map(({ closedSets }) => closedSets))) {
    if (guide)
      yield* RESERVED_CODES.map((code) =>
        must(guide.lists(code), `The reserved code ${code} is not in ${CLOSED_SETS}.`, guide.body),
      );
  }
}

function* hasAllSets(log: ParsedLog): Observations {
  yield* areListed(kinds(log), 'entry kind');
  yield* areListed(riskLevels(log), 'risk level');
  yield* areListed([...runStatuses(log), ...stepStatuses(log)], 'status');
}

/** The checks on guides, and on what the closed-sets guide lists. */
export const GUIDE_CHECKS: ByRule<LogCheck> = {
  'guide-fields': {
    how: 'Every guide must have the defined fields and an id of its own. Its `size_bytes` must be the size of its body in UTF-8, both in the index and when the guide is fetched.',
    unchecked:
      'The harness does not judge whether a guide covers the topics that it lists, or teaches the Language that it names. The size of a guide that is never fetched is not verified.',
    needs: 'a guide',
    *observe(log) {
      for (const { field, call } of log.guides) {
        const noun = `the guide ${field.at('id')}`;
        yield* hasMembers(field, noun, {
          id: 'a string',
          title: 'a string',
          level: ['core', 'reference', 'examples'],
          topics: 'an array of strings',
          language: call.language ? [call.language.name] : 'a string',
          version: 'a string',
          size_bytes: 'an integer',
          'tokens_estimate?': 'an integer',
          'format?': 'a string',
        });
        const [body, size] = [field.at('body').text, field.at('size_bytes')];
        if (body !== undefined)
          yield must(
            size.value === utf8Size(body),
            `The size_bytes of ${noun} is ${size}, and its body has ${utf8Size(body)} bytes.`,
            size,
          );
      }
      for (const [{ field }, earlier] of repeats(log.guides, edition)) {
        const [size, other] = [field.at('size_bytes'), earlier.field.at('size_bytes')];
        yield must(
          size.value === other.value,
          `One version of the guide ${field.at('id')} has the size_bytes ${other} in one answer, and ${size} in another.`,
          size,
          other,
        );
      }
      for (const [later, earlier] of repeats(
        log.guides,
        ({ field, call }) => `${call.session.server} ${field.at('id').json}`,
      )) {
        const isSame =
          later.call !== earlier.call && later.field.at('language').value === earlier.field.at('language').value;
        yield must(
          isSame,
          `Two guides have the id ${later.field.at('id')}.`,
          later.field.at('id'),
          earlier.field.at('id'),
        );
      }
    },
  },
  'guide-topics-stable': {
    how: 'Each time that one version of a guide is seen, it must have the same topics.',
    unchecked: 'The harness cannot edit a guide, so a change in a later release of the Server is not seen.',
    needs: 'one guide, seen twice',
    *observe({ guides }) {
      const topics = ({ field }: Found): string =>
        field
          .at('topics')
          .items.map(({ json }) => json)
          .sort()
          .join();
      for (const [later, earlier] of repeats(guides, edition)) {
        yield must(
          topics(later) === topics(earlier),
          `The topics of the guide ${later.field.at('id')} changed, and its version did not.`,
          later.field.at('topics'),
          earlier.field.at('topics'),
        );
      }
    },
  },
  'guide-version-changes': {
    how: 'Each time that one version of a guide is fetched, it must have the same body.',
    unchecked: 'The harness cannot edit a guide, so a change in a later release of the Server is not seen.',
    needs: 'one guide, fetched twice',
    *observe({ guides }) {
      for (const [{ field }, earlier] of repeats(
        guides.filter((it) => it.field.at('body').exists),
        edition,
      )) {
        yield must(
          field.at('body').value === earlier.field.at('body').value,
          `The body of the guide ${field.at('id')} changed, and its version is still ${field.at('version')}.`,
          field.at('version'),
          earlier.field.at('version'),
        );
      }
    },
  },
  'core-guide-exists': {
    how: 'The guide index of each Language must hold a guide of level `core` for that Language.',
    unchecked: 'Only the index is read, so a core guide that is listed there but cannot be fetched still counts.',
    needs: 'a guide index',
    observe: (log) =>
      indexes(log).map(({ args, body }) =>
        must(
          body
            .at('guides')
            .items.some(
              (guide) => guide.at('level').value === 'core' && guide.at('language').value === args.at('language').value,
            ),
          `${args.at('language').text} has no guide of level core.`,
          body.at('guides'),
        ),
      ),
  },
  'core-guide-size': {
    how: 'Each core guide should have 8192 bytes or fewer, both by its `size_bytes` and by the body that is fetched.',
    unchecked: null,
    needs: 'a core guide',
    *observe({ guides }) {
      for (const { field } of guides.filter((it) => it.field.at('level').value === 'core')) {
        const size = field.at('size_bytes');
        const body = field.at('body').text;
        const bytes = body === undefined ? size.value : utf8Size(body);
        if (typeof bytes === 'number')
          yield must(
            bytes <= CORE_BYTES,
            `The core guide ${field.at('id')} has ${bytes} bytes, which is over ${CORE_BYTES}.`,
            size,
          );
      }
    },
  },
  'closed-sets-guide-exists': {
    how: 'The guide index of each Language must hold exactly one guide with the topic `closed-sets`, at level `reference`.',
    unchecked: 'A person has to check that this guide lists each closed set that a Client needs.',
    needs: 'a guide index',
    *observe(log) {
      for (const { args, body } of indexes(log)) {
        const guides = body.at('guides').items.filter((guide) => guide.at('topics').includes(CLOSED_SETS_TOPIC));
        yield must(
          guides.length === 1,
          `${args.at('language').text} has ${guides.length} guides with the topic ${CLOSED_SETS_TOPIC}, and must have one.`,
          body.at('guides'),
        );
        for (const guide of guides) yield* hasMembers(guide, CLOSED_SETS, { level: ['reference'] });
      }
    },
  },
  'learn-index-supported': {
    how: 'A call to `pilotage_get_guide` with a known Language and no id must be answered with an array of guides. This index must not include the guides’ bodies, and must list each guide that is later fetched.',
    unchecked: 'A guide that the index leaves out is noticed only if someone fetches it.',
    needs: 'a request for a guide index',
    *observe({ callsTo }) {
      const latest = new Map<string, LoggedValue>();
      for (const call of callsTo('learn').filter(({ isConsidered, language }) => isConsidered && language)) {
        const { args, body, spell } = call;
        const key = `${spell} ${args.at('language').json}`;
        const [index, id] = [latest.get(key), body.at('guide', 'id')];
        if (index && id.exists)
          yield must(
            index.items.some((guide) => guide.at('id').value === id.value),
            `The guide ${id} can be fetched, and the index leaves it out.`,
            index,
            id,
          );
        if (args.at('id').exists || args.at('topic').exists) continue;
        const guides = body.at('guides');
        yield must(
          isArray(guides.value),
          `A request for the guide index got ${answerOf(call)}, with no guides in it.`,
          gistOf(call),
        );
        for (const guide of guides.items)
          yield must(
            !guide.at('body').exists,
            `The index has the body of the guide ${guide.at('id')}.`,
            guide.at('body'),
          );
        latest.set(key, guides);
      }
    },
  },
  'learn-unknown-not-found': {
    how: 'A request must get `not_found` if its Language is not in the manifest, if its guide is not in the index, or if its topic is not in the guide.',
    unchecked:
      'An answer that reports a crash or a limit is not judged. An empty `id` may get any kind of request error. The id of another Language’s guide is not counted as unknown.',
    needs: 'a request for an unknown Language, guide or topic',
    *observe(log) {
      const all = indexes(log);
      for (const call of log.callsTo('learn').filter(({ isConsidered, surface }) => isConsidered && surface)) {
        const { args, language } = call;
        const [id, topic] = [args.at('id'), args.at('topic')];
        const ofServer = all.filter(({ session }) => session.server === call.session.server);
        const guides = ofServer
          .flatMap(({ body }) => body.at('guides').items)
          .filter((guide) => guide.at('id').value === id.value);
        if (topic.exists && !(id.exists && language?.has('guides.topic_fetch'))) continue;
        if (!language)
          yield refuses(call, 'not_found', `names the unknown Language ${args.at('language')}`, args.at('language'));
        else if (!id.exists || !ofServer.some((index) => index.language?.name === language.name)) continue;
        else if (guides.length === 0)
          yield refuses(call, id.value === '' ? undefined : 'not_found', `names the unknown guide ${id}`, id);
        else if (topic.exists && !guides.some((guide) => guide.at('topics').includes(topic.value)))
          yield refuses(call, 'not_found', `names the unknown topic ${topic}`, topic);
      }
    },
  },
  'engine-set-closed': {
    how: 'Every entry kind, risk level and status that the Server uses must be in the closed-sets guide of that Language version.',
    unchecked:
      'The harness looks up only the values that it sees the Server use, so it cannot show that a set is finite or stays fixed.',
    needs: `${CLOSED_SETS}, and a catalog entry, a plan or a Run`,
    only: {
      applies: ({ has }) => has('catalog') || has('plan') || has('execute'),
      otherwise: 'No Language has entries, plans or Runs.',
    },
    observe: hasAllSets,
  },
  'engine-set-enumerated': {
    how: 'Every entry kind, risk level, status and diagnostic code that is seen is looked up in the closed-sets guide.',
    unchecked:
      'The harness looks up only the values that it sees the Server use. A value counts as listed if it appears anywhere in the guide.',
    needs: `${CLOSED_SETS}, and a catalog entry, a diagnostic, a plan or a Run`,
    observe: (log) => [...hasAllSets(log), ...areListed(codes(log), 'code')],
  },
  'reserved-diagnostic-codes': {
    how: 'The closed-sets guide must have the words `constraint`, `input_binding` and `context_binding`.',
    unchecked:
      'A word counts as listed if it appears anywhere in the guide, so a person has to check that the three words are listed as diagnostic codes.',
    needs: CLOSED_SETS,
    observe: hasReservedCodes,
  },
  'diagnostic-code-closed': {
    how: 'The code of every diagnostic is looked up in the closed-sets guide.',
    unchecked:
      'The harness looks up only the codes that it sees the Server use. A code counts as listed if it appears anywhere in the guide.',
    needs: `${CLOSED_SETS} and a diagnostic`,
    hook: 'programs.invalid',
    observe: (log) => areListed(codes(log), 'code'),
  },
  'engine-statuses-listed': {
    how: 'The status of every Run must be a reserved one, or be found in the closed-sets guide.',
    unchecked:
      'The harness looks up only the statuses that it sees the Server use. A person has to check that the guide gives the `ok` value of each status, and says whether that status can leave effects.',
    needs: `${CLOSED_SETS} and a Run that fails`,
    hook: 'programs.secondStepFails',
    only: 'execute',
    observe: (log) =>
      areListed(
        runStatuses(log).filter((found) => found.field.value !== 'success'),
        'status',
      ),
  },
  'step-statuses-listed': {
    how: 'The status of every trace step is looked up in the closed-sets guide, unless it is one of the six that the specification reserves.',
    unchecked:
      'The harness looks up only the statuses that it sees the Server use. A status counts as listed if it appears anywhere in the guide. Only a reader can tell whether the guide says which reserved statuses a step can have.',
    needs: `${CLOSED_SETS} and a trace`,
    hook: 'programs.valid',
    only: 'execute',
    observe: (log) => areListed(stepStatuses(log), 'step status'),
  },
};
