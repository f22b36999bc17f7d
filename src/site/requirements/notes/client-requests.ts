import { BODY, type Notes } from './note.ts';

const CHANGED_AFTER_DRIFT =
  'The Client sends a program with the idempotency key `evening-1` and an outdated `expected_catalog_version`, and the Server refuses it with `catalog_drift`. The Client drops a step, validates again (not shown), and sends the changed program. A key stands for one request, and this is now another.';

export const CLIENT_REQUESTS_NOTES: Notes = {
  'discover-first': {
    title: 'A Client reads the manifest first, and honours it',
    reason:
      'The manifest is a Server’s own statement of its Languages, the notations in which it accepts programs, and of the features that each supports. Two Servers can use the same Language name and have nothing else in common. A Client that assumes, for example, that retries are safe here because they were safe elsewhere may run a program twice.',
    cases: [
      [
        'The Server’s `initialize` result already holds the whole manifest.',
        'The Client has obtained it, and need not call `pilotage_manifest`.',
      ],
      [
        'The Client calls `tools/list` before it has the manifest.',
        'That is allowed. It is ordinary MCP, and no Pilotage operation.',
      ],
      [
        'The Client has read a manifest that does not declare catalog search, and sends a search anyway.',
        'The rule is broken. The Client must also keep to what the manifest declares.',
      ],
    ],
    scene:
      'The Client has just connected, and wants the guides of `buildingflow/1`. This Server puts no manifest in its handshake, so only `pilotage_manifest` can say which Languages it has.',
  },
  'cursor-returned-unchanged': {
    title: 'A Client sends a cursor back exactly as it came',
    reason:
      'A catalog is the Server’s list of the names that programs can use, and it comes in pages. A cursor is the Server’s bookmark in that list, and only the Server knows what it means. A Client that alters it or invents the next one may be refused, or may skip or repeat entries and end up with a false picture of the catalog.',
    cases: [
      [
        'The first page ends with `"next_cursor": "20"`, and the Client works out `"40"` to jump ahead.',
        'The rule is broken, even if the Server happens to accept it.',
      ],
      [
        'The cursor is `"Ab3=="`, and the Client trims or URL-encodes it.',
        'The rule is broken. The string must go back in `cursor` character for character.',
      ],
      [
        'The Client has found its entry on the first page.',
        'It may stop. The rule applies only when it asks for the next page.',
      ],
    ],
    scene:
      'The Client lists a catalog one entry at a time. The first page ends with a `next_cursor`, and the Client then asks for the second page.',
  },
  'exactly-one-runnable': {
    title: 'An execute request has a program or a reference, but not both',
    reason:
      'An execute request asks the Server to run a program. It either carries the program itself, or names in `program_ref` one that the Server already keeps. With both, the Server cannot know which was meant, and with neither it has nothing to run.',
    cases: [
      [
        'The request has `"program_ref": "auto_dim_the_lobby"` and `"input": {"percent": 40}`.',
        'The rule is kept. `input` holds values for the program, and is not a second program.',
      ],
      [
        'The request has only `input`, in the hope that the last program will run again.',
        'The rule is broken, and the Server answers with an error.',
      ],
      [
        'The request has a `program_ref`, and an identical copy of that program as a fallback.',
        'The rule is broken. The Server does not choose between them, and runs nothing.',
      ],
    ],
    scene:
      'Each Server chooses its own name for the argument that the rule calls `program`, and on the tool `run_flow` it is `flow`. Here the Client has a program of its own to run.',
  },
  'new-key-after-change': {
    title: 'A request that is changed after drift gets a new key',
    reason:
      'An idempotency key is a label that a Client puts on a request to run a program, so that a repeat is answered without running twice. A refusal for drift means that nothing ran, because the Server’s catalog of devices or other names changed after the program was checked. If the Client then changes the program or its input, it is asking for different work. One key would then stand for two requests, and a Server that has run either rejects the other.',
    cases: [
      [
        'After the refusal, the program stays the same, but `input` goes from `{"room": "lobby"}` to `{"room": "atrium"}`.',
        'The Client must use a new key.',
      ],
      [
        'The Client validates again, and changes only `expected_catalog_version`.',
        'It may keep the key. The work is the same, and the Server does not replay a refusal.',
      ],
      [
        'A request times out, and the Client sends it again unchanged.',
        'This rule does not apply. Keeping the key is what stops the program from running twice.',
      ],
    ],
    scene: CHANGED_AFTER_DRIFT,
    premises: [['run_flow', `${BODY}/outcome/status`, 'catalog_drift']],
  },
  'no-untraced-first-run': {
    title: 'A program is traced until one of its traces has been verified',
    reason:
      'The trace is the step-by-step record of a program’s execution, and the level `none` leaves it out of the answer. The standard loop is the Client’s routine: write a program, validate it, get any approval, run it, and check the trace against the task. A new program can be valid and end in `success` while dimming the wrong floor. Without the trace the Model cannot notice, and the user is told that the task succeeded.',
    cases: [
      [
        'A program ran yesterday at the level `summary`, and the Model confirmed from the trace that it did its task.',
        'The Client may run it at `none` today.',
      ],
      [
        'The first execution returned a trace, but the Model never checked it.',
        '`none` is still forbidden. The trace has to have been verified.',
      ],
      ['The Model changes one step of a verified program.', 'That is a new program, and it needs a trace again.'],
      [
        'The first request has no `trace_level`.',
        'The rule is kept. The Server then returns the fullest trace that it offers.',
      ],
    ],
    scene:
      'The Client runs a program that it has never run before. The trace is its only way to check that each step did what it meant.',
  },
  'no-execute-while-invalid': {
    title: 'A Client does not run a program that still has errors',
    reason:
      'A diagnostic is a finding from validation, and one marked `error`, unlike a warning, means that the program cannot run as written. The Server validates again before executing, so a program that still names an unknown device will only be refused. Sending it wastes a request and delays the repair that the user is waiting for.',
    cases: [
      [
        'Validation returns `"valid": true`, with two diagnostics of the severity `warning`.',
        'The program may be run. Only errors block it.',
      ],
      [
        'Validation reports three errors, and the Model repairs two.',
        'The program must not be run. One error is enough.',
      ],
      [
        'The faulty step is in a branch that the Model expects never to be taken.',
        'The program still must not be run.',
      ],
      [
        'The Model corrects `light.loby` to `light.lobby`, and validation now passes.',
        'The error is resolved, and the rule no longer stands in the way.',
      ],
    ],
    scene:
      'The Client’s draft misspells a device as `light.loby`, and `validate_flow` reports that as an error. `run_flow` is the tool that executes programs.',
  },
  'drift-recovery-fresh-key': {
    title: 'A retry after drift has a fresh key if the request has changed',
    reason:
      'Drift means that the Server refused to run a program because its catalog, the list of devices or other names, had changed. An idempotency key is the label by which the Server recognises two requests as the same piece of work, and runs it only once. A Client that recovers by switching to another program, or to other input, is asking for different work. Under the old key, once either request has run, the other is rejected as a conflict.',
    cases: [
      [
        '`"program_ref": "close_up"`, the name of a stored program, is refused, and the Client retries with `"close_up_v2"`.',
        'It must use a fresh key. The same holds if it sends a program of its own instead.',
      ],
      [
        'The `program_ref` stays, and `input` goes from `{"percent": 40}` to `{"percent": 60}`.',
        'It must use a fresh key.',
      ],
      [
        'Only `expected_catalog_version` is brought up to date.',
        'The old key may be kept, because the work is the same.',
      ],
    ],
    scene: CHANGED_AFTER_DRIFT,
    premises: [['run_flow', `${BODY}/outcome/status`, 'catalog_drift']],
  },
  'higher-major-refused': {
    title: 'A Client does not use a higher major version of Pilotage',
    reason:
      'The manifest is the Server’s description of its Pilotage support, and the major version is the number before the dot. Minor versions only add things, but a major one may break them. If version 2 changed how risks are reported, a version 1 Client could misread a dangerous program as safe and run it without asking its user.',
    cases: [
      [
        'A Client of version 1.1 reads `"pilotage": "1.4"`.',
        'It may go on. Only the minor version is higher, and it ignores the members that it does not know.',
      ],
      [
        'The manifest says `"2.0"`, but the tools look just like those of version 1.',
        'The Client must not use them as Pilotage tools, not even to read a guide.',
      ],
      [
        'The same Server has an ordinary MCP tool, `get_weather`.',
        'The Client may still call it. The rule forbids only Pilotage.',
      ],
    ],
    scene:
      'The Client speaks Pilotage 1.1, and the Server’s manifest says `2.0`. In another major version, the same calls may mean something else.',
  },
  'client-declares-extension': {
    title: 'A Client declares Pilotage when it initializes',
    reason:
      '`capabilities.extensions` is where each side of an MCP connection says which extensions it supports. A Server is allowed to hide its Pilotage tools from a Client that has not named Pilotage there. A Client that stays silent may thus find no tools for validating or running programs, on a Server that has them.',
    cases: [
      [
        'The Client sends `"extensions": {"io.github.jafarsa0/pilotage": {}}`.',
        'The rule is kept. An empty object is enough, and `version` is optional.',
      ],
      [
        'The Client writes the key with a dot, as `io.github.jafarsa0.pilotage`.',
        'The rule is broken. That spelling, from version 1.0, is no longer valid.',
      ],
      [
        'The Client uses the stateless revision of MCP, which has no `initialize`.',
        'This rule does not apply. The same declaration goes in the `_meta` of every request.',
      ],
    ],
    scene:
      'The Client opens a Session in which it will use Pilotage. Its first message, `initialize`, is where it lists the extensions that it supports.',
  },
  'guide-language-required': {
    title: 'A Client names the Language whenever it asks for a guide',
    reason:
      'A Language is a notation in which a Server accepts programs, and its guides are the documents that teach it. A Server with one Language today may add a second tomorrow, and a call that named none would then be ambiguous. Naming it keeps the call the same everywhere. The tool’s schema requires it, so a Client that leaves it out gets a JSON-RPC error, and no guide.',
    cases: [
      [
        'The Client asks for one guide with `{"id": "quickstart"}`, an id that is unique on the Server.',
        'The rule is broken. It must send `{"language": "buildingflow/1", "id": "quickstart"}`.',
      ],
      [
        'The Client named the Language in its previous call.',
        'It must name it again. Nothing carries over between calls.',
      ],
      ['The Client does not know which Languages there are.', 'It reads their names from `pilotage_manifest` first.'],
    ],
    scene: 'The Client asks for the list of guides on a Server that has only one Language, `buildingflow/1`.',
  },
  'no-guessed-arguments': {
    title: 'A Client never guesses the names of a tool’s arguments',
    reason:
      'Loop tools are those that validate, run and trace programs, and each Server picks its own name for the program argument. A Client that learnt `flow` on one Server and sends it to another that expects `query` has, as far as that Server can see, sent no program. The call fails although the Model’s program may be faultless.',
    cases: [
      [
        'A tool’s program declaration, in its `_meta`, is `{"argument": "query", "language": "logquery/1"}`.',
        'The Client sends its program as `query`, whatever name worked on another Server.',
      ],
      [
        'The Client wants a short record of the execution, and sends `"trace_level": "summary"`.',
        'That is no guess. Names such as `trace_level`, `input` and `run_id` are reserved, and mean the same on every Server.',
      ],
      [
        'The Client adds `"dry_run": true`, which is neither reserved nor in the `inputSchema`.',
        'The rule is broken. A Server ignores members that it does not know, so the program would really run.',
      ],
    ],
    scene:
      'Each Server chooses the name of the argument that holds a program, and declares it in the `_meta` of the tool. On this Server, `validate_flow` declares `flow`.',
  },
};
