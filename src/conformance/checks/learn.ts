import { CLOSED_SETS_TOPIC } from '../../protocol/constants.ts';
import { isArray } from '../../protocol/json.ts';
import type { Guide } from '../../protocol/wire.ts';
import type { Probe } from '../probe.ts';
import { UNKNOWN, type LanguageChecks } from './check.ts';

async function indexedGuide(probe: Probe): Promise<Guide> {
  const guides = await probe.guides();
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
  async 'PIL-LEARN-INDEX-G'(probe, judge) {
    const reply = judge.action(await probe.learn());
    const guides = reply.items('/guides');
    const closedSets = guides.filter(({ topics }) => isArray(topics) && topics.includes(CLOSED_SETS_TOPIC));
    judge.without(
      'has a `body`',
      guides.filter(({ body }) => body !== undefined).map(({ id }) => id),
    );
    judge.includes('level `core`', reply.each('/guides', 'level'), 'core');
    const ids = closedSets.map(({ id }) => id);
    judge.holds('Exactly one guide', closedSets.length === 1, 'one guide', ids);
    judge.equal('level `reference`', closedSets[0]?.level, 'reference');
  },

  async 'PIL-LEARN-FETCH-G'(probe, judge) {
    const { id, format } = await indexedGuide(probe);
    const reply = judge.action(await probe.learn({ id }));
    const body = reply.at('/guide/body');
    judge.equal('was asked for', reply.at('/guide/id'), id);
    judge.holds('is a string', isInFormat(body, format), `a string of ${format ?? 'text/markdown'}`, body);
  },

  async 'PIL-LEARN-UNKNOWN-ID-B'(probe, judge) {
    judge.action(await probe.learn({ id: UNKNOWN }));
  },

  async 'PIL-LEARN-TOPIC-UNDECLARED-B'(probe, judge) {
    probe.needsUndeclared('guides.topic_fetch');
    const { id, topics } = await indexedGuide(probe);
    judge.action(await probe.learn({ id, topic: topics[0] ?? CLOSED_SETS_TOPIC }));
  },
};
