import { parseJson } from '../../protocol/json.ts';
import { CLOSED_SETS_TOPIC } from '../../protocol/constants.ts';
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
  return typeof body === 'string' && (!/[/+]json\b/.test(format) || parseJson(body) !== undefined);
}

export const LEARN_CHECKS: LanguageChecks = {
  async 'PIL-LEARN-INDEX-G'(subject, judge) {
    judge.action(await subject.learn());
    judge.keeps('no-bodies', 'guide-tool', /\/body$/);
    judge.keeps('has-core', 'core-guide-exists');
    judge.keeps('one-closed-sets', 'closed-sets-guide-exists', /\/guides$/);
    judge.keeps('closed-sets-level', 'closed-sets-guide-exists', /\/level$/);
  },

  async 'PIL-LEARN-FETCH-G'(subject, judge) {
    const { id, format } = await indexedGuide(subject);
    const reply = judge.action(await subject.learn({ id }));
    const body = reply.at('/guide/body');
    judge.keeps('same-guide', 'guide-tool', /\/guide\/id$/);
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
