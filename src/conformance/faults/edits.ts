import type { BuiltInServer } from '../bindings/built-in.ts';
import type { Change, LogFault, MessageEdit, ProbeFault } from './fault.ts';
import type { SceneName } from './scenes.ts';

export const fault = (scene: SceneName, story: string, ...changes: Change[]): LogFault => ({ scene, story, changes });

const on =
  (server: BuiltInServer) =>
  (story: string, ...changes: Change[]): ProbeFault => ({ server, story, changes });
export const [harborview, logbook, tally] = [on('harborview'), on('logbook'), on('tally')];

export const set = (path: string, to: unknown): MessageEdit => ({ set: path, to });
export const remove = (path: string): MessageEdit => ({ remove: path });
export const move = (path: string, to: string): MessageEdit => ({ move: path, to });
export const reword = (within: string, text: string, to: string): MessageEdit => ({ within, text, to });

/** Turns an answer into a JSON-RPC error. */
export const carrierError = (code: number, message: string): MessageEdit[] => [
  remove('^/result'),
  set('^/error', { code, message }),
];

/** The Server's answers to one operation or method are edited. */
export const answers = (on: string, ...edits: MessageEdit[]): Change => ({ on, answers: edits });

/** The Server acts as if the requests of one operation were edited. */
export const hears = (on: string, ...edits: MessageEdit[]): Change => ({ on, hears: edits });

/** Only the second request of its sort meets the change. */
export const secondTime = (change: Change): Change => ({ ...change, nth: 2 });

/** The Server answers with a request error. */
export const refusal = (on: string, kind: string, message: string): Change =>
  answers(on, set('^/result/structuredContent', { error: { kind, message } }), set('^/result/isError', true));

/** The Server answers with a JSON-RPC error. */
export const protocolError = (on: string, message: string): Change => answers(on, ...carrierError(-32602, message));
