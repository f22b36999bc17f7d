import type { Playground } from '../state/playground.ts';
import type { Use } from './stand-in.ts';

const NOT_RUN = 'Nothing was run: you pressed Run before this flow had opened. Press it again to run this one.';

/** Brings the page to life in place of the stand-in, and then does what was asked for in the meantime. */
export async function takeOver({ workspace, notices }: Playground, hydrate: () => void): Promise<void> {
  const uses = globalThis.relieveStandIn?.() ?? [];
  const seen = document.querySelector<HTMLTextAreaElement>('.ed-host textarea')?.value;
  hydrate();
  // A link or a draft may have replaced the flow that was on screen, and must not run unseen.
  const replaced = workspace.current.peek().work.text !== seen;
  for (const use of uses) {
    // Each use finds the page as the one before has left it.
    await new Promise((resolve) => setTimeout(resolve));
    if (replaced && use.control.matches('.pg-run')) notices.show(NOT_RUN);
    else repeat(use);
  }
}

function repeat({ control, ...state }: Use): void {
  if (control instanceof HTMLButtonElement) control.click();
  else Object.assign(control, state).dispatchEvent(new Event('change', { bubbles: true }));
}
