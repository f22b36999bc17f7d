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
      'An opaque value can tell a Client that two things differ, but never which of them is current. Its content has meaning only for the Server, and even one that looks like a counter may be a hash, or may start again after a restart. The usual mistake is a cache that guards against late answers by keeping the greater value. It can hold on to a stale one for good, and the Server then refuses every Run (execution of a program) as out of date.',
    cases: [
      [
        'Two answers that were awaited together carry the tokens `"20"` and `"19"`, and the Client wants the current one.',
        'The tokens cannot settle it. The Client asks the Server again.',
      ],
      [
        'The `revision` of an entry goes from `"a7"` to `"a8"`.',
        'The Client knows only that its copy is out of date. It cannot conclude that there was just one edit.',
      ],
      [
        'The Client stores a `catalog_version`, and sends it back as `expected_catalog_version`.',
        'This is allowed, despite the word “only”. It hands the token over unchanged, for the Server to compare.',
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
      'The loop does not end at `success`, and to execute means more than to send the program. A Run is one execution of a program, and its request, in step 7, carries two more things. One is the `catalog_version`, if validation gave one, so that the Server refuses the Run if its usable names have changed since the risks were judged. The other is a trace level of at least `summary`, because the trace, the Server’s record of each step, is how the Model finds out in step 8 that a successful program did the wrong thing.',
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
      'The Model has validated the safe program `do it` (step 5), and asks for its first Run. One Host leaves `trace_level` out, which asks for the fullest trace that the Language offers. The other sends `none`, so the Model will hear that the program succeeded and have nothing to verify it by (step 8). The checker also tried a destructive program at the gate (step 6), which is not shown.',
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
      'The step that is easy to skip is the gate, the Host’s check of whether approval is needed: copying the new token into the old request makes the refusal go away, and so looks like a complete repair. A `program_ref` names a promoted program, one stored on the Server, and the token stands for the state of the catalog (the Server’s list of usable names) by which the Host judged its risk. `catalog_drift` says that this state has passed, and that nothing ran. Sending the new token tells the Server that the Host has judged the program afresh, so a Host that has not done so defeats the protection.',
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
      'The Model asks to run `lamp`, a program that is stored on the Server and listed as safe. Then the catalog changes and lists it as destructive, so the Server refuses the Run with `catalog_drift`. Both Hosts read the entry again and send the new token. Only the first looks at the new `risk_hints`.',
    premises: [['pilotage_catalog', `${BODY}/catalog_version`, 'token-2']],
  },
  'catalog-version-equality-only': {
    title: 'Catalog versions are equal or different, never newer or older',
    reason:
      'The two results of the comparison are not equally informative. An equal token means that the catalog, the Server’s list of usable names, is as it was, so an earlier validation still holds. A different token says nothing about what changed or how much: it may be an unrelated new sensor, the loss of the very device that a program needs, or nothing that matters at all. The only way to find out is to ask the Server, by validating again.',
    cases: [
      [
        'The token goes from `"2.0.0"` to `"2.0.1"`, and the Client sends its program with the new token, taking the change for a compatible patch.',
        'The rule is broken. The Server accepts the token, and runs a program whose risks were judged by the old catalog.',
      ],
      [
        'A device is added and then removed, and the token goes from `"b2"` to `"f9"` and back to `"b2"`.',
        'That can happen, as when the token is a hash. The Client must not discard the last answer as stale because it has seen that token before.',
      ],
      [
        'Two users of one Server hold different tokens at the same moment.',
        'Neither is behind. A token covers only the entries that its caller is allowed to see.',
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
      'Being lenient is the mistake here. Code such as `meta[FULL_KEY] ?? meta.pilotage` looks like a kindness to careless Servers, but all MCP extensions share `_meta`, and a key without the prefix could be anyone’s. The data under the full key says what a Server offers and which argument of a tool holds the program. A Client that accepts it from another key may check one thing while the Server runs another, and it hides the Server’s mistake until a stricter Client comes along.',
    cases: [
      [
        'An `initialize` result has `"_meta": {"pilotage": {"manifest": …}}`, and no full key.',
        'The Client goes on as if no manifest had come, and calls `pilotage_manifest`. The rule does not ask it to reject the message or the Server.',
      ],
      [
        'The key is `jafarsa0/pilotage`.',
        'That is a short form too. Only the exact key `io.github.jafarsa0/pilotage` counts.',
      ],
      [
        'The manifest itself has `"pilotage": "1.1"`.',
        'The Client reads that as usual. It is the manifest’s version field, and the rule is only about the keys of `_meta`.',
      ],
    ],
    scene: TWO_KEYS,
    premises: [['run_script', `${BODY}/outcome/ok`]],
  },
  'rediscover-on-notification': {
    title: 'A Client should read the manifest again when the tools change',
    reason:
      'An MCP client normally answers this notification by fetching `tools/list` again, and here that is not enough. Pilotage has no notification of its own, so a Server uses this one to say that its manifest has changed, even if every tool is as it was. The manifest says which Languages the Server offers and what each can do. A Client that keeps the old one may go on asking for a feature that has been withdrawn, and never learn of one that has been added.',
    cases: [
      [
        'The new `tools/list` is identical to the old one, so the Client keeps its manifest.',
        'The advice is not followed. A Language may have gained or lost a capability, and only the manifest shows that.',
      ],
      [
        'The manifest came with the `initialize` result, and the Client reads that copy again.',
        'That copy is the stale one. The Client calls `pilotage_manifest`, whose answer wins.',
      ],
      [
        'Three notifications arrive while the Client is idle, or is calling only the Server’s ordinary weather tool.',
        'One call of `pilotage_manifest` before its next Pilotage call is enough. It need not react at once.',
      ],
    ],
    scene:
      'The Host has read the Server’s tools and manifest. The Server then sends the notification, and after that the Model asks to validate another program. Both Hosts fetch the tools again, and only the first fetches the manifest.',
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
        'The Client has opened a Session with `initialize`, and the Server happens to send no notifications.',
        'This rule does not apply. It covers only the stateless revision.',
      ],
      [
        'Nothing goes wrong for hours.',
        'The Client still reads the manifest at intervals. The Host chooses how often, for example every ten minutes.',
      ],
    ],
    scene:
      'This Server speaks only the stateless revision of MCP, and sends no notifications. Asked what has changed since the catalog had the token `token-0`, it answers `unknown_baseline`: it no longer knows that token. The Model then asks to validate another program.',
  },
  'reference-fields-no-other-meaning': {
    title: 'A Client reads tool fields as tool names, and resource fields as URIs',
    reason:
      'The field names mislead: `guides` holds no guides, and `catalog` does not name a catalog. A Language entry is the part of a Server’s manifest that describes one program language, and over MCP these two fields always hold the same tool names, `pilotage_get_guide` and `pilotage_catalog`, for every Language of every Server. They say which tool to call, and the call’s `language` argument says whose guides (documentation) or catalog (usable names) it wants.',
    cases: [
      [
        'Two Languages both say `"catalog": "pilotage_catalog"`, so the Client concludes that they share a catalog, and fetches it once.',
        'The rule is broken. The Client has read a tool’s name as a catalog’s identity, and may offer its Model names that the second Language cannot use.',
      ],
      [
        '`guides_resource` is `pilotage://guides/flow%2F1`, and the Client takes it for the address of a web page.',
        'The rule is broken. The value is the `uri` for a `resources/read` on the same Server, and it gives the list of guides, without their text.',
      ],
      [
        'The Client ignores both resource fields, and uses only the tools.',
        'The rule is kept. A Server that offers the resources has to offer the tools as well.',
      ],
    ],
    scene:
      'The manifest offers the guides in two ways: `guides` names a tool, and `guides_resource` gives an address for `resources/read`. The Model asks for the list of guides. One Host calls the tool, and the other puts the address in a `tools/call`.',
    premises: [['pilotage_get_guide', `${BODY}/guides`]],
  },
  'declaration-full-key-only': {
    title: 'A Client reads a program declaration only under the full key',
    reason:
      '“No other” includes the key that Pilotage itself used in version 1.0, `io.github.jafarsa0.pilotage`, which differs by one character: a dot for the slash. There is no fallback for older Servers. The program declaration says which argument of a tool holds the program, such as `{"argument": "query", "language": "logquery/1"}`, and so which argument the Host has to check before the program runs. A Host that takes it from the wrong key may get approval for one argument while the Server runs another.',
    cases: [
      [
        'A tool has a well-formed declaration, but only under the key of version 1.0, or only under `pilotage`.',
        'To this Client the tool has no declaration. The fault is the Server’s, and the Client does not repair it by reading the other key.',
      ],
      [
        'The full key and `pilotage` are both there, and they disagree.',
        'There is no conflict to resolve or to report. The Client uses the first and never looks at the second.',
      ],
      [
        'The full key names `query`, and the tool also has an argument called `program`.',
        'The program goes in `query`. No argument name is special in Pilotage.',
      ],
    ],
    scene: TWO_KEYS,
    premises: [['run_script', `${BODY}/outcome/ok`]],
  },
};
