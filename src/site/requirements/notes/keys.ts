import type { Notes } from './note.ts';

export const KEYS_NOTES: Notes = {
  'idempotent-replay': {
    title: 'A repeated request with the same key runs only once',
    reason:
      'An idempotency key is a string that the Client chooses to label one request. When the answer to a program that sends a delivery notice is lost, the Client cannot tell whether it ran, and asks again. Unless the Server recognises the repeat, the recipient gets two notices, although the Client was promised that retrying was safe.',
    scene:
      'The Client sends one request twice with the same `idempotency_key`, as it would after losing the first answer. A new `run_id` means that the program ran twice.',
  },
  'idempotency-conflict': {
    title: 'A key that is used again for a different request is an error',
    reason:
      'An idempotency key labels one request, so that a retry is not run twice. Suppose a Client dims a light to 20 and then reuses the key with the input 80. Replaying the first result would report success for a change that never happened, whereas an error shows the Client its mistake.',
    scene:
      'The Client runs a program that turns a light on, with the key `evening-1`, and then sends a program that unlocks a door under the same key. Replaying the first result would report success for a door that was never unlocked. In the second case only the input changes, from 40 to 60.',
  },
  'deduplication-window': {
    title: 'A Server remembers a key for at least as long as it keeps Runs',
    reason:
      'An idempotency key lets the Server recognise a retry, and retention is how long it promises to keep the records of Runs. If that is a day, a Client may retry a lost request an hour later. A Server that has already forgotten the key takes the retry for new work, and the user gets every effect twice.',
    scene:
      'The Client sends one request twice with the same `idempotency_key`, as it would after losing the first answer. A new `run_id` means that the program ran twice. In the second case, other Runs take place between the two, and are not shown.',
  },
  'refusals-not-replayed': {
    title: 'A refused Run is not replayed under its key',
    reason:
      'An idempotency key exists to stop effects from happening twice, and a refused Run, one stopped before execution began, has had none. If the Server saved a `catalog_drift` refusal under the key, a Client that refreshed its catalog token and retried would keep getting the old refusal, although its request was now correct.',
    scene:
      'The first request is refused with `catalog_drift`, because its `expected_catalog_version` is stale, so nothing runs. The Client sends it again without that token, under the same idempotency key. The second request is in order (the checker says “sound”), so it must run and not get the old refusal.',
  },
};
