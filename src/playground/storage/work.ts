import type { Mode } from '../../protocol/constants.ts';

/** What a person has in the playground: the two texts, exactly as typed, and the mode. */
export interface Work {
  text: string;
  input: string;
  mode: Mode;
}

/** Where some work came from. `name` is that of the example, mission or file. */
export interface Origin {
  kind: 'example' | 'mission' | 'link' | 'file' | 'new';
  name?: string;
}

/** Work to be shown. Its text has LF line ends and no byte order mark, like the editor's. */
export interface Opened {
  work: Work;
  origin: Origin;
}
