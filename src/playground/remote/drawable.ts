// The Host reads answers leniently, and the screen draws more of them than the Host reads. What it relies on is
// checked here, once, so that no answer of a real server can break it. The rules themselves are the wire log's business.
import type { Reply } from '../../host/connection.ts';
import { isArray, isObject } from '../../protocol/json.ts';
import { keepLiterals } from '../../protocol/numbers.ts';
import { withCommas } from '../../protocol/wording.ts';
import { clip } from './advice.ts';

/** A `name` is a string that is kept whole, and `prose` one that may be cut. A member marked `!` must be there. */
type DrawableShape =
  | 'name'
  | 'prose'
  | 'number'
  | readonly [item: DrawableShape, most?: number]
  | { readonly [member: string]: DrawableShape };

const MOST_ITEMS = 2000;

const OUTCOME: DrawableShape = { 'status!': 'prose', error: 'prose' };
const ENTRY: DrawableShape = { name: 'prose', kind: 'prose', description: 'prose', risk: 'prose', tags: ['prose'] };
const GUIDE: DrawableShape = { title: 'prose', level: 'name', size_bytes: 'number', format: 'name' };
const PLAN_STEP: DrawableShape = {
  'id!': 'name',
  calls: 'name',
  risk: 'prose',
  arm: { 'branch!': 'name', 'label!': 'prose' },
  loop: 'name',
};
const TRACE_STEP: DrawableShape = {
  'id!': 'name',
  calls: 'name',
  'outcome!': OUTCOME,
  decisions: [{ took: 'prose', because: 'prose' }],
};

/** The members of the answers of all Pilotage's tools. No two give one name different meanings. */
const ANSWER: DrawableShape = {
  guides: [GUIDE],
  guide: GUIDE,
  items: [ENTRY, Infinity],
  entry: ENTRY,
  catalog_version: 'name',
  diagnostics: [{ code: 'prose', severity: 'name', 'message!': 'prose', hint: 'prose' }],
  references: ['name'],
  plan: { 'steps!': [PLAN_STEP], max_risk: 'prose' },
  outcome: OUTCOME,
  trace: { run_id: 'name', level: 'name', steps: [TRACE_STEP] },
};

class Undrawable extends Error {}

/** Gives a value with its long prose cut, and without the `null` that many stacks write for an absent member. */
function fit(value: unknown, shape: DrawableShape, path: string): unknown {
  const refuse = (fault: string): never => {
    throw new Undrawable(`${path} ${value === undefined ? 'is missing' : fault}`);
  };
  if (shape === 'number') return typeof value === 'number' ? value : refuse('is not a number');
  if (shape === 'name' || shape === 'prose') {
    return typeof value !== 'string' ? refuse('is not a string') : shape === 'prose' ? clip(value) : value;
  }
  if (isList(shape)) {
    const [item, most = MOST_ITEMS] = shape;
    if (!isArray(value)) return refuse('is not an array');
    if (value.length > most) refuse(`has more than ${withCommas(most)} items`);
    return value.map((each, index) => fit(each, item, `${path}/${index}`));
  }
  if (!isObject(value)) return refuse('is not an object');
  const fitted = new Map(Object.entries(value));
  for (const [key, inner] of Object.entries(shape)) {
    const name = key.replace('!', '');
    const member = value[name];
    if (key !== name || (member !== undefined && member !== null))
      fitted.set(name, fit(member, inner, `${path}/${name}`));
    else if (name !== 'error') fitted.delete(name);
  }
  return keepLiterals(value, Object.fromEntries(fitted));
}

const isList = (shape: DrawableShape): shape is readonly [DrawableShape, number?] => isArray(shape);

/** Gives the reply of one of Pilotage's tools as the screen can draw it, or else a failure that says why not. */
export function drawable(reply: Reply): Reply {
  if (reply.type !== 'reply' || !isObject(reply.structuredContent)) return reply;
  const content = reply.structuredContent;
  try {
    const shape: DrawableShape = reply.isError ? { error: { message: 'prose' } } : ANSWER;
    return { ...reply, structuredContent: fit(content, shape, '') };
  } catch (error) {
    if (!(error instanceof Undrawable)) throw error;
    const status = isObject(content.outcome) ? content.outcome.status : undefined;
    const outcome = typeof status === 'string' ? ` Its status is ${clip(status, 40)}.` : '';
    const message = `The server’s answer cannot be shown: ${error.message}.${outcome} The wire log has all of it.`;
    return { type: 'carrier-error', message };
  }
}
