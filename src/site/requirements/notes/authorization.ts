import type { Notes } from './note.ts';

const HIDDEN_TABLE =
  'The table `badges` exists, and a second caller may see it, but it is hidden from the first caller, whose requests are shown here.';

export const AUTHORIZATION_NOTES: Notes = {
  'catalog-version-scoped': {
    title: 'The catalog version covers only what the caller may see',
    reason:
      'The obvious implementation, one counter that goes up with every change to the schema, breaks this rule as soon as callers see different things. The catalog lists what a caller’s programs can name, `catalog_version` is a token that changes when that list does, and a request to run a program with an outdated token is refused. With one counter, a customer who adds a private table gets another customer’s unrelated query refused. By watching the token, that second customer also learns when others are active.',
    cases: [
      [
        'The Server hashes its global counter together with the caller’s id, so that each caller has a token of its own.',
        'The rule is still broken. Ben’s token moves when Ana’s private table does, and the movement is the leak.',
      ],
      [
        'The Server first drops the entries that the caller may not see, and hashes the rest.',
        'The rule is kept. Two callers with the same view may well get the same token, and two with different views get different ones.',
      ],
      [
        'Ben is given access to `salaries`, and the table itself does not change.',
        'His token changes, because the entries that he may see are now different.',
      ],
    ],
    scene:
      'The counter `flares` is hidden from the first caller. Between the two lists, a second caller edits its description. A token that moves tells the first caller that something hidden exists, and has changed.',
  },
  'catalog-authorization-scope': {
    title: 'All that comes from the catalog is limited to what the caller may see',
    reason:
      'Filter first, and compute afterwards. The catalog lists the things that programs can name, such as tables, and it is tempting to work on the whole of it and strike hidden entries from the finished list. But by then a hidden table has already gone into the search results, the page breaks, the version token and the spelling suggestions, and each of them gives it away. A good test is that deleting a hidden entry should change no answer that this caller gets.',
    cases: [
      [
        'The Server cuts a page of ten entries, and then removes the hidden table `badges` from it.',
        'The page was computed outside the caller’s view. Its nine entries can betray a tenth, and even where in the order it stands.',
      ],
      [
        '`badges` is dropped, and the caller asks what has changed in the catalog.',
        'The answer may not report the removal, and the caller’s `catalog_version`, the token that changes with its catalog, must not move for it.',
      ],
      [
        'The caller validates `count badges where colour = "red"`, and that table has no such column.',
        'The finding must be that there is no such table. “No such column” would prove that the Server had looked inside it.',
      ],
      [
        'The Server caches the findings for a query by its text alone.',
        'The rule is broken once a caller gets findings that were computed for someone who sees more.',
      ],
    ],
    scene: `${HIDDEN_TABLE} Both Servers leave it out of the plain list. Here the caller narrows the list to one \`kind\` of entry.`,
  },
  'invisible-equals-nonexistent': {
    title: 'A hidden name looks like one that does not exist',
    reason:
      'The catalog lists the things that programs can name, such as tables, and some may be hidden from a caller. A refusal can itself give away such a secret. If a query on `salaries` is met with “access denied”, while a made-up table is reported as unknown, the caller has learnt that `salaries` exists. By trying names in this way, anyone could map out what the Server’s owner meant to hide.',
    cases: [
      [
        'A caller validates a query on the hidden table `badges`.',
        'The finding must be the one that a made-up table gets, such as `unknown_table`, and not a permission error.',
      ],
      [
        'The caller skips validation and executes that query.',
        'The answer must again be that for a made-up table: `validation_error`, with the same finding.',
      ],
      [
        'The finding says `No table "badges".`, although the table exists.',
        'The rule is kept, if a made-up name gets the same sentence. Repeating what the caller typed reveals nothing.',
      ],
      [
        'The caller may see the table `doors`, but may not write to it.',
        'The rule does not apply. That name is no secret, so the Server need not pretend that it is missing.',
      ],
    ],
    scene: `${HIDDEN_TABLE} No entry is called \`conformance_no_such_name\`, so the two answers must be alike.`,
  },
  'unauthorized-ref-indistinguishable': {
    title: 'A forbidden program reference looks like one that does not exist',
    reason:
      'A `program_ref` is the name of a program stored on the Server, and even its existence can be private. If trying `close_branch_office` gives a permission error while a made-up name is simply not found, the caller has learnt that the first is real. Guessing names would then reveal other callers’ programs without ever running one.',
    cases: [
      [
        'A forbidden reference gets an `outcome` with the status `denied`, while a made-up one gets the error `not_found`.',
        'The rule is broken. The forbidden one must get the same `not_found`, with the same message.',
      ],
      [
        'A caller sends a forbidden reference with an `input` of the wrong type.',
        'The answer must still be `not_found`. A complaint about the input would prove that the program exists.',
      ],
      [
        'A caller sends a reference that it may use, with an `input` of the wrong type.',
        'The rule does not apply, and the Server reports the wrong input.',
      ],
      [
        'A forbidden reference comes with an outdated `expected_catalog_version`, the token that says which catalog the Client last saw.',
        'It is still `not_found`. A made-up reference fails before that token is compared, so permission must be checked just as early.',
      ],
    ],
    scene:
      'A second caller has stored, or promoted, `auto_dim_the_lobby`, and the first caller may not use it. No program is called `conformance_no_such_name`. The first caller tries both, and must not be able to tell them apart.',
  },
  'authorize-at-execution': {
    title: 'A Server checks permission for each name when it runs a program',
    reason:
      'Being valid earlier gives a program no permission to run now. A caller might validate a query in the morning, lose access to its table at noon, and run it afterwards, reading data that is now forbidden. The exception concerns a promoted program, which one person stores on the Server so that others can run it by its name, the `program_ref`. A Server may declare that the stored text, or body, borrows the permissions of the person who stored it.',
    cases: [
      [
        'Ana promotes a report that reads `salaries`, and Ben, who may not read that table, runs it.',
        'By default Ben’s permissions count, so the Server must not read the table for him.',
      ],
      [
        'The same happens where the Server declares `promotion_authority: "promoter"`, and Ben may use the report.',
        '`salaries` is checked against Ana’s retained permissions, so the report can run.',
      ],
      [
        'On that Server, Cara may not use the report, but sends its `program_ref`.',
        'She is answered as if it did not exist. Ana’s permissions never decide who may use the reference.',
      ],
      [
        'On that Server, Ben copies the report’s text and sends it as his own program.',
        'His own permissions count. The exception covers only a body that is run as a promoted program.',
      ],
    ],
    scene:
      'The table `badges` is hidden from the first caller, whose requests are shown here. A second caller, who may see it, has just validated the same query, but that gives the first no right to run it. The refusal says `unknown_table`, because a hidden name must look like one that does not exist.',
  },
  'validation-confidential': {
    title: 'Validation and discovery reveal nothing that the caller may not see',
    reason:
      'It is natural to leave permissions to execution, since validation only checks a program and returns no data. But its verdict is data: `valid: true` for `count layoffs` confirms that the table exists, and so does “You may not read `layoffs`”. Validation and discovery, by which a Client learns what a Server offers, need no approval and can be repeated at will, so a caller could map a hidden schema without running anything. The validator therefore has to know who is asking.',
    cases: [
      [
        'A query compares a column of the hidden table `badges` with a number, and the finding says that the column holds text.',
        'The rule is broken. That reveals the table, the column and its type. The only finding may be that there is no such table.',
      ],
      [
        'The finding rightly says `unknown_table`, but its hint, the suggested fix, adds “Ask an auditor for access”.',
        'The rule is broken, unless a made-up name gets that hint too. The right code does not make up for the wrong words.',
      ],
      [
        'The finding says `No table "badges".` to a caller who wrote `badges`.',
        'The rule is kept. Repeating what the caller typed reveals nothing.',
      ],
      [
        'The caller asks for the record of a Run, an execution of a program, that it may not see.',
        'It gets the same `not_found` as for a `run_id` that never existed, and never “forbidden”.',
      ],
    ],
    scene: `${HIDDEN_TABLE} No table is called \`badge\`. Both Servers give both queries the code \`unknown_table\`, so look at the \`hint\` for the second.`,
  },
  'hints-visible-only': {
    title: 'A hint suggests only names that the caller may see',
    reason:
      'A diagnostic is a finding about a program, and its hint is advice such as “did you mean `salaries`?”. The catalog entries are the things that programs can name, and some may be hidden from a caller. If suggestions came from all of them, a caller could send rough guesses and collect the corrections. It could then list hidden tables or devices without ever running a program.',
    cases: [
      [
        'The Server finds the nearest name in the whole catalog, and drops the hint if that name is hidden.',
        'The rule is broken, although no hidden name is shown. If `doorz` gets no hint while `dors` gets `doors`, the silence points to a nearer, hidden name. Filter first, and match afterwards.',
      ],
      [
        'The closest match is hidden, and no visible name is near.',
        'The Server answers as it would if the hidden entry did not exist, with a more distant visible name or with no hint.',
      ],
      [
        'An auditor who may see `badges` writes `badge`.',
        'This caller’s hint may suggest `badges`. The same mistake can rightly earn different hints, so they cannot be cached for all callers.',
      ],
    ],
    scene: `${HIDDEN_TABLE} That caller writes \`badge\`, which is one letter away from the hidden name.`,
  },
  'traces-protected': {
    title: 'A trace is protected as strictly as the data that its Run touched',
    reason:
      'A Run is one execution of a program, and its trace is the step-by-step record, which can hold the inputs and outputs of each step. The trace of a salary query may therefore contain the salaries themselves. If it is guarded less strictly than the table, someone who is barred from the table can read the same figures in the trace.',
    cases: [
      [
        'A caller may see only a total of `salaries`, but the inline trace, the one in the execute response, shows each row that a step read.',
        'The rule is broken. Even the trace of a caller’s own Run must not show data that is kept from that caller.',
      ],
      [
        'The Server copies the records of salary queries to a log that all staff can read.',
        'The rule is broken. It covers stored records as well as answers.',
      ],
      [
        'A colleague who may read all the data that a Run touched fetches its trace.',
        'This rule does not forbid that. It asks for the same protection as the data has, and no more.',
      ],
    ],
    scene:
      'The counter `flares` is hidden from the first caller. A second caller, who may see it, runs a program that uses it. The first caller then asks for the trace of that Run.',
  },
  'whole-result-indistinguishable': {
    title: 'Hidden and nonexistent things get identical tool results',
    reason:
      'Giving both cases `not_found` is not enough. An MCP tool result also has the text in `content`, `isError` and `_meta`, and a caller can compare them all. The leak usually comes from two code paths, one for “missing” and one for “forbidden”, that were made to agree on the error and still differ by a word or a field. The safe design has one path: look the name up among what the caller may see, so that a hidden thing simply is missing.',
    cases: [
      [
        'The results agree, except that the one for a hidden table has an `audit_id` in its `_meta`.',
        'The rule is broken, unless a made-up name gets such a field too. The Server may record the attempt where the caller cannot see it.',
      ],
      [
        'The catalog’s message repeats the id that was asked for, so it differs between `badges` and a made-up name.',
        'The check allows that, since `badges` would get the same words if it did not exist. For the record of an execution it allows no difference, as II 6.6 asks for one and the same error.',
      ],
      [
        'The results are identical, but the one for a hidden table takes longer.',
        'This rule is only about the result. It says nothing of timing.',
      ],
    ],
    scene:
      'In the first case, the Client asks for the records of two Runs, or executions: one that was not stored, and `run-0`, which never existed and whose text block, not shown, just repeats its error. In the second case, the table `badges` is hidden from the caller, and nothing is called `conformance_no_such_name`. Within each column, the two answers must be the same.',
  },
};
