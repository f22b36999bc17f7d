import { BODY, type Notes } from './note.ts';

const CHANGED_AFTER_DRIFT =
  'The Client sends a program with the idempotency key `evening-1` and an outdated catalog token, and the Server refuses it with `catalog_drift`. The Client drops a step, validates again, and sends the changed program. A key stands for one request, and this is now another.';

export const CLIENT_REQUESTS_NOTES: Notes = {
  'discover-first': {
    title: 'A Client reads the manifest first, and honours it',
    reason:
      'The manifest is a Server’s own statement of its Languages and the features that each supports. Two Servers can use the same Language name and have nothing else in common. A Client that assumes, for example, that retries are safe here because they were safe elsewhere may run a program twice.',
    scene:
      'The Client has just connected, and wants the guides of `buildingflow/1`. This Server puts no manifest in its handshake, so only `pilotage_manifest` can say which Languages it has.',
  },
  'cursor-returned-unchanged': {
    title: 'A Client sends a cursor back exactly as it came',
    reason:
      'A cursor is the Server’s bookmark in a list, and only the Server knows what it means. One that looks like `20` need not be a page number or a count. A Client that alters it or invents the next one may be refused, or may skip or repeat entries and end up with a false picture of the catalog.',
    scene:
      'The Client lists a catalog one entry at a time. The first page ends with a `next_cursor`, and the Client then asks for the second page.',
  },
  'exactly-one-runnable': {
    title: 'An execute request has a program or a reference, but not both',
    reason:
      '`program` carries a program itself, while `program_ref` names one that the Server already keeps. With both, the Server cannot know which was meant, and with neither it has nothing to run. A Client that sends a revised program but leaves an old reference in the request gets a request error, and nothing runs.',
    scene:
      'The tool `run_flow` takes either a program, in `flow`, or the name of a stored one, in `program_ref`. Here the Client has a program of its own to run.',
  },
  'new-key-after-change': {
    title: 'A request that is changed after drift gets a new key',
    reason:
      'Drift means that the catalog changed under a program, and an idempotency key is the label by which the Server recognises a repeated request. If the Client recovers by changing an input from one room to another, it is asking for different work. Keeping the key gives two requests one label, and a Server that has run either will reject the other.',
    scene: CHANGED_AFTER_DRIFT,
    premises: [['run_flow', `${BODY}/outcome/status`, 'catalog_drift']],
  },
  'no-untraced-first-run': {
    title: 'A program is traced until one of its traces has been verified',
    reason:
      'The trace is the step-by-step record of a Run, and the level `none` leaves it out of the answer. A new program can be valid and end in `success` while taking the wrong branch or dimming the wrong floor. Without the trace, the Model cannot notice, and the user is told that the task succeeded.',
    scene:
      'The Client runs a program that it has never run before. The trace is its only way to check that each step did what it meant.',
  },
  'no-execute-while-invalid': {
    title: 'A Client does not run a program that still has errors',
    reason:
      'A diagnostic is a finding from validation, and one marked `error`, unlike a warning, means that the program cannot run as written. The Server validates again before executing, so a program that still names an unknown device will only be refused. Sending it wastes a request and delays the repair that the user is waiting for.',
    scene:
      'The Client’s first draft misspells a device as `light.loby`, and validation rejects it. The Client writes a second draft, which is valid, and then asks for a Run.',
    premises: [['validate_flow', `${BODY}/valid`, true]],
  },
  'drift-recovery-fresh-key': {
    title: 'A retry after drift has a fresh key if the request has changed',
    reason:
      'An idempotency key tells the Server that two requests are the same piece of work. After a refusal because the catalog changed, a Client might switch to another stored program, which is different work. Under the old key, the two requests can no longer be told apart by their label, and once one has run the other is rejected as a conflict.',
    scene: CHANGED_AFTER_DRIFT,
    premises: [['run_flow', `${BODY}/outcome/status`, 'catalog_drift']],
  },
  'higher-major-refused': {
    title: 'A Client does not use a higher major version of Pilotage',
    reason:
      'The manifest is the Server’s description of its Pilotage support, and the major version is the number before the dot. Minor versions only add things, but a major one may break them. If version 2 changed how risks are reported, a version 1 Client could misread a dangerous program as safe and run it without asking its user.',
    scene:
      'The Client speaks Pilotage 1.1, and the Server’s manifest says `2.0`. In another major version, the same calls may mean something else.',
  },
  'client-declares-extension': {
    title: 'A Client declares Pilotage when it initializes',
    reason:
      '`capabilities.extensions` is where each side of an MCP connection says which extensions it supports. A Server is allowed to hide its Pilotage tools from a Client that has not named Pilotage there. A Client that stays silent may thus find no tools for validating or running programs, on a Server that has them.',
    scene:
      'The Client opens a Session in which it will use Pilotage. Its first message, `initialize`, is where it lists the extensions that it supports.',
  },
  'guide-language-required': {
    title: 'A Client names the Language whenever it asks for a guide',
    reason:
      'A Server with one Language today may add a second tomorrow, and a request for the guide `quickstart` could then mean either. Naming the Language keeps the call the same everywhere. The tool’s schema requires it, so a Client that leaves it out gets a JSON-RPC error, and its Model gets no guide.',
    scene: 'The Client asks for the list of guides on a Server that has only one Language, `buildingflow/1`.',
  },
  'no-guessed-arguments': {
    title: 'A Client never guesses the names of a tool’s arguments',
    reason:
      'Loop tools are those that validate, run and trace programs, and each Server picks its own name for the program argument. A Client that learnt `flow` on one Server and sends it to another that expects `query` has, as far as that Server can see, sent no program. The call fails although the Model’s program may be faultless.',
    scene:
      'Each Server chooses the name of the argument that holds a program, and declares it in the `_meta` of the tool. On this Server, `validate_flow` declares `flow`.',
  },
};
