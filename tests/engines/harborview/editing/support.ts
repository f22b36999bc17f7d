import { FLOW_SUPPORT } from '../../../../src/engines/harborview/editing/support.ts';
import { fixesFor, markDiagnostics } from '../../../../src/text/program.ts';
import { readJson } from '../../../../src/text/reader.ts';
import { harborview } from '../../../../src/engines/harborview/index.ts';
import { connect } from '../../../support/client.ts';

const { call } = await connect(harborview);

/** The live catalog of a fresh building. */
export const catalog = (await call('pilotage_catalog', { language: 'buildingflow/1', verb: 'list' })).items;

/** Splits a text at its cursor mark. */
export const atMark = (marked: string) => ({ text: marked.replace('|', ''), offset: marked.indexOf('|') });

/** Gives the markers on a text as the playground does: the reader's, or else the engine's. */
export async function markersIn(text: string) {
  const reading = readJson(text);
  if (!reading.ok) return reading.problems;
  return markDiagnostics(text, (await call('validate_flow', { flow: reading.value })).diagnostics);
}

export const fixesOf = (text: string, marker) => fixesFor(text, marker, FLOW_SUPPORT, catalog);

export const covered = (text: string, { start, end }) => text.slice(start, end);

/** Wraps the text of some steps in a flow. */
export const flowOf = (...steps: string[]) => `{"steps": [${steps.join(', ')}]}`;

export const LIGHT = '{"id": "on", "do": "call", "device": "light.lobby", "action": "turn_on"}';
