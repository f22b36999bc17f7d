import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { compactJson } from '../../../src/site/examples/browser/json-layout.ts';
import { renderJson } from '../../../src/site/examples/browser/json-view.ts';

const ENTITIES = { lt: '<', gt: '>', quot: '"', amp: '&' };
const textOf = (html) =>
  html
    .replace(/<summary.*?<\/summary>/g, '')
    .replace(/<[^>]*>/g, '')
    .replace(/&(\w+);/g, (_, name) => ENTITIES[name]);
const inView = (html) => textOf(html.replace(/<details>.*?<\/details>/g, ''));
const markedLines = (html) => [...html.matchAll(/<mark.*?<\/mark>/g)].map(([line]) => textOf(line).trim());

const steps = Array.from({ length: 30 }, (_, index) => ({
  id: `step-${index}`,
  calls: 'light.floor2_east',
  outcome: { ok: index !== 17, status: index === 17 ? 'error' : 'success', error: null },
}));

describe('the JSON view', () => {
  it('shows the whole value, whatever it folds', () => {
    const values = fc.json({ maxDepth: 4 }).filter((text) => !text.includes('\\n'));
    fc.assert(
      fc.property(values, fc.nat(30), (text, budget) => {
        const value = JSON.parse(text);
        expect(JSON.parse(textOf(renderJson(value, { budget, width: 30 })))).toEqual(value);
        expect(JSON.parse(compactJson(value, 30))).toEqual(value);
      }),
      { seed: 11, numRuns: 200 },
    );
  });

  it('leaves a short value unfolded, on one line', () => {
    const html = renderJson({ valid: true, diagnostics: [] });
    expect(html).not.toContain('<details>');
    expect(textOf(html)).toBe('{"valid": true, "diagnostics": []}');
  });

  it('folds a long value around a marked line, and keeps the id of its item in view', () => {
    const html = renderJson({ steps }, { marks: ['/steps/17/outcome/status'] });
    expect(markedLines(html)).toEqual(['"outcome": {"ok": false, "status": "error", "error": null}']);
    expect(inView(html)).toContain('"status": "error"');
    expect(inView(html)).toContain('step-17');
    expect(inView(html)).not.toContain('step-29');
    expect(html).toContain('12 items: step-18, step-19, step-20, step-21 and 8 more');
  });

  it('keeps every marked line in view, even beyond the budget', () => {
    const html = renderJson({ steps }, { marks: steps.map((_, index) => `/steps/${index}/id`), budget: 5 });
    expect(markedLines(html)).toHaveLength(30);
    expect(inView(html)).toContain('step-29');
  });

  it('does not take /steps/1 for the start of /steps/17', () => {
    expect(markedLines(renderJson({ steps }, { marks: ['/steps/17/id'] }))).toEqual(['"id": "step-17",']);
  });

  it('keeps the short members that follow a long one in view', () => {
    const html = renderJson({ params: { flow: { steps }, mode: 'deploy', store: true, test_run: true } });
    expect(inView(html)).toContain('"test_run": true');
  });

  it('folds one very long string, and names it', () => {
    const html = renderJson({ isError: false, text: 'x'.repeat(3000) });
    expect(inView(html)).not.toContain('xxx');
    expect(html).toMatch(/<summary[^>]*>text<\/summary>/);
  });

  it('folds what the reader has seen before', () => {
    const html = renderJson({ flow: { steps }, mode: 'immediate' }, { seen: ['/flow'] });
    expect(html).toContain('>as above<');
    expect(inView(html)).toContain('immediate');
  });

  it('shows a text of several lines as those lines', () => {
    expect(renderJson({ body: `# Title\n\n${'A "quoted" word. '.repeat(8)}` })).toContain('<div># Title</div>');
  });

  it('keeps markup in names, strings, texts and fold labels as text', () => {
    const tag = '<img src=x>';
    const html = renderJson({ a: tag, b: `${tag}\n${tag}`, [tag]: steps }, { budget: 1 });
    expect(html).not.toContain('<img');
    expect(textOf(html)).toContain(tag);
  });
});
