import { inlineHtml } from '../examples/browser/html.ts';
import type { Diagram } from './diagram.ts';

const EXCHANGES = [
  { sends: '`initialize`', gets: 'a signpost: call the manifest tool first' },
  { sends: '`pilotage_manifest`', gets: 'the languages, and the tools for each' },
  { sends: '`pilotage_get_guide`', gets: 'the core guide: how to write a program' },
  { sends: 'a first draft, to the validate tool', gets: 'diagnostics, or a plan' },
];

const rows = EXCHANGES.map(
  ({ sends, gets }) => `<li><span class="sends">${inlineHtml(sends)}</span> <span class="gets">${gets}</span></li>`,
);

export const coldStart: Diagram = {
  caption: 'A cold start. Each answer tells the agent what to ask next.',
  html: `<div class="sequence"><div class="parties"><b>Agent</b> <b>Server</b></div><ol>${rows.join('')}</ol></div>`,
  lines: EXCHANGES.map(({ sends, gets }) => `The agent sends ${sends}, and gets ${gets}.`),
};
