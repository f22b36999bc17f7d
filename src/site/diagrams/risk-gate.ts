import { inlineHtml } from '../examples/browser/html.ts';
import type { Diagram } from './diagram.ts';

const SOURCES = [
  { title: 'With a plan', detail: 'its `max_risk_hints`' },
  { title: 'By reference', detail: 'the hints of the promoted entry' },
  { title: 'Without a plan', detail: 'the hints of all its `references`' },
];
const QUESTION = 'Is `destructive` or `openWorld` true, or is the risk unknown?';
const NO = { title: 'Execute', detail: 'the Host sends the request' };
const YES = { title: 'Ask for approval', detail: 'from a person or a standing policy, never the Model' };
const APPROVED = 'Approved: execute';
const DENIED = 'Denied: nothing is sent';

const box = ({ title, detail }: typeof NO, className = ''): string =>
  `<div class="box ${className}"><b>${title}</b> <small>${inlineHtml(detail)}</small></div>`;

export const riskGate: Diagram = {
  caption: 'The risk gate is code in the Host. It reads the hints before every Run, and fails closed.',
  html:
    `<div class="gate"><div class="sources">${SOURCES.map((source) => box(source)).join('')}</div>` +
    `<div class="question">${inlineHtml(QUESTION)}</div><div class="answers">` +
    `<div><span class="way">No</span>${box(NO)}</div>` +
    `<div><span class="way">Yes</span>${box(YES, 'held')}<ul><li>${APPROVED}</li><li>${DENIED}</li></ul></div></div></div>`,
  lines: [
    ...SOURCES.map(({ title, detail }) => `${title}, the Host reads ${detail}.`),
    `${QUESTION} If not, ${NO.detail}.`,
    `If so, it asks for approval, ${YES.detail}. ${APPROVED}. ${DENIED}.`,
  ],
};
