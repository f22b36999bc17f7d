import { BODY, type Notes } from './note.ts';

export const GUIDES_NOTES: Notes = {
  'engine-set-closed': {
    title: 'An Engine’s own sets of values are fixed for each Language version',
    reason:
      'The Engine, the software that checks and runs programs, picks its own words for the sorts of thing that a program can name (entry kinds), their danger (risk levels) and how an execution ended (statuses). A set is closed when no value outside a known list can ever appear. A Client learns those lists once for a Language version, such as `logquery/1`. If a new status such as `paused` appeared under that version, the Client could not tell what it meant or whether anything had been changed.',
    cases: [
      [
        'An update adds the status `paused` and lists it in the guide, but still calls the Language `logquery/1`.',
        'The rule is broken, although the guide is accurate. A larger set needs a new version, such as `logquery/2`.',
      ],
      [
        'The Engine builds statuses from whatever code a device returns, such as `device_error_4711`.',
        'The rule is broken, because nobody can list that set in advance. The code can go in the outcome’s `error` text.',
      ],
      [
        'A new table `alarms`, of the existing kind `table`, appears with a new tag.',
        'The rule is kept. The kinds are fixed, but the entries are not, and `tags` can hold whatever the Engine likes.',
      ],
    ],
    scene:
      'The Client reads the closed-sets guide, in which a Language lists every value that it can use. That guide gives one kind of entry, `table`. The Client then looks up `doors`, whose `kind` must come from that list for as long as the Language is `logquery/1`.',
  },
  'engine-set-enumerated': {
    title: 'An Engine lists its own sets of values in the closed-sets guide',
    reason:
      'Each Engine, the software that checks and runs programs, has its own vocabulary: a database has tables and views, while a building has lights and locks. The specification cannot list these words, so each program language has one document that does, its closed-sets guide. If a Run, one execution of a program, ends with a status that the guide omits, the Model has nowhere to learn what happened or whether retrying is safe.',
    cases: [
      [
        'The Engine supports the entry kind `view`, although the database has no view today.',
        'The guide must list `view` all the same. It gives the whole set, and not just the values now in use.',
      ],
      [
        'The status `timeout` is explained only in the introductory guide.',
        'The rule is broken. It must be in the one guide that has the topic `closed-sets`, where a Client looks for it.',
      ],
      [
        'Entries carry `"tags": ["floor2"]`, and the guide lists no tags.',
        'The rule is kept. Fields that the specification marks as informative, such as `tags` and a trace’s `stats`, are exempt.',
      ],
    ],
    scene:
      'The Client reads the closed-sets guide, and then looks up the table `doors`, whose `risk` is `read`. Compare the line “Risk levels”: only the first guide names `read`.',
  },
  'guide-fields': {
    title: 'A guide states its id, title, level, topics, Language, version and size',
    reason:
      'A guide is a document that teaches a Language, one of the program languages that a Server accepts. These fields let a Client choose a guide before loading its text; in the table, M means mandatory and O optional. A Model that needs help with loops can look at `topics` and `size_bytes` to find a short, relevant guide. Without them, it spends its limited context window on material that it does not need.',
    cases: [
      [
        'A Server has two Languages, and gives each a guide with the id `quickstart`.',
        'The rule is broken. An id is unique over the whole Server, and not just within a Language.',
      ],
      ['The whole body of a guide is `café`.', 'Its `size_bytes` is 5, not 4, because `é` takes two bytes in UTF-8.'],
      [
        'A guide has `"level": "advanced"`.',
        'The rule is broken. The only levels are `core`, `reference` and `examples`.',
      ],
      [
        'A guide has neither `tokens_estimate` nor `format`.',
        'The rule is kept, and the Client reads the body as Markdown.',
      ],
    ],
    scene:
      'The `body` of this guide, which is folded away, is the same 737 bytes of UTF-8 on both sides. That number belongs in `size_bytes`, and an estimate such as 184 tokens belongs in `tokens_estimate`.',
    premises: [
      ['pilotage_get_guide', `${BODY}/guide/topics`],
      ['pilotage_get_guide', `${BODY}/guide/language`],
      ['pilotage_get_guide', `${BODY}/guide/version`],
    ],
  },
  'guide-topics-stable': {
    title: 'A guide keeps its topic ids within one version',
    reason:
      'A guide is a document that teaches a Server’s program language, and a topic id names one subject within it, so that a Client can find or ask for just that part. Suppose the Client has noted the topic `loops`, and the Server renames it `iteration` under the same version. The Client’s next request names a topic that has gone, with no sign that its list was stale.',
    cases: [
      [
        'The Server renames `loops` to `iteration`, and changes the guide’s `version` from `"3"` to `"4"`.',
        'The rule is kept. Topic ids have to last only as long as one version.',
      ],
      [
        'One Server calls a topic `loops`, and another calls the same subject `Chapter 4`.',
        'Both keep the rule. Free-form means that each Server chooses its own ids.',
      ],
      [
        'A Server uses the id `closed-sets` for a chapter on set theory.',
        'That is not allowed. The id marks the one guide that lists the Language’s fixed values, such as its error codes and statuses.',
      ],
    ],
    scene:
      'The Client fetches one guide twice, and every answer has the same `version` as the first. Compare the first of the `topics` in the second answers: a Client that noted `grammar` cannot ask for it once it is called `syntax`.',
    premises: [['pilotage_get_guide', `${BODY}/guide/version`]],
  },
  'guide-version-changes': {
    title: 'A guide’s version changes whenever its content does',
    reason:
      'Clients save copies of guides, the documents that teach a Server’s program language, and use `version` to decide whether a copy is still good. Suppose a Server fixes an example that had two arguments reversed, but leaves the version alone. Clients with a saved copy have no reason to fetch it again, so their Models keep learning the wrong order.',
    cases: [
      ['The Server corrects one misspelt word in a guide.', 'It must change the `version`. No edit is too small.'],
      [
        'The `version` goes from `"a2825bd6"` to `"0fa37154"`, each a hash of the content.',
        'The rule is kept. The new version has to differ, and need not be a higher number.',
      ],
      [
        'A guide gains an example, while the grammar of the Language `logquery/1` stays the same.',
        'The guide’s `version` must change. The Language is still `logquery/1`, since that number versions the grammar.',
      ],
    ],
    scene:
      'The Client fetches one guide twice, and the first `body`, which is folded away, teaches `count TABLE` on both sides. In the broken side’s second answer, that line has become `tally TABLE`, yet `version` is the same. A Client with a saved copy would go on teaching `count`.',
  },
  'core-guide-exists': {
    title: 'Every Language has a core guide',
    reason:
      'A guide is core only because its `level` says `core`: its id, its title and its place in the index count for nothing. A Client picks by that field what the Model reads before it writes in a Language, one of the program languages that a Server accepts. If an excellent “Quickstart” is filed as `reference`, such a Client loads nothing, and the Model writes its first program by guessing the syntax.',
    cases: [
      [
        'A small Language puts everything, its error codes included, in one guide.',
        'One guide is never enough. The guide that lists the codes must have the level `reference`, and a guide has only one level, so every Language needs at least two.',
      ],
      [
        'A Server adds `sql/2` beside `sql/1`, and relies on the core guide of `sql/1` for both.',
        'The rule is broken. A guide teaches one Language, so `sql/2` needs its own, under another id.',
      ],
      [
        'The Language is ordinary SQL, which every Model already knows.',
        'It needs a core guide all the same, though a short one will do.',
      ],
      ['A Language has two core guides.', 'The rule is kept, so a Client cannot assume that there is just one.'],
    ],
    scene:
      'A call without an `id` returns the index of the Language’s guides. `quickstart` comes first on both sides, with the same title and topics. Only its `level` differs, and that is what a Client goes by.',
  },
  'core-guide-size': {
    title: 'A core guide should fit in 8192 bytes',
    reason:
      'The limit is on each core guide’s body, in bytes of UTF-8, and not on all that a Server teaches. A core guide is the introduction that a Model reads first, perhaps late in a long conversation, so every newcomer pays for its size. Other guides are loaded only when needed, and have no such limit. The remedy for a long introduction is therefore to move detail into those, and nothing has to be thrown away.',
    cases: [
      [
        'A core guide has 4000 Japanese characters, of three bytes each in UTF-8.',
        'At 12,000 bytes it is over the limit, although its string length is well under it.',
      ],
      [
        'A manual of 40,000 bytes is cut into five core guides of 8000.',
        'The advice is followed to the letter, since it sets no total. Nothing is gained, though, because all five are marked to be read first.',
      ],
      [
        'A Client meets a core guide of 9000 bytes.',
        'The Server still conforms, so the Client cannot count on the limit. It can read `size_bytes` in the index before it loads the body.',
      ],
    ],
  },
  'closed-sets-guide-exists': {
    title: 'Every Language has exactly one closed-sets guide',
    reason:
      'A closed set is a complete list of the values that a field can have, such as a program language’s error codes or risk levels. One guide, a document that the Server provides, gathers those lists, and Clients find it by the topic `closed-sets`. A Model that meets `unknown_device` looks there for the meaning. With no such guide it has to guess, and with two it cannot tell which list is complete.',
    cases: [
      [
        'Error codes are in one guide and statuses in another, and both have the topic `closed-sets`.',
        'The rule is broken. The lists must be together in one guide.',
      ],
      [
        'The introduction, whose `level` is `core`, is the only guide with that topic.',
        'The rule is broken. The guide must have the level `reference`, though it can have any id and other topics too.',
      ],
      [
        'A Language declares only the capabilities `guides` and `validate`, so its programs are checked but never run.',
        'Its guide must list its diagnostic codes, and needs no statuses.',
      ],
      [
        'The Language later declares `catalog` (a list of usable names) and `execute` too.',
        'The guide must now also list the kinds of entry, the risk levels, and the statuses of executions and their steps.',
      ],
    ],
    premises: [['pilotage_get_guide', `${BODY}/guides/1/level`]],
  },
  'reserved-diagnostic-codes': {
    title: 'Every Language has the three reserved diagnostic codes',
    reason:
      'A diagnostic code names a kind of problem found when a program is checked, and these three mean the same on every Server. Beside the program, a request can carry `input`, the values to run it with, and `context`, definitions from outside it. Even a Language that takes neither can receive one by mistake. Without these codes, the Server would have no listed way to tell the Client where that mistake lies.',
    cases: [
      [
        'A program has too many steps, and the Language has no code for that.',
        'The Server reports it as `constraint`, and does not invent a code.',
      ],
      [
        'A program needs a number, and is run with `"input": {"percent": "half"}`.',
        'The code is `input_binding`, since the fault is in the input and not in the program.',
      ],
      [
        'A Language takes no context, so its author leaves `context_binding` out of the set.',
        'The rule is broken. That is the very code with which the Server must reject a context that it did not ask for.',
      ],
    ],
    scene:
      'The closed-sets guide is the document in which a Language lists its codes. Compare the line “Diagnostic codes”: the second lacks `input_binding`.',
  },
  'diagnostic-code-closed': {
    title: 'A Server uses only the diagnostic codes that its guide lists',
    reason:
      'A diagnostic is one problem found when a program is checked, and its code names the kind of problem. Clients choose their next move by it, using the closed-sets guide, the document in which a program language lists all its codes. If a library upgrade starts leaking `E1042`, the Model has nowhere to look it up. The Client may also conclude, wrongly, that its copy of the guide is out of date.',
    cases: [
      [
        'The validator finds a problem that none of the specific codes describes.',
        'The Server uses `constraint`, the catch-all that every guide lists, and explains the problem in `message`.',
      ],
      [
        'A mere warning has the unlisted code `deprecated_action`.',
        'The rule is broken. It covers warnings as well as errors.',
      ],
      [
        'A diagnostic has the listed code `type_error`, and its `message` quotes a library’s `E1042`.',
        'The rule is kept. Only `code` is limited to the list.',
      ],
    ],
    scene:
      'The Client reads the guide’s table of codes, and then validates a program that misspells `light.lobby`. The table has `unknown_device`, and does not have `ENOENT`.',
  },
  'engine-statuses-listed': {
    title: 'An Engine lists its own statuses, and whether each can have effects',
    reason:
      'An outcome says how a Run, one execution of a program, ended: `ok` is true or false, and `status` names the way. Six statuses are the same on every Server, and an Engine, the software that runs programs, may add others such as `timeout`. That name does not say whether time ran out before or after a door was unlocked, which is an effect. Unless the closed-sets guide, the Language’s list of its fixed values, says so, a Client has to assume the worst.',
    cases: [
      [
        'The guide says: “`timeout`: `ok` is false, and earlier steps may have had effects.”',
        'The rule is kept. The status, its `ok` and its effects are all given.',
      ],
      [
        'The guide says only: “`timeout`: the Run took too long.”',
        'The rule is broken, although the status is listed. Its `ok` and its effects are missing.',
      ],
      [
        'An Engine undoes all the work of a failed Run, and calls that `rolled_back`.',
        'The guide must list it with `ok` false and no effects, which tells a Client that nothing was left behind.',
      ],
    ],
    scene:
      'The Client reads the guide’s table of statuses, and then runs a program that turns a light on and fails to dim it to 140 percent. The table explains `partial`, and has no row for `device_fault`.',
  },
  'step-statuses-listed': {
    title: 'The closed-sets guide lists every status that a step can have',
    reason:
      'A trace records how each step of a Run, one execution of a program, ended. It is easy to list the statuses of whole Runs and forget that steps can have others, such as `deferred`. The closed-sets guide, the document that lists a Language’s fixed values, has to give those too, and no step may end in any other way. Otherwise a Model that sees `deferred` on a step that locks a door cannot tell whether the door is locked.',
    cases: [
      [
        'The guide lists the statuses of a whole Run, but a step can also end as `retried`.',
        'The rule is broken until the guide lists `retried`, even though no Run ever ends that way.',
      ],
      [
        'A step that calls a web service takes the reply as its status, such as `http_503`, whatever the reply is.',
        'The rule is broken, because the set is open. The Engine can use a listed status, and put the detail in the step’s `error` text.',
      ],
      [
        'Steps only ever end as `success` or `error`, and the guide says that steps use the reserved statuses.',
        'The rule is kept. The specification reserves six statuses, which mean the same on every Server and on a step too: `success`, `validation_error`, `catalog_drift`, `promotion_drift`, `partial` and `error`. A guide can refer to them, so the check does not look for their names.',
      ],
    ],
    scene:
      'This guide has one table for the statuses of both Runs and steps, and its last row gives `error` to a failing step. The Client reads it, and then runs a program whose step `dim` fails, because 140 percent is too much. `out_of_range` says more than `error`, but it is not in the table.',
  },
  'learn-index-supported': {
    title: 'A Server can list a Language’s guides without their bodies',
    reason:
      'A call to `pilotage_get_guide` with no `id` is not a mistake, and not a request for a default guide: it asks for the index. That is how a new Client learns the ids of the guides, the documents that teach a Server’s program language. Each item has every field of its guide except the text, or `body`, so that the Client can weigh `level` and `size_bytes` first. An index with bodies spends the Model’s context window before anything has been chosen.',
    cases: [
      [
        'The Server has only two guides, so it answers a call without an `id` with the introduction.',
        'The rule is broken. The Client never learns that the other guide exists.',
      ],
      [
        'To keep it small, the index gives only each `id` and `title`.',
        'That is too little. `level`, `topics`, `language`, `version` and `size_bytes` belong there too, and `version` lets a Client check its saved copies in one call.',
      ],
      [
        'The guide `examples` can be fetched by its id, but the index leaves it out.',
        'The rule is broken. The index must list every guide of that Language.',
      ],
    ],
    scene:
      'The request has no `id`, so it asks for the index. Both sides list all three guides, but the second also sends the text of the first, which the Client has not asked for.',
  },
  'learn-unknown-not-found': {
    title: 'An unknown Language, guide or topic gets the error not_found',
    reason:
      'Guides are the documents that teach a Server’s program languages, and a topic is one subject within a guide. A request error is a tool result with `isError: true` and a `kind` that code can act on. If a Model misspells a topic, `not_found` tells it to check the name. An empty body or a substitute guide looks like success, so the Model believes that it has read what it asked for.',
    cases: [
      [
        'The Client asks for the guides of `buildingflow/9`, and the Server has only `buildingflow/1`.',
        'The Server must answer `not_found`. Neither an empty `guides` list nor the guides of version 1 will do.',
      ],
      [
        'The Client asks for the topic `lops` of a guide that has `loops`, on a Server that serves single topics.',
        'The Server must answer `not_found`, and not send the whole guide.',
      ],
      [
        'The call has no `language` at all.',
        'The rule does not apply. A missing required argument gets a JSON-RPC error.',
      ],
    ],
    scene:
      'This Language has the guides `quickstart`, `reference` and `examples`, of which `quickstart` is the core guide, the one to read first. The Client asks for `tutorial`, which does not exist.',
  },
};
