import { inlineHtml } from '../examples/browser/html.ts';
import type { Diagram } from './diagram.ts';

interface Layer {
  readonly name: string;
  readonly question: string;
  readonly carrier: string;
  /** The layer that this one cannot be declared without. */
  readonly needs?: string;
}

const LAYERS: readonly Layer[] = [
  { name: 'Manifest', question: 'What is on offer here?', carrier: 'the handshake, or `pilotage_manifest`' },
  { name: 'Guides', question: 'How is a program written?', carrier: '`pilotage_get_guide`' },
  { name: 'Catalog', question: 'Which names exist now?', carrier: '`pilotage_catalog`' },
  { name: 'Validate', question: 'What is wrong with my draft?', carrier: 'the validate tool', needs: 'Guides' },
  { name: 'Plan', question: 'What could it do?', carrier: 'comes with validate', needs: 'Validate' },
  { name: 'Execute', question: 'Did it run to the end?', carrier: 'the execute tool', needs: 'Validate' },
  {
    name: 'Trace',
    question: 'What really happened?',
    carrier: 'comes with execute, or the trace tool',
    needs: 'Execute',
  },
];

function drawLayer({ name, question, carrier, needs }: Layer, index: number): string {
  const span = index - LAYERS.findIndex((layer) => layer.name === needs);
  const arrow = needs ? `<i style="--span:${span}" role="img" aria-label="needs ${needs}"></i>` : '';
  return `<li style="--depth:${index}"><b>${name}</b> <span>${question}</span> <small>${inlineHtml(carrier)}</small>${arrow}</li>`;
}

export const sevenLayers: Diagram = {
  caption:
    'The seven layers. An arrow points from a layer to one that it needs. They are not a pipeline: the agent goes back and forth between them.',
  html: `<div class="layers"><div class="hub">Agent</div><ol>${LAYERS.map(drawLayer).join('')}</ol></div>`,
  lines: LAYERS.map(
    ({ name, question, carrier, needs }) => `${name} (${carrier}): ${question}${needs ? ` Needs ${needs}.` : ''}`,
  ),
};
