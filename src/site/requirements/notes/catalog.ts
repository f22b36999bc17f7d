import { BODY, type Notes } from './note.ts';

export const CATALOG_NOTES: Notes = {
  'catalog-entry-fields': {
    title: 'An entry states its id, kind, name, risk, hints and, if callable, its input',
    reason:
      'A catalog entry describes one thing that a program can name, such as a table or a thermostat; in the table, M means mandatory and O optional. The thermostat’s `input_schema` tells the Model whether to send `temperature` or `target`. Its `risk`, in the Server’s own word, and its `risk_hints`, three booleans common to all Servers, tell the Host (the application around the Model) how much harm is possible. Without these, the Model guesses arguments, and the Host lacks facts for deciding on approval.',
    cases: [
      [
        'An entry has `"risk": "write"` and no `risk_hints`.',
        'The rule is broken. The hints `readOnly`, `destructive` and `openWorld` are mandatory too.',
      ],
      [
        'A table can be read and deleted from, but most programs only read it.',
        'Its hints must have `destructive: true`. “Maximum effect” is the worst that any program could do to it.',
      ],
      [
        'An entry stands for a floor of the building, which programs name but cannot call.',
        'It needs no `input_schema`. It still needs `id`, `kind`, `name`, `risk` and `risk_hints`.',
      ],
      [
        '“Lobby lights” is renamed “Reception lights”.',
        'Its `name` changes, and its `id` stays `light.lobby`, since programs refer to it by id.',
      ],
    ],
    scene:
      'The Client looks up `light.lobby`. Programs call a light, to turn it on or dim it, so its entry needs an `input_schema`.',
    premises: [['pilotage_catalog', `${BODY}/entry/risk_hints`]],
  },
  'catalog-version-carried': {
    title: 'Catalog and validate responses carry the catalog version',
    reason:
      'A verdict holds only for the catalog against which it was reached, so the token has to come in the same response. The catalog is the list of things that programs can name, and `catalog_version` is a token, a string that changes when that list does. A Client sends it back when running a program, so that the Server can refuse if things have changed. Fetching it in a later call is no substitute: if a device changes in between, the Client holds a fresh token for a stale verdict, and the Server sees no reason to refuse on that account.',
    cases: [
      [
        'Validation stops at a syntax error, before it has looked up a single name.',
        'The token is still required, on that early return too.',
      ],
      [
        'The Language has a catalog, but this program names nothing in it.',
        'The token is still required. The duty comes from the Language, and only one without a catalog is exempt.',
      ],
      [
        '`changed_since`, which asks what has changed since an earlier token, finds two changes.',
        'The response carries the current token, and not the one that was sent. The Client asks from there next time.',
      ],
    ],
  },
  'catalog-version-changes': {
    title: 'The catalog version changes when a visible entry changes',
    reason:
      'The catalog lists the things that programs can name, and `catalog_version` is a token, a string that stands for its current state. A Client sends the token back when it runs a program, and the Server refuses if it is out of date. Suppose a device is rated destructive after a program using it was checked. If the token stays the same, the program runs, although it was approved on the old, harmless rating.',
    cases: [
      [
        'The table `power` is dropped and `alarms` is added, so the count stays the same.',
        'The token must change, as it must for either change alone.',
      ],
      [
        'An entry only gains a tag.',
        'The token must change. The fields that count are `id`, `kind`, `name`, `description`, `input_schema`, `output_schema`, `risk`, `risk_hints`, `tags` and `languages`.',
      ],
      [
        'Only an entry’s `revision`, its own change marker, is different, or rows are added to a table.',
        'The token need not change, since none of those fields has.',
      ],
      [
        'A table is added that this caller, the user behind the request, is not allowed to see.',
        'This caller’s token does not change. It changes for those who can see the table.',
      ],
    ],
    scene:
      'In both cases, the `description` of the table `doors` is edited on the Server between the two requests. No entry is added or removed, but an edit to that field must change the token too.',
  },
  'catalog-version-stable': {
    title: 'The catalog version should stay the same while the catalog does',
    reason:
      'The catalog lists the things that programs can name, and `catalog_version` is a token, a string that stands for its current state. A Client sends the token back when it runs a program, and the Server refuses if it is out of date. If the token depends on a sensor’s latest reading, it can move between every validation and the execution that follows. The Client then keeps rechecking a correct program while its user waits.',
    cases: [
      [
        'A light is switched on, or a table gains rows.',
        'The token should stay. The catalog describes the light and the table, and not their present state.',
      ],
      [
        'The Server restarts with the same entries, or only an entry’s `revision`, its own change marker, moves.',
        'The token should stay. A hash of the entries, without `revision`, achieves that.',
      ],
      [
        'One word of an entry’s `description` is corrected.',
        'The token must change. So it must for `id`, `kind`, `name`, either schema, `risk`, `risk_hints`, `tags` and `languages`.',
      ],
    ],
    scene:
      'The Client lists the catalog twice, and no entry is added, removed or edited in between. A Client that holds the first token can run its program only if the second is the same.',
  },
  'lookup-carries-version': {
    title: 'A lookup response carries the catalog version',
    reason:
      '“There is no such device” is as much a fact about the catalog as an entry is, and goes out of date in the same way. That is why some errors need the token too. The catalog lists the names that programs can use, `lookup` reads it through the tool `pilotage_catalog`, and `catalog_version` is a token, a string that changes when the catalog does. By comparing the tokens of its answers, a Client can tell whether they describe one state or a mixture of old and new.',
    cases: [
      [
        'Page one of a `list` has the token `cv_7`, and page two has `cv_8`.',
        'The catalog changed in between, so the pages may not fit together. The Client can notice only because every page has a token.',
      ],
      [
        'A `get` of `light.roof` fails with `not_found`, in an error handler that all the tools share.',
        'The handler must add the token, beside `error`. This error says something about the catalog.',
      ],
      [
        'A call lacks the required `verb`, and gets a JSON-RPC error.',
        'No token is due, since the call never reached the catalog.',
      ],
    ],
  },
  'lookup-next-cursor': {
    title: 'A catalog page has a cursor when more entries remain',
    reason:
      'A missing `next_cursor` is itself a statement: it tells the Client that it has seen the whole catalog, the list of things that programs can name. There is no total and no other sign of more, and a short page does not mean the end. So whatever makes a Server stop early, it has to give a cursor. If it returns 50 of 80 devices without one, nothing looks wrong, and the Model tells its user that the other 30 do not exist.',
    cases: [
      [
        'The Client asks with `"limit": 100`, and the Server caps its pages at 50, out of 80 entries.',
        'A cursor is due. The usual shortcut, to give one only when the page is as long as `limit`, loses 30 entries here.',
      ],
      [
        'The Server reads 50 rows, drops those that do not match `"kind": "lock"`, and has none left. There are locks further on.',
        'A cursor is due, even beside `"items": []`. The Client has to go on until the cursor is absent.',
      ],
      [
        'A list with `"kind": "lock"` returns all three locks, in a catalog of 80 entries.',
        'No cursor is due. Only the entries that match the filter count.',
      ],
    ],
    scene:
      'The first request only shows that the catalog has an entry `power`. The second lists the catalog with a `limit` of 1 and gets `doors`, so at least `power` remains and the page needs a cursor.',
  },
  'lookup-error-carries-version': {
    title: 'The error for an unknown entry carries the catalog version',
    reason:
      'The catalog is the Server’s list of the names that programs can use, and `catalog_version` is a token, a string that changes when that list does. A `get` of a name that is not there returns a request error, a tool result with `isError: true`. The Client can compare the token in it with the one that it last saw. Without it, the Client cannot tell whether it simply got the name wrong or its whole copy of the catalog may be stale.',
    cases: [
      [
        'The Client listed the catalog under `cv_7`, and the error for `light.roof` also has `cv_7`.',
        'The catalog has not changed, so the name itself is wrong.',
      ],
      [
        '`light.roof` was in that list, and has since been removed.',
        'The error must have the new token, say `cv_8`, and not the last one under which the entry existed.',
      ],
      [
        'The Server puts the token inside the `error` object.',
        'That is the wrong place. It belongs beside `error`, at the top of `structuredContent`.',
      ],
    ],
  },
  'unknown-baseline-error': {
    title: 'A Server says so when it cannot tell what has changed in the catalog',
    reason:
      'The catalog lists the names that programs can use, and a token is a string that stands for one state of it. `changed_since` asks what has changed since an earlier token, the baseline, and a Server need not remember every old state. This particular error, a tool result with `isError: true`, tells the Client to list the whole catalog afresh. If the Server answered with an empty list of changes, or a vague error, the Client might go on using devices that had been removed.',
    cases: [
      [
        'The Server issued `cv_3` last month, and has since discarded that history.',
        'It must answer `unknown_baseline`. Forgetting is allowed, but answering `"changes": []` or only the recent changes is not.',
      ],
      [
        'The Client sends the current token.',
        'The Server can tell that nothing has changed, so it answers `"changes": []` and no error.',
      ],
      [
        'The Server does not offer `changed_since` at all, and its manifest does not declare it.',
        'The error is `invalid_request`, whatever the token.',
      ],
    ],
    scene: 'The Server never issued the token `from-last-year`, so it cannot know what has changed since.',
  },
  'validate-current-snapshot': {
    title: 'A program is validated against the catalog as it is now',
    reason:
      'The catalog is the Server’s live list of the names that programs can use, and its token is a string that identifies one state of that list. Checked against yesterday’s copy, a program could pass although its light has since been removed. The Client also sends the token back when it executes, and the Server refuses an outdated one. A stale token from validation thus gets even a sound program refused.',
    cases: [
      [
        '`light.lobby` is removed after the Client has listed it, and a program that uses it is then validated.',
        'The Server must report the unknown name and return the new token, whatever the Client saw earlier.',
      ],
      [
        'The validator checks against a copy made at start-up, but returns the current token.',
        'The rule is broken once the catalog has changed. The token must be that of the catalog which was really used.',
      ],
      [
        'A Language of pure arithmetic does not declare `catalog` in the Server’s manifest.',
        'There are no live names to check, and no token is due.',
      ],
    ],
    scene:
      'The Client first looks up `light.lobby`, only to learn the catalog’s current token. A second lookup after the validation, which is not shown, returns the same token. The catalog has not changed in between, so the validation must return that token too.',
  },
};
