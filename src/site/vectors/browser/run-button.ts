import type { Verdict } from '../../../conformance/report.ts';

type Live = typeof import('./live.ts');

const TONES: Record<Verdict, string> = { PASS: 'ok', FAIL: 'error', SKIP: 'warn' };

/** Writes a verdict into its place, or empties the place. */
export function showVerdict(place: Element | null, verdict?: Verdict): void {
  if (!place) return;
  place.className = verdict ? `verdict chip tone-${TONES[verdict]}` : 'verdict';
  place.textContent = verdict ?? '';
}

/** Makes the button of a panel download some code with the engines in it, then run. `run` gives the closing status. */
export function runOnPress<Code>(
  panel: HTMLElement,
  load: () => Promise<Code>,
  run: (code: Code) => Promise<string>,
): void {
  const button = panel.querySelector('button');
  const say = (text: string): void => panel.querySelector('[role="status"]')?.replaceChildren(text);

  async function loadAndRun(): Promise<string> {
    say('Loading the engine…');
    // Zod reads this setting when the SDK defines its schemas, so it has to be in force before the SDK loads.
    const code = await import('../../../mcp/jitless.ts').then(load).catch(() => undefined);
    if (!code) return 'The engine could not be downloaded. Check your connection, then reload the page.';
    say('Running…');
    return run(code).catch((error: unknown) => `The run stopped early: ${String(error)}`);
  }

  // The button is never `disabled`, which would drop the keyboard focus.
  button?.addEventListener('click', async () => {
    if (button.ariaDisabled === 'true') return;
    button.ariaDisabled = 'true';
    say(await loadAndRun());
    button.ariaDisabled = 'false';
  });
}

/** Makes the button of a panel run vectors. */
export function wireRunButton(panel: HTMLElement, run: (live: Live) => Promise<string>): void {
  runOnPress(panel, () => import('./live.ts'), run);
}
