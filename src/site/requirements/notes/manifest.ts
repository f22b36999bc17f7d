import type { Notes } from './note.ts';

export const MANIFEST_NOTES: Notes = {
  'capability-declaration-exists': {
    title: 'Every Language has a capability declaration',
    reason:
      'A capability declaration is the map in the manifest that says which parts of Pilotage are on offer, such as `validate` or `execute`. Suppose a Server with no default map declares these for only one of its two Languages. A Client cannot tell what the other supports, and may refuse the whole manifest.',
    scene:
      'A `capabilities` map can stand at the top of the manifest, as the default for every Language, or inside a Language’s entry. This manifest has none at the top, so the entry needs its own.',
  },
  'capability-floor': {
    title: 'Every Language offers guides and validation',
    reason:
      'Guides teach a Language, and `validate` checks a draft without running it. Even a tiny filter Language needs both, since a Model may never have seen it before. With guides but no validation, the Model could discover a misplaced bracket only by using the filter for real.',
  },
  'capability-dependencies': {
    title: 'A capability is declared together with those that it needs',
    reason:
      'Capabilities are the parts of Pilotage that a Server offers, and some work only through others. A plan, the preview of a program’s steps and risks, arrives in the response to validation. Declaring `plan` without `validate` would promise the Host a preview that it has no way to request.',
  },
  'trace-obligation': {
    title: 'A Server that executes programs can also trace them',
    reason:
      'A trace is the step-by-step record of a Run, and `summary` and `full` are its two levels of detail. A program that dims the wrong floor still ends in `success`. Without a trace, the Model cannot see that mistake, and may tell the user that the task is done.',
    scene:
      'On both sides, this Language declares `execute` in its `capabilities`, which are folded away. The manifest’s `trace` is the most detail that the Server can give, so it cannot be `none`. A Client that wants no trace of one Run sends `"trace_level": "none"` with that request.',
  },
  'retention-obligation': {
    title: 'A Language that keeps no Runs does not offer to fetch traces',
    reason:
      'Retention is how long a Server keeps the record of a Run, and `trace_fetch` is the offer to return that Run’s step-by-step trace later. A Server that keeps nothing has nothing to return. A Client that trusted the offer, meaning to review a Run afterwards, would find the evidence gone.',
  },
  'truthful-declarations': {
    title: 'A Server declares only what it really supports',
    reason:
      'A Client builds its requests from the manifest, the Server’s description of itself, without testing each claim first. If `execute.idempotency` is declared, the Client believes that repeating a request with the same key is safe. Should the Server really ignore those keys, a retry after a lost response could place the user’s order twice.',
    scene:
      'Both manifests declare `"catalog": {"search": true}`, which promises that the catalog can be searched with `q`. The Client relies on that, and searches for `dock`.',
  },
  'manifest-consistency': {
    title: 'A Language entry matches its declared capabilities',
    reason:
      'The effective map is what a Language supports once its own declarations override the Server’s defaults; `loop` names the tools that validate programs, run them and fetch traces. If `loop.execute` names a tool while `execute` is undeclared, the manifest contradicts itself about whether programs can run. A Client is not expected to guess, and may refuse it.',
    scene:
      'The name `catalog` appears in two places. Inside `capabilities` it says that there is a catalog, and in the entry itself it names the tool that serves it, `pilotage_catalog`. The address in `catalog_resource` does not replace that tool.',
  },
  'manifest-retrievable-first': {
    title: 'The manifest can be read before anything else',
    reason:
      'The manifest is the Server’s description of itself, and tells a Client which tool performs each Pilotage operation. Suppose a Server released it only after a guide had been read. A new Client would need the manifest to find that guide, and so could never get started.',
  },
  'manifest-accurate': {
    title: 'The manifest describes the Server’s Languages accurately',
    reason:
      'The manifest is the Server’s description of itself, and a Client relies on it for everything that follows. Suppose it still lists `sql/postgres-15` after that Language has been withdrawn. The Model may choose that Language for the user’s task, only to have its requests rejected for a reason that it could not foresee.',
  },
  'manifest-fields': {
    title: 'The manifest states the Pilotage version and the Languages',
    reason:
      'The manifest is the first thing that a Client reads: `pilotage` tells it which version of the extension applies, and `languages` tells it what programs can be written in. With an empty `languages` array, for example, there would be no guides to find and no validator to call. The Client could go no further.',
    scene: 'The specification’s releases have three numbers, such as 1.1.1, but `pilotage` takes only the first two.',
  },
  'language-entry-fields': {
    title: 'A Language entry has the fields that its capabilities call for',
    reason:
      'A Language entry tells a Client which tools to call for one Language, and how to read their answers. Its `locator`, for instance, says whether errors are located by JSON Pointer or by line and column. Leave that out, and the Client has to guess how to find the part of a program that needs repair.',
    scene:
      'This Language declares `execute` in its `capabilities`, which are folded away, so its entry must also have `execution`, `trace` and `retention`. A Server that keeps Runs for 24 hours writes `"retention": "PT24H"`.',
  },
  'server-declares-extension': {
    title: 'A Server declares Pilotage when it is initialized',
    reason:
      '`capabilities.extensions` is the agreed place where an MCP client looks to learn which extensions a Server supports. Tool names prove nothing, since anyone can call a tool `validate_flow`. If the declaration is missing or placed elsewhere, the handshake tells the Client nothing, and it has to call `pilotage_manifest` to find out whether Pilotage is there.',
  },
  'no-shorthand-key-sent': {
    title: 'A sender never shortens the Pilotage metadata key',
    reason:
      '`_meta` is one object that all MCP extensions share, and only the prefix keeps their keys apart. A Server uses it, for example, to say which argument of a tool holds the program. Under a bare `pilotage` key, that information could collide with someone else’s, and a conforming Client will not read it at all.',
    scene:
      'The tool `validate_flow` uses `_meta` to say that its argument `flow` holds a program in the Language `buildingflow/1`. That value is the same on both sides, and only its key differs.',
  },
  'initialize-meta-manifest': {
    title: 'A Server may offer its manifest in the initialize result',
    reason:
      'The manifest describes the Server’s Languages and their tools, and a Client needs it first. Including it in the handshake saves a call to `pilotage_manifest`, while a Server with a large one can send just its address. The two forms have separate members so that a Client knows whether it holds the manifest or still has to fetch it.',
  },
  'initialize-meta-not-empty': {
    title: 'Pilotage metadata in the initialize result has the manifest or its URI',
    reason:
      'In the handshake, this key has one purpose: to give the Client the manifest, which describes the Server’s Languages, or say where to read it. An empty object announces that shortcut and supplies nothing. A Client that relies on finding one of the two members may fail, whereas with no key it would simply call `pilotage_manifest`.',
  },
  'manifest-reference-fields': {
    title: 'A Language entry names the standard guide and catalog tools',
    reason:
      'A Language entry is the part of the manifest that describes one language, and a Client takes these two fields as names of tools to call. If `catalog` held a URI or a label such as `devices`, the Client would call a tool that does not exist, and the Model would never get the names that its programs can use.',
  },
  'manifest-resource-fields': {
    title: 'A Language entry may also point to resources',
    reason:
      'Some Hosts can read documents as MCP resources, and these fields give them the address without displacing the tool names that every Client needs. For example, `catalog_resource` might hold `pilotage://catalog/buildingflow%2F1`. A value such as `true` gives the Client nothing that it can fetch.',
  },
  'loop-tools-match-capabilities': {
    title: 'A Language names exactly the loop tools that its capabilities call for',
    reason:
      'Capabilities say what a Language offers, and the `loop` object says which tool to call for it. If a Language declares `execute` but names no execute tool, a Client is promised that programs can run and has nowhere to send them. A surplus name misleads it the other way, into calling for something that is not on offer.',
    scene:
      'Read `loop` against `capabilities`. The capability `trace_fetch` says that the record of an earlier Run can be fetched, and `loop.trace` names the tool that fetches it. A Language must have both or neither.',
  },
  'stateless-no-session-retention': {
    title: 'A stateless Server does not declare the retention session',
    reason:
      'Retention says how long a Server keeps the record of a Run so that its trace can be fetched later, and `session` means until the Client’s Session ends. Stateless MCP has no Session, so that promise means nothing. A Client that put off fetching a trace could not know whether it would still be there.',
    scene:
      'The Client uses the stateless revision of MCP, in which each request stands alone and no Session is opened. The first Server declares `none`, so it promises to keep no Run. A duration would also be allowed.',
  },
};
