import { BODY, type Notes } from './note.ts';

export const ERRORS_NOTES: Notes = {
  'carrier-error-no-findings': {
    title: 'A carrier error holds no findings about a program',
    reason:
      'The carrier is the protocol that transports messages, here MCP, so a carrier error is a JSON-RPC error. Findings are the problems that the Server discovers when it checks a program. Client software often handles JSON-RPC errors itself, by retrying or giving up. If the news that a device name is misspelt travels inside one, the Model may never see it, and cannot make a simple repair.',
    cases: [
      [
        'The message is cut off in mid-JSON, or calls the unknown tool `run_flwo`.',
        'A JSON-RPC error is right. The first is malformed and the second cannot be routed, so no program was examined.',
      ],
      [
        'The message is sound, but the query text in it, `count from from`, cannot be parsed.',
        'That is a finding, and belongs in `diagnostics`. A malformed program is not a malformed message.',
      ],
      [
        'The Server sends the error `-32602` with no `data`, and the message “Unknown device in step 1”.',
        'The rule is broken. A finding in the error’s text counts too.',
      ],
    ],
    scene:
      'The program misspells `light.lobby` as `light.loby`. The message itself is well formed and reaches its tool, so the finding belongs in the `diagnostics` of an ordinary result.',
  },
  'request-error-no-findings': {
    title: 'An invalid program or a failed Run is not a request error',
    reason:
      'A request error is a tool result with `isError: true` and an `error` object, and says that the Server could not serve the request. A Run, one execution of a program, that switches on a light and then fails was served, and has changed something. Reporting it as a request error hides how far it got, and may lead the Client to retry and repeat its effects.',
    cases: [
      [
        'A program names a device that does not exist, and the Server answers with the error `not_found`.',
        'The rule is broken. The program is invalid, so the answer is `"valid": false` with a diagnostic.',
      ],
      [
        'The Client asks to run a stored program by a `program_ref` that does not exist.',
        'Here `not_found` is right, since there is no program to judge or run.',
      ],
      [
        'The validator itself crashes before it reaches a verdict.',
        'The request error `internal` is right. It reports a fault of the Server, and not of the program.',
      ],
    ],
    scene:
      'In the first case, the Server finds that `light.loby` is misspelt, which belongs in `diagnostics`. In the second, a valid query starts and finds no rows to average, which belongs in the Run’s `outcome`.',
  },
  'findings-not-converted': {
    title: 'Findings travel as diagnostics, never as errors',
    reason:
      'A Server that finds a mistake in a program has done what it was asked, and its diagnostics say what is wrong and where. A carrier error is a JSON-RPC error, and a request error is a tool result with `isError: true`. Software between the Server and the Model often deals with both by retrying or giving up. Sent as an error, a finding such as “unknown column” may never reach the Model, which needs it to repair the program.',
    cases: [
      [
        'A validation finds three errors in a program.',
        'The response has `isError: false`, `"valid": false` and three diagnostics. “Successful” means that the check was made, and not that the program passed.',
      ],
      [
        'The Server’s SQL parser throws an exception on a syntax error in the query.',
        'The Server must turn it into a diagnostic, and not let it escape as an error.',
      ],
      [
        'The validator crashes, or reaches its limit on a huge program.',
        'There is no finding to convert. The request errors `internal` and `bounds_exceeded` are for those cases.',
      ],
    ],
    scene:
      'The Client asks to run a program that misspells `light.lobby` as `light.loby`. The Server validates every program before running it, and what it finds then belongs in `diagnostics` too.',
  },
  'program-faults-are-diagnostics': {
    title: 'A fault in a program is a diagnostic, not a schema failure',
    reason:
      'Diagnostics are the validator’s structured findings, each with a code and the place of the fault. If a step names a device that does not exist, they lead the Model to that step so that it can mend it. A call that fails the tool’s `inputSchema` is turned away with a JSON-RPC error before the validator sees it, so the Client has no findings to pass on.',
    cases: [
      [
        'A step inside `flow` lacks its `id`, or `steps` is a number.',
        'The Server must answer with diagnostics, although a JSON Schema could have caught either. What lies inside the program is for the validator.',
      ],
      [
        'The tool’s `inputSchema` lists the known devices in an `enum`, and the Server enforces it.',
        'The rule is broken as soon as a program names another device. A broad schema such as `{"type": "object"}` avoids that.',
      ],
      [
        'The call to `validate_flow` has no `flow` argument at all.',
        'The rule does not apply. The call itself is malformed, and gets a JSON-RPC error.',
      ],
    ],
    scene:
      'The program misspells the device `light.lobby` as `light.loby`. The call itself is well formed: only the content of `flow` is wrong.',
  },
  'no-protocol-error-for-values': {
    title: 'A wrong value is never answered with a JSON-RPC error',
    reason:
      'The loop tools are those that validate a program, execute it, or fetch the record of an execution. A fault of value asks for something unknown, and a fault of eligibility for something that this Server does not offer. A JSON-RPC error would tell the Client that its message was broken, which it was not. A tool result can say what to do next: `not_found`, for example, tells the Client to look a name up again.',
    cases: [
      [
        '`program_ref`, the id of a stored program, names one that does not exist.',
        'The answer is a tool result with `isError: true` and the kind `not_found`.',
      ],
      [
        'A Server can either run a program now or install it, and the call has no `mode` to say which.',
        'The answer is a tool result of kind `invalid_request`. The tool’s schema does not require `mode`, so this is not a missing required member.',
      ],
      [
        'The call has `"test_run": true`, and the Server offers no test runs.',
        'That is a fault of eligibility, and also gets `invalid_request` in a tool result.',
      ],
      [
        'The `input` does not fit the program, or the catalog has changed since the program was checked.',
        'Neither is a JSON-RPC error, and neither has `isError: true`. The Server refuses the Run, with the status `validation_error` or `catalog_drift`.',
      ],
      [
        'The call has `"trace_level": 3`, a number in place of a string.',
        'A JSON-RPC error is right, because the JSON type is wrong.',
      ],
    ],
    scene:
      '`trace_level` chooses how much detail is recorded of an execution, and `verbose` is not one of its values. Both sides refuse the call, but only the first does so in a tool result, with a `kind` that code can act on.',
  },
  'structured-content': {
    title: 'A Server puts its response in structuredContent',
    reason:
      'Many MCP tools answer with JSON in a text block, and treat `structuredContent` as an extra. Here it is the only copy that counts, because a Client is forbidden to parse the text. “Exactly” means that the members of the response, such as `valid`, stand at its top level under their own names. If a framework wraps or renames them, a person who reads the text sees nothing wrong, while the Client’s code finds no verdict at all.',
    cases: [
      [
        'A framework wraps whatever a tool returns, so that `structuredContent` is `{"result": {"valid": true, "diagnostics": []}}`.',
        'The rule is broken, even if the tool’s `outputSchema` describes the wrapper. A Client looks in the same place on every Server.',
      ],
      [
        'The serialiser drops empty arrays, so a faultless program gets no `diagnostics`.',
        'The rule is broken. The member is mandatory, and has to be sent as `[]`.',
      ],
      [
        'The right JSON is sent, but only as a string in a text block of `content`.',
        'The rule is broken, although MCP itself allows such a result.',
      ],
    ],
    scene:
      'The program is valid, and both sides say so in `structuredContent`. On the second, a Client that reads `valid` finds nothing, and may send the Model off to repair a correct program.',
    premises: [['validate_flow', `${BODY}/isValid`]],
  },
  'text-content': {
    title: 'A tool result should also have one text block',
    reason:
      'The text block may be all that the Model reads, because some hosts show only `content`, while a Client’s code reads only `structuredContent`. So the text has to be a copy or a summary of that same answer, and never a second source. A Server that writes the two separately can tell the code that a program is invalid and the Model that it is fine. The whole JSON is the safer choice where the Model needs details, such as which step to repair.',
    cases: [
      [
        'A validation finds two errors, and the text says only “Invalid: 2 errors”.',
        'The advice is followed, but a Model that sees only the text cannot tell what to repair. The specification leaves it to the Server how much a summary says.',
      ],
      [
        'To be helpful, the Server sends a summary in one text block and the JSON in a second.',
        'The advice is not followed. It asks for one block, with one or the other.',
      ],
      [
        'The Server sends the JSON today, and a summary after an update.',
        'The advice is followed both times. Nothing announces which form is in use, which is why a Client must never parse the text.',
      ],
      [
        'The text adds “Did you mean `light.lobby`?”, which is nowhere in `structuredContent`.',
        'That is no longer a summary, and a Client’s code will never see it. The place for it is the `hint` of the diagnostic.',
      ],
    ],
    scene:
      'The program misspells `light.lobby`. Both sides have exactly one text block, and `structuredContent` says that the program is invalid. Compare `valid` inside the text: on the second side, a Model that is shown only `content` is told that all is well.',
  },
  'findings-are-not-errors': {
    title: 'An invalid program or a failed Run leaves isError false',
    reason:
      'In Pilotage, `isError` says that a request could not be served, and a Server that reports a failure in the program has served it. A Run is one request to execute a program, and it is refused if the Server stops it before its first step. If a Run fails at its third step, the result tells how far it got. Flagged as an error, that account may be discarded by a Client that expects an `error` object.',
    cases: [
      [
        'A Run switches a light on, and then fails at its second step.',
        '`isError` stays false. The failure is in `outcome`, as `"ok": false` with a status such as `partial`.',
      ],
      [
        'The Server refuses a Run because the list of devices has changed since the program was checked.',
        '`isError` stays false, although nothing ran. The outcome has `"ok": false` and the status `catalog_drift`.',
      ],
      [
        'The Client asks to run a stored program that does not exist.',
        'Here `isError` is true, with the error `not_found`. There is no verdict and no Run to report.',
      ],
    ],
    scene:
      'The program misspells `light.lobby` as `light.loby`, so the verdict is `valid: false`. The validation itself worked, so the call is no error.',
  },
  'carrier-error-mapping': {
    title: 'A message that cannot be parsed or routed gets a JSON-RPC error',
    reason:
      'The line falls at the name of the tool. A message cannot be routed when it names a method or tool that the Server does not have, whereas an unknown guide or device is found missing by a tool that did run. The usual mistake is one handler around every tool call that turns all failures, “no such tool” included, into `isError: true`. The Client then believes that the tool exists, and may set the Model to changing arguments that were never read.',
    cases: [
      [
        'The message breaks off after `{"jsonrpc": "2.0", "method":`, or is the JSON value `42`.',
        'Both get a JSON-RPC error, usually `-32700` for the first and `-32600` for the second.',
      ],
      [
        'The Server answers a call to an unknown tool with `-32601`, where most use `-32602`.',
        'The rule is kept. It fixes the channel and leaves the code free, so a Client cannot rely on the number.',
      ],
      [
        'The message is sound, but the program inside it cannot be parsed.',
        'The rule does not apply. The call reaches its tool, which reports the fault in an ordinary result.',
      ],
      [
        'A call to `pilotage_get_guide` asks for a guide that does not exist.',
        'The call was routed, since the tool exists. The answer is a tool result with `isError: true` and the kind `not_found`.',
      ],
    ],
    scene:
      'In the first case, the Client misspells the tool `run_flow` as `run_flwo`. In the second, it sends the made-up name `conformance_no_such_name` as a JSON-RPC method.',
  },
  'no-error-for-program-or-run': {
    title: 'An invalid program or a failed Run is an ordinary tool result',
    reason:
      'A Run is one execution of a program, and an ordinary tool result is one with `isError: false`. When a program is invalid or its Run fails, that result tells the Model what to mend, or how far the Run got. Sent as an error, it looks like a broken request or Server. The Client may then give up, or retry and repeat what the Run has already done.',
    cases: [
      [
        'A validation finds that a program names the unknown device `light.loby`.',
        'The result has `isError: false`, `"valid": false`, and `diagnostics` that locate the fault.',
      ],
      [
        'The Client asks to run that program anyway.',
        'Nothing runs, and the result is still ordinary. Its `outcome` has `"ok": false` and the status `validation_error`.',
      ],
      [
        'The request to run has no program, and names no stored one.',
        'The rule does not apply. There is nothing to judge or run, so `isError: true` is right.',
      ],
    ],
    scene:
      'Both programs are valid, and fail only when they run. The first sets a lamp to 140 percent, and the second asks for the average of no rows.',
  },
  'request-error-shape': {
    title: 'A request error is a tool result with isError, a kind and a message',
    reason:
      'A request error means that a call was well formed but could not be served, as when it asks for a guide that does not exist. The `kind` lets code choose a remedy, and the `message` explains it to a person or Model. Given only prose or an invented kind, a Client cannot tell a wrong name from a fault in the Server.',
    cases: [
      [
        'The Client names a guide or an entry that does not exist, or sends an unknown option such as `"trace_level": "verbose"`.',
        'The first is `not_found`, and the second is `invalid_request`.',
      ],
      [
        'The Client asks what has changed since a catalog version that the Server has forgotten, or reuses a retry key for a different program.',
        'The first is `unknown_baseline`, and the second is `idempotency_conflict`.',
      ],
      [
        'A program is too large for the validator’s limits, or `"store": true` is sent to a Server that keeps no record of executions.',
        'The first is `bounds_exceeded`, and the second is `unsupported`.',
      ],
      [
        'The validator crashes.',
        'The kind is `internal`. Even this comes as a tool result with `isError: true`, and not as a JSON-RPC error.',
      ],
    ],
    premises: [['pilotage_catalog', '/result/isError', true]],
  },
  'undeclared-feature-rejected': {
    title: 'A request for an undeclared feature gets the error invalid_request',
    reason:
      'A sub-feature is an optional ability, such as search or test runs, that a Server declares for a Language in its manifest, its description of itself. A request error is a tool result with `isError: true` and a `kind`. Ignoring a request for such an ability leaves the Client believing that it was honoured. If a Server without test runs ignored `test_run: true`, a program meant as a rehearsal would really take effect.',
    cases: [
      [
        'The Client uses the catalog verb `changed_since`, and `catalog.changed_since` is not declared.',
        'The Server must answer `invalid_request`. The kind `unsupported` sounds apt, but is kept for another case.',
      ],
      [
        'A request to execute has `"test_run": true` without `execute.test_run`, or an `idempotency_key` without `execute.idempotency`.',
        'The Server must answer `invalid_request`, and run nothing.',
      ],
      [
        'The Client asks for one `topic` of a guide, and `guides.topic_fetch` is not declared.',
        'The Server must answer `invalid_request`, although sending the whole guide might seem harmless.',
      ],
    ],
    scene:
      '`q` asks for a search of the catalog, the list of things that programs can name. This Server’s manifest does not declare `catalog.search`.',
  },
};
