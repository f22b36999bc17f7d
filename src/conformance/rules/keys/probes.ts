import { isArray, isObject, isOneOf, type JsonObject } from '../../../protocol/json.ts';
import type { Sample } from '../../binding.ts';
import { allParts, answerOf, argumentOf, broken, describe, kept, watch, withVariations } from '../../judging/probe.ts';
import type { Observation, Probe } from '../../judging/probe.ts';
import { firstDifference, isSame, type ObservedReply } from '../../reply.ts';
import { appliesIf, skipUnless } from '../../skip.ts';
import { STALE_TOKEN, UNKNOWN, type Subject } from '../../subject.ts';
import { needsVisibleEffect } from '../effects/probes.ts';
import type { ByRule } from '../method.ts';
import { LATER_RUNS, runOthers } from '../storage/probes.ts';

const KEY = 'idempotency_key';
const [TWINS, TWIN_ROUNDS] = [4, 3];

/** Gives the same JSON value, with the members of each object in the opposite order. */
function reordered(value: unknown): unknown {
  if (isArray(value)) return value.map(reordered);
  if (!isObject(value)) return value;
  const members = Object.entries(value).map(([name, member]) => [name, reordered(member)]);
  return Object.fromEntries(members.reverse());
}

/** Gives inputs that differ from one in a single value, in the ways that a careless comparison overlooks. */
function nearInputs(input: unknown): unknown[] {
  if (typeof input === 'number') return [input + 1, String(input), ...(input === 0 || input === 1 ? [!!input] : [])];
  if (typeof input === 'boolean') return [!input, Number(input)];
  if (typeof input === 'string') return [`${input} `, input.toUpperCase()];
  if (isArray(input)) return [input.toReversed(), ...nearInputs(input.at(-1)).map((it) => input.with(-1, it))];
  const [name, member] = (isObject(input) && Object.entries(input).at(-1)) || [];
  return isObject(input) && name !== undefined ? nearInputs(member).map((it) => ({ ...input, [name]: it })) : [];
}

/** A started Run, and the means to send its key again. */
interface KeyedRun {
  readonly first: ObservedReply;
  readonly args: JsonObject;
  again(change?: JsonObject, sample?: Sample): Promise<ObservedReply>;
}

async function keyedRun(subject: Subject, sample: Sample = subject.sample('valid'), more = {}): Promise<KeyedRun> {
  const args = { [KEY]: subject.freshKey(), ...more };
  const first = await subject.execute(sample, args);
  skipUnless(first.hasStarted, `The first request with the key got ${describe(first)}.`, 'programs.valid');
  return { first, args, again: (change, other = sample) => subject.execute(other, { ...args, ...change }) };
}

/** A Server that is overloaded or out of order has given no answer to the request itself. */
function needsConsidered(reply: ObservedReply): void {
  const isAside = isOneOf(['internal', 'bounds_exceeded'], reply.at('/error/kind')) || reply.inMessage('/error');
  skipUnless(!isAside, `The request got ${describe(reply)}.`);
}

/** Judges the answer to a repeat. The trace is compared only where both requests asked for the same level. */
function isReplay(what: string, repeat: ObservedReply, first: ObservedReply, hasSameLevel = true): Observation {
  needsConsidered(repeat);
  const at = (pointer: string) => [answerOf(repeat, pointer), answerOf(first, pointer), argumentOf(repeat, KEY)];
  if (repeat.at('/run_id') !== first.at('/run_id') || !repeat.hasStarted) {
    const got = repeat.hasStarted ? 'a new Run' : describe(repeat);
    return broken(`${what} got ${got}, and not the first result.`, ...at(repeat.error ? '/error' : '/run_id'));
  }
  const parts = ['/outcome', '/output', ...(hasSameLevel ? ['/trace'] : [])];
  const part = parts.find((it) => !isSame(repeat.at(it), first.at(it)));
  if (part === undefined) return kept(`${what} got the first result.`, ...at('/run_id'));
  const evidence = `${what} got the first \`run_id\`, but a different ${part.slice(1)}.`;
  return broken(evidence, ...at(part + firstDifference(repeat.at(part), first.at(part))));
}

/** Sends a request that should run nothing, and watches the state if the binding can read it. */
async function idly(
  subject: Subject,
  what: string,
  send: () => Promise<ObservedReply>,
  judge: (reply: ObservedReply) => Observation,
): Promise<Observation> {
  if (!subject.given.state) return judge(await send());
  const { reply, change, readings } = await watch(subject, send);
  return change
    ? broken(`${what} ran: the state changed ${change}.`, argumentOf(reply, KEY), ...readings)
    : judge(reply);
}

async function plainRepeat(subject: Subject): Promise<Observation> {
  const { first, again } = await keyedRun(subject);
  const what = 'A repeat with the same key';
  const seen = await idly(subject, what, again, (reply) => isReplay(what, reply, first));
  if (seen.status === 'failed') return seen;
  subject.hook('state');
  await needsVisibleEffect(subject);
  return kept(`${what} got the first result, and had no second effect.`, ...seen.spots);
}

async function twins(subject: Subject): Promise<Observation> {
  const what = `One of ${TWINS} requests that were sent at once with one key`;
  for (let round = 0; round < TWIN_ROUNDS; round++) {
    const [sample, args] = [subject.sample('valid'), { [KEY]: subject.freshKey() }];
    const replies = await Promise.all(Array.from({ length: TWINS }, () => subject.execute(sample, args)));
    const first = replies.find(({ hasStarted }) => hasStarted);
    skipUnless(first, 'None of the requests started a Run.');
    for (const reply of replies) {
      const seen = isReplay(what, reply, first);
      if (seen.status === 'failed') return seen;
    }
  }
  return kept('Requests that were sent at once with one key all got the same Run.');
}

/** The repeats that differ from the first request in what the rule leaves out of the comparison. */
function alteredRepeats(subject: Subject): (() => Promise<Observation>)[] {
  let shared: Promise<KeyedRun> | undefined;
  const repeat = (what: string, alter: (sample: Sample) => Sample, change?: JsonObject) => async () => {
    const { first, again } = await (shared ??= keyedRun(subject));
    const send = () => again(change, alter(subject.sample('valid')));
    return idly(subject, what, send, (reply) => isReplay(what, reply, first, !change?.trace_level));
  };
  const withMember = (name: string, value: unknown) =>
    repeat(`A repeat with another \`${name}\``, (sample) => sample, { [name]: value });
  return [
    repeat('A repeat with its members in another order', (sample) => {
      const other = { ...sample, program: reordered(sample.program), input: reordered(sample.input) };
      appliesIf(JSON.stringify(other) !== JSON.stringify(sample), 'The request has no members to reorder.');
      return other;
    }),
    withMember('trace_level', 'none'),
    ...(subject.declares('trace_fetch') ? [withMember('store', true)] : []),
    ...(subject.declares('catalog') ? [withMember('expected_catalog_version', STALE_TOKEN)] : []),
  ];
}

async function repeatOf(subject: Subject, what: string, sample?: Sample, args?: JsonObject): Promise<Observation> {
  const { first, again } = await keyedRun(subject, sample, args);
  return idly(subject, what, again, (reply) => isReplay(what, reply, first));
}

async function repeatAfterChange(subject: Subject): Promise<Observation> {
  appliesIf(subject.declares('catalog'), 'There is no catalog to change.');
  const { first, again } = await keyedRun(subject, undefined, {
    expected_catalog_version: await subject.currentToken(),
  });
  await subject.changeCatalog();
  return isReplay('A repeat after the catalog had changed', await again(), first);
}

function isConflict(subject: Subject, what: string, first: ObservedReply, send: () => Promise<ObservedReply>) {
  return idly(subject, what, send, (reply) => {
    needsConsidered(reply);
    const spots = [answerOf(reply, reply.error ? '/error/kind' : '/run_id'), argumentOf(reply), argumentOf(first)];
    if (reply.error) return kept(`${what} got a request error.`, ...spots);
    const got = reply.at('/run_id') === first.at('/run_id') ? 'the first result' : describe(reply);
    return broken(`${what} got ${got}, and not a request error.`, ...spots);
  });
}

/** The rules of idempotency keys, tried as a Client in trouble would use them. */
export const KEY_PROBES: ByRule<Probe> = {
  'idempotent-replay': {
    how: 'The harness also repeats a request with the same idempotency key. It sends the request unchanged, several times at once, with its members in another order, and with other options. It also repeats a request after the catalog has changed, and after a Run that failed or was not stored. Each repeat must get the first result, and leave the state of the Engine as it was.',
    unchecked:
      'A race between two requests is tried only a few times, so a race condition that rarely occurs can be missed.',
    requires: ['execute.idempotency'],
    onLanguage: (subject) =>
      withVariations(
        () => plainRepeat(subject),
        () => twins(subject),
        ...alteredRepeats(subject),
        () => repeatOf(subject, 'A repeat of a Run that stopped halfway', subject.sample('secondStepFails')),
        () => repeatOf(subject, 'A repeat of a Run that failed', subject.sample('failsCleanly')),
        () => repeatOf(subject, 'A repeat of a Run with `store: false`', undefined, { store: false }),
        () => repeatOf(subject, 'A repeat of a Run with `trace_level: "none"`', undefined, { trace_level: 'none' }),
        () => repeatOf(subject, 'A repeat with the empty string for its key', undefined, { [KEY]: '' }),
        () => repeatAfterChange(subject),
      ),
  },

  'idempotency-conflict': {
    how: 'The harness also reuses the idempotency key of an earlier Run with another program, with inputs that differ in one value, and with another `program_ref`. Each of these requests must get a request error, and leave the state of the Engine as it was.',
    unchecked:
      'The harness reuses a key only within one Session and one Language. It does not judge a crash that is reported as a JSON-RPC error.',
    requires: ['execute.idempotency'],
    async onLanguage(subject) {
      const valid = subject.sample('valid');
      const { first, again } = await keyedRun(subject);
      const reuse = (what: string, sample: Sample, change?: JsonObject) => () =>
        isConflict(subject, `A request that reused a key with ${what}`, first, () => again(change, sample));
      const { readOnly, branching, secondStepFails, invalid } = subject.given.programs ?? {};
      const programs = [readOnly, branching, secondStepFails, invalid].flatMap((it) => (it ? [it.program] : []));
      const inputs = valid.input === undefined ? [{ [UNKNOWN]: true }] : nearInputs(valid.input);
      const seen = await withVariations(
        reuse('another program or input', subject.otherRun()),
        ...programs
          .filter((program) => !isSame(program, valid.program))
          .map((program) => reuse('another program', { ...valid, program })),
        ...inputs
          .filter((input) => !isSame(input, valid.input))
          .map((input) => reuse('another input', { ...valid, input })),
        async () => {
          const [promoted, args] = [await subject.hook('promote')(), { [KEY]: subject.freshKey() }];
          const byRef = await subject.executeRef(promoted, args);
          const { ref } = await subject.hook('promoteOther')();
          skipUnless(
            byRef.hasStarted && ref !== promoted.ref,
            'The harness needs two promoted programs with different refs, and a Run of the first.',
          );
          const send = () => subject.executeRef({ ...promoted, ref }, args);
          return isConflict(subject, 'A request that reused a key with another `program_ref`', byRef, send);
        },
      );
      // The check of the log holds this repeat to the first result, which a conflict must not have replaced.
      await again();
      return seen;
    },
  },

  'deduplication-window': {
    how: `The harness also repeats a request after ${LATER_RUNS} Runs with other idempotency keys. It makes fewer Runs if the binding has no program that is free of effects. If the retention is a duration, the harness repeats a request from a new Session of the same caller too. Neither repeat may start a new Run.`,
    unchecked: 'The harness neither waits for the end of the retention nor restarts the Server.',
    requires: ['execute.idempotency'],
    async onLanguage(subject) {
      const isRemembered = (when: string, repeat: ObservedReply, first: ObservedReply): Observation => {
        const spots = [answerOf(repeat, '/run_id'), answerOf(first, '/run_id'), argumentOf(repeat, KEY)];
        return repeat.hasStarted && repeat.at('/run_id') !== first.at('/run_id')
          ? broken(
              `The Server forgot an idempotency key ${when}, so repeating the request started a new Run.`,
              ...spots,
            )
          : kept(`A repeated key did not start a second Run ${when}.`, ...spots);
      };
      return withVariations(
        async () => {
          const { first, again } = await keyedRun(subject);
          const count = await runOthers(subject, () => ({ [KEY]: subject.freshKey() }));
          return isRemembered(`after ${count} Runs with other keys`, await again(), first);
        },
        async () => {
          const { first, args } = await keyedRun(subject);
          const later = await subject.inLaterSession();
          return isRemembered('in a new Session', await later.execute(subject.sample('valid'), args), first);
        },
      );
    },
  },

  'refusals-not-replayed': {
    how: 'The harness sends requests that the Server should refuse: with a stale catalog version, with an invalid program, and with a wrong input. It then corrects each request and sends it again with the same idempotency key. The corrected request must start a Run.',
    unchecked: 'The harness does not try to reuse a key after a request is refused for `promotion_drift`.',
    requires: ['execute.idempotency'],
    onLanguage(subject) {
      const afterRefusal = async (sample: Sample, flaw = {}): Promise<Observation> => {
        const args = { [KEY]: subject.freshKey() };
        const refused = await subject.execute(sample, { ...args, ...flaw });
        const isRefusal = refused.error === undefined && !refused.hasStarted;
        skipUnless(isRefusal, `The request that the harness expected to be refused got ${describe(refused)}.`);
        const again = await subject.execute(subject.sample('valid'), args);
        const spots = [answerOf(again, again.error ? '/error/kind' : '/outcome/status'), answerOf(refused, '/outcome')];
        if (again.hasStarted) return kept(`After ${describe(refused)}, the same key started a Run.`, ...spots);
        const isRecorded =
          again.at('/error/kind') === 'idempotency_conflict' ||
          again.at('/run_id') === refused.at('/run_id') ||
          (await subject.execute(subject.sample('valid'))).hasStarted;
        skipUnless(isRecorded, `programs.valid got ${describe(again)}.`, 'programs.valid');
        return broken(`A valid request got ${describe(again)}, because a refused Run had used its key.`, ...spots);
      };
      return withVariations(
        () =>
          allParts(
            async () => {
              appliesIf(
                subject.declares('catalog'),
                'The Language has no catalog, so no catalog version can be stale.',
              );
              return afterRefusal(subject.sample('valid'), { expected_catalog_version: STALE_TOKEN });
            },
            () => afterRefusal(subject.sample('invalid')),
          ),
        () => afterRefusal(subject.sample('valid'), { input: { [UNKNOWN]: true } }),
      );
    },
  },
};
