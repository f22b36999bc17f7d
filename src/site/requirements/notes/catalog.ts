import { BODY, type Notes } from './note.ts';

export const CATALOG_NOTES: Notes = {
  'catalog-entry-fields': {
    title: 'An entry states its id, kind, name, risk, hints and, if callable, its input',
    reason:
      'A catalog entry describes one thing that a program can name, such as a table or a thermostat. The thermostat’s `input_schema` tells the Model whether to send `temperature` or `target`, and its risk tells the Host how much harm is possible. Without these, the Model guesses arguments, and the Host lacks facts for deciding on approval.',
    premises: [['pilotage_catalog', `${BODY}/entry/risk_hints`]],
  },
  'catalog-version-carried': {
    title: 'Catalog and validate responses carry the catalog version',
    reason:
      '`catalog_version` is a token for the current state of the catalog, the list of things that programs can name. A Client sends it back when running a program, so that the Server can refuse if things have changed. If validation omits it, the Client cannot say which state was checked, and may miss a device changing before the Run.',
  },
  'catalog-version-changes': {
    title: 'The catalog version changes when a visible entry changes',
    reason:
      'This token is how both sides notice that an earlier check of a program may no longer hold. Suppose a device’s `risk_hints` become destructive after a program using it was validated. If the token stays the same, the Server accepts the Run, although the Host let it through on the old, harmless rating.',
    scene:
      'Between the two requests, the `description` of the table `doors` is edited on the Server. No entry is added or removed, but an edit to that field must change the token too.',
  },
  'catalog-version-stable': {
    title: 'The catalog version should stay the same while the catalog does',
    reason:
      'A Server refuses a Run that carries an outdated `catalog_version`, the token for the state of its catalog. If the token depends on a sensor’s latest reading, it can move between every validation and the Run that follows. The Client then keeps rechecking a correct program while its user waits.',
    scene:
      'The Client lists the catalog twice, and no entry is added, removed or edited in between. A Client that holds the first token can run its program only if the second is the same.',
  },
  'lookup-carries-version': {
    title: 'A lookup response carries the catalog version',
    reason:
      'The catalog lists the names that programs can use now, `lookup` reads it, and `catalog_version` is a token for its current state. If a Client lists the devices and later fetches one, differing tokens reveal that something changed in between. Without the token, it could build a program from a mixture of old and new facts without knowing.',
  },
  'lookup-next-cursor': {
    title: 'A catalog page has a cursor when more entries remain',
    reason:
      'A catalog is listed a page at a time, and `next_cursor` is the bookmark for the next page; its absence means that the list is complete. If a Server returns 50 of 80 devices without one, the Client stops there. The Model then concludes that the other 30 do not exist.',
    scene:
      'The first request only shows that the catalog has an entry `power`. The second lists the catalog with a `limit` of 1 and gets `doors`, so at least `power` remains and the page needs a cursor.',
  },
  'lookup-error-carries-version': {
    title: 'The error for an unknown entry carries the catalog version',
    reason:
      '`catalog_version` is a token for the current state of the Server’s list of usable names. When a request for `light.roof` finds nothing, the Client can compare the token with the one that it last saw. Without it, the Client cannot tell whether it simply got the name wrong or its whole copy of the catalog may be stale.',
  },
  'unknown-baseline-error': {
    title: 'A Server says so when it cannot tell what has changed in the catalog',
    reason:
      '`changed_since` asks what has changed in the catalog since an earlier token, the baseline, and a Server need not remember every old state. This particular error tells the Client to list the whole catalog afresh. If the Server answered with an empty list of changes, or a vague error, the Client might go on using devices that had been removed.',
    scene: 'The Server never issued the token `from-last-year`, so it cannot know what has changed since.',
  },
  'validate-current-snapshot': {
    title: 'A program is validated against the catalog as it is now',
    reason:
      'The catalog is the Server’s live list of usable names, and its token identifies one state of that list. Checked against yesterday’s copy, a program could pass although its light has since been removed. The Client also sends the token back when it executes, so a stale one gets even a sound program refused for `catalog_drift`.',
    scene:
      'The Client first looks up `light.lobby`, only to learn the catalog’s current token. A second lookup after the validation, which is not shown, returns the same token. The catalog has not changed in between, so the validation must return that token too.',
  },
};
