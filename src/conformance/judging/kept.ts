import { isArray, isObject } from '../../protocol/json.ts';
import { splitPointer } from '../../protocol/pointer.ts';
import { count } from '../../protocol/wording.ts';
import type { LogObservation } from './check.ts';
import type { LoggedValue } from '../reading/field.ts';

const ENVELOPE = /^\/(result(\/structuredContent)?|params(\/arguments)?)(?=\/|$)/;
const NAMING = ['id', 'name', 'code', 'argument', 'type'];
const MOST_NAMES = 6;
const LONGEST_NAME = 60;

function listed(names: readonly string[]): string {
  const rest = names.length - MOST_NAMES;
  return (
    names
      .slice(0, MOST_NAMES)
      .map((name) => `\`${name.slice(0, LONGEST_NAME)}\``)
      .join(', ') + (rest > 0 ? ` and ${rest} more` : '')
  );
}

function contentOf(field: LoggedValue): string {
  if (isObject(field.value))
    return field.keys.length === 0
      ? 'is empty'
      : `has the ${field.keys.length === 1 ? 'member' : 'members'} ${listed(field.keys)}`;
  if (!isArray(field.value)) return field.text?.includes('\n') ? 'has what the check looks for' : `is ${field}`;
  const names = field.items.flatMap((item) => item.text ?? NAMING.flatMap((key) => item.at(key).text ?? [])[0] ?? []);
  if (field.items.length === 0) return 'is empty';
  return `holds ${names.length === field.items.length ? listed(names) : count(field.items.length, 'item')}`;
}

function clauseOf(field: LoggedValue): string {
  const { side, pointer } = field.mark;
  const message = side === 'request' ? 'request' : 'answer';
  const path = splitPointer(pointer.replace(ENVELOPE, ''))
    .map((key, index) => (/^\d+$/.test(key) ? `[${key}]` : `${index > 0 ? '.' : ''}${key}`))
    .join('');
  if (path === '') return `the ${message} ${contentOf(field)}`;
  return field.exists ? `the ${message}’s \`${path}\` ${contentOf(field)}` : `the ${message} has no \`${path}\``;
}

/** Says what stands at the place where a rule was seen to be kept, and what that was compared with. */
export function keptWords({ fields }: LogObservation): string {
  const [place, ground] = fields.filter((field) => field !== undefined);
  if (!place) return 'Nothing in the log breaks the rule.';
  const clause = clauseOf(place);
  const seen = `T${clause.slice(1)}`;
  if (!ground) return `${seen}, which keeps the rule.`;
  if (ground.text?.includes('\n')) return `${seen}, which the Server’s text names.`;
  if (ground.exchange === place.exchange) return `${seen}, and ${clauseOf(ground)}. That keeps the rule.`;
  if (clauseOf(ground) === clause) return `${seen}, as in the other exchange. That keeps the rule.`;
  return `${seen}. In another exchange, ${clauseOf(ground)}. That keeps the rule.`;
}
