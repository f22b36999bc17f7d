/** A numbered section of a normative Part, as the text cites it. */
export type SectionRef = `${'II' | 'III'} ${string}`;

export interface ShapeGroup {
  readonly id: string;
  readonly title: string;
  /** For each `$defs` name, the sections that give it its meaning. */
  readonly shapes: Readonly<Record<string, readonly SectionRef[]>>;
}

/** The order of the schema reference, and the one source of its links to the text and of the text's links back. */
export const SHAPE_GROUPS: readonly ShapeGroup[] = [
  {
    id: 'discovery',
    title: 'Discovery',
    shapes: {
      Manifest: ['II 5.1', 'II 6.1'],
      LanguageEntry: ['II 5.1', 'III 4'],
      LoopObject: ['III 4.3'],
      CapabilityDeclaration: ['II 4.2'],
      CapabilityValue: ['II 4.2'],
      CapabilitySettings: ['II 4.1'],
      Retention: ['II 6.6'],
      LanguageIdentifier: ['II 3.3'],
      VersionString: ['II 11.1'],
    },
  },
  {
    id: 'guides',
    title: 'Guides',
    shapes: { Guide: ['II 5.2'], GuideIndexResult: ['II 6.2'], GuideFetchResult: ['II 6.2'] },
  },
  {
    id: 'catalog',
    title: 'Catalog and risk',
    shapes: {
      CatalogEntry: ['II 5.4'],
      RiskHints: ['II 5.3'],
      CatalogListResult: ['II 6.3'],
      CatalogGetResult: ['II 6.3'],
      CatalogChangedResult: ['II 6.3'],
    },
  },
  {
    id: 'validation',
    title: 'Validation and plans',
    shapes: {
      ValidateResponse: ['II 6.4'],
      Diagnostic: ['II 5.5'],
      TextRange: ['II 5.5'],
      TextPosition: ['II 5.5'],
      Plan: ['II 5.6'],
      PlanStep: ['II 5.6'],
    },
  },
  {
    id: 'execution',
    title: 'Execution and traces',
    shapes: {
      ExecuteRequest: ['II 6.5'],
      ExecuteResponse: ['II 6.5'],
      Outcome: ['II 5.7'],
      Trace: ['II 5.8'],
      TraceStep: ['II 5.8'],
      Decision: ['II 5.8'],
      TraceFetchRequest: ['II 6.6'],
      TraceFetchResponse: ['II 6.6'],
    },
  },
  {
    id: 'binding',
    title: 'The MCP binding',
    shapes: {
      RequestError: ['III 7.2'],
      ProgramDeclaration: ['III 5'],
      InitializeMetaValue: ['III 3.2'],
      ManifestToolOutput: ['III 3.1'],
      GetGuideToolOutput: ['III 4.1'],
      CatalogToolOutput: ['III 4.2'],
      ValidateToolOutput: ['III 6'],
      ExecuteToolOutput: ['III 6'],
      TraceToolOutput: ['III 6'],
    },
  },
];

/** Lists the shapes that one section defines. */
export function shapesOf(section: string): string[] {
  return SHAPE_GROUPS.flatMap(({ shapes }) => Object.entries(shapes))
    .filter(([, sections]) => sections.some((ref) => ref === section))
    .map(([name]) => name);
}
