import { answerOf, argumentOf, broken, describe, kept, type Probe } from '../../judging/probe.ts';
import type { ObservedReply } from '../../reply.ts';
import { skipUnless } from '../../skip.ts';
import { UNKNOWN } from '../../subject.ts';
import type { ByRule } from '../method.ts';

/** A log cannot tell a failed Run in the wrong channel from a fault of the Server. The binding knows which it is. */
const failedRunStaysOutOf = (channel: string, isIn: (reply: ObservedReply) => boolean): Probe => ({
  how: `The harness also runs the valid programs that the binding says will fail. The failure must not come as ${channel}.`,
  unchecked: null,
  requires: ['execute'],
  async onLanguage(subject) {
    const { secondStepFails, failsCleanly } = subject.given.programs ?? {};
    const spots = [];
    for (const sample of [secondStepFails, failsCleanly].filter((it) => it !== undefined)) {
      if ((await subject.validate(sample)).at('/valid') !== true) continue;
      const reply = await subject.execute(sample);
      if (isIn(reply))
        return broken(
          `A Run that failed was reported as ${channel}. It got ${describe(reply)}.`,
          answerOf(reply),
          argumentOf(reply),
        );
      if (reply.at('/outcome/ok') === false) spots.push(answerOf(reply, '/outcome'));
    }
    skipUnless(spots.length > 0, 'No valid program of the binding failed when it ran.', 'programs.failsCleanly');
    return kept('A Run that failed was reported by its outcome.', ...spots);
  },
});

/** The rules on error channels for which the harness has to know what a request deserves. */
export const ERROR_PROBES: ByRule<Probe> = {
  'no-error-for-program-or-run': failedRunStaysOutOf('an error', (reply) => reply.error !== undefined),
  'request-error-no-findings': failedRunStaysOutOf('a request error', (reply) => reply.at('/error/kind') !== undefined),

  'carrier-error-mapping': {
    how: 'The harness also calls a tool that does not exist, and then a method that does not exist. Each call must get a JSON-RPC error.',
    unchecked:
      'This probe sends no malformed JSON. The answer to malformed JSON is judged only if such a message is among the harness’s other requests, or in a saved log. JSON that is not a JSON-RPC request, such as `42`, is not judged.',
    async onServer({ session }) {
      const replies = { tool: await session.callTool(UNKNOWN), method: await session.request(UNKNOWN) };
      for (const [what, reply] of Object.entries(replies)) {
        if (!Number.isInteger(reply.inMessage('/error/code')))
          return broken(`A call to a ${what} that does not exist got no JSON-RPC error.`, {
            ...answerOf(reply),
            pointer: reply.inMessage('/error') === undefined ? '/result' : '/error',
          });
      }
      const spots = Object.values(replies).map((reply) => answerOf(reply));
      return kept('An unknown tool and an unknown method each got a JSON-RPC error.', ...spots);
    },
  },
};
