import type { Notes } from './note.ts';

const HIDDEN_TABLE =
  'The table `badges` exists, and a second caller may see it, but it is hidden from the first caller, whose requests are shown here.';

export const AUTHORIZATION_NOTES: Notes = {
  'catalog-version-scoped': {
    title: 'The catalog version covers only what the caller may see',
    reason:
      '`catalog_version` is a token that changes with the catalog, and a Run sent with an outdated one is refused. If all callers shared a token, one customer adding a private table would get another customer’s unrelated query refused. By watching the token, that second customer could also learn when others were active.',
    scene:
      'The counter `flares` is hidden from the first caller. Between the two lists, a second caller edits its description. A token that moves tells the first caller that something hidden exists, and has changed.',
  },
  'catalog-authorization-scope': {
    title: 'All that comes from the catalog is limited to what the caller may see',
    reason:
      'Callers with different permissions see different catalogs, and hidden names can leak by indirect routes. If a caller mistypes `badge` and validation suggests the hidden table `badges`, the hint has revealed it. Likewise, a catalog token that changes when a hidden table does would disclose that activity, and get the caller’s Runs refused over a change that it cannot see.',
    scene: HIDDEN_TABLE,
  },
  'invisible-equals-nonexistent': {
    title: 'A hidden name looks like one that does not exist',
    reason:
      'A refusal can itself give away a secret. If validating a query on `salaries` says that access is denied, while a made-up table is reported as unknown, the caller has learnt that `salaries` exists. By trying names in this way, anyone could map out what the Server’s owner meant to hide.',
    scene: `${HIDDEN_TABLE} No entry is called \`conformance_no_such_name\`, so the two answers must be alike.`,
  },
  'unauthorized-ref-indistinguishable': {
    title: 'A forbidden program reference looks like one that does not exist',
    reason:
      'A `program_ref` is the name of a program stored on the Server, and even its existence can be private. If trying `close_branch_office` gives a permission error while a made-up name is simply not found, the caller has learnt that the first is real. Guessing names would then reveal other callers’ programs without ever running one.',
    scene:
      'A second caller has promoted `auto_dim_the_lobby`, and the first caller may not use it. Nobody has promoted `conformance_no_such_name`. The first caller tries both, and must not be able to tell them apart.',
  },
  'authorize-at-execution': {
    title: 'A Server checks permission for each name when it runs a program',
    reason:
      'Being valid earlier gives a program no permission to run now. A caller might validate a query in the morning, lose access to its table at noon, and run it afterwards, reading data that is now forbidden. Even where a stored program borrows the permissions of whoever stored it, the caller’s right to use it needs checking, or anyone could borrow them.',
    scene:
      'The table `badges` is hidden from the first caller, whose requests are shown here. A second caller, who may see it, has just validated the same query, but that gives the first no right to run it. The refusal says `unknown_table`, because a hidden name must look like one that does not exist.',
  },
  'validation-confidential': {
    title: 'Validation and discovery reveal nothing that the caller may not see',
    reason:
      'A helpful answer can reveal a secret without showing any data. “You may not read `layoffs`” confirms that the table exists, and a catalog token that changes whenever a hidden table does reveals activity there. Since validation has no effects and can be repeated at will, a caller could piece together what the owner meant to hide.',
    scene: `${HIDDEN_TABLE} No table is called \`badge\`, so the two queries must get the same findings.`,
  },
  'hints-visible-only': {
    title: 'A hint suggests only names that the caller may see',
    reason:
      'A hint is advice attached to a validation finding, such as “did you mean `salaries`?”. If suggestions came from everything on the Server, a caller could send rough guesses and collect the corrections. It could then list tables or devices that their owner has hidden from it, without ever running a program.',
    scene: `${HIDDEN_TABLE} That caller writes \`badge\`, which is one letter away from the hidden name.`,
  },
  'traces-protected': {
    title: 'A trace is protected as strictly as the data that its Run touched',
    reason:
      'A trace is the step-by-step record of a Run, and can hold the inputs and outputs of each step. The trace of a salary query may therefore contain the salaries themselves. If it is guarded less strictly than the table, someone who is barred from the table can read the same figures in the trace.',
    scene:
      'The counter `flares` is hidden from the first caller. A second caller, who may see it, runs a program that uses it. The first caller then asks for the trace of that Run.',
  },
  'whole-result-indistinguishable': {
    title: 'Hidden and nonexistent things get identical tool results',
    reason:
      'The mere existence of something can be a secret. If asking for a hidden table gives "not available to you" while a made-up name gives "no such entry", a caller can discover what exists by trying names, even though both errors are `not_found`. Any difference, even one extra field, leaks what the owner meant to conceal.',
    scene:
      'In the first case, `store: false` kept the first Run from being stored, and no Run ever had the id `run-0`; the text block for `run-0`, which is not shown, repeats its `structuredContent` on both Servers. In the second case, the table `badges` is hidden from the caller, and no entry is called `conformance_no_such_name`. Within each column, the two answers must be the same.',
  },
};
