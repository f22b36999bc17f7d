// Monaco, with only the features that a short program needs, each through its documented entry point.
import 'monaco-editor/features/bracketMatching/register';
import 'monaco-editor/features/codeAction/register';
import 'monaco-editor/features/codicon/register';
import 'monaco-editor/features/comment/register';
import 'monaco-editor/features/find/register';
import 'monaco-editor/features/hover/register';
// The list of suggestions comes with this entry point. The one named `suggest` has only their inline form.
import 'monaco-editor/features/inlineCompletions/register';
import 'monaco-editor/features/linesOperations/register';
import 'monaco-editor/features/snippet/register';
import 'monaco-editor/features/wordOperations/register';
import * as monaco from 'monaco-editor/editor';
import type { Edit, Range } from '../../../text/text.ts';

export { monaco };

export type Model = monaco.editor.ITextModel;

/** Monaco knows one language, whose colours and answers are those of the Language in use. */
export const LANGUAGE = 'program';

/** Turns offsets into Monaco's lines and columns. */
export function toRange(model: Model, { start, end }: Range): monaco.Range {
  return monaco.Range.fromPositions(model.getPositionAt(start), model.getPositionAt(end));
}

export function toEdit(model: Model, edit: Edit): monaco.languages.TextEdit {
  return { range: toRange(model, edit), text: edit.text };
}
