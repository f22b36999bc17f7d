import { BODY, type Notes } from './note.ts';

export const MANIFEST_NOTES: Notes = {
  'capability-declaration-exists': {
    title: 'Every Language has a capability declaration',
    reason:
      'The field `capabilities` is optional in both of its places, so it is easy to leave out of both, and nothing is assumed in its absence. It is the map in the manifest, the Server’s description of itself, that says which parts of Pilotage are on offer for a Language, one of the Server’s program languages. A Client does not work it out from the names of tools. One Language without a map makes the whole manifest invalid, and a Client may then refuse the sound Languages too.',
    cases: [
      [
        'The top of the manifest has `"capabilities": {"guides": true, "validate": true}`, and neither of its two Languages has a map.',
        'The rule is kept, because both Languages inherit that default.',
      ],
      [
        'The default has `"execute": true`, and a Language’s own map does not mention `execute`.',
        'The Language has `execute`. The two levels are combined key by key, so only `"execute": false` turns it off.',
      ],
      [
        'The default has `"catalog": {"search": true}`, and a Language’s own map has `"catalog": true`.',
        'That Language has a catalog and no search. Its value replaces the default’s value whole.',
      ],
    ],
    scene:
      'This manifest has two Languages, and no default `capabilities` at its top. The first Language has a map on both sides, but one Language never inherits from another.',
    premises: [['pilotage_manifest', `${BODY}/languages/0/capabilities/validate`]],
  },
  'capability-floor': {
    title: 'Every Language offers guides and validation',
    reason:
      'The least that a Server can offer is to teach a Language, one of its program languages, and to check a draft in it. Running programs is optional, which is the reverse of most MCP tools. Although the two are always due, they are never implied: a Client sees only what the `capabilities` map in the Server’s manifest says. Without `validate`, a Model could learn whether a draft is right only by running it, and a draft that happened to be valid would take effect.',
    cases: [
      [
        'A Language declares only `{"guides": true, "validate": true}`, and cannot run programs.',
        'The rule is kept. This is the smallest declaration that Pilotage allows.',
      ],
      [
        'A Server has working guides and a validator, and declares just `{"execute": true}`, taking the other two for granted.',
        'The rule is broken. A capability that is in neither the Language’s map nor the Server’s default map is undeclared.',
      ],
      [
        'A Server offers `sql/postgres-15` and leaves out `guides`, because models already know SQL.',
        'The rule is broken. There is no exception for a well-known language.',
      ],
      [
        'A Language declares `"guides": {}`, or `"guides": {"topic_fetch": false}`.',
        'Both count. Any object declares the capability, and its members only switch optional refinements on or off.',
      ],
    ],
    scene:
      'The tool that runs programs checks each one first, and refuses it if it is invalid. That does not replace `validate`, which is a check that never goes on to run anything.',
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
      'A Server that keeps nothing still gives traces, and so is tempted to declare `trace_fetch`. But a trace, the record of one execution or Run, can be had in two ways: in the response to the execute call, which needs no such capability, or in a later call, which is all that `trace_fetch` offers. Retention is how long the record is kept for that later call. A Client that trusts the offer may run a program with `"trace_level": "none"`, meaning to fetch the trace only if it fails, and then has no record of which steps took effect.',
    cases: [
      [
        'A Language has `"retention": "none"` and `"trace": "full"`, and no `trace_fetch`.',
        'The rule is kept. Each Run returns a full trace with its result, and nothing can be fetched afterwards.',
      ],
      [
        'A Server declares `none` and `trace_fetch`, meaning that it keeps a Run only when the request says `"store": true`.',
        'The rule is broken. `none` is not a default that a request can override, and under it `"store": true` gets the error `unsupported`.',
      ],
      [
        'A Server keeps Runs only in memory, and loses them on a restart.',
        'It need not fall back to `none`. Where MCP has sessions, it can declare `session` and offer `trace_fetch`.',
      ],
    ],
    scene:
      'In the second manifest, `trace_fetch` is gone from the Language’s own map, but stands in the default map at the top. A Language inherits every capability that it does not mention, so it needed `"trace_fetch": false`.',
    premises: [['pilotage_manifest', `${BODY}/languages/0/capabilities/trace_fetch`]],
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
      'Adding or withdrawing a capability always takes two edits. A Language’s entry in the manifest says what is offered in `capabilities`, and names the tools for it in `guides`, `catalog` and `loop`. The effective map is the Server’s default capabilities, overridden key by key by the Language’s own. “Authoritative” means that naming a tool never declares a capability. It does not mean that a surplus name is harmless: the manifest is then invalid, and a Client may refuse all of it.',
    cases: [
      [
        'A Server switches off `execute` for a read-only deployment, and `loop` still has `"execute": "run_flow"`.',
        'The manifest is invalid, even if that tool works or is never called.',
      ],
      [
        'A template writes `"catalog": "pilotage_catalog"` into every entry, and one Language does not declare `catalog`.',
        'The manifest is invalid, although the tool exists for the other Languages. That entry has to leave the field out.',
      ],
      [
        'A Server adds `"trace_fetch": true`, the offer to return records of past executions, to its default map.',
        'Every Language that does not override it now needs `loop.trace`, although none of their entries was touched.',
      ],
    ],
    scene:
      'The name `catalog` appears in two places. Inside `capabilities` it says that there is a catalog, and in the entry itself it names the tool that serves it, `pilotage_catalog`. The address in `catalog_resource` does not replace that tool.',
  },
  'manifest-retrievable-first': {
    title: 'The manifest can be read before anything else',
    reason:
      'The rule forbids a step of setting up before the manifest, such as choosing a Language or a workspace. The manifest is the Server’s description of itself, and a Client is required to read it before it makes any other Pilotage call. If the Server holds it back until some other call has been made, each side waits for the other, and a Client that keeps the rules can never begin.',
    cases: [
      [
        'A Server hands out its manifest only after the Client has read a guide with `pilotage_get_guide`.',
        'The rule is broken. That call needs the name of a Language, which the Client learns from the manifest.',
      ],
      [
        'A Server expects MCP’s `initialize` handshake, or an OAuth login, before any tool call.',
        'The rule is kept. Those belong to the connection, so the manifest does not have to be public.',
      ],
      [
        'A Client that remembers the manifest from yesterday begins with a validation.',
        'This rule does not ask the Server to refuse it. The manifest has to be available first, but the Server need not enforce that order.',
      ],
      [
        'A Server cannot check a program until it knows which building is meant.',
        'It gives the manifest at once all the same. The manifest’s `context_schema` is the place to ask for such facts, which then come with each program.',
      ],
    ],
    scene:
      'The Client has just connected. The second Server’s message would help a person, but a Client with no special code for this Server knows nothing of `select_building`, and stops here.',
  },
  'manifest-accurate': {
    title: 'The manifest describes the Server’s Languages accurately',
    reason:
      'A manifest, the Server’s description of itself, can pass every schema and still break this rule, because the rule compares it with what the Server does. It asks two separate things: that the description is true, and that the capabilities, the parts of Pilotage on offer for each program language, form a permitted combination. A Client does not try a claim out before relying on it. If it is promised a preview of each program’s risks and gets none, it has nothing to show the person who must approve the program.',
    cases: [
      [
        'A Language truthfully declares `execute` alone, because the Server has no guides and no validator.',
        'That is accurate, and still breaks the rule. II 4.3 demands `guides` and `validate` always, and every capability that a declared one depends on.',
      ],
      [
        'A Server declares `plan`, and returns no plan for an invalid program.',
        'The manifest is accurate. The capability promises a plan only for a valid program.',
      ],
      [
        'Programs name live devices, and the Server declares no `catalog`, the list of such names, so as to promise less.',
        'The rule is broken. Claiming less is not always safe, since II 4.3 demands a catalog wherever validity depends on live state.',
      ],
      [
        'A Language is withdrawn while a Client is connected.',
        'The manifest must stop listing it. A Server that has declared `tools.listChanged` should also send `notifications/tools/list_changed`, so that the Client reads it again.',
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
        'The manifest has no `capabilities` at its top level.',
        'That is allowed. The field is only a default for what the Languages offer, and each must then have its own.',
      ],
      [
        'A tool’s `_meta` says that it takes `workflow/v2`, and the manifest lists only `workflow/v1`.',
        'The rule is broken. The Server exposes both, and each version is a Language with an entry of its own.',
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
      'The declaration is required, and yet nothing may depend on it alone. `extensions` is part of MCP’s schema only from revision `2026-07-28`, so on earlier revisions an SDK or a proxy may strip it without a word. A Server therefore has to send it, and its author should look at the wire to see that it went out. A Client that finds it knows from the handshake that Pilotage is there. One that does not find it cannot conclude the opposite if the tool `pilotage_manifest` answers with a valid manifest.',
    cases: [
      [
        'The Client’s `initialize` request does not mention Pilotage.',
        'The Server declares it all the same. The rule does not make the entry a reply to the Client’s.',
      ],
      [
        'The Server sends `"extensions": {"io.github.jafarsa0/pilotage": true}`.',
        'The rule is broken, because the value is an object of settings. `{}` is enough, and `version` is optional.',
      ],
      [
        'The Server puts the identifier only in the `_meta` of the same result, with its manifest.',
        'The rule is broken. That is an optional shortcut to the manifest, and does not replace the declaration.',
      ],
      [
        'The key is `io.github.jafarsa0.pilotage`, with a dot for the slash.',
        'The rule is broken. That was the spelling of version 1.0, and is no longer valid.',
      ],
    ],
    scene:
      'An SDK whose types have no `extensions` usually does have `experimental`, which makes it the tempting place. The key and its value are the same on both sides, but Pilotage gives them no meaning there.',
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
      'A manifest that comes in the handshake is not a preview: it serves for the whole session, and a Client that has it need never call `pilotage_manifest`. So it has to be the complete description of the Server’s program languages and their tools, and a Server for which that is too large sends only the address. The two forms have separate members, so that a Client knows whether it holds the manifest or still has to fetch it.',
    cases: [
      [
        'To keep the handshake small, `manifest` lists only the names of the Languages.',
        'That is not allowed, since the member is the manifest itself. The Server can send `manifest_uri` alone, or leave the key out.',
      ],
      [
        'The manifest’s own fields, `pilotage` and `languages`, stand directly under the key.',
        'That is not the permitted form. They belong one level down, in `manifest`.',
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
      'The same identifier can appear twice in one `initialize` result, with opposite rules. Under `capabilities.extensions` it declares support, and `{}` or `{"version": "1.1"}` is right. Under `_meta` its only purpose is to hand over the manifest, the Server’s description of itself, or its address, and those same values are wrong. A Client may take the key to mean that one of the two is there, whereas with no key it would simply call `pilotage_manifest`.',
    cases: [
      [
        'A Server builds `{manifest, manifest_uri}` from two optional settings. Neither is set, so `{}` goes out.',
        'The rule is broken. With nothing to offer, the Server leaves out the key itself, which is always allowed.',
      ],
      [
        'The value is the manifest itself, `{"pilotage": "1.1", "languages": […]}`.',
        'The rule is broken, although all the information is there. It has to be wrapped as `{"manifest": {…}}`.',
      ],
      [
        'The value is `{"manifest_uri": "pilotage://manifest"}`, the address of an MCP resource that holds the manifest.',
        'The rule is kept. Either member is enough alone.',
      ],
    ],
    scene:
      'The value `{"version": "1.1"}` is correct under `capabilities.extensions`, where both Servers send it. The second Server sends it under `_meta` too.',
    premises: [['initialize', '/result/capabilities/extensions/io.github.jafarsa0~1pilotage/version']],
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
      'Each field holds one address, that of an index, and not the address of a document. A Language entry describes one program language in the Server’s manifest; its guides teach that language, and its catalog lists the live names that programs can use. Tools always serve both, and these fields tell an application that prefers MCP resources where to find the same content. The URIs that Pilotage suggests are only recommended, so a Client cannot safely build them itself.',
    cases: [
      [
        '`guides_resource` points at the Markdown text of the main guide, or at a documentation website.',
        'That is not what the field means. `resources/read` on it has to give the index, which lists the guides without their text.',
      ],
      [
        'The value is `pilotage://guides/buildingflow/1`.',
        'That is wrong by III 8.3. The Language’s name is one segment, so its slash is written `%2F`.',
      ],
      [
        'A Server gives `guides_resource`, and drops the entry’s `guides` field and the tool that it names.',
        'That is not allowed. Some hosts hide resources from their models, so a resource never replaces the tool.',
      ],
    ],
    scene:
      'The first value is the address of the index. The second is a list of addresses of single guides, which a Client cannot pass to `resources/read`.',
  },
  'loop-tools-match-capabilities': {
    title: 'A Language names exactly the loop tools that its capabilities call for',
    reason:
      '`loop.trace` goes with the capability `trace_fetch`, and not with giving traces. Every Language that runs programs returns a trace, the record of what a program did, with the result, and needs no tool for that. In the manifest, the Server’s description of itself, `loop` names only the tools to call for one program language. One name too many offers a call that the capabilities deny, and one too few leaves a Client with nowhere to send it. Either makes the manifest invalid.',
    cases: [
      [
        'A Language declares `execute` and has `"trace": "full"` in its entry, but does not declare `trace_fetch`.',
        'Its `loop` has `validate` and `execute`, and no `trace`. The entry’s own `trace` field is a level of detail, and names no tool.',
      ],
      [
        'A Language declares `plan`, the preview of a program’s steps, or test runs.',
        'Nothing is added to `loop`. The plan comes in the validate tool’s response, and a test run is an argument of the execute tool.',
      ],
      [
        'A Server has `run_flow` for one Language, and can only check the programs of another.',
        'The second Language’s `loop` has just `validate`. The rule goes by each Language’s capabilities, and not by the tools that the Server has.',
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
        'One Server speaks both a revision with `initialize` and the stateless one.',
        'It can declare `session` to the first kind of Client, but must give the second a different manifest.',
      ],
      [
        'A stateless Server keeps records in memory for an hour, and replaces `session` with `PT1H`.',
        'That breaks another rule, because a duration promises that records survive a restart. Without lasting storage, only `none` is left.',
      ],
      [
        'A stateless Server replaces `session` with `none`.',
        'That is allowed, but it must then drop `trace_fetch`, the offer to return records later, and `loop.trace` with it.',
      ],
    ],
    scene: 'The Client uses the stateless revision. The first Server declares `none`, so it promises to keep no Run.',
  },
};
