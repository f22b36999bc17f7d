import type { Change, MessageEdit, Fault } from '../fault.ts';
import type { ScenarioCall, SceneName } from './scenes.ts';

/** A fault that shows in a wire log, with the scene in which to see it. */
export interface LogFault extends Fault {
  readonly scene: SceneName;
  /** A fault of the Client: it sends some requests edited, or not at all. */
  readonly slip?: Pick<Change, 'on' | 'when'> & { readonly sends: readonly MessageEdit[] | 'nothing' };
  /** A fault of the Client: it goes on where the scene ends. */
  readonly goesOn?: ScenarioCall;
}

export const fault = (scene: SceneName, story: string, ...changes: Change[]): LogFault => ({ scene, story, changes });

export const set = (path: string, to: unknown): MessageEdit => ({ set: path, to });
export const remove = (path: string): MessageEdit => ({ remove: path });
export const move = (path: string, to: string): MessageEdit => ({ move: path, to });
export const reword = (within: string, text: string, to: string): MessageEdit => ({ within, text, to });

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
export const protocolError = (on: string, message: string): Change =>
  answers(on, remove('^/result'), set('^/error', { code: -32602, message }));
