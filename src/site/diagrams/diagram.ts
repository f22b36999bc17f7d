/** A figure of the site. In its text, `this` is code. */
export interface Diagram {
  readonly caption: string;
  readonly html: string;
  /** The same facts as a Markdown list, for readers that get no HTML. */
  readonly lines: readonly string[];
}
