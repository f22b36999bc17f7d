import { BODY, type Notes } from './note.ts';

export const MANIFEST_NOTES: Notes = {
  'capability-declaration-exists': {
    title: 'Every Language has a capability declaration',
    reason:
      'A Language is a program language that the Server accepts, and the manifest is the Server’s description of itself. A capability declaration is the map in the manifest that says which parts of Pilotage are on offer, such as `validate` or `execute`. Without one for each Language, a Client cannot tell whether its programs can be run or only checked, and may refuse the whole manifest.',
    cases: [
      [
        'The top of the manifest has `"capabilities": {"guides": true, "validate": true}`, and neither of its two Languages has a map.',
        'The rule is kept, because both Languages inherit that default.',
      ],
      [
        'There is no default, and only one of two Languages has a map of its own.',
        'The rule is broken. One Language never inherits from another, so the whole manifest is invalid.',
      ],
      [
        'The default has `"execute": true`, and a Language’s own map is just `{"execute": false}`.',
        'Having both levels is allowed. The Language’s value wins for `execute`, and the other capabilities come from the default.',
      ],
    ],
    scene:
      'A `capabilities` map can stand at the top of the manifest, as the default for every Language, or inside a Language’s entry. This manifest has none at the top, so the entry needs its own.',
  },
  'capability-floor': {
    title: 'Every Language offers guides and validation',
    reason:
      'Guides are the documents that teach a Language, one of the program languages that a Server accepts, and `validate` checks a draft without running it. The Server declares both in a `capabilities` map in its manifest, its description of itself. Even a tiny filter Language needs them, since a Model may never have seen it before and could otherwise find a misplaced bracket only by using the filter for real.',
    cases: [
      [
        'A Language declares only `{"guides": true, "validate": true}`, and cannot run programs.',
        'The rule is kept. This is the smallest declaration that Pilotage allows.',
      ],
      [
        'A Server offers `sql/postgres-15` and leaves out `guides`, because models already know SQL.',
        'The rule is broken. There is no exception for a well-known language.',
      ],
      [
        'A Language’s own map mentions neither, but the default map at the top of the manifest has both.',
        'The rule is kept, because the Language inherits them.',
      ],
      [
        'A Language declares `"guides": {"topic_fetch": true}`.',
        'That counts. A capability is declared by `true` or by an object, and undeclared when it is `false` or absent.',
      ],
    ],
  },
  'capability-dependencies': {
    title: 'A capability is declared together with those that it needs',
    reason:
      'Capabilities are the parts of Pilotage that a Server offers for one of its program languages, and some work only through others. A plan, the preview of a program’s steps and risks, arrives in the response to `validate`, so without `validate` there is no way to request it. Likewise, `trace_fetch` returns the record of an earlier execution, and without `execute` there is never one to return.',
    cases: [
      [
        'A Language declares `guides`, `validate` and `execute`, but neither `plan` nor `trace_fetch`.',
        'The rule is kept. Needs run one way only, so `execute` calls for neither of those.',
      ],
      [
        'A Language declares `guides` and `execute`, but not `validate`.',
        'The rule is broken, since whatever can be run must also be open to checking first.',
      ],
      [
        'A Language declares `guides`, `validate` and `plan`, but not `execute`.',
        'The rule is kept. A Server may preview programs that it does not run.',
      ],
      [
        'The Server’s default map has `execute` and `trace_fetch`, and one Language overrides it with `{"execute": false}`.',
        'The rule is broken, because that Language still inherits `trace_fetch`. It must turn that off too.',
      ],
    ],
  },
  'trace-obligation': {
    title: 'A Server that executes programs can also trace them',
    reason:
      'A Run is one execution of a program, and its trace is the step-by-step record of what happened, at one of two levels of detail, `summary` or `full`. A program that dims the wrong floor still ends in `success`. Without a trace, the Model cannot see that mistake, and may tell the user that the task is done.',
    cases: [
      [
        'A Server declares `"trace": "summary"`, and a Client asks for `full`.',
        'The Server returns a summary, and keeps the rule. It need not offer both levels.',
      ],
      [
        'A Client runs a program with `"trace_level": "none"`.',
        'The response has no trace, and the rule is kept. Only the Client may make that choice.',
      ],
      [
        'A Server keeps no records, and so cannot return a trace later.',
        'It must still be able to give the trace in the response to the execute call itself.',
      ],
      [
        'A Language only validates programs, and does not declare `execute`.',
        'The rule does not apply, and the Language needs no `trace` field.',
      ],
    ],
    scene:
      'This Language declares `execute`, so it runs programs. Its `trace` field states the most detail that the Server can give, and so cannot be `none`.',
    premises: [['pilotage_manifest', `${BODY}/languages/0/capabilities/execute`]],
  },
  'retention-obligation': {
    title: 'A Language that keeps no Runs does not offer to fetch traces',
    reason:
      'A Run is one execution of a program, and retention is how long a Server keeps the record of it. The capability `trace_fetch` is the offer to return that record, the trace, in a later call, and a Server that keeps nothing has nothing to return. A Client that trusted the offer, meaning to review a Run afterwards, would find the evidence gone.',
    cases: [
      [
        'A Language has `"retention": "none"` and no `trace_fetch`, and returns a trace with the result of each Run.',
        'The rule is kept. It forbids only the offer to fetch a trace afterwards.',
      ],
      [
        'A Language declares `trace_fetch` with `"retention": "PT24H"`.',
        'The rule is kept, because Runs can be fetched for 24 hours.',
      ],
      [
        'The Server’s default capabilities include `trace_fetch`, and one Language has `"retention": "none"`.',
        'That Language must set `"trace_fetch": false`. Otherwise it inherits the offer and breaks the rule.',
      ],
    ],
  },
  'truthful-declarations': {
    title: 'A Server declares only what it really supports',
    reason:
      'A Client builds its requests from the manifest, the Server’s description of itself, without testing each claim first. A capability is a part of Pilotage, such as `execute`, and a sub-feature refines one, as `execute.idempotency` does by promising that a request repeated with the same key runs only once. Should the Server really ignore those keys, a retry after a lost response could place the user’s order twice.',
    cases: [
      [
        'The manifest says `"trace": "full"`, but the Server can only produce summaries of what a program did.',
        'The trace level is untrue. The Server must declare `summary`.',
      ],
      [
        'The manifest says `"execution": "both"`, but programs can only be run at once, and never installed for later.',
        'The execution mode is untrue. The Server must declare `immediate`.',
      ],
      [
        'The manifest says `"retention": "P7D"`, but the records of executions are deleted every night.',
        'The retention is untrue, since it promises to keep them for seven days.',
      ],
      [
        'The Server has a working catalog search, and does not declare it.',
        'This rule is kept. It forbids only claiming too much.',
      ],
    ],
    scene:
      'Both manifests declare `"catalog": {"search": true}`, which promises that the catalog can be searched with `q`. The Client relies on that, and searches for `dock`.',
  },
  'manifest-consistency': {
    title: 'A Language entry matches its declared capabilities',
    reason:
      'A Language’s entry in the manifest says things twice: `capabilities` says what is offered, and `guides`, `catalog` and `loop` name the tools to call for it. The effective map is the Server’s default capabilities, overridden by the Language’s own. If `loop.execute` names a tool while that map lacks `execute`, the manifest contradicts itself about whether programs can run. A Client is not expected to guess, and may refuse it.',
    cases: [
      [
        'A Language declares only `guides` and `validate`.',
        'Its entry has `guides` and `loop.validate`, and must not have `catalog`, `loop.execute` or `loop.trace`.',
      ],
      [
        'A Language has `"execute": false`, and its `loop` still has `"execute": "run_flow"`.',
        'The manifest is invalid, even if that tool works. Naming a tool does not declare the capability.',
      ],
      [
        'A Language inherits `"trace_fetch": true`, the offer to return records of past executions, from the Server’s default.',
        'Its entry must have `loop.trace`, although its own map never mentions the capability.',
      ],
    ],
    scene:
      'The name `catalog` appears in two places. Inside `capabilities` it says that there is a catalog, and in the entry itself it names the tool that serves it, `pilotage_catalog`. The address in `catalog_resource` does not replace that tool.',
  },
  'manifest-retrievable-first': {
    title: 'The manifest can be read before anything else',
    reason:
      'The manifest is the Server’s description of itself: it lists the program languages on offer, and the tools that serve each. Every other Pilotage call needs something from it, such as a Language’s name or a tool’s. If the manifest itself had to be unlocked by one of those calls, a new Client could never get started.',
    cases: [
      [
        'A Client connects, and its very first tool call is `pilotage_manifest`.',
        'The Server must answer with the manifest.',
      ],
      [
        'A Server hands out its manifest only after the Client has read a guide with `pilotage_get_guide`.',
        'The rule is broken. No Pilotage call may be a precondition for the manifest.',
      ],
      [
        'A Server expects MCP’s `initialize` handshake before any tool call.',
        'The rule is kept, because that handshake belongs to MCP and is not a Pilotage interaction.',
      ],
    ],
  },
  'manifest-accurate': {
    title: 'The manifest describes the Server’s Languages accurately',
    reason:
      'The manifest is the Server’s description of itself: its Languages, the program languages that it accepts, and their capabilities, the parts of Pilotage that each offers. A Client relies on it for everything that follows. If it is wrong, the Model makes choices that fail for reasons it could not foresee.',
    cases: [
      [
        'The manifest still lists `sql/postgres-15` after that Language has been withdrawn.',
        'The manifest is inaccurate, and the Server must remove the entry.',
      ],
      [
        'A Language has no `capabilities` map, and there is no default map at the top of the manifest.',
        'That breaks II 4.2, which demands one or the other.',
      ],
      [
        'A Language truthfully declares `execute` alone, because the Server has no guides and no validator.',
        'Accuracy is not enough. II 4.3 demands `guides` and `validate` always, a `catalog` where programs use live names, and every capability that a declared one depends on.',
      ],
      [
        'A Language declares `execute`.',
        'By II 4.3, its entry must then name an execute tool and offer traces, the records of what a program did. It may offer to fetch them later only if it keeps them.',
      ],
    ],
    scene:
      'Both manifests declare `"plan": true`. That promises a plan, a preview of the steps and their risk, whenever `validate_flow` finds a program valid.',
  },
  'manifest-fields': {
    title: 'The manifest states the Pilotage version and the Languages',
    reason:
      'The manifest is the Server’s description of itself, and the first thing that a Client reads. Its `pilotage` says which version of the extension applies, and `languages` lists the program languages that the Server accepts. In the table, M marks a mandatory field and O an optional one. With an empty `languages` array there would be no guides to find and no validator to call, and the Client could go no further.',
    cases: [
      [
        'The manifest has `"pilotage": 1.1`, as a JSON number.',
        'The rule is broken. The version is the string `"1.1"`.',
      ],
      [
        'A Server has no Language ready yet, and sends `"languages": []`.',
        'The rule is broken, because a manifest needs at least one.',
      ],
      [
        'A Server accepts both `workflow/v1` and `workflow/v2`.',
        'These are two Languages, so each gets an entry of its own.',
      ],
      [
        'The manifest has no `capabilities` at its top level.',
        'That is allowed. The field is only a default for what the Languages offer, and each must then have its own.',
      ],
    ],
    scene: 'The specification’s releases have three numbers, such as 1.1.1, but `pilotage` takes only the first two.',
  },
  'language-entry-fields': {
    title: 'A Language entry has the fields that its capabilities call for',
    reason:
      'A Language entry is the part of the manifest that describes one program language, and its capabilities are the parts of Pilotage that it offers. In the table, M is mandatory, O is optional, and “M if `execute`” is mandatory once that capability is declared. The fields tell a Client which tools to call and how to read their answers. Without `locator`, for instance, it would have to guess whether errors are located by JSON Pointer or by line and column.',
    cases: [
      [
        'A Language declares only `guides` and `validate`, in the Server’s default map.',
        'Its entry needs just `name`, `title`, `guides`, `loop` and `locator`.',
      ],
      [
        'The Language gains `catalog`, a list of the live names that programs can use.',
        'The entry must add `"catalog": "pilotage_catalog"`. A “reference” is the name of a tool.',
      ],
      [
        'The Language gains `execute`.',
        'It must add `loop.execute`, `execution` (whether programs run now, are installed for later, or both), `trace` (the most detailed record on offer) and `retention`, even if that is `none`.',
      ],
      [
        'The entry omits `trace_subprogram` and `promotion_authority`, which concern promoted programs, those saved on the Server for reuse.',
        'That is allowed. A call to a saved program is then traced without its inner steps, and runs with the caller’s rights.',
      ],
    ],
    scene:
      'This Language declares `execute`, so it must have `retention`, which says how long the record of a Run, one execution of a program, is kept. The value `session` means until the Client’s MCP session ends, and 24 hours is written `PT24H`.',
    premises: [['pilotage_manifest', `${BODY}/languages/0/capabilities/execute`]],
  },
  'server-declares-extension': {
    title: 'A Server declares Pilotage when it is initialized',
    reason:
      '`capabilities.extensions` is the agreed place where an MCP client looks to learn which extensions a Server supports. Tool names prove nothing, since anyone can call a tool `validate_flow`. If the declaration is missing or placed elsewhere, the handshake tells the Client nothing, and it has to call `pilotage_manifest` to find out whether Pilotage is there.',
    cases: [
      [
        'The Server sends `"extensions": {"io.github.jafarsa0/pilotage": {}}` in its capabilities.',
        'The rule is kept. An empty object is enough, and `version` is optional.',
      ],
      [
        'The key is `pilotage`, or `io.github.jafarsa0.pilotage` with a dot for the slash.',
        'The rule is broken, because only the exact identifier counts.',
      ],
      [
        'The Server omits the entry, since its `pilotage_manifest` tool works.',
        'A Client can still detect Pilotage through that tool, but the Server has broken this rule.',
      ],
      [
        'The Server speaks the stateless revision of MCP, which has no `initialize`.',
        'This rule does not apply. The same entry travels in the result of `server/discover`.',
      ],
    ],
  },
  'no-shorthand-key-sent': {
    title: 'A sender never shortens the Pilotage metadata key',
    reason:
      '`_meta` is one object that all MCP extensions share, and only the prefix keeps their keys apart. A Server uses it, for example, to say which argument of a tool holds the program. Under a bare `pilotage` key, that information could collide with someone else’s, and a conforming Client will not read it at all.',
    cases: [
      [
        'A Server offers its manifest in the `initialize` result, under `_meta["jafarsa0/pilotage"]`.',
        'The rule is broken. A partly shortened key is still a short form.',
      ],
      [
        'To be safe, a Server sends the same data under both the full key and `pilotage`.',
        'The rule is broken, because the short key must not be sent at all.',
      ],
      [
        'A Client puts a `pilotage` key in the `_meta` of a request.',
        'The rule is broken. It binds Clients as well as Servers.',
      ],
      [
        'A Server’s manifest, its description of itself, has the field `"pilotage": "1.1"`.',
        'That is correct. The rule covers only the keys of `_meta`.',
      ],
    ],
    scene:
      'The tool `validate_flow` uses `_meta` to say that its argument `flow` holds a program in the Language `buildingflow/1`. That value is the same on both sides, and only its key differs.',
  },
  'initialize-meta-manifest': {
    title: 'A Server may offer its manifest in the initialize result',
    reason:
      'The manifest is the Server’s description of the program languages that it accepts and of their tools, and a Client needs it first. Including it in the handshake saves a call to `pilotage_manifest`, while a Server with a large one can send just its address. The two forms have separate members so that a Client knows whether it holds the manifest or still has to fetch it.',
    cases: [
      [
        'The `initialize` result has no Pilotage key in its `_meta`.',
        'That is allowed, and the Client calls the tool `pilotage_manifest`.',
      ],
      [
        'The key holds only `{"manifest_uri": "pilotage://manifest"}`.',
        'That is allowed. The manifest can be read at that URI with `resources/read`.',
      ],
      [
        'A Server sends the whole manifest in the handshake.',
        'It must still offer the tool `pilotage_manifest`. If a Client reads both and they differ, the tool’s answer wins.',
      ],
    ],
  },
  'initialize-meta-not-empty': {
    title: 'Pilotage metadata in the initialize result has the manifest or its URI',
    reason:
      'In the handshake, this key has one purpose: to give the Client the manifest, which describes the Server’s Languages, or say where to read it. An empty object announces that shortcut and supplies nothing. A Client that relies on finding one of the two members may fail, whereas with no key it would simply call `pilotage_manifest`.',
    cases: [
      [
        'The value is `{"manifest_uri": "pilotage://manifest"}`, the address of an MCP resource that holds the manifest.',
        'The rule is kept. Either member is enough alone.',
      ],
      [
        'The value is `{}`, meant only as a sign that the Server supports Pilotage.',
        'The rule is broken. That sign belongs in `capabilities.extensions`, where an empty object is allowed.',
      ],
      [
        'The Server leaves the key out of `_meta` altogether.',
        'The rule does not apply, since offering the manifest in the handshake is optional.',
      ],
    ],
  },
  'manifest-reference-fields': {
    title: 'A Language entry names the standard guide and catalog tools',
    reason:
      'A Language entry is the part of the manifest, the Server’s description of itself, that covers one program language. Its `guides` field names the tool that serves the teaching documents, and `catalog` the tool that lists the live names, such as devices, that programs can use. A Client calls whatever these fields hold, so a URI or a label there sends it to a tool that does not exist.',
    cases: [
      [
        'A Server with two Languages writes `"guides": "get_sql_guide"` in one entry, and really has that tool.',
        'The rule is broken. Every entry names `pilotage_get_guide`, whose `language` argument tells them apart.',
      ],
      [
        'A calculator Language has no catalog, and its entry has no `catalog` field.',
        'The rule is kept. Only `guides` is always present.',
      ],
      [
        'A Server also publishes its catalog as an MCP resource.',
        'The URI goes in the separate field `catalog_resource`, and `catalog` stays `"pilotage_catalog"`.',
      ],
    ],
  },
  'manifest-resource-fields': {
    title: 'A Language entry may also point to resources',
    reason:
      'A Language entry describes one program language in the Server’s manifest; its guides teach that language, and its catalog lists the live names that programs can use. Both are always served by tools, but some applications would rather read documents as MCP resources. These two fields give them the address, without displacing the tool names that every Client needs.',
    cases: [
      [
        'An entry has `guides_resource` and no `catalog_resource`, or has neither.',
        'That is allowed, since each field is optional.',
      ],
      [
        'A Client calls `resources/read` on the URI in `guides_resource`.',
        'It gets the index, which lists the guides without their text.',
      ],
      [
        'A Server gives `guides_resource`, and drops the entry’s `guides` field and the tool that it names.',
        'That is not allowed. A resource comes in addition to the tool, and never replaces it.',
      ],
    ],
  },
  'loop-tools-match-capabilities': {
    title: 'A Language names exactly the loop tools that its capabilities call for',
    reason:
      'In the manifest, the Server’s description of itself, `capabilities` says what is offered for a program language, and `loop` names the tools that check, run and trace its programs. If a Language declares `execute` but names no execute tool, a Client is promised that programs can run and has nowhere to send them. A surplus name misleads it the other way, into calling for something that is not on offer.',
    cases: [
      [
        'A Language can check programs, but not run them.',
        'Its `loop` has one member, such as `{"validate": "check_filter"}`. The Server chooses the tool’s name.',
      ],
      [
        'A Language declares `execute` but not `trace_fetch`, and returns a trace with each result.',
        'Its `loop` has `validate` and `execute`, and no `trace`. That member is only for fetching a trace later.',
      ],
      [
        'A Language declares `plan`, the preview of a program’s steps.',
        'Nothing is added to `loop`, because the plan arrives in the validate tool’s response.',
      ],
    ],
    scene:
      'The capability `trace_fetch` says that the record of an earlier execution can be fetched, and `loop.trace` names the tool that fetches it. A Language must have both or neither.',
  },
  'stateless-no-session-retention': {
    title: 'A stateless Server does not declare the retention session',
    reason:
      'Retention says how long a Server keeps the record of a Run, one execution of a program, and `session` means until the Client’s MCP session ends. In the stateless revision of MCP each request stands alone, so there is no session whose end could be meant. A Client that put off fetching a record could not know whether it would still be there.',
    cases: [
      [
        'A stateless Server wants Clients to be able to fetch records for an hour.',
        'It declares the ISO 8601 duration `"retention": "PT1H"`.',
      ],
      [
        'A stateless Server replaces `session` with `none`.',
        'That is allowed, but it must then not declare `trace_fetch`, the offer to return records later.',
      ],
      [
        'A Server declares `session` on a revision of MCP that opens a session with `initialize`.',
        'The rule does not apply, and the value is allowed.',
      ],
    ],
    scene: 'The Client uses the stateless revision. The first Server declares `none`, so it promises to keep no Run.',
  },
};
