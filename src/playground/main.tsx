import '../mcp/jitless.ts';
import { hydrate } from 'preact';
import { App } from './App.tsx';
import { workerLauncher } from './engine/launch.ts';
import { takeOver } from './startup/take-over.ts';
import type { FirstState } from './state/first-state.ts';
import { Playground } from './state/playground.ts';

const root = document.getElementById('playground-root');
const recorded = document.getElementById('playground-first-state')?.textContent;
const workerUrl = root?.dataset.worker;
if (!root || !recorded || !workerUrl) throw new Error('This page lacks what src/pages/playground.astro renders.');

const first: FirstState = JSON.parse(recorded);
const playground = new Playground(first, {
  launch: workerLauncher(workerUrl),
  afterPaint: (task) => (document.hidden ? task() : requestAnimationFrame(() => setTimeout(task))),
});
playground.start();
void takeOver(playground, () => hydrate(<App playground={playground} />, root));
