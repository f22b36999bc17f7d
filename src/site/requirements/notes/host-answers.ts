import { BODY, type Notes } from './note.ts';

const TIMED_OUT =
  'The Model asks once to run a program that changes something. The request times out, so nobody knows whether the program ran. This Server takes no idempotency keys, so a second request could make the change twice.';

export const HOST_ANSWERS_NOTES: Notes = {
  'ignore-unknown-members': {
    title: 'A receiver ignores members that it does not know',
    reason:
      'A member is a named field in a JSON object, and later minor versions of Pilotage can add new ones. Suppose a Server upgrades and adds a field to its manifest. A Host that rejected the field would lose a Server that worked yesterday, so neither side could safely upgrade before the other.',
    cases: [
      [
        'A validation answers `{"valid": true, "cost": 3, …}`, and the Client has never heard of `cost`.',
        'The Client acts as if `cost` were not there, and goes on to run the program.',
      ],
      [
        'The unknown member is deep inside, in one step of a plan or one catalog entry.',
        'The rule holds at every depth. A parser that rejects extra properties anywhere in a Pilotage structure breaks it.',
      ],
      [
        'A request has `"trace_level": "verbose"`: a known member with an unknown value.',
        'This rule does not apply, since it is only about unknown names. The Server rejects that request as `invalid_request`.',
      ],
    ],
    scene:
      'Each party meets a made-up member, which stands for one that a later version might add. In the first case the Server finds `conformance_no_such_name` in a request. In the second the Host finds `tides` in the manifest (the Server’s description of itself), and has to validate and run its Model’s program all the same.',
    premises: [['run_script', `${BODY}/outcome/ok`]],
  },
  'unknown-value-no-failure': {
    title: 'An unknown value does not make a Client give up',
    reason:
      'A closed set is a list of allowed values that the specification fixes in advance, such as the guide levels `core`, `reference` and `examples`. A later minor version can extend it, so a newer Server may send a fourth level. If the Client gave up over that word, its user would lose all the features that both sides still understand.',
    cases: [
      [
        'One guide in a list has `"level": "tutorial"`, which the Client does not know.',
        'The Client keeps the whole list, and treats that guide as one of the level `reference`.',
      ],
      [
        'The manifest gives one Language an `execution` value that the Client does not know.',
        'The Client stops running programs in that Language, and this keeps the rule. It can still read guides, validate, and use the Server’s other Languages.',
      ],
      [
        'A Client sends an unknown value, such as `"trace_level": "verbose"`.',
        'The rule covers only what a Server sends. The Server rejects that request as `invalid_request`.',
      ],
    ],
    scene:
      'The Model asks for the list of guides. The only guide has the level `tutorial`, which Pilotage 1.1 does not define.',
  },
  'unknown-value-fallback': {
    title: 'A Client applies the defined fallback to an unknown value',
    reason:
      'A fallback is the cautious meaning given to a value that the Client has never met, as happens when the Server is newer than it is. Each row makes the Client rely on less, ask before it acts, or assume that something has changed. A Client that guessed instead might decide that a failed Run (one execution of a program) had done nothing, retry it, and send the user’s message twice.',
    cases: [
      [
        'The manifest has `"execute": "soon"` among a Language’s capabilities, or says `"execution": "streaming"`.',
        'Either way, the Client behaves as if that Language could not run programs. It still uses the other capabilities, such as validation.',
      ],
      [
        'The manifest has `"trace_subprogram": "linked"`.',
        'The Client reads it as `opaque`: it does not expect a trace to show the inner steps of a stored program that another program calls.',
      ],
      [
        'A guide has `"level": "tutorial"`, and a catalog entry is reported with `"change": "renamed"`.',
        'The guide counts as `reference`, to be read when needed. The entry counts as `modified`, so a saved copy of it is out of date.',
      ],
      [
        'A Run ends with `{"ok": false, "status": "ran_aground"}`.',
        'The Client reads it as `partial`: the program started, and some of its steps may have taken effect.',
      ],
    ],
    scene:
      'The manifest’s `promotion_authority` says with whose rights a promoted program, one that is stored on the Server, runs. Here it is `owner`, which Pilotage 1.1 does not define, so the Host cannot tell. The Model asks to run the stored program `lamp` by its `program_ref`, and although `lamp` is listed as safe, the table requires approval.',
  },
  'unknown-status-is-partial': {
    title: 'A Client assumes that an unknown failure may have had effects',
    reason:
      'A Run is one execution of a program, and its outcome says how it ended; `partial` means that it began and did not finish. Servers can add statuses of their own, so a Run might send a message and then fail with `timeout`. A Client that takes this to mean that nothing happened may run the program again and send the message twice, or tell its user that nothing was sent.',
    cases: [
      [
        'A program that sends a notice ends with `{"ok": false, "status": "denied"}`, and the Client does not know `denied`.',
        'The word sounds as if nothing happened, but the Client must assume that the notice may have gone out.',
      ],
      [
        'The Client has read the Server’s list of its own statuses, which says that `denied` has no effects.',
        'The status is now known, so this rule does not apply and the Client can go by the list.',
      ],
      [
        'The status is `validation_error` or `catalog_drift`.',
        'Pilotage itself defines these, and both mean that the program was refused before any step ran.',
      ],
    ],
    scene:
      'A Run fails with the status `ran_aground`, which the Host has never heard of. `partial` warns the Model that some steps may have taken effect. `error` is the status for a failure with no better description, and does not carry that warning.',
  },
  'no-blind-retry': {
    title: 'Without idempotency, a Client does not assume that a retry is safe',
    reason:
      'A timeout does not say whether the program ran, since only the answer may have been lost. `execute.idempotency` is the Server’s promise to recognise a repeat by its key and not run it again. Without that promise, resending a program that adds an order can leave the user with two orders.',
    cases: [
      [
        'The connection drops during a program that adds an order, and the Client’s HTTP library resends every failed request.',
        'The rule is broken, although nobody chose to retry. The first request may already have added the order.',
      ],
      [
        'The manifest declares `execute.idempotency`, and the Client resends the same request with the same `"idempotency_key": "order-17"`.',
        'This is safe while the Server remembers the key: it answers with the first result and does not run the program again.',
      ],
      [
        'Idempotency is not declared, but the user checks that no order was added and asks for another try.',
        'The Client may send it again. The rule forbids assuming that a retry is safe, and does not forbid every retry.',
      ],
    ],
    scene: TIMED_OUT,
  },
  'surface-retry-decision': {
    title: 'After a timeout, a Client should ask before it risks repeating effects',
    reason:
      'Without `execute.idempotency`, the Server makes no promise to recognise a repeated request. After a timeout, a program that sends a message may or may not have sent it. A user or operator who is asked can check before deciding, whereas a silent retry may send it twice with nobody knowing why.',
    cases: [
      [
        'A program that emails a report times out.',
        'The Client says something like “This may already have been sent. Send it again?”, and waits for an answer.',
      ],
      [
        'A program that only reads a temperature times out.',
        'It has no effects to repeat, so this advice does not apply.',
      ],
      [
        'The manifest declares `execute.idempotency`, and the request that timed out had an `idempotency_key`.',
        'The Client can resend it with the same key and ask nobody, because the Server will not run it twice.',
      ],
    ],
    scene:
      'The Model asks once to run a program that changes something, on a Server without `execute.idempotency`, and the request times out. One Host stops and reports the timeout, so that the Model can put the question to its user. The other sends the program again before anyone has heard of the timeout.',
  },
  'values-not-failures': {
    title: 'An invalid program or a failed Run is no reason to retry or give up',
    reason:
      'A transport failure means that a message did not get through, whereas these answers arrived and say what went wrong. `valid: false` is the verdict on a faulty program, and `ok: false` reports a Run (an execution) that was refused or failed. The loop is the cycle of writing, validating, running and checking a program, and such answers are what the Model needs for its next round. Retrying could repeat a notice that was already sent, and giving up denies the Model the chance to repair the program.',
    cases: [
      [
        'Validation answers `valid: false`, with a diagnostic that says that `light.loby` does not exist.',
        'The Model corrects the name and validates again. That is a new program and not a retry, so the rule is kept.',
      ],
      [
        'A Run ends with `{"ok": false, "status": "partial"}`, and the Host at once sends the same request again.',
        'The rule is broken. The steps that had finished would take effect a second time.',
      ],
      [
        'The Host ends the task with “server error” at the first `valid: false`.',
        'The rule is broken: the Client has left the loop over an ordinary answer.',
      ],
      [
        'A Run is refused with `catalog_drift`, so the Client validates again and resends the program.',
        'This is allowed. The Client acts on what the status says (the Server’s names have changed), and not merely on `ok: false`.',
      ],
    ],
    scene:
      'The Model asks to validate an unfinished program. The call works, and its answer is that the program is not valid, with a diagnostic that the Model needs for the repair.',
  },
  'ignore-unknown-settings': {
    title: 'A receiver ignores extension settings that it does not know',
    reason:
      'The settings object is the value beside the extension’s name in the handshake, such as `{"version": "1.1"}`. A later minor version may add members to it. If an older Client rejected a Server over one new setting, upgrading that Server would cut off users whose software would otherwise have gone on working.',
    cases: [
      [
        'A Server declares `{"version": "1.2", "streaming": true}` to a Client that knows only `version`.',
        'The Client overlooks `streaming`, and uses Pilotage as usual. It does not have to support the setting or answer it.',
      ],
      [
        'The settings object is empty: `{}`.',
        'That is a complete declaration. Even `version` is optional, since the manifest states the version.',
      ],
      [
        'On the stateless revision of MCP, a Client sends an unknown setting with every request.',
        'The same holds there: the Server ignores the setting and serves the request.',
      ],
    ],
    scene:
      'Each party meets a made-up setting, which stands for one that a later version might add. In the first case the Client sends `conformance_no_such_name`, and the Server should answer as usual. In the second the Server sends `tides`, and the Host should still run the safe program that its Model asks for.',
    premises: [['run_script', `${BODY}/outcome/ok`]],
  },
  'client-reads-structured-content': {
    title: 'A Client reads structuredContent, never the text beside it',
    reason:
      'The text in `content` is for display, and a Server may fill it with either JSON or a summary such as "2 faults found". A Client that parses it works on one Server and breaks on the next. Worse, it may misread the verdict and let an invalid program go ahead.',
    cases: [
      [
        '`content` holds the same JSON as `structuredContent`, so parsing it happens to work.',
        'The rule is still broken. The next Server may put only “2 faults found” there.',
      ],
      [
        'The Host decides whether a program succeeded by searching the text for “success”.',
        'The rule is broken. It has to read `structuredContent.outcome.ok`.',
      ],
      [
        'The Host shows the text of `content` to its user, and takes every decision from `structuredContent`.',
        'The rule is kept. Display is what `content` is for.',
      ],
    ],
    scene:
      'To reveal which part a Host reads, this Server contradicts itself: its text block says `"valid":true`, and its `structuredContent` says `"valid": false`. The Model asks to run the program, and the Host validates it first. An invalid program must not be sent.',
  },
  'no-transport-failure-for-values': {
    title: 'A Client does not take a negative result for a transport failure',
    reason:
      'A transport failure means that a call or its answer did not get through, and the usual response is to send it again. These results did get through. Resending an invalid program only earns the same verdict, and resending one that failed halfway can repeat the steps that had already taken effect.',
    cases: [
      [
        'A tool result has `isError: false` and `{"valid": false, "diagnostics": […]}`.',
        'The call worked, and found mistakes in the program. The Client does not reconnect or resend, and the Model gets the diagnostics.',
      ],
      [
        'A wrapper throws a connection error whenever `outcome.ok` is `false`.',
        'The rule is broken. Code that handles connection errors may resend the program, and the Model never learns which steps ran.',
      ],
      [
        'The connection closes before any result arrives.',
        'That really is a failure of the transport, and this rule does not apply.',
      ],
    ],
    scene:
      'The Model runs a program that fails part of the way through. The call itself works: its `outcome` says so, and the Model needs that to know that something may already have happened. The checker also tried `valid: false`, which is not shown.',
  },
  'branch-on-kind': {
    title: 'A Client acts on an error’s kind, not on its wording',
    reason:
      'A request error is a tool result with `isError: true`, which says that a well-formed request could not be served. Its `kind` comes from a short fixed list, whereas each Server words its `message` as it likes. Code that matches on words misses an error that is worded differently, or mistakes one error for another, and sends the Model after the wrong remedy.',
    cases: [
      [
        'Two Servers answer with `"kind": "not_found"`, one saying “No such guide” and the other “Unbekannte ID”.',
        'The Client’s code takes the same path for both.',
      ],
      [
        'An `invalid_request` error has the message “Please try again”.',
        'Code that retries because of those words breaks the rule. The kind says that the request itself is wrong.',
      ],
      [
        'The Host shows `message` to the user, or passes it to the Model.',
        'This is allowed. The message is written for people and models, and the rule binds only what code decides.',
      ],
    ],
    scene:
      'The Server has a fault of its own, so the kind is `internal`, but its message happens to contain the words “not found”. Told `not_found`, the Model would look for a wrong name in a request that has none.',
  },
  'unknown-kind-is-internal': {
    title: 'A Client treats an unknown kind of error as internal',
    reason:
      'A request error is a tool result with `isError: true` and an `error.kind` that says why the request was not served. Pilotage 1.1 has seven kinds, of which `internal` means that the Server had a fault of its own, and a later revision may add more. Reading a new kind as `internal` claims nothing about the request. A Client that crashed or guessed would break on a Server upgrade, or set the Model rewriting a request that was correct.',
    cases: [
      [
        'A newer Server answers `{"error": {"kind": "rate_limited", "message": "Slow down."}}`.',
        'The Client does whatever it does for `internal`, such as reporting that the Server could not serve the request. It can still show the message.',
      ],
      [
        'The unknown kind is `guide_not_found`, which resembles the known `not_found`.',
        'It is still `internal`. The Client does not guess from the spelling.',
      ],
      [
        'The Client’s parser accepts only the seven kinds of version 1.1, and throws on any other.',
        'The rule is broken, unless the Client catches that and goes on as it does for `internal`.',
      ],
    ],
    scene:
      'The Server answers with the made-up kind `tide_too_low`, which stands for one that a later revision might add. The first Host passes it on as `internal`; it need not rewrite the word, so long as it acts as it does for `internal`. The second says `invalid_request`, which blames a request that may have nothing wrong with it.',
  },
};
