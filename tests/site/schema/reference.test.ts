import { describe, expect, it } from 'vitest';
import file from '../../../schemas/1.1/pilotage.schema.json';
import { linkShapes } from '../../../src/site/markdown/schema-links.ts';
import { parseMarkdown, plainText } from '../../../src/site/markdown/tree.ts';
import { schemaReference } from '../../../src/site/schema/reference.ts';

const shapes = Object.fromEntries(
  schemaReference(file).flatMap(({ entries }) => entries.map(({ shape }) => [shape.name, shape])),
);
const field = (name, path) => shapes[name].forms[0].fields.find((candidate) => candidate.path === path);

describe('the schema reference', () => {
  it('has every shape of the file', () => {
    expect(Object.keys(shapes).sort()).toEqual(Object.keys(file.$defs).sort());
  });

  it('lists nested members by their paths', () => {
    expect(field('PlanStep', 'arm').required).toBe(false);
    expect(field('PlanStep', 'arm.label').required).toBe(true);
    expect(field('CatalogChangedResult', 'changes[].change').constraints).toEqual([
      'One of `added`, `removed` or `modified`.',
    ]);
  });

  it('links types, and knows who uses a shape', () => {
    expect(field('Diagnostic', 'path').type).toEqual(['string', ' or ', { shape: 'TextRange' }]);
    expect(shapes.Plan.usedBy).toEqual(['ValidateResponse']);
    expect(shapes.ProgramDeclaration.forms).toHaveLength(2);
  });

  it.each([
    ['Manifest', 'If `capabilities` is absent, then `languages[].capabilities` is present.'],
    ['Outcome', 'If `ok` is `true`, then `error` is of type null. Otherwise `error` is of type string.'],
    ['ExecuteRequest', 'If `program` is present, then `program_ref` is absent. Otherwise `program_ref` is present.'],
    ['ExecuteResponse', 'If `outcome.status` is `validation_error`, then `diagnostics` is present.'],
  ])('puts the condition of %s into words', (name, words) => {
    expect(shapes[name].constraints.join(' ')).toBe(words);
  });

  it('says where a guide has a body', () => {
    expect(field('GuideIndexResult', 'guides').constraints).toEqual(['In each item, `body` is absent.']);
    expect(field('GuideFetchResult', 'guide').constraints).toEqual(['Here `body` is present.']);
  });

  it('fails on a shape without a section, a section without a shape, and a keyword that it cannot describe', () => {
    const { Plan, ...others } = file.$defs;
    expect(() => schemaReference({ $defs: { ...file.$defs, Buoy: {} } })).toThrow('Buoy has no section');
    expect(() => schemaReference({ $defs: others })).toThrow('no shape Plan');
    expect(() => schemaReference({ $defs: { ...others, Plan: { ...Plan, maxProperties: 3 } } })).toThrow(
      'maxProperties',
    );
  });

  it('is linked from the end of each section that defines a shape', () => {
    const tree = parseMarkdown('### 5.6 Plan\n\nText.\n\n### 5.9 Other\n\n### 5.7 Outcome\n\nMore.');
    linkShapes(tree, 'II');
    const outline = tree.children.map((node) => node.value?.match(/#\w+/g) ?? plainText(node));
    expect(outline).toEqual([
      '5.6 Plan',
      'Text.',
      ['#Plan', '#PlanStep'],
      '5.9 Other',
      '5.7 Outcome',
      'More.',
      ['#Outcome'],
    ]);
  });
});
