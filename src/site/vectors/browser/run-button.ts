import type { Verdict } from '../../../conformance/report.ts';

type Live = typeof import('./live.ts');

const TONES: Record<Verdict, string> = { PASS: 'ok', FAIL: 'error', SKIP: 'warn' };

/** Writes a verdict into its place, or empties the place. */
export function showVerdict(place: Element | null, verdict?: Verdict): void {
  if (!place) return;
  place.className = verdict ? `verdict chip tone-${TONES[verdict]}` : 'verdict';
  place.textContent = verdict ?? '';
}

async function loadHarness(): Promise<Live> {
  // Zod reads this setting when the SDK defines its schemas, so it has to be in force before the SDK loads.
  await import('../../../mcp/jitless.ts');
  return import('./live.ts');
}

/** Makes the button of a panel download the harness and the engines, then run. `run` gives the closing status. */
export function wireRunButton(panel: HTMLElement, run: (live: Live) => Promise<string>): void {
  const button = panel.querySelector('button');
  const say = (text: string): void => panel.querySelector('[role="status"]')?.replaceChildren(text);

  async function loadAndRun(): Promise<string> {
    say('Loading the engine…');
    const live = await loadHarness().catch(() => undefined);
    if (!live) return 'The engine could not be downloaded. Check your connection, then reload the page.';
    say('Running…');
    return run(live).catch((error: unknown) => `The run broke off: ${String(error)}`);
  }

  // The button is never `disabled`, which would drop the keyboard focus.
  button?.addEventListener('click', async () => {
    if (button.ariaDisabled === 'true') return;
    button.ariaDisabled = 'true';
    say(await loadAndRun());
    button.ariaDisabled = 'false';
  });
}
