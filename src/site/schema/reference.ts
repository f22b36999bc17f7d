import { SHAPE_GROUPS, type SectionRef } from './sections.ts';
import { describeShapes, type Shape } from './shapes.ts';

export interface ReferenceGroup {
  readonly id: string;
  readonly title: string;
  readonly entries: readonly { readonly shape: Shape; readonly sections: readonly SectionRef[] }[];
}

/** Sorts the shapes of a schema file into the groups of the reference, and fails if the two disagree. */
export function schemaReference(file: unknown): ReferenceGroup[] {
  const shapes = describeShapes(file);
  const unplaced = shapes.find(({ name }) => !SHAPE_GROUPS.some((group) => name in group.shapes));
  if (unplaced) throw new Error(`The shape ${unplaced.name} has no section. Add it to src/site/schema/sections.ts.`);
  return SHAPE_GROUPS.map(({ id, title, shapes: placed }) => ({
    id,
    title,
    entries: Object.entries(placed).map(([name, sections]) => {
      const shape = shapes.find((candidate) => candidate.name === name);
      if (!shape) throw new Error(`The schema has no shape ${name}. Remove it from src/site/schema/sections.ts.`);
      return { shape, sections };
    }),
  }));
}
