import type { Page } from '@playwright/test';

export const MONACO = '[data-editor=monaco]';
export const READY = '[data-testid=playground][data-ready]';

/** Puts Monaco's caret at the end of the device name on the first line of `longFlowText`. */
export async function placeCaret(page: Page): Promise<void> {
  await page.locator(`${MONACO} .view-line`).first().click();
  for (const key of ['ControlOrMeta+Home', 'End', 'ArrowLeft', 'ArrowLeft']) await page.keyboard.press(key);
}

/** Misspells that device and repairs it. Gives the milliseconds from the key going down until its marker is drawn. */
export async function timeMarker(page: Page): Promise<number> {
  const selector = '.squiggly-error, .squiggly-warning';
  const timing = await page.evaluateHandle(
    (marker) => ({
      done: new Promise<number>((resolve) => {
        let pressedAt = NaN;
        addEventListener('keydown', ({ timeStamp }) => (pressedAt = timeStamp), { capture: true, once: true });
        new MutationObserver((_, observer) => {
          if (!document.querySelector(marker)) return;
          observer.disconnect();
          resolve(performance.now() - pressedAt);
        }).observe(document.body, { subtree: true, childList: true });
      }),
    }),
    selector,
  );
  await page.keyboard.press('x');
  const elapsed = await timing.evaluate(({ done }) => done);
  await page.waitForTimeout(150);
  await page.keyboard.press('Backspace');
  await page.locator(selector).first().waitFor({ state: 'detached' });
  await page.waitForTimeout(150);
  return elapsed;
}

/** Types a letter and takes it back. Gives the milliseconds from the key going down until a frame has shown it. */
export async function timePaint(page: Page): Promise<number> {
  const timing = await page.evaluateHandle(() => ({
    done: new Promise<number>((resolve) => {
      let pressedAt = NaN;
      addEventListener('keydown', ({ timeStamp }) => (pressedAt = timeStamp), { capture: true, once: true });
      const lines = document.querySelector('.view-lines') ?? document.body;
      new MutationObserver((_, observer) => {
        if (!lines.textContent.includes('light.lobbyx')) return;
        observer.disconnect();
        // Monaco draws in an animation frame, so the next task comes after that frame's paint.
        setTimeout(() => resolve(performance.now() - pressedAt));
      }).observe(lines, { subtree: true, childList: true, characterData: true });
    }),
  }));
  await page.keyboard.press('x');
  const elapsed = await timing.evaluate(({ done }) => done);
  await page.waitForTimeout(150);
  await page.keyboard.press('Backspace');
  await page.waitForTimeout(150);
  return elapsed;
}
