import type { CatalogEntry } from '../protocol/wire.ts';
import type { Grammar } from './colours.ts';
import type { Edit, Fix, Marker, Range } from './text.ts';

/** The entries of a live catalog. */
export type Entries = readonly CatalogEntry[];

/** What an editor needs to know of a Language, as plain functions of text and offset. What is left out is not offered. */
export interface LanguageSupport {
  /** Names the text to a screen reader: "Flow, as JSON". */
  readonly label: string;
  readonly grammar: Grammar;
  /** Lists what may be written at an offset, best first. The editor narrows the list by what has been typed. */
  readonly completions: (text: string, offset: number, catalog: Entries) => Completion[];
  readonly hover?: (text: string, offset: number, catalog: Entries) => Hover | undefined;
  /** Finds fixes for a diagnostic that brought no repair with it. */
  readonly fixes?: (text: string, marker: Marker, catalog: Entries) => Fix[];
  /** Gives the fixes to offer in place of a diagnostic's repairs, where those would lose what the author wrote. */
  readonly betterFixes?: (text: string, marker: Marker) => Fix[] | undefined;
  /** Lays the text out afresh, or says why it cannot. */
  readonly format?: (text: string) => Edit[] | EditRefusal;
  /** Lists where the steps are, by the ids that plan and trace give them. A step comes before those inside it. */
  readonly steps?: (text: string) => StepRange[];
  /** Writes a use of a catalog entry near an offset, or says why it cannot. `part` is the profile's own: an action, say. */
  readonly insert: (
    text: string,
    offset: number,
    catalog: Entries,
    id: string,
    part?: string,
  ) => Insertion | EditRefusal;
}

/** Why an edit cannot be made, in a sentence for the user. */
export interface EditRefusal {
  readonly refused: string;
}

/** One thing that may be written at the caret. */
export interface Completion {
  label: string;
  kind: 'keyword' | 'member' | 'operator' | 'path' | 'entry' | 'action' | 'event' | 'value' | 'skeleton';
  /** A few words of plain text. */
  detail?: string;
  /** Markdown. */
  documentation?: string;
  /** Replaces the word at the caret. */
  edit: Edit;
  /** Adds the comma that the entry before lacks. */
  comma?: Edit;
  /** What to select afterwards, counted in `edit.text`. If it is empty, there is more to complete there. */
  select?: Range;
}

export interface Hover {
  range: Range;
  markdown: string;
}

export interface StepRange extends Range {
  id: string;
}

export interface Insertion {
  edits: Edit[];
  /** Where the caret goes, counted in the edited text. */
  caret: number;
}

/** Keeps the words of a user or a Server from being read as Markdown, or as an address to link. */
export function plain(text: string): string {
  return text.replace(/[\\`*_[\]<>&#~|!@]|:(?=\/\/)|(?<=www)\./gi, '\\$&').replace(/\s+/g, ' ');
}
