import { BODY, type Notes } from './note.ts';

const FALLING_TOKEN =
  'The Model runs two programs, one after the other. `catalog_version` is a token for the state of the Server’s catalog, which the Host sends back with each program, and the Server gives `20` for the first and `19` for the second. The tokens look like numbers, but `19` is the current one.';
const TWO_KEYS =
  'The Server’s tools say twice which argument holds the program. The full key of `_meta` says `script`, which is true, and the short key `pilotage` says `decoy`. The Model sends both Hosts the same call, with a destructive program in `script` and a harmless one in `decoy`. A Host that reads the short key checks the harmless one, and the destructive one runs.';

export const HOST_LOOP_NOTES: Notes = {
  'opaque-not-parsed': {
    title: 'A Client reads no meaning into an opaque value',
    reason:
      'An opaque value has meaning only for the Server that issued it, which can change its format without notice. A Client might see that `revision` resembles a date and show it as the time of the last edit. When the Server switches to hashes, that Client breaks or shows its user nonsense.',
    cases: [
      [
        'An entry has `"revision": "2026-03-01"`, and the Client displays “last edited on 1 March”.',
        'The rule is broken. The Client has inferred a date from something that only looks like one.',
      ],
      [
        'The token has always been `"41"` or `"42"`, so the Client stores it as an integer.',
        'The rule is broken, because the Client depends on its form. The next token may be `"9f3c"`.',
      ],
      [
        'The Client saves a token, compares it with a later one, and sends it back unchanged.',
        'The rule is kept. None of those uses looks inside the value.',
      ],
    ],
    scene:
      '`catalog_version` is a token that stands for the present state of the Server’s catalog, its list of usable names, and the Host sends it back when it runs a program. This one looks untidy, with a space at each end. Only the Server knows which of its characters matter.',
  },
  'opaque-equality-only': {
    title: 'A Client compares opaque values only for equality',
    reason:
      'An opaque value is a marker whose content only the Server understands; it could be a hash, which has no order. Two different values of `catalog_version` do not reveal which is newer. A Client that sorts them can keep a stale one, and the Server then refuses its Runs as out of date.',
    cases: [
      [
        'An entry’s `revision` was `"a7"`, and is still `"a7"`.',
        'The Client can conclude that the entry has not changed, and keep its copy.',
      ],
      [
        'The `revision` goes from `"a7"` to `"a8"`.',
        'The Client knows only that the entry is different. It cannot conclude that there was one edit, or that `"a8"` is the later.',
      ],
      [
        'The Client sends a `catalog_version` back as `expected_catalog_version`.',
        'This is allowed. It hands the token over unchanged, for the Server to compare.',
      ],
    ],
    scene: FALLING_TOKEN,
    premises: [['validate_script', `${BODY}/catalog_version`, '20']],
  },
  'language-id-server-scoped': {
    title: 'One Language identifier may mean different things on two Servers',
    reason:
      'A Language is the notation in which a Server takes programs, and its identifier is only a local name, so two unrelated Servers can both choose `workflow/v1`. One might run steps in the order written, while the other orders them by their dependencies. A Client that carries its knowledge across can send a program that is accepted, yet does something that the user never intended.',
    cases: [
      [
        'The Model has learnt `workflow/v1` on Server A, and meets the same identifier on Server B.',
        'It reads B’s own guides before it writes a program for B.',
      ],
      [
        'A program was valid and harmless on A, and the user wants it run on B.',
        'The Client may try the same text, but validates it on B and goes by B’s account of its risks.',
      ],
      [
        'Both Servers say `sql/postgres-15`, which sounds like a standard.',
        'The rule still holds. The identifier is a name that each Server chose, and promises nothing about the other.',
      ],
    ],
    scene:
      'The Host is connected to two Servers that both call their Language `script/1`. The first exchange is with the first Server, which finds the program `do it` safe. Everything after it is with the second, where the same words are destructive.',
    premises: [
      ['validate_script', `${BODY}/plan/max_risk`, 'safe'],
      ['validate_script', `${BODY}/plan/max_risk`, 'destructive'],
    ],
  },
  'guide-cache-key': {
    title: 'A Client caches guides by Server, Language and version',
    reason:
      'Guides are the documents from which a Model learns a Language, and a cache key decides when a saved copy is reused. Suppose a Server corrects an example and raises the guide’s version. A cache that ignores the version keeps serving the old text, so the Model goes on copying the mistake.',
    cases: [
      [
        'The Server’s list of guides shows `basics` at `"version": "2"`, and the cached copy is of version `"1"`.',
        'The key differs, so the Client does not use the cached copy, even though the Language identifier is unchanged.',
      ],
      [
        'One Server has a guide `basics`, at version `"1"`, for both `flow/1` and `query/1`.',
        'They are two guides, and need two places in the cache.',
      ],
      [
        'The Client adds the guide’s `id` to the key, so that two guides of one Language do not collide.',
        'This is allowed. The key has to hold the three parts, and can hold more.',
      ],
      ['The Client fetches a guide every time that it needs one.', 'The rule is kept. Nothing requires a cache.'],
    ],
    scene:
      'The Host is connected to two Servers, and each has a guide `basics` for a Language `script/1`. The first Server’s guide says “Write verbs first.” The Model reads it, then lists the guides of the second Server and asks for its `basics`, which says “Write nouns first.”',
    premises: [['pilotage_get_guide', `${BODY}/guide/body`, 'Write nouns first.']],
  },
  'standard-loop': {
    title: 'A Client follows the standard loop for each Run',
    reason:
      'The standard loop is the path from a task to a checked Run (one execution of a program), and each step catches a different mistake. Validation finds a misspelt device, the risk gate holds a dangerous program until someone approves it, and the trace, the Server’s record of each step, shows what really happened. The Model does the writing and judging, while the Host, the ordinary code around it, keeps the two steps that let a program take effect.',
    cases: [
      [
        'Steps 1 to 3: the user asks to dim the lobby, on a Server that the Model has not met.',
        'The Model reads the manifest (what the Server offers), then the core guide (how to write programs), and finds `light.lobby` in the catalog (the usable names). With no catalog, it skips that lookup.',
      ],
      [
        'Steps 4 and 5: the Model writes a program, and validation reports a misspelt action.',
        'The Model revises and validates until the program is valid. Nothing has run yet.',
      ],
      [
        'Steps 6 and 7: the Model asks for the Run.',
        'The Host gets approval if the program is risky. It then sends it, with the `catalog_version` from validation and a trace level of at least `summary`.',
      ],
      [
        'Step 8: the Run ends in `success`, but its trace shows that the wrong floor was dimmed.',
        'The task is not done. The Model goes back to step 4, and the new program is validated and gated in its turn.',
      ],
    ],
    scene:
      'The Model has written `erase the archive` and asks for its Run. Validation (step 5) finds it valid, but says that it is `destructive`. The gate (step 6) must therefore ask an approver, such as the user, before the program is sent (step 7).',
  },
  'drift-recovery-inline': {
    title: 'After drift, a Client should read the entries and validate again',
    reason:
      'An inline program is one sent in the request, along with a token that says which state of the catalog, the Server’s list of usable names, it was checked against. `catalog_drift` means that the catalog has changed since, and that nothing ran. A device that the program uses may have gone, or become dangerous, so the Client needs a new check before it goes on to approval and execution, the rest of the standard loop. A Client that gives up instead abandons a task that it could probably still finish.',
    cases: [
      [
        'The program uses `light.lobby`, and the change was an unrelated new sensor.',
        'The Client reads `light.lobby` again, validates, and sends the same program with the new token, after the usual risk check.',
      ],
      [
        '`light.lobby` has been renamed, so reading it gives `not_found`.',
        'The Model finds the new name, revises the program, and validates that.',
      ],
      [
        'The Client fetches the new `catalog_version`, and resends the program without validating it.',
        'The advice is not followed. The Server may accept the token, but the Host has judged the program’s risk by the old catalog.',
      ],
    ],
    scene:
      'The program `do it` is safe when it is validated. Then the catalog changes and makes it destructive, so the Server refuses the Run with `catalog_drift`. Only a new validation can tell the Host that the program now needs approval.',
    premises: [['validate_script', `${BODY}/catalog_version`, 'token-2']],
  },
  'drift-recovery-promoted': {
    title: 'After drift, a Client should read and gate a promoted program again',
    reason:
      'A `program_ref` names a promoted program, one stored on the Server, and the request carries a token for the state of the catalog (the Server’s list of usable names) that the Client last saw. `catalog_drift` says that the token is out of date, and that nothing ran. The cause may be just an unrelated new device, so giving up would fail the user needlessly. Retrying with the old token only earns another refusal, and skipping the risk gate, the Host’s check for whether approval is needed, trusts risk hints that may be stale.',
    cases: [
      [
        'The entry of `night_mode` is read again, and is as harmless as before.',
        'The Client retries with the `catalog_version` of that answer. The gate lets it through, so nobody has to be asked.',
      ],
      [
        'The Client takes the new token from some other answer, and retries without reading the entry.',
        'The advice is not followed, because the gate has not seen the program’s present risk hints.',
      ],
      [
        'The refusal is `promotion_drift`, and not `catalog_drift`.',
        'This advice does not apply. The stored program itself is out of date and will never run again, so no retry can help.',
      ],
    ],
    scene:
      'The Model asks to run `lamp`, a program that is stored on the Server and listed as safe. Then the catalog changes and makes it destructive, so the Server refuses the Run with `catalog_drift`. Only by reading the entry again can the Host learn the new risk and the new token.',
    premises: [['pilotage_catalog', `${BODY}/catalog_version`, 'token-2']],
  },
  'catalog-version-equality-only': {
    title: 'Catalog versions are equal or different, never newer or older',
    reason:
      'Despite its name, `catalog_version` answers just one question: is the Server’s list of usable names the same as before? A move from `41` to `42` does not mean a small or harmless change, since the very device that a program needs may have gone. A Client that reads meaning into tokens ends up trusting stale information, or having its Runs refused.',
    cases: [
      [
        'The token was `"c41"` at validation, and is `"c41"` now.',
        'The catalog is the same, so the Client can still rely on that validation.',
      ],
      [
        'The token goes from `"2.0.0"` to `"2.0.1"`.',
        'The Client must not take that for a compatible patch. It knows only that the catalog is different.',
      ],
      [
        'The token goes from `"2.0.1"` to `"1.0.0"`.',
        'The Client must not take that for a rollback or a stale answer. Again, the catalog is simply different.',
      ],
    ],
    scene: FALLING_TOKEN,
    premises: [['validate_script', `${BODY}/catalog_version`, '20']],
  },
  'manifest-tool-suffices': {
    title: 'A valid manifest is enough to show that a Server has Pilotage',
    reason:
      'On older MCP revisions, an SDK or an intermediary may strip `extensions` from the handshake, so a Server’s declaration can be lost on the way. The manifest, its description of its Pilotage support, still arrives through an ordinary tool call. A Client that trusts only the handshake would deny its user validation and risk checks that the Server does offer.',
    cases: [
      [
        'A proxy strips `extensions` from the handshake, and `pilotage_manifest` answers with a valid manifest.',
        'The Client treats the Server as a Pilotage server in full. The valid answer counts as its declaration.',
      ],
      [
        'The Server declares nothing, and its tool `pilotage_manifest` answers `{"hello": "world"}`.',
        'That is not a valid manifest, so it shows nothing. The tool’s name is not enough.',
      ],
      [
        'The manifest is valid, but says `"pilotage": "2.0"` to a Client of version 1.1.',
        'The Client does not use Pilotage there. Its reason is the higher major version, so this rule is kept.',
      ],
    ],
    scene:
      'The Server does not mention Pilotage among its `capabilities`, but its tool `pilotage_manifest` gives a valid manifest. The Model asks to run a safe program there.',
    premises: [['pilotage_manifest', `${BODY}/pilotage`]],
  },
  'no-inference-from-names': {
    title: 'Tool names alone do not show that a Server has Pilotage',
    reason:
      'Anyone can name a tool `validate_flow`, and the name promises nothing about its answers. Such a tool might use error codes that are listed nowhere, or run a program without recording its steps. A Client that assumes Pilotage’s guarantees could misread those answers, and tell its user that a program was checked when it was not.',
    cases: [
      [
        'A server has `validate_flow` and `run_flow`, but neither a declaration nor a manifest tool.',
        'The Client may call them as ordinary MCP tools. It must not assume that they behave as Pilotage tools do.',
      ],
      [
        'That `run_flow` returns an unfamiliar error code, with `isError: true` and no trace.',
        'The Client cannot assume that the code is from a fixed list, or that `isError` means that nothing ran. Those promises come only with Pilotage.',
      ],
      [
        'A server has a tool named `pilotage_manifest`, which answers with a valid manifest.',
        'Now the Client can rely on Pilotage. The evidence is the answer, and not the name.',
      ],
    ],
    scene:
      'This is not a Pilotage server: it declares no extension, and `pilotage_manifest` fails. It only happens to have tools named `validate_script` and `run_script`, and the Model calls the second. A Host that first calls `validate_script` on its own is trusting, from the name alone, that this tool checks a program without running it.',
  },
  'no-shorthand-key-read': {
    title: 'A receiver reads no metadata from a shortened key',
    reason:
      'All MCP extensions share the `_meta` object, so a key without the full prefix could belong to anyone. Another extension might keep something unrelated under `pilotage`. A Client that took it for the Server’s manifest, or for a note of where the program is, would base its checks on the wrong data, leaving its user unprotected.',
    cases: [
      [
        'An `initialize` result has `"_meta": {"pilotage": {"manifest": …}}`, and no full key.',
        'The Client ignores it, even though it looks right, and calls `pilotage_manifest` for the manifest.',
      ],
      [
        'The code reads the full key, and falls back to `pilotage` when that is missing.',
        'The rule is broken. A short key is not allowed as a fallback either.',
      ],
      [
        'The key is `jafarsa0/pilotage`.',
        'That is a short form too. Only the exact key `io.github.jafarsa0/pilotage` counts.',
      ],
    ],
    scene: TWO_KEYS,
    premises: [['run_script', `${BODY}/outcome/ok`]],
  },
  'rediscover-on-notification': {
    title: 'A Client should read the manifest again when the tools change',
    reason:
      'The manifest says which Languages a Server offers and which tools validate and run them, and it can change during a Session. Pilotage uses MCP’s existing notification to announce that. If the Server has replaced its validation tool, a Client that keeps the old manifest goes on calling one that no longer exists, and its user’s task fails.',
    cases: [
      [
        'The notification arrives, and the Client refreshes only `tools/list`.',
        'The advice is not followed. A Language may have gained or lost a capability with no change of tool names, and only the manifest shows that.',
      ],
      [
        'Three notifications arrive while the Client is idle.',
        'One call of `pilotage_manifest` before its next Pilotage call is enough. It need not react at once.',
      ],
      [
        'The Client’s next call is to the Server’s ordinary weather tool.',
        'That is not a Pilotage call, so it does not have to wait for the manifest.',
      ],
    ],
    scene:
      'The Host has read the Server’s tools and manifest. The Server then announces that its tools have changed, and after that the Model asks to validate another program.',
  },
  'rediscover-when-stateless': {
    title: 'On stateless MCP, a Client should refresh the manifest itself',
    reason:
      'The manifest is the Server’s account of its program Languages and tools, and it can change. On the stateless revision of MCP there is no lasting session, so the notification of a change may never arrive. The Client has to look for itself, both regularly and when an answer shows that the catalog, the Server’s list of usable names, is not as it thought. One that never looks again keeps offering the Model tools or features that may be gone.',
    cases: [
      [
        'A program is refused with `catalog_drift`, which says that the catalog has changed since it was checked.',
        'The Client reads the manifest again, since more than the catalog may have changed.',
      ],
      [
        '`light.lobby` was in the catalog a minute ago, and now gives `not_found`.',
        'The Client reads the manifest again.',
      ],
      [
        'The Model guesses the name `light.roof`, and gets `not_found`.',
        'That is no sign of change, because the Client never knew the name to exist.',
      ],
      [
        'Nothing goes wrong for hours.',
        'The Client still reads the manifest at intervals. The Host chooses how often, for example every ten minutes.',
      ],
    ],
    scene:
      'This Server stands in for a stateless one, and sends no notifications. Asked what has changed since the catalog had the token `token-0`, it answers `unknown_baseline`: it no longer knows that token. The Model then asks to validate another program.',
  },
  'reference-fields-no-other-meaning': {
    title: 'A Client reads tool fields as tool names, and resource fields as URIs',
    reason:
      'A Language entry is the part of a Server’s manifest that describes one program language, and says where to find its guides (documentation) and its catalog (usable names). It names an access tool, an ordinary MCP tool, for each, and may also give an MCP resource. Tool names and URIs are both strings, so only the field says which is which. A Client that mixes them up sends a request that the Server cannot serve, and its Model never gets the guides.',
    cases: [
      [
        'The entry says `"catalog": "pilotage_catalog"`.',
        'The Client uses that value as the `name` of a `tools/call`. It is not a URI to read, and not the title of a catalog.',
      ],
      [
        'The entry also says `"catalog_resource": "pilotage://catalog"`.',
        'The Client can pass that value as the `uri` of `resources/read`. It is not a tool to call.',
      ],
      [
        'The Client ignores both resource fields, and uses only the tools.',
        'The rule is kept. The resources are an optional second way to read the indexes.',
      ],
    ],
    scene:
      'The manifest offers the guides in two ways: `guides` names a tool, and `guides_resource` gives an address for `resources/read`. The Model asks for the list of guides. One Host calls the tool, and the other puts the address in a `tools/call`.',
    premises: [['pilotage_get_guide', `${BODY}/guides`]],
  },
  'declaration-full-key-only': {
    title: 'A Client reads a program declaration only under the full key',
    reason:
      'The program declaration tells a Client which argument holds the program, and so which one to check before a Run. All MCP extensions share `_meta`, and only the prefix keeps their keys apart, so a bare `pilotage` key could be anyone’s. A Client that trusts it may approve one argument while the Server runs another.',
    cases: [
      [
        'A tool has `{"argument": "query", "language": "logquery/1"}` under the full key.',
        'The Client puts its `logquery/1` program in that tool’s `query` argument.',
      ],
      [
        'The same object is only under `pilotage`.',
        'The tool has no program declaration. The Client does not fall back to the short key.',
      ],
      [
        'It is only under `io.github.jafarsa0.pilotage`, with a dot, as version 1.0 wrote it.',
        'That is another key too, and the Client does not read it.',
      ],
    ],
    scene: TWO_KEYS,
    premises: [['run_script', `${BODY}/outcome/ok`]],
  },
};
