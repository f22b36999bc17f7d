import { GUIDE_TOOL } from '../../../protocol/constants.ts';
import type { Subject } from '../../subject.ts';

const MOST_GUIDES = 5;

/** Fetches several topics, and asks for what a careless lookup takes for a real guide or Language. It judges nothing. */
export async function fetchTopicsAndNearMisses(subject: Subject): Promise<void> {
  const guides = (await subject.guides()).slice(0, MOST_GUIDES);
  for (const id of ['', 'constructor']) await subject.learn({ id });
  const language = `${subject.language.name.split('/')[0]}/987654321`;
  for (const id of [undefined, guides[0]?.id]) await subject.means.session.callTool(GUIDE_TOOL, { language, id });
  if (!subject.declares('guides.topic_fetch')) return;
  for (const { id, topics } of guides) {
    for (const topic of new Set([...topics.slice(0, 1), ...topics.slice(-1)])) await subject.learn({ id, topic });
  }
}
