export type { ProgramEditor as FlowEditor } from './program-editor.ts';
