import type { Notes } from './note.ts';

export const EFFECTS_NOTES: Notes = {
  'risk-consistent': {
    title: 'A risk level agrees with the hints beside it',
    reason:
      'A Server states each risk twice: `risk` is a word of its own choosing, for people, and `risk_hints` holds the flags `readOnly`, `destructive` and `openWorld`. The Host, the application around the Model, uses the flags to decide whether to ask the user for approval. Suppose that dropping a table is labelled `safe` but flagged `destructive: true`. The Host stops to ask, but the user sees the reassuring word and may agree to a deletion that cannot be undone.',
    cases: [
      [
        'An entry has `"risk": "read"` beside `readOnly: false` and `destructive: true`.',
        'The rule is broken, although the word is not `safe`. Any level that presents the entry as harmless contradicts those flags.',
      ],
      [
        'An entry has `"risk": "write"` beside `readOnly: true`.',
        'The rule is broken in the other direction: the word says that something changes, and the flag says that nothing does.',
      ],
      [
        'A Server calls its levels `green`, `amber` and `red`, and gives `red` to whatever is destructive.',
        'The rule is kept. No particular words are required.',
      ],
      [
        'The catalog entry of a lock is `destructive`, while a step in the preview of a program that only locks it is `write`.',
        'The rule is kept, if each word fits the flags beside it. An entry states the worst that any program could do, and a step states one use.',
      ],
    ],
    scene:
      'In the first case, the word `safe` contradicts the flag beside it. In the second, word and flags agree with each other, and the checker goes a step further by testing them against the facts: the Server’s preview of a program, its `plan`, says `readOnly: true`, yet running the program switches the lobby light on.',
  },
  'discover-no-side-effects': {
    title: 'Reading the manifest changes nothing',
    reason:
      'The manifest describes what a Server offers, and every Client reads it first, by calling the tool `pilotage_manifest`. That makes it a tempting place for setup, but it is not a “begin session” call. A Client reads it with nobody’s approval, may read it again in the middle of its work, and may never use the Server afterwards. Whatever the call set off would happen each time that someone merely looked.',
    cases: [
      [
        'The first call of `pilotage_manifest` creates a workspace and a sample table for the caller.',
        'The rule is broken. Being safe to repeat is not enough: an effect counts even if it is helpful and happens only once.',
      ],
      [
        'Each call resets the caller’s sandbox, on the assumption that a new conversation has begun.',
        'The rule is broken. A Client that reads the manifest again, to see whether it has changed, would wipe out its own work.',
      ],
      [
        'The Server logs the request, or caches the manifest that it built.',
        'The rule does not say where bookkeeping ends. The check counts only a change in the state that the Server shows, such as its tables or devices, so both pass.',
      ],
      [
        'An operator adds a feature between two reads, so the second manifest differs.',
        'The rule is kept. The answer may change, so long as asking did not cause the change.',
      ],
    ],
    scene:
      'Compare `sent_today`, the number of notices sent, before and after the manifest is read. The faulty Server starts at 1 because the Client had already read the manifest once, on connecting.',
  },
  'validate-no-side-effects': {
    title: 'Validating a program changes nothing',
    reason:
      'To validate a program is to check it without running it, and a Model does so with draft after draft, before anything has been approved. If checking a program that sends a message really sent it, five revisions would mean five messages. The catalog entries are the things that a program can name, such as devices or tables, and validation may look them up but never call them.',
    cases: [
      [
        'The validator reads the `input_schema` of `light.lobby` to check a step’s arguments.',
        'The rule is kept. Reading the description of an entry is not invoking it.',
      ],
      [
        'The validator calls `read` on `sensor.occupancy` to see which way a branch would go.',
        'The rule is broken, although nothing changes. No entry may be invoked, not even a read-only one.',
      ],
      [
        'The Server keeps the parsed program in an internal cache.',
        'The rule is kept, so long as nobody outside the Server can observe a change.',
      ],
    ],
    scene:
      'The program would switch the lobby light on, but here it is only validated. Compare `light.lobby` before and after, along with `power_kw`, the building’s power use, which rises when the light comes on.',
  },
  'execute-processing-order': {
    title: 'An execute request is checked in order, and the first failure decides',
    reason:
      'A request to execute a program can be wrong in several ways at once, and a fixed order makes every Server report the same one. Catalog drift means that the catalog, the Server’s list of usable names, has changed since the Client read its version token. If a light is removed, the program becomes invalid too, but reporting only that symptom would send the Model hunting for its own mistake. Nothing takes effect before stage 5, where the Run, the execution itself, starts.',
    cases: [
      [
        'A request has an unknown `trace_level` and also an outdated `expected_catalog_version`.',
        'Stage 1 decides. The answer is a request error, which has an `error` object and no `run_id` or `outcome`.',
      ],
      [
        'A program sent in the request misspells a device, and its `input` has the wrong type too.',
        'Stage 3 decides: `validation_error`, for the device. Once that is mended, stage 4 reports the input, which holds the values to run with.',
      ],
      [
        'A request names a promoted program, one stored on the Server, with a wrong `input`, and a device that the program uses has changed.',
        'Stage 3 decides: `promotion_drift`, because the device no longer matches the baseline, the snapshot taken when the program was stored.',
      ],
      [
        'A request passes the first four stages, and its second step then fails.',
        'This is stage 5, so the outcome has `ok: false` and a status such as `partial`. The first step may have had effects.',
      ],
    ],
    scene:
      'In the first case, the request has two faults: the token `from-yesterday` is out of date (stage 2), and `light.loby` is misspelt (stage 3). In the second case, `"trace_level": "verbose"` is malformed (stage 1), so the lobby light must stay off.',
  },
  'catalog-drift-refusal': {
    title: 'A Run with a stale catalog version is refused without effects',
    reason:
      'Drift is a change in the catalog, the Server’s list of usable names, between checking a program and running it. The Server sums up the catalog in a token, `catalog_version`, which the Client can send back when it asks for a Run, an execution of the program. A program that unlocks every door in the lobby is still valid after a new door is added, but now does more than the user approved. Refusing before anything happens lets the Client check the program again safely.',
    cases: [
      [
        'The token has changed because of a new device that the program does not even use.',
        'The Server must still refuse. It compares the two tokens, and does not judge whether the change matters.',
      ],
      ['The request has no `expected_catalog_version`.', 'There is nothing to compare, so this rule refuses nothing.'],
      [
        'Only a table that is hidden from this caller has changed.',
        'Each caller’s token covers only what that caller may see, so the tokens still match.',
      ],
      [
        'The Server refuses with `catalog_drift` and the `error` text "The catalog has changed".',
        'The rule is kept. The status is fixed, but the wording is free.',
      ],
    ],
    scene:
      'The Client sends an `expected_catalog_version` that is not the current token, as it would if the catalog had changed since it validated. In the second case both Servers say that they refuse, but the faulty one has switched the lobby light on.',
  },
  'execute-revalidates': {
    title: 'A Server validates an inline program again before it runs it',
    reason:
      'An inline program is one sent in the execute request itself, and the Client may have edited it since calling `validate`, or never called it. If its third step names a device that does not exist, running unchecked could carry out two steps and then fail. Checking first leaves everything untouched, and gives the Model the diagnostics, the findings that it needs for a repair.',
    cases: [
      [
        'The Client validated the very same program a second ago.',
        'The Server must still validate it. It never relies on the Client’s having checked.',
      ],
      [
        'The program is correct, but its `context`, the outside definitions that some programs need, lacks a required member.',
        'The status is `validation_error`, with a diagnostic whose code is `context_binding`, and nothing runs.',
      ],
      [
        '`validate` gives the program only a warning.',
        'The program is valid, so this check must let it through. Execution may be neither stricter nor laxer than `validate`.',
      ],
      [
        'The request has a `program_ref`, the name of a stored program, in place of an inline one.',
        'This rule does not apply. The Server checks instead that the things which that program uses have not changed.',
      ],
    ],
    scene:
      'Both programs misspell `light.lobby` as `light.loby`. In the second case a correct step comes first, and even that must not run: watch `sent_today`, the number of notices sent.',
  },
  containment: {
    title: 'A Run executes nothing outside its program',
    reason:
      'The usual way to break this rule is to check one thing and run another. A validator parses the first statement of `SELECT 1; DROP TABLE orders`, finds it harmless, and hands the whole string to the database. The user approved a read, and lost a table. The Engine, the software that executes programs, may do in a Run only what the checked program says, and a helpful extra step is as unchecked as a harmful one.',
    cases: [
      [
        'A step fails on `light.lobby`, so the Engine tries `light.floor2_east` instead.',
        'The rule is broken, unless the program itself has that fallback. Reporting the extra call in the trace does not excuse it.',
      ],
      [
        'A step reads a row whose text looks like a command, and the Engine evaluates it as further steps.',
        'The rule is broken. Those steps were no part of what was validated.',
      ],
      [
        'The program has a step that calls a stored program by name.',
        'The stored steps may run, because the validated program asks for them. They must be the unchangeable text, or body, that the name stands for, and not a newer edit.',
      ],
      [
        'A branch takes its `then` side, so the steps under `else` never run.',
        'The rule is kept. It forbids doing more than the program says, and does not demand that every step run.',
      ],
    ],
    scene:
      'The program has three steps: `count`, `dim` and `notify`. The `trace` in the answer lists the steps that were really executed.',
  },
  'partial-failure-response': {
    title: 'An unfinished Run reports its failure and its trace so far',
    reason:
      'A Run is one execution of a program, and it has started once it is past the Server’s checks. If it stops halfway it may already have changed things, and its trace, the step-by-step record, shows which. Suppose that a program sends a notice and then fails to lock a door. Given only a failure, the Model may send the notice again; given `ok: true`, it may believe that the door is locked.',
    cases: [
      [
        'The third step runs out of time, and the Server answers with its own status `timeout`.',
        'That may replace `partial` if `timeout` is in the closed-sets guide, the document in which the Server lists its statuses.',
      ],
      [
        'The failed request asked for `"trace_level": "full"`, but the Server offers only `summary`.',
        'The effective level is the lower of the two, so the steps so far come back as a `summary` trace.',
      ],
      [
        'The failed request asked for `"trace_level": "none"`.',
        'The answer has the `run_id` and the outcome with `ok: false`, and rightly has no trace.',
      ],
      [
        'The program is invalid, and is turned away before its first step.',
        'The Run never started, so this rule does not apply. The status is `validation_error`, with no trace.',
      ],
      [
        'The first step reads a table, the second fails, and the Server answers with the general status `error`.',
        'The rule is broken. `error` is one of the specification’s own statuses, and only a status that the Engine defines may replace `partial`.',
      ],
      [
        'The very first step fails and changes nothing, and the Server answers `error`.',
        'The check accepts that. Another part of the specification (II 5.7) keeps `error` for a failure that nothing more specific describes, and we take this to be one.',
      ],
    ],
    scene:
      'The program is valid and its first step switches the light on, but the second fails, because a brightness of 140 is out of range. In the first case the faulty Server omits the trace. In the second it answers `validation_error`, which promises that nothing ran, although the light is now on: that is the checker’s `/0/state/on`. The program “beyond a limit” that the checker also mentions is not shown.',
  },
  'execution-mode-semantics': {
    title: 'A Server runs or installs a program as its declared mode says',
    reason:
      'Some programs act at once, while others are installed to wait for an event, such as a door opening. For each Language, or kind of program, the Server declares which it offers: `immediate`, `deploy` or `both`. A test run lets a Client see what the program’s steps, its body, would do, without their doing it. If a Server mixed these up, a door that was meant to unlock at 18:00, or only in a rehearsal, would unlock now.',
    cases: [
      [
        'In `immediate` mode, a Server queues the program and answers `success` before running it.',
        'The rule is broken. The program must be evaluated before the response is sent.',
      ],
      [
        'In `deploy` mode, a Client sends “unlock the door at 18:00”.',
        'The Server installs the program and unlocks nothing yet. `success` means only that it was installed.',
      ],
      [
        'The Client first validates that program, and gets a plan, the Server’s preview of steps and risks.',
        'The plan must list the unlocking and its risk, and not the harmless act of installing.',
      ],
      [
        'The Client sends that program in `deploy` mode with `test_run: true`.',
        'The Server goes through the steps and reports them, but neither unlocks the door nor installs anything.',
      ],
    ],
    scene:
      'The request has `test_run: true`, and its program would set `light.lobby` to a brightness of 40. Compare that light before and after, along with `power_kw`, the building’s power use, which rises when the light comes on.',
  },
};
