import { expect, it } from 'vitest';
import { diagramAsMarkdown, DIAGRAMS, renderDiagram } from '../../../src/site/diagrams/diagrams.ts';

it.each([...DIAGRAMS.keys()])('%s has a caption and a text form, and no id that a second copy would repeat', (name) => {
  expect(renderDiagram(name)).toMatch(/<figcaption>.+<\/figcaption>/);
  expect(renderDiagram(name)).not.toMatch(/ id=|`/);
  expect(diagramAsMarkdown(name)).toMatch(/^Figure: .+\n\n- .+\n- /);
});

it('lists the diagrams when one is unknown', () => {
  expect(() => renderDiagram('layers')).toThrow('No diagram "layers". The diagrams are: seven-layers');
});
