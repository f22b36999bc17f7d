import { EXTENSION_KEY, PILOTAGE_VERSION } from '../../../protocol/constants.ts';
import { isObject } from '../../../protocol/json.ts';
import { must, type LogCheck, type Observations } from '../../judging/check.ts';
import { isReserved } from '../../reading/calls.ts';
import type { ParsedLog } from '../../reading/index.ts';
import type { LoggedMessage } from '../../reading/messages.ts';
import { byCatalog } from '../../reading/runs.ts';
import type { ByRule } from '../method.ts';

/** Leaves out what a tester sent, which is nobody's fault. */
const byClient = <Sent extends LoggedMessage>(all: readonly Sent[]): Sent[] => all.filter(({ byTester }) => !byTester);

function* takesFreshKey({ runs }: ParsedLog): Observations {
  for (const group of byCatalog(byClient(runs))) {
    const drifted = new Map<unknown, (typeof group)[number]>();
    let previous: (typeof group)[number] | undefined;
    for (const run of group) {
      const key = run.args.at('idempotency_key');
      const refused = drifted.get(key.value) ?? previous;
      const isChanged = (name: string): boolean => run.args.at(name).json !== refused?.args.at(name).json;
      if (refused && (run.program?.json !== refused.program?.json || ['program_ref', 'input'].some(isChanged))) {
        const oldKey = refused.args.at('idempotency_key');
        const words = `After a request was refused for drift, the Client changed its program or its input, but kept the idempotency key ${key}.`;
        yield must(key.value !== oldKey.value, words, key, oldKey);
      }
      previous = key.exists && (run.status === 'catalog_drift' || run.status === 'promotion_drift') ? run : undefined;
      if (previous) drifted.set(key.value, run);
    }
  }
}

const freshKey = {
  how: 'After a request is refused for drift, the Client must not reuse its idempotency key with a different program, `program_ref` or input.',
  unchecked: 'A changed request is accepted if it has no key, or a key that some other earlier request used.',
  needs: 'a Client that changes a request with an idempotency key after a refusal for drift',
  observe: takesFreshKey,
};

/** The rules for Clients that a log can show to be broken. */
export const CLIENT_CHECKS: ByRule<LogCheck> = {
  'client-declares-extension': {
    how: 'If a Client uses Pilotage in a Session, its `initialize` request must have the extension identifier in `capabilities.extensions`.',
    unchecked: null,
    needs: 'the initialize request of a Client',
    *observe({ messages, calls }) {
      const using = new Set(calls.map(({ session }) => session));
      for (const { request } of byClient(messages).filter(
        ({ method, session }) => method === 'initialize' && using.has(session),
      )) {
        const settings = request.at('params', 'capabilities', 'extensions', EXTENSION_KEY);
        yield must(
          isObject(settings.value),
          `The Client uses Pilotage, and its initialize request does not declare ${EXTENSION_KEY}.`,
          settings,
        );
      }
    },
  },
  'discover-first': {
    how: 'The Client must have received a manifest before it makes any other Pilotage call. This is checked for each Session whose handshake is in the log.',
    unchecked: 'The harness does not judge whether the Client then follows everything that the manifest declares.',
    needs: 'a Client’s Session, including its handshake',
    *observe({ calls, surfaces, messages }) {
      const sources = [
        ...surfaces.map(({ from }) => from),
        ...messages.filter(
          ({ method, channel }) => method === 'resources/read' || (method === 'initialize' && channel === 'unanswered'),
        ),
        ...calls.filter(({ operation, channel }) => operation === 'discover' && channel === 'unanswered'),
      ];
      for (const call of byClient(calls).filter(({ operation, isWhole }) => isWhole && operation !== 'discover')) {
        const isInformed = sources.some(
          ({ index, session }) => index < call.index && session.server === call.session.server,
        );
        yield must(
          isInformed,
          `The Client called ${call.tool} before it had the manifest.`,
          call.request.at('params', 'name'),
        );
      }
    },
  },
  'higher-major-refused': {
    how: 'After a manifest with a higher major version, the Client must make no other Pilotage call in that Session.',
    unchecked: 'A later Session, in which the Client does not read the manifest again, is not judged.',
    needs: 'a Client that meets a Server of a higher major version',
    *observe({ surfaces, calls }) {
      for (const { manifest, from } of surfaces) {
        const version = manifest.at('pilotage');
        if (from.byTester || !(parseInt(version.text ?? '') > parseInt(PILOTAGE_VERSION))) continue;
        const declared =
          from.request.at('params', 'capabilities', 'extensions', EXTENSION_KEY, 'version').text ?? PILOTAGE_VERSION;
        const call = calls.find(
          ({ session, index, operation }) => session === from.session && index > from.index && operation !== 'discover',
        );
        if (parseInt(version.text ?? '') > parseInt(declared))
          yield must(
            !call,
            `The Server speaks Pilotage ${version}, and the Client went on to call ${call?.tool}.`,
            call?.request.at('params', 'name'),
            version,
          );
      }
    },
  },
  'guide-language-required': {
    how: 'Every call that a Client makes to `pilotage_get_guide` must have `language`.',
    unchecked: null,
    needs: 'a Client that asks for a guide',
    observe: ({ callsTo }) =>
      byClient(callsTo('learn')).map(({ args }) =>
        must(
          args.at('language').text !== undefined,
          'The Client asked for a guide without naming the Language.',
          args.at('language'),
        ),
      ),
  },
  'cursor-returned-unchanged': {
    how: 'Every cursor that a Client sends must be a `next_cursor` that it was given.',
    unchecked: 'The harness accepts a cursor from any earlier page, and not only from the previous page.',
    needs: 'a Client that reads a catalog in pages',
    *observe({ callsTo }) {
      const given = new Map<unknown, LoggedMessage>();
      let hasLostPage = false;
      for (const call of callsTo('lookup')) {
        const cursor = call.args.at('cursor');
        const latest = [...given.values()].at(-1)?.body.at('next_cursor');
        const isGiven = given.has(cursor.value);
        if (cursor.exists && !call.byTester && (isGiven || (call.isWhole && latest && !hasLostPage)))
          yield must(
            isGiven,
            `The Client sent the cursor ${cursor}, but the last cursor that it was given is ${latest}.`,
            cursor,
            latest,
          );
        hasLostPage ||= call.channel === 'unanswered';
        if (call.body.at('next_cursor').exists) given.set(call.body.at('next_cursor').value, call);
      }
    },
  },
  'exactly-one-runnable': {
    how: 'Every execute request of a Client must have either the program argument or a `program_ref`, but not both.',
    unchecked:
      'If a tool serves several Languages, the harness does not judge a request that has no program, or that has programs in two Languages.',
    needs: 'the tool list, and an execute request from a Client',
    observe: ({ runs }) =>
      byClient(runs)
        .filter(({ language }) => language?.argument('execute') !== undefined)
        .map(({ faults, args }) => {
          const fault = faults.find(({ about }) => about === 'runnable');
          return must(!fault, `The request ${fault?.words}.`, args);
        }),
  },
  'no-guessed-arguments': {
    how: 'Every argument of a call to a loop tool must be one that the tool lists or declares, or a reserved name.',
    unchecked:
      'If the Client guesses a name that happens to be listed or reserved, the harness cannot tell that the name was a guess. A call to a tool that several Languages share is judged only if it has the program argument of exactly one Language.',
    needs: 'the tool list, and a call to a loop tool from a Client',
    *observe({ calls }) {
      for (const { operation, language, args, program, tool } of byClient(calls)) {
        if (operation !== 'validate' && operation !== 'execute' && operation !== 'trace') continue;
        const schema = language?.tool(operation)?.at('inputSchema');
        if (!schema?.exists) continue;
        const argument = operation === 'trace' ? undefined : language?.argument(operation);
        const guess = args.keys.find(
          (key) => !isReserved(key) && key !== argument && !schema.at('properties', key).exists,
        );
        yield must(
          guess === undefined,
          `The Client sent "${guess}" to ${tool}, which neither lists nor declares such an argument.`,
          guess === undefined ? (program ?? args) : args.at(guess),
        );
      }
    },
  },
  'no-execute-while-invalid': {
    how: 'If the last validation of a program found an error, the Client must not execute that program while the catalog is unchanged.',
    unchecked:
      'The harness does not judge a program that was changed after its validation, although that program may still have the error.',
    needs:
      'a validation by a Client that either finds the program invalid or is followed by a request to execute the program',
    *observe({ runs, callsTo }) {
      const runAfter = new Map(byClient(runs).map((run) => [run.validation?.index, run]));
      for (const { index, body, byTester } of callsTo('validate')) {
        const [run, valid] = [runAfter.get(index), body.at('valid')];
        const isInvalid = valid.value === false;
        if (run || (isInvalid && !byTester))
          yield must(
            !(run && isInvalid),
            'The Client executed a program that it had been told is invalid.',
            run?.program,
            valid,
          );
      }
    },
  },
  'no-untraced-first-run': {
    how: 'A program that a Client has just validated must be run with a trace before it is run with `trace_level` set to `none`.',
    unchecked:
      'The log does not show whether anyone verified the earlier trace. A program whose validation is not in the log is not judged.',
    needs: 'a Client that validates a program and then executes it',
    *observe({ runs }) {
      const traced = new Set<string | undefined>();
      for (const { args, program, validation, isWhole, body, channel } of byClient(runs)) {
        const level = args.at('trace_level');
        if (validation && isWhole && !traced.has(program?.json))
          yield must(
            level.value !== 'none',
            'The Client turned the trace off for a program, although it had not yet seen a trace of that program.',
            level,
          );
        if (body.at('trace').exists || channel === 'unanswered') traced.add(program?.json);
      }
    },
  },
  'new-key-after-change': freshKey,
  'drift-recovery-fresh-key': freshKey,
};
