import type { Notes } from './note.ts';

export const TOOLS_NOTES: Notes = {
  'manifest-tool': {
    title: 'A Server gives its manifest through the tool pilotage_manifest',
    reason:
      'The manifest is the Server’s description of itself: it says which program languages, or Languages, are on offer and which tools serve them, so it is needed before anything else. A tool with a fixed name works on every MCP revision, even where a host hides resources. If it had another name, demanded an argument or answered only in prose, a newly connected Client would have no dependable way to begin.',
    cases: [
      [
        'A Client calls `pilotage_manifest` with `{}`.',
        'The result’s `structuredContent` is the manifest, such as `{"pilotage": "1.1", "languages": […]}`.',
      ],
      [
        'The tool returns the manifest only as JSON text in `content`.',
        'The rule is broken, because it must be in `structuredContent`.',
      ],
      [
        'The Server adds its own prefix, and calls the tool `acme_pilotage_manifest`.',
        'The rule is broken. The name must match exactly.',
      ],
      [
        'The Server already sends its manifest in the `initialize` result, or as a resource.',
        'It must still have the tool.',
      ],
    ],
  },
  'welcome-text': {
    title: 'A Server’s instructions say to call pilotage_manifest first',
    reason:
      'An agent may connect knowing nothing about Pilotage, and `instructions` is the first text that the Server can show it. The tool `pilotage_manifest` returns the Server’s description of itself, which leads on to the guides to its program language and the tool that checks programs. Without that pointer, the agent may go straight to running programs in a language that it has guessed.',
    cases: [
      [
        'The instructions say “This server uses io.github.jafarsa0/pilotage. Begin with `pilotage_manifest`.”',
        'The rule is kept. The wording is free, and that identifier counts as naming Pilotage.',
      ],
      [
        'The instructions say only “This server supports Pilotage.”',
        'The rule is broken, because they do not say which tool to call first.',
      ],
      [
        'The Server speaks MCP’s stateless revision `2026-07-28`, which has no `initialize`.',
        'The same text goes in the `instructions` of its `server/discover` result.',
      ],
      [
        'The Server hides its Pilotage tools from a Client that has not declared the extension.',
        'It owes that Client no such instructions.',
      ],
    ],
  },
  'guide-tool': {
    title: 'A Server gives its guides through the tool pilotage_get_guide',
    reason:
      'Guides are the documents from which a Model learns a Language, one of the program languages that a Server accepts. A newcomer knows no guide ids, so it first asks for the index and then fetches what it needs. If the tool’s name or forms varied between Servers, a general-purpose Client could not find the guides, and the Model would have to guess the grammar. In the table, M marks a mandatory argument and O an optional one.',
    cases: [
      [
        'A Client sends `{"language": "buildingflow/1"}` alone.',
        'It gets `{"guides": […]}`, which lists guides such as `quickstart` without their text.',
      ],
      ['It adds `"id": "quickstart"`.', 'It gets `{"guide": {…}}`, with the whole text in `body`.'],
      [
        'It also adds `"topic": "steps"`, and the Server has declared `guides.topic_fetch`, the offer to serve parts of a guide.',
        'The answer has the same shape, but `body` holds only that topic.',
      ],
      [
        'A Server has just one Language, and makes `language` optional.',
        'The rule is broken. The argument is mandatory on every Server.',
      ],
    ],
    scene: 'A call for the index has no `id`, so the tool’s schema may require only `language`.',
    premises: [
      ['tools/list', '/result/tools/1/inputSchema/properties/language/type'],
      ['tools/list', '/result/tools/1/inputSchema/properties/id/type'],
      ['tools/list', '/result/tools/1/inputSchema/properties/topic/type'],
    ],
  },
  'catalog-tool': {
    title: 'A Server has the tool pilotage_catalog exactly when it has a catalog',
    reason:
      'A catalog lists the live names that programs can use, such as the devices in a building, and a Server declares in its manifest which of its program languages, or Languages, have one. Clients look for it under one fixed tool name, and without that tool the Model has to guess those names. Conversely, a Server with no catalog would, by listing the tool, invite calls that have nothing to return.',
    cases: [
      [
        'A Server has only a calculator Language, with no `catalog`, and lists the tool anyway to return an empty list.',
        'The rule is broken. The tool must be absent.',
      ],
      ['One of a Server’s three Languages declares `catalog`.', 'The Server must have the tool, since one is enough.'],
      [
        'Two Languages each have a catalog.',
        'The one tool serves both, and its `language` argument says whose catalog is wanted.',
      ],
    ],
    scene:
      'This Server’s manifest declares `catalog` for its Language, `buildingflow/1`, so its tools must include `pilotage_catalog`.',
  },
  'read-only-annotations': {
    title: 'Tools that only read should be annotated as read-only',
    reason:
      'Annotations are MCP’s hints about how a tool behaves, and hosts show them to people. The three named tools return the Server’s description, its teaching documents and its list of usable names; a validate tool checks a program, and a trace tool fetches the record of an earlier execution. None of them changes anything, and a Model may call them many times in one task. Without the hint, those harmless calls can look to the user like actions that alter something.',
    cases: [
      [
        'The tool `validate_flow` is given a program that would unlock a door.',
        'It should still have `readOnlyHint: true`, because it only checks the program.',
      ],
      [
        'The tool `pilotage_catalog` has no annotations at all.',
        'That goes against the rule. MCP takes a missing `readOnlyHint` to be `false`.',
      ],
      [
        'The tool `run_flow`, which runs programs that switch lights, has `readOnlyHint: true`.',
        'That goes against the rule too, since the annotation does not fit what the tool does.',
      ],
    ],
  },
  'execute-annotations': {
    title: 'An execute tool should be annotated with its greatest possible effect',
    reason:
      'An execute tool runs every program in its Language, or program language, but it has only one set of annotations, the hints that hosts show to people. The same tool may read a sensor in one call and unlock a door in the next. If the hints describe the mild case, a user is reassured about a tool that can do real harm. The catalog, which lists what programs can use and the risk of each entry, shows what the worst case is.',
    cases: [
      [
        'A catalog has 99 harmless sensors and one destructive door lock.',
        'The tool should have `destructiveHint: true`. One entry is enough, however rarely it is used.',
      ],
      [
        'Programs can change settings, but can destroy nothing.',
        'The tool should have `readOnlyHint: false`, and can have `destructiveHint: false`.',
      ],
      ['Programs can only query a log.', 'The tool can have `readOnlyHint: true`, although it executes programs.'],
    ],
    scene:
      'The tool `run_flow` runs every program of this Language. The Client reads its annotations, and then looks up a door lock that those programs can use. The catalog marks that lock as destructive.',
  },
  'output-schema-declared': {
    title: 'Every Pilotage tool should declare an output schema',
    reason:
      'The Pilotage tools are those that serve the Server’s manifest, guides and catalog, and those that check, run and trace programs. An `outputSchema` describes the JSON that a tool returns, so that a host can check each result before using it. If a faulty Server leaves `valid` out of a validation result, the check catches it at once. With no schema declared, the malformed answer can reach the Client’s code unnoticed.',
    cases: [
      [
        'The tool `pilotage_manifest` has no `outputSchema`, because the specification already fixes its result.',
        'It should still have one. A general MCP host knows only what `tools/list` tells it.',
      ],
      [
        'A Server declares no output schemas at all.',
        'It departs from this advice, but can still conform, since the rule is a SHOULD.',
      ],
      [
        'The Server’s own tool `set_thermostat`, which is no part of Pilotage, has no `outputSchema`.',
        'The rule does not apply to that tool.',
      ],
    ],
  },
  'output-schema-union': {
    title: 'An output schema accepts all that its tool can return, errors included',
    reason:
      'A host may check every result against a tool’s `outputSchema`, and reject what does not fit. Most Pilotage tools answer in several shapes, and one of them is the request error, an `error` object that says why a call could not be served. If any shape is left out, the host rejects a correct answer and the Model never sees it.',
    cases: [
      [
        'The schema of `pilotage_catalog` requires `items`, which its `list` verb returns.',
        'The rule is broken, because the `get` verb returns `entry` instead.',
      ],
      [
        'The schema of `pilotage_get_guide` is an `anyOf` of the list of guides, a single guide and the error.',
        'The rule is kept, since every answer fits one branch.',
      ],
      ['A tool declares no `outputSchema`.', 'This rule does not apply. It binds only a schema that is declared.'],
    ],
    scene:
      'The tool `validate_flow` checks programs. It answers either with a verdict, `ValidateResponse`, or with a `RequestError` such as `{"error": {"kind": "internal", "message": "It failed."}}`.',
  },
};
