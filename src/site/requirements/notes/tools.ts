import type { Notes } from './note.ts';

export const TOOLS_NOTES: Notes = {
  'manifest-tool': {
    title: 'A Server gives its manifest through the tool pilotage_manifest',
    reason:
      'This tool is how a Client can be sure that a Server has Pilotage at all. The declaration in the handshake may be stripped on the way, the stateless revision of MCP has no handshake, and some hosts hide resources, but a tool is always there. It returns the manifest, the Server’s description of its program languages, or Languages, and of the tools that serve them. A Client calls it knowing nothing else, so the name is exact and `{}` has to be enough.',
    cases: [
      [
        'The `structuredContent` is `{"manifest": {"pilotage": "1.1", …}}`.',
        'The rule is broken. That wrapper belongs only in the handshake’s `_meta`. Here `pilotage` and `languages` are at the top.',
      ],
      [
        'The tool has an optional argument of the Server’s own.',
        'That is allowed, as long as a call with `{}` gets the manifest.',
      ],
      [
        'The Server puts its own prefix on every tool, and calls this one `acme_pilotage_manifest`.',
        'The rule is broken. It may name the tools that check and run programs as it likes, because the manifest points to them. Nothing points to this one.',
      ],
      [
        'The Server already sends its manifest in the `initialize` result, or as a resource.',
        'It must still have the tool, whose answer wins if they differ.',
      ],
    ],
    scene:
      'The other two tools with fixed names, `pilotage_get_guide` and `pilotage_catalog`, do require `language`. This one cannot, because its answer is where a Client learns the names of the Languages.',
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
    scene:
      'The second text names Pilotage and gives sensible advice. But an agent that follows it skips the manifest and the guides, and writes its first flow by guesswork.',
  },
  'guide-tool': {
    title: 'A Server gives its guides through the tool pilotage_get_guide',
    reason:
      'Guides are the documents from which a Model learns a Language, one of the program languages that a Server accepts. A newcomer knows no guide ids, so it first asks for the index and then fetches what it needs. If the tool’s name or forms varied between Servers, a general-purpose Client could not find the guides, and the Model would have to guess the grammar. In the table, M marks a mandatory argument and O an optional one.',
    cases: [
      [
        'A Server’s guides are short, so it puts each `body` in the index to save a call.',
        'The rule is broken. The index lets a Client see the size of a guide before it spends the Model’s context on it.',
      ],
      [
        'A Client sends `id` and `topic`, and the Language has not declared `guides.topic_fetch`, the offer to serve parts of a guide.',
        'The answer is the error `invalid_request`. The Server does not ignore `topic` and send the whole guide. Its schema lists `topic` either way.',
      ],
      [
        'A Client sends an `id` that the index does not have.',
        'The answer is the error `not_found`, and not the index or an empty guide.',
      ],
      [
        'A Server has just one Language, and makes `language` optional.',
        'The rule is broken. The argument is mandatory, so that a call keeps its meaning on the day that a second Language is added.',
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
      'The tool follows what the manifest, the Server’s description of itself, declares, and not what the catalog happens to hold. A catalog lists the live names that programs can use, such as the devices in a building. An empty one tells a Model that there is nothing to use at present, while having none tells it that the program language needs no such names. A Server that lists the tool “just in case”, or hides it while it is empty, gives the Model the wrong one of those two messages.',
    cases: [
      [
        'A Server has only a calculator Language, with no `catalog`, and its framework lists the tool anyway to return an empty list.',
        'The rule is broken. The tool must be absent.',
      ],
      [
        'A Language declares `catalog`, and no device has been installed yet.',
        'The tool must be there, and answers with an empty list.',
      ],
      [
        'Two of a Server’s three Languages declare `catalog`.',
        'There is one tool, and not one for each. Its `language` argument says whose catalog is wanted, and only the manifest says which Languages have one.',
      ],
      [
        'The Server publishes its whole catalog as an MCP resource.',
        'It must have the tool too, because some hosts hide resources from their models.',
      ],
    ],
    scene:
      'This Server’s manifest declares `catalog` for its Language, `buildingflow/1`, so its tools must include `pilotage_catalog`.',
  },
  'read-only-annotations': {
    title: 'Tools that only read should be annotated as read-only',
    reason:
      'The hint describes the call, and not the program that the call carries. A validate tool only checks a program, so it is read-only even when that program would unlock a door. Saying nothing is not neutral either: MCP takes a tool without hints to be one that changes things and may destroy them. A host that goes by those hints may then ask the user to confirm every draft that the Model checks. By the time the program is really run, the user has learnt to click yes.',
    cases: [
      [
        'The validator keeps a private cache of the programs that it has parsed.',
        'It is still read-only. Pilotage forbids a validation any change that can be observed from outside, and not private bookkeeping.',
      ],
      [
        'A trace tool fetches the record of an execution that deleted data.',
        'It should have `readOnlyHint: true`. Fetching the record runs nothing again.',
      ],
      [
        'A Host sees `readOnlyHint: true` on the tool that runs programs, and skips asking for approval.',
        'That breaks the Host’s own rule in III 4.5. Annotations are claims to show to people, and approval goes by the risk of the particular program.',
      ],
    ],
    scene:
      'The tools `validate_flow` and `run_flow` take the same programs, and only `run_flow` runs them. The second Server gives both the hints that are right for `run_flow`, so the safe way to try a draft looks as dangerous as running it.',
    premises: [['tools/list', '/result/tools/4/annotations/destructiveHint']],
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
      'Following this advice halfway is worse than ignoring it. An `outputSchema` lets a host that knows nothing of Pilotage check each result, and so catch a validation that lacks `valid` before some code takes it for a verdict. But a schema that is declared must accept every answer of the tool, errors included. The TypeScript MCP SDK’s client checks `structuredContent` even when `isError` is true, so a schema of success alone turns a helpful `not_found` into an exception. The Pilotage tools are those that serve the manifest, guides and catalog, and those that check, run and trace programs.',
    cases: [
      [
        'A Server generates each schema from the type of its tool’s successful result.',
        'It follows this advice and breaks a MUST in III 6. With no schema at all, it would conform.',
      ],
      [
        'A Server leaves the schema off its execute tool, because each program has a different `output`.',
        'That is no obstacle. The schema describes the response around it, and lets `output` be any JSON value.',
      ],
      [
        'The schema has only an `anyOf` of the possible answers at its root.',
        'It needs `"type": "object"` beside that. MCP’s 2025 revisions demand it, and some clients discard the tool otherwise.',
      ],
    ],
    scene:
      'The first schema shows the form to copy: an object that is either the tool’s answer or a request error, the answer to a call that cannot be served. With the second listing, a host passes on whatever `trace_run` returns.',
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
