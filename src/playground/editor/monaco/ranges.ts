import type { Edit, Range } from '../../../text/text.ts';
import { monaco } from './api.ts';

export type Model = monaco.editor.ITextModel;

/** Turns offsets into Monaco's lines and columns. */
export function toRange(model: Model, { start, end }: Range): monaco.Range {
  return monaco.Range.fromPositions(model.getPositionAt(start), model.getPositionAt(end));
}

export function toEdit(model: Model, edit: Edit): monaco.languages.TextEdit {
  return { range: toRange(model, edit), text: edit.text };
}
