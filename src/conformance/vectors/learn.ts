import { CLOSED_SETS_TOPIC } from '../../protocol/constants.ts';
import { isArray } from '../../protocol/json.ts';
import type { Guide } from '../../protocol/wire.ts';
import type { Subject } from '../subject.ts';
import { UNKNOWN } from '../subject.ts';
import type { LanguageChecks } from './judge.ts';

async function indexedGuide(subject: Subject): Promise<Guide> {
  const guides = await subject.guides();
  const guide = guides.find(({ topics }) => topics.length > 0) ?? guides[0];
  if (!guide) throw new Error('The setup needs a guide, and the index is empty.');
  return guide;
}

/** Any string is Markdown or plain text. Of the other formats, only JSON can be told from its text. */
function isInFormat(body: unknown, format = 'text/markdown'): boolean {
  if (typeof body !== 'string') return false;
  try {
    if (/[/+]json\b/.test(format)) JSON.parse(body);
    return true;
  } catch {
    return false;
  }
}

export const LEARN_CHECKS: LanguageChecks = {
  async 'PIL-LEARN-INDEX-G'(subject, judge) {
    const reply = judge.action(await subject.learn());
    const guides = reply.items('/guides');
    const closedSets = guides.filter(({ topics }) => isArray(topics) && topics.includes(CLOSED_SETS_TOPIC));
    judge.without(
      'no-bodies',
      guides.filter(({ body }) => body !== undefined).map(({ id }) => id),
    );
    judge.includes('has-core', reply.each('/guides', 'level'), 'core');
    const ids = closedSets.map(({ id }) => id);
    judge.holds('one-closed-sets', closedSets.length === 1, 'one guide', ids);
    judge.equal('closed-sets-level', closedSets[0]?.level, 'reference');
  },

  async 'PIL-LEARN-FETCH-G'(subject, judge) {
    const { id, format } = await indexedGuide(subject);
    const reply = judge.action(await subject.learn({ id }));
    const body = reply.at('/guide/body');
    judge.equal('same-guide', reply.at('/guide/id'), id);
    judge.holds('body-format', isInFormat(body, format), `a string of ${format ?? 'text/markdown'}`, body);
  },

  async 'PIL-LEARN-UNKNOWN-ID-B'(subject, judge) {
    judge.action(await subject.learn({ id: UNKNOWN }));
  },

  async 'PIL-LEARN-TOPIC-UNDECLARED-B'(subject, judge) {
    subject.needsUndeclared('guides.topic_fetch');
    const { id, topics } = await indexedGuide(subject);
    judge.action(await subject.learn({ id, topic: topics[0] ?? CLOSED_SETS_TOPIC }));
  },
};
