import type { PhrasingContent, RootContent } from 'mdast';
import type { ContentPage } from '../content/pages.ts';

export const PARTS = [
  { numeral: 'I', page: 'spec/part-1', normative: false },
  { numeral: 'II', page: 'spec/part-2', normative: true },
  { numeral: 'III', page: 'spec/part-3', normative: true },
  { numeral: 'IV', page: 'spec/part-4', normative: false },
] as const;
export const LEVELS = ['MUST', 'MUST NOT', 'SHOULD', 'SHOULD NOT', 'MAY'] as const;
export const PARTIES = ['Server', 'Engine', 'Client', 'Host', 'Model', 'Any'] as const;

export type Part = (typeof PARTS)[number];

/** Finds the Part that a page holds, if it holds one. */
export function partOn(pageId: string): Part | undefined {
  return PARTS.find(({ page }) => page === pageId);
}

/** A heading, or the top of a page. Every URL of the index is root-relative and lacks the base path. */
export interface Heading {
  /** `II 6.5` for a numbered section, else the page's short title. */
  ref: string;
  title: string;
  url: string;
}

export interface Section extends Heading {
  part: Part['numeral'];
  number: string;
}

export interface RequirementText {
  id: string;
  part: Part['numeral'];
  section: string;
  level: (typeof LEVELS)[number];
  party: (typeof PARTIES)[number];
  /** Set where the original states the rule, or a part of it, without a keyword. */
  keyword?: 'ours';
  text: string;
  /** The first sentence. */
  summary: string;
  url: string;
  vectors: string[];
  content: RootContent[];
}

export interface Term {
  term: string;
  id: string;
  url: string;
  heading: Heading;
  definition: PhrasingContent[];
  uses: Heading[];
}

export interface EditorsNote {
  title: string;
  url: string;
  heading: Heading;
  content: RootContent[];
}

/** Everything in the prose that can be pointed at. */
export interface SpecIndex {
  pages: ContentPage[];
  sections: Section[];
  requirements: RequirementText[];
  names: { name: string; url: string }[];
  terms: Term[];
  notes: EditorsNote[];
  /** The paths that `source:` links name. */
  sources: string[];
  /** The section and requirement anchors of each Part's page. */
  anchors: Record<string, string[]>;
}
