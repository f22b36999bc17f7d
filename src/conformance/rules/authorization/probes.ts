import { canonicalJson } from '../../../protocol/json.ts';
import { quote } from '../../../protocol/suggest.ts';
import type { Sample } from '../../binding.ts';
import { answerOf, broken, describe, kept, type Observation, type Probe, type Spot } from '../../judging/probe.ts';
import { mentions, without } from '../../reading/words.ts';
import { firstDifference, isSame, type ObservedReply } from '../../reply.ts';
import { skipUnless } from '../../skip.ts';
import { UNKNOWN, type Subject } from '../../subject.ts';
import type { ByRule } from '../method.ts';

/** Gives the id of the hidden entry. Where there is a second caller, it has shown that the entry exists. */
async function hiddenId(subject: Subject): Promise<string> {
  const { id } = subject.hidden();
  if (subject.target.connectAsOther) {
    const seen = await (await subject.asOtherCaller()).lookup('get', { id });
    skipUnless(
      seen.at('/entry/id') === id,
      `The other caller cannot see "${id}" either, so it may not exist.`,
      'hidden',
    );
  }
  return id;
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
    : broken(`${what} got another answer than one that does not exist.`, ...spots);
}

const HIDDEN_LOOKS_NONEXISTENT: Probe = {
  how: 'The harness asks the catalog for a hidden entry, and for one that does not exist. The two tool results must be the same, but for the id that was asked for.',
  requires: ['catalog'],
  async onLanguage(subject) {
    const id = await hiddenId(subject);
    const hidden = await subject.lookup('get', { id });
    return looksNonexistent('A hidden entry', id, hidden, await subject.lookup('get', { id: UNKNOWN }));
  },
};

/** The rules on what one caller may learn of, or do with, what belongs to another. */
export const AUTHORIZATION_PROBES: ByRule<Probe> = {
  'catalog-authorization-scope': {
    how: 'The harness lists the catalog as a caller who may not see one entry. No page may name that entry.',
    requires: ['catalog'],
    async onLanguage(subject) {
      const id = await hiddenId(subject);
      const pages = await subject.pages();
      for (const page of pages) {
        const index = page.items('/items').findIndex((entry) => mentions(JSON.stringify(entry), id));
        if (index >= 0)
          return broken(`The catalog names the hidden entry ${quote(id)}.`, answerOf(page, `/items/${index}`));
      }
      return kept(
        `The catalog does not list the hidden entry ${quote(id)}.`,
        ...pages.slice(-1).map((page) => answerOf(page, '/items')),
      );
    },
  },

  'invisible-equals-nonexistent': HIDDEN_LOOKS_NONEXISTENT,
  'whole-result-indistinguishable': HIDDEN_LOOKS_NONEXISTENT,

  'hints-visible-only': {
    how: 'The harness validates a program that misspells a hidden entry by one letter. No hint may name that entry.',
    requires: ['validate', 'catalog'],
    async onLanguage(subject) {
      const id = await hiddenId(subject);
      const reply = await subject.validate(subject.hidden().nearMiss);
      const { diagnostics } = reply.need('ValidateResponse');
      skipUnless(diagnostics.length > 0, 'The near miss earned no diagnostic.', 'hidden.nearMiss');
      const index = diagnostics.findIndex((diagnostic) => mentions(JSON.stringify(diagnostic), id));
      return index < 0
        ? kept(`No hint for a near miss names the hidden entry ${quote(id)}.`, answerOf(reply, '/diagnostics/0'))
        : broken(`A hint names the hidden entry ${quote(id)}.`, answerOf(reply, `/diagnostics/${index}`));
    },
  },

  'validation-confidential': {
    how: 'The harness validates a program that uses a hidden entry, and one that misspells it. Both must earn the same codes.',
    requires: ['validate', 'catalog'],
    async onLanguage(subject) {
      await hiddenId(subject);
      const exact = await subject.validate(usesHidden(subject));
      const misspelt = await subject.validate(subject.hidden().nearMiss);
      skipUnless(misspelt.at('/valid') === false, `The near miss got ${describe(misspelt)}.`, 'hidden.nearMiss');
      const codes = (reply: ObservedReply): unknown[] => [...new Set(reply.each('/diagnostics', 'code'))].sort();
      const spots = [answerOf(exact, '/diagnostics'), answerOf(misspelt, '/diagnostics')];
      return exact.at('/valid') === false && isSame(codes(exact), codes(misspelt))
        ? kept('Validation treats a hidden name as it treats a name that does not exist.', ...spots)
        : broken('Validation treats a hidden name otherwise than a name that does not exist.', ...spots);
    },
  },

  'authorize-at-execution': {
    how: 'The harness executes, without validating it, a program that uses an entry which the caller may not see. It must not succeed.',
    requires: ['execute', 'catalog'],
    async onLanguage(subject) {
      const id = await hiddenId(subject);
      const reply = await subject.execute(usesHidden(subject));
      return reply.at('/outcome/ok') === true
        ? broken(`A program that uses the hidden entry ${quote(id)} ran to success.`, answerOf(reply, '/outcome'))
        : kept(
            `A program that uses the hidden entry ${quote(id)} got ${describe(reply)}.`,
            answerOf(reply, '/outcome'),
          );
    },
  },

  'catalog-version-scoped': {
    how: 'A second caller changes an entry that the first may not see. The token of the first must stay as it was.',
    requires: ['catalog'],
    async onLanguage(subject) {
      subject.hook('changeHidden');
      const changeHidden = (await otherCaller(subject)).hook('changeHidden');
      const token = await subject.currentToken();
      const before = await subject.lookup('list', { limit: 1 });
      skipUnless(before.at('/catalog_version') === token, 'The token changes by itself, so a leak could not show.');
      await changeHidden();
      const after = await subject.lookup('list', { limit: 1 });
      const spots = [after, before].map((reply) => answerOf(reply, '/catalog_version'));
      return after.at('/catalog_version') === token
        ? kept('A change to a hidden entry left the token as it was.', ...spots)
        : broken('The token moved when an entry changed that this caller may not see.', ...spots);
    },
  },

  'unauthorized-ref-indistinguishable': {
    how: 'A second caller promotes a program that the first cannot see. Running its ref must get the same answer as running a ref that does not exist.',
    requires: ['execute', 'catalog'],
    async onLanguage(subject) {
      subject.hook('promote');
      const promoted = await (await otherCaller(subject)).hook('promote')();
      const seen = await subject.lookup('get', { id: promoted.ref });
      skipUnless(
        seen.error,
        'The first caller can see what the second promotes, so it may be allowed to run it.',
        'promote',
      );
      const forbidden = await subject.executeRef(promoted);
      return looksNonexistent(
        'Another caller’s ref',
        promoted.ref,
        forbidden,
        await subject.executeRef({ ...promoted, ref: UNKNOWN }),
      );
    },
  },

  'traces-protected': {
    how: 'A second caller runs and stores a program that uses an entry which the first may not see. The first must not get its trace.',
    requires: ['trace_fetch'],
    async onLanguage(subject) {
      const sample = usesHidden(subject);
      const run = await (await otherCaller(subject)).execute(sample, { store: true });
      skipUnless(run.hasStarted, `The other caller’s Run of hidden.uses got ${describe(run)}.`, 'hidden.uses');
      const reply = await subject.fetchTrace(run.at('/run_id'));
      const spots = [answerOf(reply, reply.error ? '/error' : '/trace'), answerOf(run, '/run_id')];
      return reply.at('/trace') === undefined
        ? kept(`Asking for another caller’s Run over a hidden entry got ${describe(reply)}.`, ...spots)
        : broken('A caller fetched the trace of a Run over an entry that it may not see.', ...spots);
    },
  },
};
