/** The path to the device of the innermost loop, which is also the one path that a call's `device` may be. */
export const ITEM_PATH = '$.item';

/** Every form that a path can take. */
export const PATH_FORMS: readonly { readonly form: string; readonly description: string }[] = [
  { form: '$.input.<field>', description: 'A field that the flow declares under `input`.' },
  { form: '$.steps.<id>.output', description: 'The output of a step that has finished.' },
  { form: '$.steps.<id>.output.<key>', description: 'One member of that output.' },
  { form: '$.world.time', description: 'The clock of the building, as a string `HH:MM`.' },
  { form: '$.world.occupancy', description: 'The number of people in the building.' },
  { form: ITEM_PATH, description: 'The id of the device that the innermost loop is visiting.' },
];

/** A path, taken apart. */
export type Path =
  | { readonly root: 'input'; readonly field: string }
  | { readonly root: 'steps'; readonly id: string; readonly key: string | undefined }
  | { readonly root: 'world'; readonly key: 'time' | 'occupancy' }
  | { readonly root: 'item' };

/** Tells a string that is meant as a path from a literal. */
export function isPath(text: string): boolean {
  return text.startsWith('$.');
}

const INPUT_PATH = /^\$\.input\.([^.]+)$/;
const STEP_PATH = /^\$\.steps\.(.+?)\.output(?:\.([^.]+))?$/s;

/** Takes a path apart, unless it is malformed. A step id may hold dots; a field or a key may not. */
export function parsePath(text: string): Path | undefined {
  if (text === ITEM_PATH) return { root: 'item' };
  if (text === '$.world.time') return { root: 'world', key: 'time' };
  if (text === '$.world.occupancy') return { root: 'world', key: 'occupancy' };
  const [, id, key] = STEP_PATH.exec(text) ?? [];
  if (id !== undefined) return { root: 'steps', id, key };
  const [, field] = INPUT_PATH.exec(text) ?? [];
  return field === undefined ? undefined : { root: 'input', field };
}

/** Writes the path to a step's output, or to one member of it. */
export function stepPath(id: string, key?: string): string {
  return key === undefined ? `$.steps.${id}.output` : `$.steps.${id}.output.${key}`;
}
