import { effect } from '@preact/signals';
import { hydrate } from 'preact';
import { App } from './App.tsx';
import { NOT_DOWNLOADED } from './notices.ts';
import { Playground } from './playground.ts';
import { workerLauncher } from './profiles/built-in.ts';
import { harborviewServer, type FirstState } from './profiles/harborview/profile.tsx';
import { OTHER_SERVERS } from './profiles/servers.ts';
import { followTranslation } from './startup/translation.ts';

const NOT_RUN = 'Nothing was run: you pressed Run before this program had opened. Press Run again to run it.';

const root = document.getElementById('playground-root');
const recorded = document.getElementById('playground-first-state')?.textContent;
if (!root || !recorded) throw new Error('This page lacks what src/pages/playground.astro renders.');

const first: FirstState & { links: Record<string, string> } = JSON.parse(recorded);
const playground = new Playground({
  server: harborviewServer(workerLauncher(BUNDLES['engine.worker.js'], globalThis.earlyEngine), first),
  others: OTHER_SERVERS,
  links: first.links,
});
playground.start();
void takeOver(root);

/** Brings the page to life, and then does what was asked for while its script was on the way. */
async function takeOver(root: Element): Promise<void> {
  const { workspace, notices, session } = playground;
  const uses = globalThis.endEarlyPage?.() ?? [];
  const seen = document.querySelector<HTMLTextAreaElement>('.ed-host textarea')?.value;
  hydrate(<App playground={playground} />, root);
  followTranslation(root);
  effect(() => showWatched(root));
  // A link or a draft may have replaced the program that was on screen, and must not run unseen.
  const replaced =
    workspace.isLoading.peek() ||
    workspace.watched.peek() ||
    workspace.opens.peek() > 0 ||
    workspace.current.peek().work.text !== seen;
  const isIdle = (): boolean => !session.value.runner.isRunning.value;
  for (const { control, ...state } of uses) {
    // Each use finds the page as the one before has left it.
    await new Promise((resolve) => setTimeout(resolve));
    if (replaced && control.matches('.pg-run')) notices.showWhile({ message: NOT_RUN }, isIdle);
    else if (control instanceof HTMLButtonElement) control.click();
    else Object.assign(control, state).dispatchEvent(new Event('change', { bubbles: true }));
  }
}

/** Puts the screen that follows an agent in the place of the playground, for as long as something is watched. */
function showWatched(root: Element): (() => void) | undefined {
  const watched = playground.workspace.watched.value;
  if (!watched) return undefined;
  let hide: (() => void) | undefined;
  import('./watch/Watch.tsx').then(
    ({ showWatch }) => playground.workspace.watched.peek() === watched && (hide = showWatch(playground, watched, root)),
    () => playground.notices.show(NOT_DOWNLOADED),
  );
  return () => hide?.();
}
