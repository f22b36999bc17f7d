import { coldStart } from './cold-start.ts';
import type { Diagram } from './diagram.ts';
import { errorChannels } from './error-channels.ts';
import { executeStages } from './execute-stages.ts';
import { nPlusM } from './n-plus-m.ts';
import { riskGate } from './risk-gate.ts';
import { sevenLayers } from './seven-layers.ts';
import { traceDoors } from './trace-doors.ts';

export const DIAGRAMS: ReadonlyMap<string, Diagram> = new Map([
  ['seven-layers', sevenLayers],
  ['n-plus-m', nPlusM],
  ['cold-start', coldStart],
  ['execute-stages', executeStages],
  ['error-channels', errorChannels],
  ['risk-gate', riskGate],
  ['trace-doors', traceDoors],
]);

/** Draws a diagram as a figure with its caption. */
export function renderDiagram(name: string): string {
  const { html, caption } = findDiagram(name);
  return `<figure class="diagram not-content" data-search-ignore>${html}<figcaption>${caption}</figcaption></figure>`;
}

/** Tells a diagram in words. */
export function diagramAsMarkdown(name: string): string {
  const { caption, lines } = findDiagram(name);
  return `Figure: ${caption}\n\n${lines.map((line) => `- ${line}`).join('\n')}`;
}

function findDiagram(name: string): Diagram {
  const diagram = DIAGRAMS.get(name);
  if (!diagram) throw new Error(`No diagram "${name}". The diagrams are: ${[...DIAGRAMS.keys()].join(', ')}.`);
  return diagram;
}
