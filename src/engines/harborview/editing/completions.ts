import { cursorAt, type Cursor } from '../../../text/cursor.ts';
import { formatValue } from '../../../text/format.ts';
import type { Completion, Entries } from '../../../text/support.ts';
import { containerOf, membersOf } from '../../../text/syntax.ts';
import { indentAt, type Range } from '../../../text/text.ts';
import { STEP_KIND_NAMES } from '../grammar/index.ts';
import { describeDevice, describeStepKind } from './describe.ts';
import { devicesOf } from './devices.ts';
import { callStep, skeletonStep } from './new-steps.ts';
import { shapeOf } from './shapes.ts';
import { keyTerms, operatorTerms, valueTerms, type VocabularyEntry } from './vocabulary.ts';

/** A whole value on offer. */
type Offer = Omit<Completion, 'edit' | 'comma' | 'select'> & { value: unknown };

const offer = ({ name, blank: _blank, ...term }: VocabularyEntry, value: unknown): Offer => ({
  ...term,
  label: name,
  value,
});

const literals = (...values: boolean[]): Offer[] =>
  values.map((value) => ({ label: String(value), kind: 'value', value }));

function stepOffers({ root }: Cursor, catalog: Entries): Offer[] {
  const kinds = STEP_KIND_NAMES.map((kind): Offer => {
    const documentation = describeStepKind(kind);
    return { label: kind, kind: 'skeleton', detail: 'a whole step', documentation, value: skeletonStep(kind, root) };
  });
  const calls = devicesOf(catalog).flatMap((device) =>
    device.actions.slice(0, 1).map((action): Offer => {
      const [documentation, value] = [describeDevice(device), callStep(device.id, action, root)];
      return { label: device.id, kind: 'entry', detail: 'a call of this device', documentation, value };
    }),
  );
  return [...kinds, ...calls];
}

/** Lists the values that are no strings. */
function unquotedOffers(cursor: Cursor, catalog: Entries): Offer[] {
  switch (shapeOf(cursor.node)) {
    case 'document':
      return [
        { label: 'flow', kind: 'skeleton', value: { name: 'My flow', steps: [skeletonStep('call', undefined)] } },
      ];
    case 'step':
      return stepOffers(cursor, catalog);
    case 'field':
      return [{ label: 'field', kind: 'skeleton', value: { name: 'level', type: 'number', required: true } }];
    case 'loop-source':
      return [{ label: 'devices', kind: 'skeleton', value: { devices: '' } }];
    case 'trigger':
      return [
        { label: 'event', kind: 'skeleton', value: { event: '' } },
        { label: 'schedule', kind: 'skeleton', value: { schedule: '07:00' } },
      ];
    case 'boolean':
      return literals(true, false);
    case 'expression':
      return [...operatorTerms().map((term) => offer(term, { [term.name]: term.blank })), ...literals(true, false)];
    default:
      return [];
  }
}

/** Finds where writing goes on in a new value: in its first blank, or else on its first sample. */
function firstToFill(json: string): Range | undefined {
  const blank = /""|\[\]|\{\}/.exec(json);
  if (blank) return { start: blank.index + 1, end: blank.index + 1 };
  const sample = /(?<=: ")[^"]+|(?<=: )\w+/.exec(json);
  return sample ? { start: sample.index, end: sample.index + sample[0].length } : undefined;
}

/** Lists what may be written at an offset, best first. The caller narrows the list by what has been typed. */
export function completionsAt(text: string, offset: number, catalog: Entries): Completion[] {
  const cursor = cursorAt(text, offset);
  if (!cursor) return [];
  const { word, role, root, node, commaAt, commaAfter } = cursor;
  const margin = indentAt(text, word.start);

  const complete = ({ value: _value, ...described }: Offer, json: string, toFill: boolean): Completion => {
    const written = (commaAt === word.start ? ', ' : '') + json + (commaAfter ? ',' : '');
    const comma = commaAt !== undefined && commaAt < word.start && { start: commaAt, end: commaAt, text: ',' };
    const select = toFill && firstToFill(written);
    return { ...described, edit: { ...word, text: written }, ...(comma && { comma }), ...(select && { select }) };
  };

  const object = containerOf(node);
  if (role !== 'value' && object) {
    const written = new Set(membersOf(object).map(({ name }) => name));
    const terms = keyTerms(object, catalog).filter(({ name }) => !written.has(name) && name !== '$schema');
    return terms.map((term) => {
      const value = role === 'key' ? '' : `: ${formatValue(term.blank, { margin })}`;
      return complete(offer(term, undefined), JSON.stringify(term.name) + value, role === 'new-key');
    });
  }
  const strings = valueTerms(root, node, catalog).map((term) => offer(term, term.name));
  const others = cursor.quoted && strings.length > 0 ? [] : unquotedOffers(cursor, catalog);
  return [...strings, ...others].map((one) => complete(one, formatValue(one.value, { margin }), others.includes(one)));
}
