import { escapeHtml, inlineHtml } from './browser/html.ts';
import { compactJson } from './browser/json-layout.ts';
import { paneHtml, renderJson } from './browser/json-view.ts';
import type { Answer } from './comparison-answers.ts';
import type { Comparison } from './comparisons.ts';
import { renderLink } from './example-view.ts';

const BARE = 'The bare tool';
const LOOP = 'With Pilotage';

/** How many characters fit across the figure, and across one of its sides. */
const WHOLE_WIDTH = 92;
const SIDE_WIDTH = 44;

/** Draws a comparison: the answers of the two sides, and under them the programs that both were sent. */
export function renderComparison({ title, programs, bare, loop }: Comparison): string {
  const panes = programs.map(({ label, recorded }) => {
    const marks = (recorded.call.mark ?? []).map((pointer) => pointer.slice('/flow'.length));
    const json = renderJson(recorded.args.flow, { marks, width: WHOLE_WIDTH, budget: Infinity });
    return paneHtml(label + renderLink('harborview', recorded, `${label}, ${title}`), json);
  });
  const caption = `<figcaption><b>${escapeHtml(title)}</b></figcaption>`;
  const sides = `<div class="sides">${renderSide(BARE, bare)}${renderSide(LOOP, loop)}</div>`;
  return `<figure class="example comparison not-content" data-search-ignore>${caption}${sides}${panes.join('')}</figure>`;
}

function renderSide(name: string, answers: readonly Answer[]): string {
  const body = answers.map(renderAnswer).join('');
  return `<div class="side" role="group" aria-label="${name}"><b>${name}</b>${body}</div>`;
}

function renderAnswer({ topic, recorded, tone, verdict, lines }: Answer): string {
  const json = renderJson(recorded.response, { width: SIDE_WIDTH, budget: Infinity });
  return [
    `<div class="answer"><p class="topic">${escapeHtml(topic)}</p>`,
    `<p class="verdict tone-${tone}">${inlineHtml(verdict)}</p>`,
    ...lines.map((line) => `<p>${inlineHtml(line)}</p>`),
    `<details><summary>JSON from <code>${escapeHtml(recorded.name)}</code></summary>${json}</details></div>`,
  ].join('');
}

/** Writes a comparison as plain Markdown, one side after the other. */
export function comparisonAsMarkdown({ title, programs, bare, loop }: Comparison): string {
  const fences = programs.map(
    ({ label, recorded }) => `${label}:\n\n\`\`\`json\n${compactJson(recorded.args.flow, 120)}\n\`\`\``,
  );
  return [`The task: ${title}`, ...fences, sideAsMarkdown(BARE, bare), sideAsMarkdown(LOOP, loop)].join('\n\n');
}

function sideAsMarkdown(name: string, answers: readonly Answer[]): string {
  const items = answers.flatMap(({ topic, recorded, verdict, lines }) => [
    `- ${topic} (from \`${recorded.name}\`): ${verdict}`,
    ...lines.map((line) => `  - ${line}`),
  ]);
  return `**${name}**\n\n${items.join('\n')}`;
}
