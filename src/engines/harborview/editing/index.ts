// Help with the text of a flow, as plain functions of text and offset. Nothing here knows an editor.
export { completionsAt } from './completions.ts';
export type { Completion } from '../../../text/support.ts';
export type { Catalog } from './devices.ts';
export { quickFixes } from './fixes.ts';
export { formatEdits, formatValue } from '../../../text/format.ts';
export { hoverAt, type Hover } from './hover.ts';
export { locateDiagnostics, rangeOfPointer } from '../../../text/locate.ts';
export { insertDevice } from './new-steps.ts';
export { readJson, type Reading } from '../../../text/reader.ts';
export { rangeOfStep, stepAt } from './steps.ts';
export {
  applyEdits,
  normalizeText,
  positionAt,
  type Edit,
  type Finding,
  type Fix,
  type Range,
} from '../../../text/text.ts';
