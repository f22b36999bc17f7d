import { BODY, type Notes } from './note.ts';

const TIMED_OUT =
  'The Model asks once to run a program that changes something. The request times out, so nobody knows whether the program ran. This Server takes no idempotency keys, so a second request could make the change twice.';

export const HOST_ANSWERS_NOTES: Notes = {
  'ignore-unknown-members': {
    title: 'A receiver ignores members that it does not know',
    reason:
      'A member is a named field in a JSON object, and later minor versions of Pilotage can add new ones. Suppose a Server upgrades and adds a field to its manifest. A Host that rejected the field would lose a Server that worked yesterday, so neither side could safely upgrade before the other.',
    scene:
      'Each party meets a member that Pilotage 1.1 does not define, as it might from a later version. The Server finds one in a request. The Host finds `tides` in the manifest, and its Model then asks to run a safe program.',
    premises: [['run_script', `${BODY}/outcome/ok`]],
  },
  'unknown-value-no-failure': {
    title: 'An unknown value does not make a Client give up',
    reason:
      'A closed set is a list of allowed values fixed in advance, but a later minor version can extend it. A newer Server might report a new sort of change for one catalog entry. If the Client gave up over that word, its user would lose all the features that both sides still understand.',
    scene:
      'The Model asks for the list of guides. The only guide has the level `tutorial`, which Pilotage 1.1 does not define.',
  },
  'unknown-value-fallback': {
    title: 'A Client applies the defined fallback to an unknown value',
    reason:
      'A fallback is the cautious meaning given to a value that the Client has never met. If a Run fails with an unfamiliar status, for example, the Client assumes that some steps may have taken effect. A Client that guessed that nothing had happened might retry, and send the user’s message twice.',
    scene:
      'The manifest’s `promotion_authority` says with whose rights a stored program runs. Here it is `owner`, a value that Pilotage 1.1 does not define, so the Host cannot tell. The Model asks to run the stored program `lamp`, whose entry looks safe.',
  },
  'unknown-status-is-partial': {
    title: 'A Client assumes that an unknown failure may have had effects',
    reason:
      'Servers can add statuses of their own, so a Client will sometimes meet an unfamiliar one. A Run might send a message and then fail with `timeout`. A Client that takes this to mean that nothing happened may run the program again and send the message twice, or tell its user that nothing was sent.',
    scene:
      'A Run fails with the status `ran_aground`, which the Host has never heard of. The Host cannot know whether some steps took effect. `partial` warns the Model that they may have.',
  },
  'no-blind-retry': {
    title: 'Without idempotency, a Client does not assume that a retry is safe',
    reason:
      'A timeout does not say whether the program ran, since only the answer may have been lost. `execute.idempotency` is the Server’s promise to recognise a repeat by its key and not run it again. Without that promise, resending a program that adds an order can leave the user with two orders.',
    scene: TIMED_OUT,
  },
  'surface-retry-decision': {
    title: 'After a timeout, a Client should ask before it risks repeating effects',
    reason:
      'Without `execute.idempotency`, the Server makes no promise to recognise a repeated request. After a timeout, a program that sends a message may or may not have sent it. A user or operator who is asked can check before deciding, whereas a silent retry may send it twice with nobody knowing why.',
    scene: TIMED_OUT,
  },
  'values-not-failures': {
    title: 'An invalid program or a failed Run is no reason to retry or give up',
    reason:
      'A transport failure means that a message did not get through, whereas these answers arrived and say what went wrong. An outcome with `ok: false` may come from a program that sent a notice before its next step failed. Retrying automatically could send the notice again, and giving up denies the Model the chance to repair the program.',
    scene:
      'The Model asks to validate an unfinished program. The call works, and its answer is that the program is not valid, with a diagnostic that the Model needs for the repair.',
  },
  'ignore-unknown-settings': {
    title: 'A receiver ignores extension settings that it does not know',
    reason:
      'The settings object is the value beside the extension’s name in the handshake, such as `{"version": "1.1"}`. A later minor version may add members to it. If an older Client rejected a Server over one new setting, upgrading that Server would cut off users whose software would otherwise have gone on working.',
    scene:
      'Each party meets a made-up setting, which stands for one that a later version might add. In the first case the Client sends `conformance_no_such_name`, and the Server should answer as usual. In the second the Server sends `tides`, and the Host should still run the safe program that its Model asks for.',
    premises: [['run_script', `${BODY}/outcome/ok`]],
  },
  'client-reads-structured-content': {
    title: 'A Client reads structuredContent, never the text beside it',
    reason:
      'The text in `content` is for display, and a Server may fill it with either JSON or a summary such as "2 faults found". A Client that parses it works on one Server and breaks on the next. Worse, it may misread the verdict and let an invalid program go ahead.',
    scene:
      'The Server’s answer to a validation contradicts itself: the text block calls the program valid, and `structuredContent` calls it invalid. The Model asks to run the program anyway, and the Host validates it once more for itself.',
    premises: [['validate_script', '/result/content/0/text']],
  },
  'no-transport-failure-for-values': {
    title: 'A Client does not take a negative result for a transport failure',
    reason:
      'A transport failure means that a call or its answer did not get through, and the usual response is to send it again. These results did get through. Resending an invalid program only earns the same verdict, and resending one that failed halfway can repeat the steps that had already taken effect.',
    scene:
      'The Model runs a program whose second step fails. The call itself works: its answer says how far the Run got, and the Model needs that to know what has already happened.',
  },
  'branch-on-kind': {
    title: 'A Client acts on an error’s kind, not on its wording',
    reason:
      'The `kind` comes from a short fixed list, whereas each Server words its `message` as it likes. One may write "No such guide" and another "Unknown id" for the same `not_found`. Code that matches on words misses one of them, or mistakes a different error for it, and sends the Model after the wrong remedy.',
    scene:
      'The Server refuses a request with the kind `unsupported`, but its free-text message happens to contain the words “not found”. Told `not_found`, the Model would look for a wrong name in its request, when the Server does not support what it asked for.',
  },
  'unknown-kind-is-internal': {
    title: 'A Client treats an unknown kind of error as internal',
    reason:
      'A later minor revision of Pilotage may add kinds of error, so an older Client can meet one that it has never seen. Reading it as `internal`, a fault on the Server’s side, gives every Client the same fallback. One that crashes or guesses would break on a Server upgrade, or set the Model rewriting a request that was correct.',
    scene:
      'The Server answers with an error of the made-up kind `tide_too_low`, which stands for one that a later revision might add. `internal` tells the Model that the Server had a problem, whereas `invalid_request` tells it to rewrite a request that may have nothing wrong with it.',
  },
};
