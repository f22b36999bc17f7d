import { BODY, type Notes } from './note.ts';

const TIMED_OUT =
  'The Model asks once to run a program that changes something. The request times out, so nobody knows whether the program ran. This Server takes no idempotency keys, so a second request could make the change twice.';

export const HOST_ANSWERS_NOTES: Notes = {
  'ignore-unknown-members': {
    title: 'A receiver ignores members that it does not know',
    reason:
      'The rule binds Servers as well as Clients, so the usual way to catch typing mistakes, a schema with `additionalProperties: false`, breaks it. A later minor version can add members (named fields of a JSON object), and a receiver cannot tell such a member from a mistake. That lets either side upgrade first, and it has a price: a sender gets no warning that a member had no effect, so an answer without an error does not show that the member was understood.',
    cases: [
      [
        'A Client that wants only a rehearsal sends `"dry_run": true`, although Pilotage calls that member `test_run`.',
        'The Server ignores `dry_run`, and runs the program for real. It has kept the rule.',
      ],
      [
        'A Client sends `"test_run": true` to a Server that does not offer test runs.',
        'The Server must not ignore this one. Pilotage defines the member, so it is an unsupported request and not an unknown name, and the answer is the error `invalid_request`.',
      ],
      [
        'A validation has a new member `cost` deep inside, in one step of its plan.',
        'The Client acts as if `cost` were not there. The rule holds at every depth.',
      ],
      [
        'A program is written in JSON, and one of its steps has a misspelt member.',
        'The Server may report that as a mistake. A program follows the grammar of its own Language, and is not a Pilotage structure.',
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
        'A catalog entry has a `kind` that the Client has never seen.',
        'This rule does not cover that. The Engine defines the kinds, and lists them in a guide. The rule is about the sets that the specification defines.',
      ],
      [
        'A Client sends an unknown value, such as `"trace_level": "verbose"`.',
        'The rule covers only what a Server sends. The Server rejects that request as `invalid_request`.',
      ],
    ],
    scene:
      'The Model asks for the list of guides. The only guide has the level `tutorial`, which Pilotage 1.1 does not define. This rule asks only that the list is not lost, so the first Host may hand on the word as it came. Reading it as `reference` is the subject of the next rule.',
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
      'The declaration alone does not make a retry safe. `execute.idempotency` is the Server’s promise to recognise a repeat by its `idempotency_key`, so the Client has to put a key in the first request, before anything has gone wrong, and send the same key again. In every other case a timeout leaves it unknown whether the program ran, since only the answer may have been lost, and resending a program that adds an order can leave the user with two orders.',
    cases: [
      [
        'The connection drops during a program that adds an order, and the Client’s HTTP library resends every failed request.',
        'The rule is broken, although nobody chose to retry. The first request may already have added the order.',
      ],
      [
        'Idempotency is declared, and the Client makes up a new key for each attempt.',
        'The Server sees two different requests, and adds two orders. With the same key, program and input, it would have answered with the first result, for as long as it remembers the key.',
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
      'A program “with effects” is any program that changes something, which is far more than the destructive ones that need approval. Adding a row to a table needs nobody’s approval, and yet doing it twice is wrong. After a timeout the row may or may not be there, and without `execute.idempotency` the Server will not recognise a repeat. Someone who is told can look before deciding. The specification leaves open who that is, and how they are asked.',
    cases: [
      [
        'The Host does not retry, but tells its Model only “timed out”, and the Model runs the program again without a word to anyone.',
        'The advice is not followed. It binds Host and Model together, so the Host does well to add that the program may already have run.',
      ],
      [
        'The user approved a program that emails a report, and its request then times out.',
        'That yes was for sending the report once. The Client asks a new question: “This may already have been sent. Send it again?”',
      ],
      [
        'A program that only reads a temperature times out.',
        'It has no effects to repeat, so this advice does not apply.',
      ],
    ],
    scene:
      'The Model asks once to run a program, on a Server without `execute.idempotency`. Its plan says that it changes something (`readOnly` is `false`) but destroys nothing, so it needs no approval. The request times out. The first Host sends nothing more, and gives its Model an error of kind `internal` with the message “Request timed out”. It does not add that the program may have run, so the advice is followed only if the Model then asks before it tries again, which the check does not see. The second Host sends the program again before anyone has heard of the timeout.',
    premises: [['validate_script', `${BODY}/plan/max_risk_hints/readOnly`]],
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
      'What is ignored is the one setting, and not the declaration around it: the other party still counts as speaking Pilotage. The settings object is the value beside the extension’s name, such as `{"version": "1.1"}`, and a later minor version may add to it. It follows that a setting can offer something but can never demand it, since an older receiver will carry on without a word.',
    cases: [
      [
        'A Client meets `{"version": "1.2", "streaming": true}`, cannot parse it, and quietly treats the Server as plain MCP.',
        'The rule is broken, although no error was raised. The user has lost validation and the check of risks over one word.',
      ],
      [
        'A Client declares `{"require_signed_plans": true}`, and the handshake succeeds.',
        'The Client has learnt nothing about that setting. A Server that has never heard of it has to answer in just the same way.',
      ],
      [
        'The settings say `"version": "1.2"`, and the manifest (the Server’s description of itself) says `"pilotage": "1.1"`.',
        'The manifest decides. Even `version` is optional among the settings, and `{}` is a complete declaration.',
      ],
    ],
    scene:
      'Each party meets a made-up setting, which stands for one that a later version might add. In the first case the Client sends `conformance_no_such_name`, and the Server should answer as usual. In the second the Server sends `tides`, and the Host should still run the safe program that its Model asks for.',
    premises: [['run_script', `${BODY}/outcome/ok`]],
  },
  'client-reads-structured-content': {
    title: 'A Client reads structuredContent, never the text beside it',
    reason:
      'Many MCP clients call `JSON.parse` on the first text block, and that works on every Server that repeats its JSON there. But a Pilotage Server may just as well write “2 faults found”, or send no text at all, and nothing tells the Client which it will get. So the text is not even a fallback: it is for display, and code that reads a verdict from it can let an invalid program go ahead.',
    cases: [
      [
        'A result has no `structuredContent`, and its text looks like the JSON of a successful validation.',
        'The Client does not take the program as validated. The Server has broken a rule of its own, and the text cannot stand in for the missing answer.',
      ],
      [
        'A result has `isError: true`, which on other MCP servers usually comes with text alone.',
        'The rule holds for errors too. The Client finds the cause in `structuredContent.error.kind`.',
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
      'The mistake usually lies in a helper that throws an exception whenever `ok` is `false`, as one would for an HTTP response. The exception lands in the code that handles lost connections, which sends the request again. But `ok: false` does not mean that nothing happened: a program can send a notice and then fail, and each resend sends another notice. The exception also discards the trace, the Server’s record of which steps ran, which is what the Model needs to finish the job.',
    cases: [
      [
        'A Run (one execution of a program) ends with `"ok": false`, in a result that has `isError: false`.',
        'The two do not conflict. `isError` says that the Server served the call, and `ok` says how the program fared. The Client hands the outcome and the trace to the Model.',
      ],
      [
        'The outcome is `{"ok": false, "status": "timeout", …}`.',
        'Despite the word, the transport worked. The program ran out of time on the Server, and the answer that says so has arrived.',
      ],
      [
        'A Host marks a Server as unreachable after five failed calls, and counts each `valid: false` as one.',
        'The rule is broken. A Model that needs six drafts would be cut off from a Server that answered every time.',
      ],
    ],
    scene:
      'The Model runs a program that fails part of the way through. The call itself works: its `outcome` says so, and the Model needs that to know that something may already have happened. The checker also tried `valid: false`, which is not shown.',
  },
  'branch-on-kind': {
    title: 'A Client acts on an error’s kind, not on its wording',
    reason:
      'The temptation comes when `kind` is less exact than the code would like. One kind covers several causes: `not_found` is the answer for a thing that never existed, one that has expired, and one that the caller may not see. The Client has to make do with that, and must not search the message to tell them apart. Each Server words its `message` as it likes, so code that matches on words works on one Server and picks the wrong remedy on the next.',
    cases: [
      [
        'A stored trace gives `not_found`, and the code looks for “expired” in the message to decide whether to run the program again.',
        'The rule is broken, even though the code looked at the kind first.',
      ],
      [
        'An `invalid_request` error has the message “Please try again”.',
        'Code that retries because of those words breaks the rule. The kind says that the request itself is wrong.',
      ],
      [
        'The Host passes the message to the Model, which reads it and corrects its request.',
        'This is allowed. The message is written for people and models, and the rule binds only what code decides.',
      ],
      [
        'The answer is a JSON-RPC error, such as `-32602`.',
        'It has no `kind`, and this rule does not apply. A request error is a tool result with `isError: true`, whose kind is in `structuredContent.error`.',
      ],
    ],
    scene:
      'The Server has a fault of its own, so the kind is `internal`, but its message happens to contain the words “not found”. Told `not_found`, the Model would look for a wrong name in a request that has none.',
  },
  'unknown-kind-is-internal': {
    title: 'A Client treats an unknown kind of error as internal',
    reason:
      'The rule prescribes no particular reaction, only that an unknown kind takes the same path through the Client as `internal`, the kind for a fault of the Server’s own. That is the one kind, of the seven in Pilotage 1.1, that claims nothing about the request. Any other guess sets the Model repairing something that may be right: hunting for another name after `not_found`, or rewriting its arguments after `invalid_request`. A later revision can therefore add a kind without misleading older Clients.',
    cases: [
      [
        'An execute request gets `{"error": {"kind": "rate_limited", …}}`, and the Client reasons that nothing can have run, and resends it.',
        'The rule is broken, unless it would resend after `internal` too. The Client does not know this kind, so it knows nothing of what ran.',
      ],
      [
        'The unknown kind is `guide_not_found`, which resembles the known `not_found`.',
        'It is still `internal`. The Client does not guess from the spelling.',
      ],
      [
        'The Client’s parser accepts only the seven kinds, and reports any other as a malformed response.',
        'The rule is broken. The response is a proper request error, and its `message` can still be shown.',
      ],
    ],
    scene:
      'The Server answers with the made-up kind `tide_too_low`, which stands for one that a later revision might add. The first Host passes it on as `internal`; it need not rewrite the word, so long as it acts as it does for `internal`. The second says `invalid_request`, which blames a request that may have nothing wrong with it.',
  },
};
