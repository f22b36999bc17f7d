import { memberOf, parseSyntax, stringOf } from '../../text/syntax.ts';
import type { Mode } from '../../protocol/constants.ts';

/** What a person has in the playground: the two texts, exactly as typed, and the mode. */
export interface Work {
  text: string;
  input: string;
  mode: Mode;
}

export const ORIGIN_KINDS = ['example', 'mission', 'link', 'file', 'new'] as const;

/** Where some work came from. `name` is that of the example, mission or file. */
export interface Origin {
  kind: (typeof ORIGIN_KINDS)[number];
  name?: string;
}

/** Work to be shown. Its text has LF line ends and no byte order mark, like the editor's. */
export interface Opened {
  work: Work;
  origin: Origin;
}

/** Names some work for a list or a file: by the `name` of its flow, or else by its origin. */
export function titleOf({ work, origin }: Opened): string {
  const name = stringOf(memberOf(parseSyntax(work.text).root, 'name'))?.trim() || origin.name || 'Untitled flow';
  return Array.from(name.slice(0, 160)).slice(0, 80).join('');
}
