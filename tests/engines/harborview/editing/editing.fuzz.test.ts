import fc from 'fast-check';
import { expect, test } from 'vitest';
import { FLOW_SUPPORT } from '../../../../src/engines/harborview/editing/support.ts';
import { QUERY_SUPPORT } from '../../../../src/engines/logbook/editing.ts';
import { colourLine } from '../../../../src/text/colours.ts';
import { JSON_SUPPORT, TEXT_SUPPORT } from '../../../../src/text/default-support.ts';
import { formatEdits, formatValue } from '../../../../src/text/format.ts';
import { rangeOfPointer } from '../../../../src/text/locate.ts';
import { readJson } from '../../../../src/text/reader.ts';
import { applyEdits } from '../../../../src/text/text.ts';
import { flowFragment, readFragment } from '../../../../src/text/share-link.ts';
import { parsePath, STEP_KINDS, stepPath } from '../../../../src/engines/harborview/grammar/index.ts';
import { appendPointer } from '../../../../src/protocol/pointer.ts';
import { fuzzSettings, jsonValue } from '../../../support/fuzz.ts';
import { catalog, covered, fixesOf, markersIn } from './support.ts';

const unicode = fc.string({ unit: 'binary' });
const json = jsonValue({ stringUnit: 'binary', maxDepth: 4 });
const PIECES = [
  ...'{}[]:,"\\\'“”/*\n\r\t \uFEFF\u00A0\u2028😀-1e$.x',
  '```',
  '//',
  '/*',
  '*/',
  '// c\n',
  '/* c */',
  '"a"',
  'null',
  '"steps"',
  '"do"',
];
const piece = fc.constantFrom(...PIECES);
const FLOW = formatValue({
  trigger: { schedule: '07:00' },
  steps: [
    STEP_KINDS.branch.skeleton,
    STEP_KINDS.for_each.skeleton,
    {
      id: 'd',
      do: 'call',
      device: 'hvac.zone1',
      action: 'set_target',
      with: { celsius: '$.steps.on.output.brightness' },
    },
  ],
});

/** A flow after a few slips of the hand, or mere debris. */
const slips = fc.array(fc.tuple(fc.nat(FLOW.length), fc.nat(4), fc.oneof(piece, fc.constant(''))), {
  maxLength: 3,
  minLength: 1,
});
const halfTyped = fc.oneof(
  slips.map((all) => all.reduce((text, [at, cut, typed]) => text.slice(0, at) + typed + text.slice(at + cut), FLOW)),
  fc.array(piece, { maxLength: 30 }).map((pieces) => pieces.join('')),
);

function expectInside(text, { start, end }) {
  expect(0 <= start && start <= end && end <= text.length, `${start}..${end} of ${text.length}`).toBe(true);
}

test('the reader agrees with JSON.parse, however the text is wrapped', () => {
  const wrap = fc.constantFrom(
    (text) => text,
    (text) => `\uFEFF${text}// end`,
    (text) => `Look:\n\`\`\`json\n${text}\n\`\`\``,
  );
  const property = fc.property(json, wrap, (value, wrapped) => {
    const text = wrapped(JSON.stringify(value, null, 1).replaceAll('\n', '\r\n'));
    expect(JSON.stringify(readJson(text))).toBe(JSON.stringify({ ok: true, value }));
  });
  fc.assert(property, fuzzSettings(400));
});

test('a pointer leads to exactly its value', () => {
  const property = fc.property(unicode, unicode, unicode, (before, key, value) => {
    const text = JSON.stringify([before, { [key]: value }], null, 1).replaceAll('\n', '\r\n');
    expect(covered(text, rangeOfPointer(text, appendPointer('/1', key)))).toBe(JSON.stringify(value));
  });
  fc.assert(property, fuzzSettings());
});

test('any text gets a value or located markers, and its fixes keep JSON readable', async () => {
  const property = fc.asyncProperty(halfTyped, async (text) => {
    const { ok, problems } = readJson(text);
    expect(ok || problems.length > 0).toBe(true);
    for (const marker of await markersIn(text)) {
      expectInside(text, marker.range);
      for (const { edits } of fixesOf(text, marker)) {
        edits.forEach((edit) => expectInside(text, edit));
        expect(applyEdits(text, edits)).not.toBe(text);
        if (ok) expect(readJson(applyEdits(text, edits))).toMatchObject({ ok });
      }
    }
  });
  await fc.assert(property, fuzzSettings(600));
});

test('completions, hovers and insertion work at any offset, and replace no more than a word', () => {
  const supports = fc.constantFrom(FLOW_SUPPORT, FLOW_SUPPORT, JSON_SUPPORT, TEXT_SUPPORT, QUERY_SUPPORT);
  const property = fc.property(halfTyped, fc.nat(), supports, (text, at, support) => {
    const offset = at % (text.length + 1);
    for (const { edit } of support.completions(text, offset, catalog)) {
      expect(edit.start <= offset && offset <= edit.end && !/[\r\n]/.test(covered(text, edit))).toBe(true);
    }
    const hover = support.hover(text, offset, catalog);
    if (hover) expectInside(text, hover.range);
    const insertion = FLOW_SUPPORT.insert(text, offset, catalog, 'meter.power');
    if (insertion.edits && readJson(text).ok)
      expect(readJson(applyEdits(text, insertion.edits))).toMatchObject({ ok: true });
  });
  fc.assert(property, fuzzSettings(600));
});

test('the colours of a line add up to that line', () => {
  const grammars = fc.constantFrom(...[FLOW_SUPPORT, TEXT_SUPPORT, QUERY_SUPPORT].map(({ grammar }) => grammar));
  const property = fc.property(halfTyped, grammars, fc.boolean(), (text, grammar, inComment) => {
    for (const line of text.split('\n')) {
      expect(
        colourLine(line, grammar, inComment)
          .spans.map((span) => span.text)
          .join(''),
      ).toBe(line);
    }
  });
  fc.assert(property, fuzzSettings(200));
});

test('formatting changes only white space, keeps the value, and settles at once', () => {
  const visible = (text) => text.replace(/\s/g, '');
  const property = fc.property(
    fc.oneof(
      halfTyped,
      json.map((value) => JSON.stringify(value)),
    ),
    (text) => {
      const formatted = applyEdits(text, formatEdits(text) ?? []);
      expect(visible(formatted)).toBe(visible(text));
      if (!readJson(text).ok) return;
      expect(readJson(formatted)).toEqual(readJson(text));
      expect(formatEdits(formatted)).toEqual([]);
    },
  );
  fc.assert(property, fuzzSettings(1000));
});

test('a path that parses is written back the same', () => {
  const part = fc.oneof(fc.constantFrom('steps', 'input', 'output', 'world', 'time', 'item', ''), unicode);
  const property = fc.property(
    fc.constantFrom('$.', '$.steps.', '$.steps.a.output.'),
    fc.array(part, { maxLength: 4 }),
    (head, parts) => {
      const text = head + parts.join('.');
      const path = parsePath(text);
      if (path?.root === 'steps') expect(stepPath(path.id, path.key)).toBe(text);
      else if (path) expect(['$', path.root, path.field ?? path.key ?? []].flat().join('.')).toBe(text);
    },
  );
  fc.assert(property, fuzzSettings(500));
});

test('a link carries any text whole, and a cut one never yields part of it', () => {
  const property = fc.property(fc.oneof(unicode, halfTyped), unicode, fc.nat(), (flow, input, at) => {
    const fragment = flowFragment({ flow, input, mode: 'deploy' });
    expect(readFragment(fragment)).toEqual({ kind: 'flow', flow, input: input || undefined, mode: 'deploy' });
    const cut = readFragment(fragment.slice(0, at % fragment.length));
    if (cut.kind === 'flow') expect([cut.flow, cut.input ?? input]).toEqual([flow, input]);
  });
  fc.assert(property, fuzzSettings(400));
});

test('any fragment gets an answer', () => {
  const packed = fc.uint8Array({ maxLength: 600 }).map((bytes) => `#flow=${Buffer.from(bytes).toString('base64url')}`);
  const property = fc.property(fc.oneof(packed, unicode), (fragment) => {
    expect(['none', 'example', 'flow', 'damaged', 'too-large']).toContain(readFragment(fragment).kind);
  });
  fc.assert(property, fuzzSettings(400));
});

test.each([...'"\'“`~/[, \n\u00A0\\', '/*', '"\\', "' ", '{"a":1,"a":1}'])(
  'a megabyte of %j is read and formatted',
  (unit) => {
    for (const text of [unit.repeat(2 ** 20 / unit.length), `["${unit.repeat(2 ** 18 / unit.length)}`]) {
      expect(readJson(text).ok).toBe(false);
      expect(formatEdits(text) ?? []).toBeInstanceOf(Array);
    }
  },
);
