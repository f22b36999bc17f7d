import type { Notes } from './note.ts';

const HIDDEN_TABLE =
  'The table `badges` exists, and a second caller may see it, but it is hidden from the first caller, whose requests are shown here.';

export const AUTHORIZATION_NOTES: Notes = {
  'catalog-version-scoped': {
    title: 'The catalog version covers only what the caller may see',
    reason:
      'The catalog lists the things that a caller’s programs can name, and `catalog_version` is a token that changes when the catalog does. A request to run a program with an outdated token is refused. If all callers shared a token, one customer adding a private table would get another customer’s unrelated query refused. By watching the token, that second customer could also learn when others were active.',
    cases: [
      [
        'A table `salaries` is added, which Ana may see and Ben may not.',
        'Ana’s token changes. The new table must have no influence on Ben’s.',
      ],
      [
        'Ana and Ben list the catalog at the same moment, and get different tokens.',
        'The rule is kept. A token describes one caller’s view, and not the whole Server.',
      ],
      [
        'Ben is then given access to `salaries`, and the table itself does not change.',
        'His token changes, because the entries that he may see are now different.',
      ],
    ],
    scene:
      'The counter `flares` is hidden from the first caller. Between the two lists, a second caller edits its description. A token that moves tells the first caller that something hidden exists, and has changed.',
  },
  'catalog-authorization-scope': {
    title: 'All that comes from the catalog is limited to what the caller may see',
    reason:
      'The catalog lists the things that programs can name, such as tables, and callers with different permissions see different catalogs. Hiding an entry from the list is not enough, because its name can leak through anything else that the Server works out from the catalog. So the Server has to start every such answer from the caller’s own view.',
    cases: [
      [
        'A caller who may not see the table `badges` searches the catalog for `"q": "badge"`.',
        'The results must leave `badges` out, just as the plain list does.',
      ],
      [
        'Someone edits `badges`.',
        'The edit must not move this caller’s `catalog_version`, the token that changes when the catalog does.',
      ],
      [
        'The caller validates the misspelt query `count badge`.',
        'The hint, the advice attached to the finding, may suggest visible tables such as `doors`, but never `badges`.',
      ],
      [
        'The caller validates `count badges`.',
        'The finding must be that no such table exists, although the same query is valid for a caller who may see it.',
      ],
    ],
    scene: HIDDEN_TABLE,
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
      'Validation checks a program without running it, and discovery is how a Client learns what a Server offers. Either can reveal a secret without showing any data: “You may not read `layoffs`” confirms that the table exists. Since such requests have no effects and can be repeated at will, a caller could piece together what the owner meant to hide.',
    cases: [
      [
        'A caller mistypes `badge`, and the table `badges` is hidden from it.',
        'Neither the diagnostic, which is the finding, nor its hint, the suggested fix, may mention `badges`.',
      ],
      [
        'The caller lists or searches the catalog, the Server’s inventory of usable names.',
        '`badges` must be absent, and asking for it by id gets the same `not_found` as a made-up id.',
      ],
      [
        'Someone else edits `badges`.',
        'The edit must not move this caller’s catalog token, the `catalog_version` that changes when the catalog does.',
      ],
      [
        'The caller asks for the record of a Run, an execution of a program, that it may not see.',
        'It gets the same `not_found` as for a `run_id` that never existed.',
      ],
    ],
    scene: `${HIDDEN_TABLE} No table is called \`badge\`, so the two queries must get the same findings.`,
  },
  'hints-visible-only': {
    title: 'A hint suggests only names that the caller may see',
    reason:
      'A diagnostic is a finding about a program, and its hint is advice such as “did you mean `salaries`?”. The catalog entries are the things that programs can name, and some may be hidden from a caller. If suggestions came from all of them, a caller could send rough guesses and collect the corrections. It could then list hidden tables or devices without ever running a program.',
    cases: [
      ['A caller writes `dors`, and may see the table `doors`.', 'The hint may say `Did you mean "doors"?`.'],
      [
        'The closest match is hidden, and no visible name is near.',
        'The Server may suggest a more distant visible name, or give no hint at all.',
      ],
      [
        'An auditor who may see `badges` writes `badge`.',
        'This caller’s hint may suggest `badges`. The same mistake can rightly earn different hints for different callers.',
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
      'The mere existence of something can be a secret. An MCP tool result has several parts, such as `structuredContent`, the text in `content`, and `isError`, and a caller can compare them all. If a hidden table and a made-up name both give `not_found`, but the text or one extra field differs, the caller can still discover what exists by trying names.',
    cases: [
      [
        'A caller asks the catalog, the Server’s list of usable names, for a hidden table, and the error has an extra `"retryable": false`.',
        'The rule is broken unless a made-up name gets that field too (II 6.3).',
      ],
      [
        'A caller executes a `program_ref`, the name of a stored program, that it may not use.',
        'The whole result must equal that for a reference which does not exist (II 6.5.2).',
      ],
      [
        'A caller fetches the record of an execution that has expired, was not kept, or is forbidden to it.',
        'Each gets the very result that an invented `run_id` gets (II 6.6, II 10.3).',
      ],
    ],
    scene:
      'In the first case, the Client asks for the records of two Runs, or executions: one that was not stored, and `run-0`, which never existed and whose text block, not shown, just repeats its error. In the second case, the table `badges` is hidden from the caller, and nothing is called `conformance_no_such_name`. Within each column, the two answers must be the same.',
  },
};
