import { expect, test } from '@playwright/test';
import { call } from '../../../src/playground/profiles/harborview/steps.ts';
import { visit } from './visitor.ts';

/** Sends a key that an input method is using. */
const pressComposing = (locator, key) => locator.dispatchEvent('keydown', { key, isComposing: true, bubbles: true });

test('save, drop, undo, focus and Escape do what they do in any editor', async ({ page }) => {
  const { press } = await visit(page, '', { monaco: true });
  const [editor, notice, plan] = ['editor', 'notice', 'plan'].map((id) => page.getByTestId(id));
  await page.evaluate(() =>
    addEventListener('keydown', (event) => setTimeout(() => (window.wasTaken = event.defaultPrevented)), true),
  );

  await editor.locator('.view-lines').click();
  await page.keyboard.press('ControlOrMeta+S');
  await expect(notice).toContainText('Saved in this browser');
  await expect(page.getByTestId('save-state')).toHaveText('saved');
  await expect.poll(() => page.evaluate(() => window.wasTaken)).toBe(true);

  const files = (...texts) =>
    page.evaluateHandle((contents) => {
      const transfer = new DataTransfer();
      for (const text of contents) transfer.items.add(new File([text], 'dropped.json'));
      return transfer;
    }, texts);
  const flow = JSON.stringify({ steps: [call('dropped', 'light.lobby', 'turn_on')] });
  const cue = () => page.locator('.pg').evaluate((screen) => getComputedStyle(screen, '::after').content);
  await editor.dispatchEvent('drop', { dataTransfer: await files(flow, flow) });
  await expect(notice).toContainText('one file at a time');
  await editor.dispatchEvent('dragover', { dataTransfer: await files(flow) });
  expect(await cue()).toContain('Drop the file');
  await editor.dispatchEvent('drop', { dataTransfer: await files(flow) });
  await expect(plan).toContainText('dropped');
  expect(await cue()).toBe('none');

  await page.getByLabel('Example', { exact: true }).selectOption('loop');
  await expect(plan).toContainText('dim');
  await page.keyboard.press('ControlOrMeta+Z');
  await expect(plan).toContainText('dropped');

  await press('Format');
  await expect(editor.locator('.view-line')).not.toHaveCount(1);
  await page.getByTestId('run').click();
  await page.keyboard.press('ControlOrMeta+Z');
  await expect(editor.locator('.view-line')).toHaveCount(1);

  await press('Drafts');
  await press('New flow');
  await expect(editor.getByRole('textbox')).toBeFocused();

  await page.getByRole('tab', { name: 'Catalog' }).click();
  const search = page.getByLabel('Search the catalog');
  await search.fill('power');
  await pressComposing(search, 'Escape');
  await expect(search).toHaveValue('power');
  await search.press('Escape');
  await expect(search).toHaveValue('');
  await pressComposing(search, 'Escape');
  await expect(search).toBeFocused();
  await search.press('Escape');
  await expect(search).toBeHidden();
});

test('under the browser’s translation the page goes on telling the truth', async ({ page }) => {
  const { building, run, write } = await visit(page, '#example=loop');
  const translate = () =>
    page.getByTestId('playground').evaluate((root) => {
      const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
      const texts = [];
      while (walker.nextNode()) texts.push(walker.currentNode);
      for (const text of texts) {
        if (!text.data.trim() || text.parentElement.closest('font, svg, .ed-host, select')) continue;
        text.replaceWith(Object.assign(document.createElement('font'), { textContent: `«${text.data}»` }));
      }
    });
  const verdict = (stage) => page.getByTestId(stage).locator('.pg-verdict');
  await translate();
  await run();
  await expect(verdict('execute')).toHaveText('success');
  await translate();
  await page.getByRole('button', { name: 'Next step' }).click();
  await expect(building.locator('.hv-head .chip')).toHaveText('Earlier');
  await translate();
  await page.getByRole('button', { name: 'Next step' }).click();
  await expect(page.locator('.pg-stepper span')).toHaveText('2 of 4');

  await write({ steps: [call('a', 'light.loby', 'turn_on')] });
  await expect(page.getByTestId('validate')).toContainText('light.loby');
  await expect(verdict('validate')).toHaveText('1 error');
  await expect(page.getByTestId('validate').locator('.pg-stage-title')).toHaveText('«Validate»');
});
