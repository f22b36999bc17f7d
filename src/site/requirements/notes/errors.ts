import type { Notes } from './note.ts';

export const ERRORS_NOTES: Notes = {
  'carrier-error-no-findings': {
    title: 'A carrier error holds no findings about a program',
    reason:
      'The carrier is the protocol that transports messages, here MCP, so a carrier error is a JSON-RPC error. Client software often handles those itself, by retrying or giving up. If the news that a device name is misspelt travels inside one, the Model may never see it, and cannot make a simple repair.',
    scene:
      'The program misspells `light.lobby` as `light.loby`. The message itself is well formed and reaches its tool, so the finding belongs in the `diagnostics` of an ordinary result.',
  },
  'request-error-no-findings': {
    title: 'An invalid program or a failed Run is not a request error',
    reason:
      'A request error says that the Server could not serve a request, as when a guide does not exist. A Run that switches on a light and then fails was served, and has changed something. Reporting it as a request error hides how far it got, and may lead the Client to retry and repeat its effects.',
    scene:
      'A request error is the `error` object with a `kind`, and says that the Server could not serve the request. In the first case it could, and found that `light.loby` is misspelt, which belongs in `diagnostics`. In the second, a valid query starts and finds no rows to average, which belongs in the Run’s `outcome`.',
  },
  'findings-not-converted': {
    title: 'Findings travel as diagnostics, never as errors',
    reason:
      'A Server that finds a mistake in a program has done what it was asked, and its diagnostics say what is wrong and where. Software between the Server and the Model often deals with errors by retrying or giving up. Sent as an error, a finding such as “unknown column” may never reach the Model, which needs it to repair the program.',
    scene:
      'The request is well formed, but its program misspells `light.lobby` as `light.loby`. That is a finding, and belongs in `diagnostics`. A request error, the `error` object with a `kind`, would say that the Server could not serve the request at all.',
  },
  'program-faults-are-diagnostics': {
    title: 'A fault in a program is a diagnostic, not a schema failure',
    reason:
      'Diagnostics are the validator’s structured findings, each with a code and the place of the fault. If a step names a device that does not exist, they lead the Model to that step so that it can mend it. A schema failure says that the call itself was malformed, so the Client has no findings to pass on.',
    scene:
      'The program misspells the device `light.lobby` as `light.loby`. The call itself is well formed: only the content of `flow` is wrong.',
  },
  'no-protocol-error-for-values': {
    title: 'A wrong value is never answered with a JSON-RPC error',
    reason:
      'A JSON-RPC error tells a Client that its message was broken. A well-formed call that names a saved program which no longer exists is a different matter, and `not_found` tells the Client to look the name up again. Sent as a protocol error, that fault has no Pilotage `kind`, so the Client cannot choose the right remedy.',
  },
  'structured-content': {
    title: 'A Server puts its response in structuredContent',
    reason:
      'A Client’s code looks for fields such as `valid` and `diagnostics` in the same place on every Server, and is not allowed to interpret the text. If a Server gives its verdict only in prose, or wraps it in an extra `data` object, the Client cannot tell whether the program passed.',
    scene:
      'A tool result has two places for an answer: `content` holds text for a Model to read, and `structuredContent` holds JSON for the Client’s code.',
  },
  'text-content': {
    title: 'A tool result should also have one text block',
    reason:
      'Some hosts display only `content`, and pass over `structuredContent` altogether. On such a host, a validation that found two faults looks like a blank answer if there is no text block. A copy of the JSON, or a line summarising the faults, gives the Model and the user something to go on.',
    scene:
      'A tool result has two places for an answer: `content` holds text for a Model to read, and `structuredContent` holds JSON for the Client’s code.',
  },
  'findings-are-not-errors': {
    title: 'An invalid program or a failed Run leaves isError false',
    reason:
      'In Pilotage, `isError` says that a request could not be served, and a Server that reports a failure in the program has served it. If a Run, one execution of a program, stops at its third step, the result tells how far it got. Flagged as an error, that account may be discarded by a Client that expects an `error` object.',
    scene:
      'The program misspells `light.lobby` as `light.loby`, so the verdict is `valid: false`. The validation itself worked, so the call is no error. The same holds for a Run that stops halfway with `ok: false`.',
  },
  'carrier-error-mapping': {
    title: 'A message that cannot be parsed or routed gets a JSON-RPC error',
    reason:
      'A message cannot be routed when it names a method or tool that the Server does not have. No tool has run in that case, nor when the JSON is unreadable. Answering with a tool result suggests that one did, so the Client may set the Model to repairing its program when the fault is in the call.',
    scene:
      'In the first case, the Client misspells the tool `run_flow` as `run_flwo`. In the second, it uses the made-up name `conformance_no_such_name`, first as a tool and then as a JSON-RPC method.',
  },
  'no-error-for-program-or-run': {
    title: 'An invalid program or a failed Run is an ordinary tool result',
    reason:
      'Finding faults is a normal part of writing programs. When a program names an unknown device, the result carries diagnostics, findings that tell the Model what to mend. Sent as an error, that looks like a broken request or Server, so the Client may retry or give up, and the Model loses the explanation.',
    scene:
      'Both programs are valid, and fail only when they run. The first sets a lamp to 140 percent, and the second asks for the average of no rows.',
  },
  'request-error-shape': {
    title: 'A request error is a tool result with isError, a kind and a message',
    reason:
      'A request error means that a call was well formed but could not be served, as when it asks for a guide that does not exist. The `kind` lets code choose a remedy, and the `message` explains it to a person or Model. Given only prose or an invented kind, a Client cannot tell a wrong name from a fault in the Server.',
    premises: [['pilotage_catalog', '/result/isError', true]],
  },
  'undeclared-feature-rejected': {
    title: 'A request for an undeclared feature gets the error invalid_request',
    reason:
      'A sub-feature is an optional ability, such as catalog search or test runs, that a Language announces in the manifest. Ignoring a request for one leaves the Client believing that it was honoured. If a Server without test runs ignored `test_run: true`, a program meant as a rehearsal would really unlock the door.',
    scene: '`q` asks for a search of the catalog, and this Server’s manifest does not declare `catalog.search`.',
  },
};
