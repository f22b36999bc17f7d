import type { Diagram } from './diagram.ts';

const AGENTS = ['Agent A', 'Agent B', 'Agent C'];
const SERVERS = ['Queries', 'Workflows', 'Policies', 'Buildings'];

const WIDTH = 320;
const HEIGHT = 190;
const BOX = { width: 78, height: 28 };
const HUB = { x: WIDTH / 2, y: HEIGHT / 2, radius: 35 };
const LEFT = BOX.width + 1;
const RIGHT = WIDTH - LEFT;

const spread = (names: readonly string[]): number[] =>
  names.map((_, index) => HUB.y + (index - (names.length - 1) / 2) * 50);
const agentRows = spread(AGENTS);
const serverRows = spread(SERVERS);

function curve(x1: number, y1: number, x2: number, y2: number): string {
  const middle = (x1 + x2) / 2;
  return `M${x1} ${y1}C${middle} ${y1} ${middle} ${y2} ${x2} ${y2}`;
}

function boxes(names: readonly string[], x: number): string {
  const draw = (y: number, index: number): string =>
    `<rect x="${x}" y="${y - BOX.height / 2}" width="${BOX.width}" height="${BOX.height}" rx="5"/>` +
    `<text x="${x + BOX.width / 2}" y="${y}">${names[index]}</text>`;
  return spread(names).map(draw).join('');
}

function panel(title: string, summary: string, middle: string): string {
  const art = middle + boxes(AGENTS, 1) + boxes(SERVERS, RIGHT);
  const label = `${AGENTS.length} agents and ${SERVERS.length} servers. ${summary}`;
  return `<div><b>${title}</b><svg viewBox="0 0 ${WIDTH} ${HEIGHT}" role="img" aria-label="${label}">${art}</svg><small>${summary}</small></div>`;
}

const everyPair = agentRows.flatMap((from) => serverRows.map((to) => curve(LEFT, from, RIGHT, to)));
const throughHub = [
  ...agentRows.map((y) => curve(LEFT, y, HUB.x - HUB.radius, HUB.y)),
  ...serverRows.map((y) => curve(HUB.x + HUB.radius, HUB.y, RIGHT, y)),
];

const BEFORE = `Each agent is taught each server: ${everyPair.length} in all.`;
const AFTER = `Each side implements the loop once: ${throughHub.length} in all.`;

export const nPlusM: Diagram = {
  caption:
    'When the server teaches its own language, the work grows with the sum of agents and servers, not their product.',
  html: `<div class="pair">${panel('N × M', BEFORE, `<path d="${everyPair.join('')}"/>`)}${panel(
    'N + M',
    AFTER,
    `<path class="signal" d="${throughHub.join('')}"/><circle cx="${HUB.x}" cy="${HUB.y}" r="${HUB.radius}"/><text class="signal" x="${HUB.x}" y="${HUB.y}">Pilotage</text>`,
  )}</div>`,
  lines: [`N × M, with ${AGENTS.length} agents and ${SERVERS.length} servers. ${BEFORE}`, `N + M. ${AFTER}`],
};
