import { deflateSync, Inflate } from 'fflate';
import { MODES, type Mode } from '../protocol/constants.ts';
import { isOneOf, utf8Size } from '../protocol/json.ts';
import { quote, quoteAll } from '../protocol/suggest.ts';
import { withCommas } from '../protocol/wording.ts';
import { MAX_TEXT_BYTES } from './text.ts';

/** Chat programs cut or refuse messages from about this many characters. */
const CHAT_LINK_LENGTH = 2000;

/** What a link carries. `flow` and `input` are texts, exactly as typed. */
export interface Shared {
  flow: string;
  input?: string;
  mode?: Mode;
}

/** What the fragment of a playground address says. */
export type Link =
  | { kind: 'none' }
  | { kind: 'example'; name: string }
  | ({ kind: 'flow' } & Shared)
  | { kind: 'damaged' | 'too-large'; message: string };

type Unpacked = { kind: 'text'; text: string } | { kind: 'damaged' | 'too-large'; message: string };

/** DEFLATE expands at most 1,032-fold, so a slice of this size overshoots the limit by at most a quarter. */
const SLICE_BYTES = 256;

function pack(text: string): string {
  const bytes = deflateSync(new TextEncoder().encode(text), { level: 9 });
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
  return base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
}

function unpack(packed: string, what: string): Unpacked {
  const decoder = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });
  let text = '';
  let size = 0;
  try {
    const binary = atob(packed.replaceAll('-', '+').replaceAll('_', '/'));
    const bytes = Uint8Array.from(binary, (character) => character.charCodeAt(0));
    if (bytes.length === 0) throw new RangeError('no data');
    const inflate = new Inflate((chunk, final) => {
      size += chunk.length;
      text += decoder.decode(chunk, { stream: !final });
    });
    for (let at = 0; at < bytes.length && size <= MAX_TEXT_BYTES; at += SLICE_BYTES) {
      inflate.push(bytes.subarray(at, at + SLICE_BYTES), at + SLICE_BYTES >= bytes.length);
    }
  } catch {
    const message = `The ${what} in this link is cut short or damaged. Ask for the whole link, or for the flow as a file.`;
    return { kind: 'damaged', message };
  }
  if (size <= MAX_TEXT_BYTES) return { kind: 'text', text };
  return { kind: 'too-large', message: `The ${what} in this link is too large: it unpacks to more than 1 MiB.` };
}

/** Writes the fragment, with its `#`, that opens a flow. An empty input and the default mode are left out. */
export function flowFragment({ flow, input, mode }: Shared): string {
  const inputPart = input ? `&input=${pack(input)}` : '';
  const modePart = mode && mode !== 'immediate' ? `&mode=${mode}` : '';
  return `#flow=${pack(flow)}${inputPart}${modePart}`;
}

/** Writes the fragment, with its `#`, that opens a built-in example. */
export function exampleFragment(name: string): string {
  return `#example=${encodeURIComponent(name)}`;
}

/** Reads a fragment, with or without its `#`. Parameters that it does not know are ignored. */
export function readFragment(fragment: string): Link {
  // A link in a sentence often takes the full stop or the bracket with it; a "+" is base64, and no space.
  const bare = fragment.replace(/^#/, '').replace(/[.,;!)\]>]{1,3}$/, '');
  const parameters = new URLSearchParams(bare.replaceAll('+', '%2B').replaceAll('&amp;', '&'));
  const [packedFlow, packedInput, mode, name] = ['flow', 'input', 'mode', 'example'].map((key) => parameters.get(key));
  if (typeof packedFlow !== 'string') return typeof name === 'string' ? { kind: 'example', name } : { kind: 'none' };

  const flow = unpack(packedFlow, 'flow');
  if (flow.kind !== 'text') return flow;
  const input = typeof packedInput === 'string' ? unpack(packedInput, 'input') : undefined;
  if (input && input.kind !== 'text') return input;
  if (typeof mode === 'string' && !isOneOf(MODES, mode)) {
    const message = `This link is cut short or damaged: its mode is ${quote(mode)}, and not one of ${quoteAll(MODES)}.`;
    return { kind: 'damaged', message };
  }
  return { kind: 'flow', flow: flow.text, ...(input && { input: input.text }), ...(isOneOf(MODES, mode) && { mode }) };
}

/** A link to pass on, and why it may not arrive whole. Work that no link could open gets only the warning. */
export interface Sharing {
  link?: string;
  warning?: string;
}

/** Makes the link that opens some work in the playground at an address. */
export function shareLink(address: string, shared: Shared): Sharing {
  const advice = 'Download the flow, under Drafts, and send the file instead.';
  if ([shared.flow, shared.input ?? ''].some((text) => utf8Size(text) > MAX_TEXT_BYTES)) {
    return { warning: `A link holds at most 1 MiB. ${advice}` };
  }
  const link = address + flowFragment(shared);
  if (link.length <= CHAT_LINK_LENGTH) return { link };
  const length = withCommas(link.length);
  return { link, warning: `At ${length} characters this link is too long for some chat programs. ${advice}` };
}
