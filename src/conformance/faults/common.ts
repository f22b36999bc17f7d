import { answers, fault, hears, remove, set } from './edits.ts';
import type { Change, LogFault, MessageEdit } from './fault.ts';
import type { SceneName } from './scenes.ts';

// The paths, edits and faults that several topics use.

export const LANGUAGE = '/languages/0';
export const inManifest = (story: string, ...edits: MessageEdit[]): LogFault =>
  fault('opening', story, answers('discover', ...edits));
export const inHandshake = (story: string, ...edits: MessageEdit[]): LogFault =>
  fault('opening', story, answers('initialize', ...edits));
export const [MANIFEST, GUIDE, CATALOG, VALIDATE, RUN, TRACE] = [
  'pilotage_manifest',
  'pilotage_get_guide',
  'pilotage_catalog',
  'validate_flow',
  'run_flow',
  'trace_run',
].map((name) => `/tools/name=${name}`);
export const tools = (...edits: MessageEdit[]): Change => answers('tools/list', ...edits);
export const inTools = (story: string, ...edits: MessageEdit[]): LogFault => fault('opening', story, tools(...edits));
export const inRun = (scene: SceneName, story: string, ...edits: MessageEdit[]): LogFault =>
  fault(scene, story, answers('execute', ...edits));
export const overlooks = (scene: SceneName, story: string, name: string): LogFault =>
  fault(scene, story, hears('execute', remove(`/${name}`)));
export const STEPS = '/trace/steps';
export const requires = (tool: string | undefined, ...names: string[]): MessageEdit =>
  set(`${tool}/inputSchema/required`, names);
export const READ_ONLY = { readOnly: true, destructive: false, openWorld: false };
export const answer = (structuredContent: object): MessageEdit[] => [
  set('^/result/structuredContent', structuredContent),
  set('^/result/isError', false),
];
