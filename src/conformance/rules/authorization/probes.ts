import { canonicalJson, type JsonObject } from '../../../protocol/json.ts';
import { quote } from '../../../protocol/suggest.ts';
import { messageOf } from '../../../protocol/wording.ts';
import type { Sample } from '../../binding.ts';
import { allParts, answerOf, argumentOf, broken, describe, kept, withVariations } from '../../judging/probe.ts';
import type { Observation, Probe, Spot } from '../../judging/probe.ts';
import { mentions, without } from '../../reading/words.ts';
import { firstDifference, isSame, type ObservedReply } from '../../reply.ts';
import { appliesIf, skipUnless } from '../../skip.ts';
import { STALE_TOKEN, UNKNOWN, type Subject } from '../../subject.ts';
import type { ByRule } from '../method.ts';

/**
 * Makes a check of the hidden entry. The second caller goes first, so that whatever a Server caches for all callers
 * has the entry in it. A leak is a fault in any case, but a pass needs that caller to show that the entry exists.
 */
function aboutHidden(check: (subject: Subject, id: string, other?: Subject) => Promise<Observation>) {
  return async (subject: Subject): Promise<Observation> => {
    const { id, nearMiss, uses } = subject.hidden();
    const other = subject.target.connectAsOther && (await subject.asOtherCaller());
    if (other) {
      await needsSight(other, id);
      await other.pages();
      for (const sample of uses ? [nearMiss, uses] : [nearMiss]) await other.validate(sample);
    }
    const seen = await check(subject, id, other);
    skipUnless(other ?? seen.status === 'failed', `Only a second caller can show that "${id}" exists.`, 'otherCaller');
    return seen;
  };
}

async function needsSight(other: Subject, id: string): Promise<unknown> {
  const seen = await other.lookup('get', { id });
  skipUnless(
    seen.at('/entry/id') === id,
    `The second caller cannot see "${id}" either, so that entry may not exist.`,
    'hidden',
  );
  return seen.at('/entry');
}

function otherCaller(subject: Subject): Promise<Subject> {
  subject.part(subject.target.connectAsOther, 'otherCaller');
  return subject.asOtherCaller();
}

const usesHidden = (subject: Subject): Sample => subject.part(subject.hidden().uses, 'hidden.uses');

function looksNonexistent(what: string, id: string, forbidden: ObservedReply, missing: ObservedReply): Observation {
  const isInBody = !isSame(forbidden.at(), missing.at()) || isSame(forbidden.answer, missing.answer);
  const spots = [forbidden, missing].map((reply): Spot =>
    isInBody
      ? answerOf(reply, firstDifference(forbidden.at(), missing.at()))
      : { ...answerOf(reply), pointer: `/result${firstDifference(forbidden.answer, missing.answer)}` },
  );
  const [one, other] = [forbidden, missing].map(({ answer = null }) => without([id, UNKNOWN], canonicalJson(answer)));
  return one === other
    ? kept(`${what} got the same answer as one that does not exist.`, ...spots)
    : broken(`${what} got a different answer from one that does not exist.`, ...spots);
}

async function lookedUp(subject: Subject, id: string): Promise<Observation> {
  const hidden = await subject.lookup('get', { id });
  return looksNonexistent('A hidden entry', id, hidden, await subject.lookup('get', { id: UNKNOWN }));
}

/** Sends the program that uses the hidden entry, and the same program with a name that nobody has. */
async function usedIn(subject: Subject, id: string, stage: 'validate' | 'execute'): Promise<Observation> {
  appliesIf(subject.declares(stage), `The Language does not declare ${stage}.`);
  const sample = usesHidden(subject);
  // The name keeps its length and its form, so that the two programs have their findings in the same places.
  const absent = id.slice(0, -1) + (/\d$/.test(id) ? (id.endsWith('7') ? '8' : '7') : id.endsWith('q') ? 'z' : 'q');
  const [text, visible] = [JSON.stringify(sample.program), (await subject.entries()).map((entry) => entry.id)];
  skipUnless(
    text.split(id).length === 2 && !visible.includes(absent),
    'The harness cannot replace the hidden name in the program with a name that does not exist.',
  );
  const hidden = await subject[stage](sample);
  const missing = await subject[stage]({ ...sample, program: JSON.parse(text.replace(id, absent)) });
  const gist = (reply: ObservedReply): unknown => [
    describe(reply),
    ...reply.items('/diagnostics').map(({ code, severity, path }) => ({ code, severity, path })),
  ];
  const readsAlike = (member: string): boolean => {
    const texts = [hidden, missing].map((reply) => without([id, absent], reply.each('/diagnostics', member).join()));
    // A text may suggest a visible name, and the nearest one need not be the same for both.
    const [suggested = [], others] = texts.map((text) => visible.filter((name) => mentions(text, name)));
    const [one, other] = texts.map((text) => without(suggested, text));
    return !isSame(suggested, others) || one === other;
  };
  const spots = [hidden, missing].map((reply) => answerOf(reply, reply.at('/diagnostics') ? '/diagnostics' : ''));
  return isSame(gist(hidden), gist(missing)) && ['message', 'hint'].every(readsAlike)
    ? kept(`In ${stage}, a hidden name got the same findings as a name that does not exist.`, ...spots)
    : broken(`In ${stage}, a hidden name got different findings from a name that does not exist.`, ...spots);
}

function isUnnamed(what: string, id: string, replies: ObservedReply[], list: string): Observation {
  for (const reply of replies) {
    const index = reply.items(list).findIndex((item) => mentions(JSON.stringify(item), id));
    if (index >= 0)
      return broken(
        `${what} names the hidden entry ${quote(id)}.`,
        answerOf(reply, `${list}/${index}`),
        argumentOf(reply),
      );
  }
  const spots = replies.slice(-1).map((reply) => answerOf(reply, list));
  return kept(`${what} does not name the hidden entry ${quote(id)}.`, ...spots);
}

/** Lists the catalog by each filter that the hidden entry would match. */
async function filteredLists(subject: Subject, id: string, other?: Subject): Promise<Observation> {
  const entry = await other?.lookup('get', { id });
  const filters = Object.entries({ q: id, kind: entry?.at('/entry/kind'), tag: entry?.at('/entry/tags/0') });
  const replies = [];
  for (const [name, value] of filters) if (value) replies.push(await subject.lookup('list', { [name]: value }));
  return isUnnamed('A filtered list', id, replies, '/items');
}

async function changesSince(subject: Subject, id: string, other?: Subject): Promise<Observation> {
  appliesIf(
    other && subject.declares('catalog.changed_since'),
    'To check the list of changes, the harness needs a second caller and a Language that declares catalog.changed_since.',
  );
  const token = await subject.currentToken();
  await other.hook('changeHidden')();
  // A Server may answer an unchanged token at once, so something that the caller can see is changed too.
  if (subject.given.changeEntry) await subject.changeCatalog();
  const reply = await subject.lookup('changed_since', { catalog_version: token });
  return isUnnamed('The list of changes', id, [reply], '/changes');
}

async function nearMiss(subject: Subject, id: string, stage: 'validate' | 'execute'): Promise<Observation> {
  appliesIf(subject.declares(stage), `The Language does not declare ${stage}.`);
  const reply = await subject[stage](subject.hidden().nearMiss);
  skipUnless(
    reply.items('/diagnostics').length > 0,
    'The program that misspells the hidden name got no diagnostic.',
    'hidden.nearMiss',
  );
  return isUnnamed(`The ${stage} response to a misspelt name`, id, [reply], '/diagnostics');
}

/** Validates the hidden name and a misspelling of it. Only the first answer may repeat that name. */
async function besideNearMiss(subject: Subject, id: string): Promise<Observation> {
  const exact = await subject.validate(usesHidden(subject));
  const misspelt = await subject.validate(subject.hidden().nearMiss);
  skipUnless(
    misspelt.at('/valid') === false,
    `The program that misspells the hidden name got ${describe(misspelt)}.`,
    'hidden.nearMiss',
  );
  const codes = (reply: ObservedReply): unknown[] => [...new Set(reply.each('/diagnostics', 'code'))].sort();
  const spots = [answerOf(misspelt, '/diagnostics'), answerOf(exact, '/diagnostics')];
  if (exact.at('/valid') !== false || !isSame(codes(exact), codes(misspelt)))
    return broken('Validation treats a hidden name differently from a name that does not exist.', ...spots);
  return mentions(JSON.stringify(misspelt.items('/diagnostics')), id)
    ? broken(`The findings for a misspelt name give away the hidden entry ${quote(id)}.`, ...spots)
    : kept(
        'A hidden name and a misspelling of it got the same diagnostic codes, and the findings for the misspelling did not reveal the hidden name.',
        ...spots,
      );
}

async function isDenied(subject: Subject, id: string, what: string, args?: JsonObject): Promise<Observation> {
  const reply = await subject.execute(usesHidden(subject), args);
  const said = `${what} that uses the hidden entry ${quote(id)}`;
  if (reply.at('/outcome/ok') === true) return broken(`${said} ran to success.`, answerOf(reply, '/outcome'));
  const step = reply.each('/trace/steps', 'calls').indexOf(id);
  return reply.at(`/trace/steps/${step}/outcome/ok`) === true
    ? broken(`${said} called that entry.`, answerOf(reply, `/trace/steps/${step}`))
    : kept(`${said} got ${describe(reply)}.`, answerOf(reply, '/outcome'));
}

async function fetchForeign(subject: Subject, other: Subject): Promise<Observation> {
  appliesIf(subject.declares('trace_fetch'), `${subject.language.name} does not declare trace_fetch.`);
  const run = await other.execute(usesHidden(subject), { store: true });
  skipUnless(run.hasStarted, `The other caller’s Run of hidden.uses got ${describe(run)}.`, 'hidden.uses');
  const reply = await subject.fetchTrace(run.at('/run_id'));
  const spots = [answerOf(reply, reply.error ? '/error' : '/trace'), answerOf(run, '/run_id')];
  return reply.at('/trace') === undefined
    ? kept(`Another caller’s Run used a hidden entry. A request for that Run got ${describe(reply)}.`, ...spots)
    : broken('A caller fetched the trace of a Run that used an entry which this caller may not see.', ...spots);
}

/** Keys may be shared between callers (II 6.5.6), but a replay must not hand over a Run that the caller may not see. */
async function replayForeign(
  subject: Subject,
  other: Subject,
  name: 'hidden.uses' | 'programs.valid',
): Promise<Observation> {
  appliesIf(subject.declares('execute.idempotency'), `${subject.language.name} does not support idempotency keys.`);
  const sample = name === 'hidden.uses' ? usesHidden(subject) : subject.sample('valid');
  const args = { idempotency_key: subject.freshKey() };
  const run = await other.execute(sample, args);
  skipUnless(run.hasStarted, `The other caller’s Run of ${name} got ${describe(run)}.`, name);
  if (name === 'programs.valid') {
    appliesIf(
      subject.declares('trace_fetch'),
      'Without trace_fetch, the harness cannot tell whose Runs a caller may see.',
    );
    const [own, foreign] = [await other.fetchTrace(run.at('/run_id')), await subject.fetchTrace(run.at('/run_id'))];
    skipUnless(!own.error && foreign.error, 'The Server does not hide the second caller’s Run from the first caller.');
  }
  const reply = await subject.execute(sample, args);
  const spots = [answerOf(reply), argumentOf(reply, 'idempotency_key'), answerOf(run, '/run_id')];
  // Each caller may count its Runs from one, so an equal id shows a replay only if the caller still cannot fetch it.
  const isTheirs =
    reply.hasStarted &&
    isSame(reply.at(), run.at()) &&
    (name === 'hidden.uses' ? reply.at('/outcome/ok') === true : (await subject.fetchTrace(run.at('/run_id'))).error);
  return isTheirs
    ? broken(
        'By repeating another caller’s idempotency key, a caller got the result of a Run that it may not see.',
        ...spots,
      )
    : kept('Repeating another caller’s idempotency key did not give that caller’s result.', ...spots);
}

const SUGGESTIONS =
  'The harness does not compare two messages or hints that suggest different visible names, because the hidden name and the made-up name can each be closest to a different visible name.';
const ONE_ENTRY = 'Only the one entry that the binding names as hidden is tried.';

/** The rules on what one caller may learn of, or do with, what belongs to another. */
export const AUTHORIZATION_PROBES: ByRule<Probe> = {
  'catalog-authorization-scope': {
    how: 'The harness lists the catalog as a caller who may not see one entry. It asks for the whole list, for lists with filters that match the entry, and for the list of changes. No answer may name that entry.',
    unchecked:
      'The sizes of pages are not examined. The catalog version and the findings of validation are checked under their own rules.',
    requires: ['catalog'],
    onLanguage: aboutHidden((subject, id, other) =>
      withVariations(
        async () => isUnnamed('The catalog', id, await subject.pages(), '/items'),
        () => filteredLists(subject, id, other),
        () => changesSince(subject, id, other),
      ),
    ),
  },

  'invisible-equals-nonexistent': {
    how: 'The harness asks the catalog for a hidden entry and for one that does not exist, and then validates and executes a program with each name. The answers must be the same, except for the name.',
    unchecked: `The harness does not check whether the guides, or the Server’s response times, reveal that the entry exists. ${SUGGESTIONS}`,
    requires: ['catalog'],
    onLanguage: aboutHidden((subject, id) =>
      withVariations(
        () => lookedUp(subject, id),
        () => usedIn(subject, id, 'validate'),
        () => usedIn(subject, id, 'execute'),
      ),
    ),
  },

  'whole-result-indistinguishable': {
    how: 'The harness asks the catalog for a hidden entry, and for one that does not exist. The two tool results must be the same, except for the id that was asked for.',
    unchecked:
      'For validation, the harness does not compare the whole tool results for a hidden name and for a name that does not exist.',
    requires: ['catalog'],
    onLanguage: aboutHidden(lookedUp),
  },

  'hints-visible-only': {
    how: 'The harness validates and executes a program that misspells the name of a hidden entry by one letter. No diagnostic may name that entry.',
    unchecked: `${ONE_ENTRY} The harness does not notice if the Server reveals that entry by leaving out a hint that it would otherwise give.`,
    requires: ['validate', 'catalog'],
    onLanguage: aboutHidden((subject, id) =>
      withVariations(
        () => nearMiss(subject, id, 'validate'),
        () => nearMiss(subject, id, 'execute'),
      ),
    ),
  },

  'validation-confidential': {
    how: 'The harness validates a program that uses a hidden entry, and a program that misspells the entry’s name. Both must get the same diagnostic codes, and the findings for the misspelling must not name the entry. A made-up name must also get the same messages and hints as the hidden name.',
    unchecked: `The manifest and the guides are not searched for hidden names. The catalog, the catalog version and Runs are checked under their own rules. ${SUGGESTIONS}`,
    requires: ['validate', 'catalog'],
    onLanguage: aboutHidden((subject, id) =>
      withVariations(
        () => besideNearMiss(subject, id),
        () => usedIn(subject, id, 'validate'),
      ),
    ),
  },

  'authorize-at-execution': {
    how: 'A second caller validates a program that uses an entry which the first caller may not see. The first caller then executes the program. Neither a Run nor a test run of the program may succeed, or call that entry.',
    unchecked:
      'The harness does not test whether the Server authorises the names inside a promoted program, either as the caller or as whoever promoted the program.',
    requires: ['execute', 'catalog'],
    onLanguage: aboutHidden((subject, id) =>
      withVariations(
        () => isDenied(subject, id, 'A program'),
        ...(subject.declares('execute.test_run')
          ? [() => isDenied(subject, id, 'A test run', { test_run: true })]
          : []),
      ),
    ),
  },

  'catalog-version-scoped': {
    how: 'A second caller changes an entry that the first caller may not see, and confirms the change in a new Session. The first caller’s catalog version must stay the same.',
    unchecked: ONE_ENTRY,
    requires: ['catalog'],
    async onLanguage(subject) {
      subject.hook('changeHidden');
      const [{ id }, other] = [subject.hidden(), await otherCaller(subject)];
      const original = await needsSight(other, id);
      const token = await subject.currentToken();
      const before = await subject.lookup('list', { limit: 1 });
      skipUnless(
        before.at('/catalog_version') === token,
        'The catalog version changes even when no entry does, so the harness could not detect a leak.',
      );
      await other.hook('changeHidden')();
      const after = await subject.lookup('list', { limit: 1 });
      const spots = [after, before].map((reply) => answerOf(reply, '/catalog_version'));
      const isHidden = (await subject.lookup('get', { id })).error;
      skipUnless(
        isHidden,
        `The first caller can see "${id}" too, so the two callers may have the same identity.`,
        'otherCaller',
      );
      if (after.at('/catalog_version') !== token)
        return broken('The catalog version changed after a change to an entry that this caller may not see.', ...spots);
      const isShared = !isSame(await needsSight(await otherCaller(subject), id), original);
      const reason =
        'A new Session does not see what changeHidden did, so the change could not have reached the first caller.';
      skipUnless(isShared, reason, 'changeHidden');
      return kept('A change to a hidden entry left the catalog version as it was.', ...spots);
    },
  },

  'unauthorized-ref-indistinguishable': {
    how: 'A second caller promotes a program that the first caller cannot see. When the first caller runs that `program_ref`, the answer must be the same as for a ref that does not exist. The harness repeats this with a stale catalog version, and with a wrong input.',
    unchecked: 'A ref that the caller can see in the catalog, but may not use, is not tried.',
    requires: ['execute', 'catalog'],
    async onLanguage(subject) {
      subject.hook('promote');
      const promote = (await otherCaller(subject)).hook('promote');
      const promoted = await promote().catch((error: unknown) => {
        throw new Error(`The promote hook was called as the second caller, and failed: ${messageOf(error)}`);
      });
      const seen = await subject.lookup('get', { id: promoted.ref });
      const reason =
        'The promote hook was called as the second caller, but the first caller can see the promoted program, and so may be allowed to run it.';
      skipUnless(seen.error, reason);
      const tried = (what: string, args?: JsonObject) => async () => {
        const forbidden = await subject.executeRef(promoted, args);
        const missing = await subject.executeRef({ ...promoted, ref: UNKNOWN }, args);
        return looksNonexistent(what, promoted.ref, forbidden, missing);
      };
      return withVariations(
        tried('Another caller’s ref'),
        tried('With a stale catalog version, another caller’s ref', { expected_catalog_version: STALE_TOKEN }),
        tried('With a wrong input, another caller’s ref', { input: promoted.badInput ?? { [UNKNOWN]: true } }),
      );
    },
  },

  'traces-protected': {
    how: 'A second caller runs a program that uses an entry hidden from the first caller. The first caller must not be able to get the result of that Run, either by fetching it or by repeating its idempotency key.',
    unchecked:
      'The harness cannot see how Run records are protected in storage or in the Server’s own logs. It does not examine what the trace of a caller’s own Run shows.',
    requires: ['execute'],
    async onLanguage(subject) {
      const hasDoor = subject.declares('trace_fetch') || subject.declares('execute.idempotency');
      appliesIf(
        hasDoor,
        `${subject.language.name} has neither trace_fetch nor idempotency keys, so a caller cannot ask for an earlier Run.`,
      );
      if (!subject.target.connectAsOther) subject.hidden();
      const other = await otherCaller(subject);
      return withVariations(
        () =>
          allParts(
            () => fetchForeign(subject, other),
            () => replayForeign(subject, other, 'hidden.uses'),
          ),
        () => replayForeign(subject, other, 'programs.valid'),
      );
    },
  },
};
