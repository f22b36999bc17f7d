import type { Notes } from './note.ts';

export const KEYS_NOTES: Notes = {
  'idempotent-replay': {
    title: 'A repeated request with the same key runs only once',
    reason:
      'An idempotency key is a string that the Client chooses to label one request, and a Server that declares `execute.idempotency` promises to honour it. When the answer to a program that sends a delivery notice is lost, the Client cannot tell whether it ran, and asks again. Unless the Server recognises the repeat, the recipient gets two notices, although the Client was promised that retrying was safe.',
    cases: [
      [
        'The repeat arrives while the first request is still running.',
        'The two are still one execution, and both get its result.',
      ],
      [
        'The first attempt failed halfway, with the status `partial`.',
        'The repeat gets that same failure, and nothing runs again. A fresh attempt needs a new key.',
      ],
      [
        'The repeat has another `trace_level`, or an `expected_catalog_version` that is now out of date.',
        'It still gets the first result. Neither member is part of what makes two requests the same.',
      ],
      [
        'The same program and input come with a new key, or with none.',
        'That is a new request, and the program runs again.',
      ],
    ],
    scene:
      'The Client sends one request twice with the same `idempotency_key`, and a new `run_id` means that the program ran twice. The second case shows that the right answer is not enough. There `world_status`, a tool of this Server, reads the count of messages sent before and after the repeat, and the count must not rise.',
  },
  'idempotency-conflict': {
    title: 'A key that is used again for a different request is an error',
    reason:
      'An idempotency key labels one request, so that a retry is not run twice. Suppose a Client dims a light to 20 and then reuses the key with the input 80. Replaying the first result would report success for a change that never happened, whereas an error shows the Client its mistake.',
    cases: [
      [
        'The key `evening-1` ran the stored program `lights_off`, and now comes with `"program_ref": "doors_locked"`.',
        'The Server answers with a request error, `{"error": {"kind": "idempotency_conflict", …}}`. It neither runs the new program nor replays the old result.',
      ],
      [
        'The key comes again with the same program and input, but another `trace_level`.',
        'That is no conflict. It is a repeat, and gets the first result.',
      ],
      [
        'The first request with the key was refused as invalid, and the key now comes with the repaired program.',
        'That is no conflict either, because a refusal is not recorded under its key.',
      ],
      [
        'The key comes again with the same program and input, but another `mode`, `test_run` or `context`.',
        'The specification does not name these three, so to the letter this is a repeat, and a mere trial could stand in for the real thing. This site’s Server treats it as a conflict, as its message below says.',
      ],
    ],
    scene:
      'The Client runs a program that turns a light on, with the key `evening-1`, and then sends a program that unlocks a door under the same key. In the second case only the input changes, from 40 to 60. The checker’s word “runnable” means the program, or the reference to a stored one.',
  },
  'deduplication-window': {
    title: 'A Server remembers a key for at least as long as it keeps Runs',
    reason:
      'The declared retention, which is how long the Server keeps the record of each Run (one execution of a program), is also a Client’s deadline for retrying safely. There is no separate setting for idempotency keys, the labels by which a Server recognises a retry. Nor is there an error for an expired key: a forgotten key looks new, so the program simply runs again and reports success. A Server that keeps Runs in a database for a day, and keys in a five-minute cache, sends a second delivery notice when a Client retries after an hour.',
    cases: [
      [
        'The retention is 24 hours, the Server restarts, and a retry arrives in the 23rd hour.',
        'The Server must still know the key, and answer with the first result. After 25 hours it may run the program again.',
      ],
      [
        'The retention is `session`, and a Client loses its session, opens a new one and retries.',
        'The key was owed only until the first session ended, so the program may run twice.',
      ],
      [
        'The request said `"store": false`, so its record cannot be fetched.',
        'The key must be remembered all the same. The period is the Language’s, and not that of this one Run.',
      ],
      [
        'A Server keeps only its 30 most recent keys, to save memory.',
        'The rule is broken as soon as it drops a key whose retention has not run out.',
      ],
    ],
    scene:
      'The Client sends one request twice with the same `idempotency_key`, as it would after losing the first answer. A new `run_id` means that the program ran twice. In the second case, other Runs take place between the two, and are not shown.',
  },
  'refusals-not-replayed': {
    title: 'A refused Run is not replayed under its key',
    reason:
      'An idempotency key is a label that a Client puts on a request, so that a retry gets the first result and has no second effect. A refused Run is a request that was stopped before execution began, with the status `validation_error`, `catalog_drift` or `promotion_drift`, and so has had no effect to protect. If the Server saved the refusal under the key, a Client that removed the cause and retried would keep getting the old refusal.',
    cases: [
      [
        'A request with the key `evening-1` is refused with `validation_error`, because its device does not exist, and is sent again once the device has been added.',
        'The Server must judge it afresh, and this time the program runs.',
      ],
      [
        'The same faulty request is sent twice, and nothing has changed.',
        'It is refused twice, and the rule is kept: the second refusal comes from a new check.',
      ],
      [
        'A Run starts, and fails halfway with the status `partial`.',
        'That is not a refusal. It may have had effects, so it is recorded under its key, and a repeat gets the same failure.',
      ],
    ],
    scene:
      'The first request is refused with `catalog_drift`, because its `expected_catalog_version` names an outdated state of the Server’s list of devices. The Client sends it again without that member, under the same idempotency key. The second request is in order (the checker says “sound”), so it must run and not get the old refusal.',
  },
};
