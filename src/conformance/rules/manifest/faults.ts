import { LANGUAGE, VALIDATE, inHandshake, inManifest, inTools } from '../../faults/common.ts';
import { answers, fault, move, refusal, remove, set } from '../../faults/edits.ts';
import type { LogFault } from '../../faults/fault.ts';
import { META } from '../../faults/scenes.ts';
import type { ByRule } from '../method.ts';

export const MANIFEST_FAULTS: ByRule<LogFault> = {
  'capability-declaration-exists': fault(
    'twoLanguages',
    'The Server adds a second Language, and expects it to inherit the capabilities of the first Language.',
    answers('discover', remove('/languages/1/capabilities')),
  ),
  'capability-floor': inManifest(
    'The Server turns off `validate`, because `execute` checks every program anyway.',
    set(`${LANGUAGE}/capabilities/validate`, false),
  ),
  'capability-dependencies': inManifest(
    'The Server turns off `execute`, and forgets that `trace_fetch` depends on it.',
    set(`${LANGUAGE}/capabilities/execute`, false),
  ),
  'trace-obligation': inManifest(
    'The Server runs programs, and declares that it gives no traces.',
    set(`${LANGUAGE}/trace`, 'none'),
  ),
  'retention-obligation': inManifest(
    'A Language stops keeping Runs and drops `trace_fetch`, which it then inherits from the Server’s default.',
    set(`${LANGUAGE}/retention`, 'none'),
    remove(`${LANGUAGE}/capabilities/trace_fetch`),
    set('/capabilities', { trace_fetch: true }),
  ),
  'truthful-declarations': fault(
    'search',
    'The Server declares `catalog.search` before search has been implemented.',
    refusal('lookup', 'unsupported', 'Search is not implemented yet.'),
  ),
  'manifest-consistency': inManifest(
    'The Server declares `catalog`, and does not say where the catalog is.',
    remove(`${LANGUAGE}/catalog`),
  ),
  'loop-tools-match-capabilities': inManifest(
    'The Server withdraws `trace_fetch`, and leaves its tool in the `loop` object.',
    remove(`${LANGUAGE}/capabilities/trace_fetch`),
  ),
  'manifest-retrievable-first': fault(
    'opening',
    'The Server refuses to give its manifest, and asks for a call to a tool of its own first.',
    refusal('discover', 'invalid_request', 'Call select_building first.'),
  ),
  'manifest-accurate': fault(
    'valid',
    'The manifest promises plans, and the validator makes none.',
    answers('validate', remove('/plan')),
  ),
  'manifest-fields': inManifest(
    'The Server gives the release number of the specification, `1.1.1`, as its Pilotage version.',
    set('/pilotage', '1.1.1'),
  ),
  'language-entry-fields': inManifest(
    'The Server writes its retention as `24h`, and not as an ISO 8601 duration.',
    set(`${LANGUAGE}/retention`, '24h'),
  ),
  'manifest-reference-fields': inManifest(
    'The Server puts the URI of its guides where the name of the tool belongs.',
    set(`${LANGUAGE}/guides`, 'pilotage://guides/buildingflow%2F1'),
  ),
  'manifest-resource-fields': inManifest(
    'The Server lists its guides in `guides_resource`, where the URI of their index belongs.',
    set(`${LANGUAGE}/guides_resource`, ['pilotage://guides/buildingflow%2F1/quickstart']),
  ),
  'stateless-no-session-retention': fault(
    'stateless',
    'The Server gives stateless Clients the same manifest as Clients with a Session, including the retention `session`.',
    answers('discover', set(`${LANGUAGE}/retention`, 'session')),
  ),
  'server-declares-extension': inHandshake(
    'The Server declares the extension under `experimental`.',
    move('/capabilities/extensions', '/capabilities/experimental'),
  ),
  'initialize-meta-manifest': inHandshake(
    'The Server puts a URI where the manifest itself belongs.',
    move(`${META}/manifest_uri`, `${META}/manifest`),
  ),
  'initialize-meta-not-empty': inHandshake(
    'The Server copies its declaration of support into `_meta`.',
    set(META, { version: '1.1' }),
  ),
  'no-shorthand-key-sent': inTools(
    'The Server shortens the key of a program declaration to `pilotage`.',
    move(`${VALIDATE}${META}`, `${VALIDATE}/_meta/pilotage`),
  ),
};
