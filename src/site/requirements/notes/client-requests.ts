import { BODY, type Notes } from './note.ts';

const CHANGED_AFTER_DRIFT =
  'The Client sends a program with the idempotency key `evening-1` and an outdated `expected_catalog_version`, and the Server refuses it with `catalog_drift`. The Client drops a step, validates again (not shown), and sends the changed program. That is different work, so compare the keys of the two requests.';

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
      'A cursor often looks readable, like an offset or the id of the last entry, and that tempts a Client to build its own. But it is the Server’s private bookmark in its catalog, the list of names that programs can use, and may hold more than a position. A made-up one that is refused is the lucky case. One that is accepted can skip entries without any error, and the Model concludes that a device does not exist.',
    cases: [
      [
        'The first page ends with `"next_cursor": "20"`, and the Client works out `"40"` to fetch pages in parallel.',
        'The rule is broken, even if the Server accepts it. Pages can only be read one after another.',
      ],
      [
        'The cursor is `"0020"`, and a layer of the Client turns it into the number `20`.',
        'The rule is broken. It must go back in `cursor` as the same string.',
      ],
      [
        'A page is shorter than the `limit` that was asked for, and has a `next_cursor`.',
        'More entries remain. Only a page without a cursor ends the list.',
      ],
      [
        'The Client has found its entry on the first page.',
        'It may stop. The rule applies only when it asks for the next page.',
      ],
    ],
    scene:
      'The Client lists a catalog one entry at a time. The first page holds the table `doors`, and its `next_cursor` happens to end in that id. The part before the dot means something only to the Server.',
  },
  'exactly-one-runnable': {
    title: 'An execute request has a program or a reference, but not both',
    reason:
      'The tool’s `inputSchema` will not warn of this mistake: it must mark both arguments as optional, so a request with both, or with neither, passes it. An execute request either carries a program, or names in `program_ref` one that the Server has stored. Neither takes precedence, since the Server might then run the one that nobody approved. It answers with `isError: true`, and runs nothing.',
    cases: [
      [
        'The request has a `program_ref`, and an identical copy of that program as a fallback.',
        'The rule is broken. To fall back, the Client sends a second request, with the program alone.',
      ],
      [
        'The Client wants a stored program with one value changed.',
        'It sends `program_ref` and `input`, such as `{"percent": 40}`. It cannot send a piece of program as an override.',
      ],
      [
        'The Client has just validated a program, and sends only the `catalog_version` that it got, as `expected_catalog_version`.',
        'The rule is broken. Validation stores nothing, so the whole program must be sent again.',
      ],
    ],
    scene:
      'Each Server chooses its own name for the argument that the rule calls `program`, and on the tool `run_flow` it is `flow`. The Client has a program of its own to run. Notice that the checker counts an empty `program_ref` as present, so the unused member has to be left out.',
  },
  'new-key-after-change': {
    title: 'A request that is changed after drift gets a new key',
    reason:
      'The Server will usually not catch this mistake. An idempotency key labels one piece of work, so that a repeat is answered without running twice. A refusal for drift means that the catalog of names changed and nothing ran, and the Server keeps no record of it under the key. A changed program under the old key therefore simply runs. The harm comes later: the Client’s records have one key for two programs, and if the first is ever sent again, it is rejected as a conflict.',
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
      'It is tempting to send the program anyway, since the Server validates again and will normally refuse it. But validation gives an invalid program no plan, the preview of its risks from which approval is decided. If the error is an unknown device, and that device is installed a moment later, the Server may run a program whose risks nobody has seen. A diagnostic is a finding from validation, and only one with the severity `error` blocks a program. A `warning` does not.',
    cases: [
      [
        'The faulty step is in a branch that the Model expects never to be taken.',
        'The program still must not be run. The Server refuses it as a whole, and does not run the sound steps.',
      ],
      [
        'The Client sends the invalid program with `"test_run": true`, to learn more without effects.',
        'It learns nothing. A test run is an execute request too, and is refused with the same diagnostics.',
      ],
      [
        'The error was an unknown device, which has since been installed. The same text now passes validation.',
        'The error is resolved. That does not always take an edit.',
      ],
    ],
    scene:
      'The Client’s draft misspells a device as `light.loby`, and `validate_flow` reports that as an error. `run_flow` is the tool that executes programs.',
  },
  'drift-recovery-fresh-key': {
    title: 'A retry after drift has a fresh key if the request has changed',
    reason:
      'Recovery from drift can take several attempts, and the key has to tell them apart. Drift is a refusal to run because the catalog of names has changed, and an idempotency key labels one piece of work, which the Server runs at most once. The refusal does not use up the key, but the first attempt that runs does, even if its answer is lost. From then on the Server rejects any other work under that key. Since a Client cannot always know whether an attempt ran, the test is only whether the work has changed.',
    cases: [
      [
        'After drift, the Client brings only `expected_catalog_version` up to date.',
        'The old key may be kept. The work is the same, and the Server does not replay a refusal.',
      ],
      [
        'That retry runs, but its answer is lost. The Client then changes `input` from `{"percent": 40}` to `{"percent": 60}`, and keeps the key.',
        'The rule is broken, and the Server answers `idempotency_conflict`. The light stays at 40.',
      ],
      [
        'The stored program `close_up` is refused, and the Client retries with `"program_ref": "close_up_v2"`.',
        'It must use a fresh key, although the user’s task is the same. A key belongs to a program and its input, and not to a task.',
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
        'The handshake declares the extension with `"version": "1.1"`, but the manifest says `"2.0"`.',
        'The Client must stop. The manifest is the authority on the version.',
      ],
      [
        'The manifest says `"2.0"`, but the tools look just like those of version 1.',
        'There is no read-only or best-effort use. The Client must not even fetch a guide.',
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
      'A Client that forgets this will seem to work, because Servers are advised to show their Pilotage tools to everyone. But a Server is also allowed to hide them from a Client that has not declared the extension. There the Client gets no error, only a `tools/list` without `pilotage_manifest`, and concludes that the Server has no Pilotage. It cannot wait to see what the Server supports, because `initialize` is its one chance to declare.',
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
      'The Client opens a Session in which it will use Pilotage. Both columns have the right identifier, so notice the map that holds it. On older MCP revisions an SDK may know only `experimental`, but a declaration there does not count.',
  },
  'guide-language-required': {
    title: 'A Client names the Language whenever it asks for a guide',
    reason:
      'The tools that validate and run programs take no `language` argument, so it is easy to assume that this one needs none. But one `pilotage_get_guide` serves all of a Server’s Languages, the notations in which it accepts programs, and there is no default. If there were, a Client would break on the day that the Server gained a second Language. The tool’s schema requires the argument, so leaving it out brings a JSON-RPC error, and not a tool result.',
    cases: [
      [
        'The Client asks for one guide with `{"id": "quickstart"}`, an id that it has just read in the index.',
        'The rule is broken. Nothing carries over between calls, so it must send `{"language": "buildingflow/1", "id": "quickstart"}`.',
      ],
      [
        'The Client sends `"language": "en"`, or `"buildingflow"` without its version.',
        'The argument is there, so this rule’s check passes, but the answer is the error `not_found`. The value is the Language’s whole `name` from the manifest.',
      ],
      [
        'The Client calls the tool with `{}`, to find out which Languages there are.',
        'The rule is broken. That list comes from `pilotage_manifest`.',
      ],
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
