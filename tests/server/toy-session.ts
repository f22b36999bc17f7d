import { openSession } from '../../src/server/index.ts';
import { toyServer } from '../support/toy.ts';

/** The status of a Run, or the kind of a request error. */
export const statusOf = (answer) => answer.error?.kind ?? answer.outcome.status;

/** Names the operations of a Session of the toy server. Each answer has been through JSON, as on any carrier. */
export function toyCalls(session) {
  const sent = async (answer) => JSON.parse(JSON.stringify(await answer));
  const tool = (name) => session.languages[0].tools.find((it) => it.name === name);
  return {
    session,
    run: (args, signal) => sent(session.execute('toy/1', args, signal)),
    check: (ops, signal) => sent(session.validate('toy/1', { ops }, signal)),
    fetch: (run_id) => sent(session.trace('toy/1', { run_id })),
    list: () => sent(session.lookup('toy/1', { verb: 'list' })),
    own: (name, args = {}, signal) => sent(session.callOwnTool('toy/1', tool(name), args, signal)),
  };
}

/** Opens a Session of a new toy server. `heard` lists what went to `onError`. */
export function openToy(overrides = {}, options = {}) {
  const { definition, state } = toyServer(overrides);
  const heard = [];
  return { ...toyCalls(openSession(definition, { onError: (error) => heard.push(error), ...options })), state, heard };
}

/** A promise, and the function that fulfils it. */
export function gate() {
  let open;
  return { passed: new Promise((resolve) => (open = resolve)), open };
}
