import { hashText } from '../protocol/hash.ts';
import { utf8Size, type JsonObject } from '../protocol/json.ts';
import { requestError } from '../protocol/results.ts';
import { quoteAll } from '../protocol/suggest.ts';
import type { GetGuideToolOutput, Guide } from '../protocol/wire.ts';
import type { GuideSource } from './language.ts';
import type { Runtime } from './runtime.ts';

/** Answers the index form, the fetch form or the topic form (II 6.2). */
export function learn(runtime: Runtime, { id, topic }: JsonObject): GetGuideToolOutput {
  const { name } = runtime.declaration;
  const sources = runtime.language.guides(runtime.environment.caller);
  const choices = `The guide ids are ${quoteAll(sources.map((source) => source.id))}.`;

  if (topic !== undefined && !runtime.declares('guides.topic_fetch')) {
    return requestError('invalid_request', `${name} serves whole guides only. Send id instead of topic. ${choices}`);
  }
  if (id === undefined) {
    if (topic !== undefined) return requestError('invalid_request', `A topic needs the id of its guide. ${choices}`);
    return { guides: sources.map((source) => describe(source, name)) };
  }

  const source = sources.find((candidate) => candidate.id === id);
  if (!source) return requestError('not_found', `No guide has that id. ${choices}`);
  const guide = describe(source, name);
  if (topic === undefined) return { guide: { ...guide, body: join(source.sections) } };

  const sections = source.sections.filter((section) => section.topic === topic);
  if (sections.length === 0) {
    return requestError('not_found', `That guide has no such topic. Its topics are ${quoteAll(guide.topics)}.`);
  }
  const body = join(sections);
  return { guide: { ...guide, size_bytes: utf8Size(body), body } };
}

function join(sections: GuideSource['sections']): string {
  return sections.map(({ text }) => text).join('\n\n');
}

/** Computes what an author could get wrong: the size, and a version that follows the content (guide-version-changes). */
function describe({ id, title, level, sections }: GuideSource, language: string): Guide {
  const body = join(sections);
  const topics = [...new Set(sections.map(({ topic }) => topic))];
  const version = hashText(`${title}\n${topics.join()}\n${body}`, 12);
  return { id, title, level, topics, language, version, size_bytes: utf8Size(body), format: 'text/markdown' };
}
