import { inlineHtml } from '../examples/browser/html.ts';
import type { Diagram } from './diagram.ts';

const RECORD = 'Steps, inputs, outputs, decisions and outcomes';
const DOORS = [
  { title: 'Inline', when: 'Now, in the execute response', detail: 'Every Language that executes has this door.' },
  { title: 'Fetch', when: 'Later, by `run_id`', detail: 'Only with `trace_fetch`, and while the Run is kept.' },
];

const doors = DOORS.map(
  ({ title, when, detail }) =>
    `<div class="door"><b>${title}</b> <span>${inlineHtml(when)}</span> <small>${inlineHtml(detail)}</small></div>`,
);

export const traceDoors: Diagram = {
  caption: 'One trace, two doors. Both give the same facts in the same shape.',
  html: `<div class="doors"><div class="box"><b>The trace of one Run</b> <small>${RECORD}</small></div><div class="answers">${doors
    .map((door) => `<div><span class="way"></span>${door}</div>`)
    .join('')}</div></div>`,
  lines: DOORS.map(({ title, when, detail }) => `${title} door: ${when}. ${detail}`),
};
