import { expect } from '@playwright/test';
import { UNDO_STEPS } from '../../../src/site/build/monaco-trim.ts';
import { LIGHT, linkTo, test } from './writer.ts';

const step = (members: string) => `{"steps": [{\n"id": "a", "do": "call",\n${members}\n}]}`;

test.use({ permissions: ['clipboard-read', 'clipboard-write'] });

test('pasted text with a mark, CRLF, a fence and emoji is underlined exactly', async ({ me, page }) => {
  await me.openInMonaco('|');
  const flow = step('/* 🚢👩‍✈️ */ "device": "light.loby",\n"action": "turn_on", "nöte": 1,');
  await page.evaluate(
    (text) => navigator.clipboard.writeText(text),
    `\uFEFF\`\`\`json\n${flow}\n\`\`\``.replaceAll('\n', '\r\n'),
  );
  await me.press('ControlOrMeta+v');
  await expect.poll(async () => (await me.underlined()).sort()).toEqual(['"light.loby"', '"nöte"']);
});

test('the text area underlines exactly too, and formats and fixes in steps that can be undone', async ({ me }) => {
  const typo = step('/* 🚢 */ "device": "light.loby", "action": "turn_on"');
  await me.open(linkTo(typo.replaceAll('\n', '\r\n')));
  await expect(me.editor.locator('.ed-error')).toHaveText('"light.loby"');
  await me.button(/Change to "light.lobby"/).click();
  await me.expectText(typo.replace('loby', 'lobby'));
  await me.button('Format').click();
  await expect(me.area).toHaveValue(/^\{\n {2}"steps": \[\n {4}\{\n {6}"id"/);
  await me.area.focus();
  await me.press('ControlOrMeta+z', 'ControlOrMeta+z');
  await me.expectText(typo);
});

test('a whole call is written by completions alone, without a network', async ({ me, page, context }) => {
  await me.openInMonaco(step('|'));
  await page.evaluate(() => document.fonts.ready);
  await context.setOffline(true);
  const requests = [];
  page.on('request', (request) => requests.push(request.url()));
  const accept = async (typed, label) => {
    await page.keyboard.type(typed);
    await expect(page.locator('.suggest-widget.visible .monaco-list-row.focused')).toContainText(label);
    await me.press('Enter');
  };
  await accept('"dev', 'device');
  await accept('zone2', 'hvac.zone2');
  await me.press('End', 'Enter');
  await accept('act', 'action');
  await accept('', 'set_target');
  await me.press('End', 'Enter');
  await accept('wi', 'with');
  await accept('', 'celsius');
  await accept('"$.world.o', '$.world.occupancy');
  await me.expectText(
    step('"device": "hvac.zone2",\n"action": "set_target",\n"with": {"celsius": "$.world.occupancy"}'),
  );
  await expect(page.getByTestId('validate-json')).toContainText(/"valid": ?true/);
  expect(requests.filter((url) => url.includes('/_astro/'))).toEqual([]);
});

test('a hover gives description and risk, or the finding and its hint', async ({ me, page }) => {
  await me.openInMonaco(step('"device": "lock.dock_door",\n"action": "unlok"'));
  const hover = page.locator('.monaco-hover:visible');
  await me.editor.getByText('"lock.dock_door"').hover();
  await expect(hover).toContainText(/Loading-dock door[^]*Highest risk: destructive/);
  await page.mouse.move(0, 0);
  await expect(hover).toBeHidden();
  await me.editor.getByText('"unlok"').hover();
  await expect(hover).toContainText('Did you mean "unlock"?');
  await hover.getByText('View Problem').click();
  await expect(me.editor.locator('.marker-widget')).toContainText('unlok');
});

test('quick fixes repair curly quotes, then a name, then a missing argument', async ({ me, page }) => {
  const fix = async (title) => {
    await me.press('F8', 'Escape', 'ControlOrMeta+.');
    await expect(page.locator('.action-widget .focused')).toContainText(title);
    await me.press('Enter');
  };
  await me.openInMonaco(step('"device": “hvac.zone1”,\n"action": "set_targt"'));
  await expect.poll(me.underlined).toEqual(['“hvac.zone1”']);
  await fix('Use straight double quotes');
  await expect.poll(me.underlined).toEqual(['"set_targt"']);
  await fix('Change to "set_target"');
  await expect.poll(me.underlined).toEqual(['"a"']);
  await fix('Add the argument "celsius"');
  await me.expectText(step('"device": "hvac.zone1",\n"action": "set_target",\n"with": { "celsius": 22 }'));
  await expect.poll(me.underlined).toEqual([]);
});

test('Format drops nothing, keeps the caret in its word, and says when it cannot', async ({ me, page }) => {
  await me.openInMonaco('{"a":1.50,// why\n"a":"b|c"}');
  await me.press('Shift+Alt+F');
  await page.keyboard.type('X');
  await me.expectText('{\n  "a": 1.50, // why\n  "a": "bXc"\n}\n');
  await me.press('ControlOrMeta+End', ']');
  await me.button('Format').click();
  await expect(me.notice).toContainText('do not pair up');
});

test('Tab indents, Escape then Tab leaves, and Ctrl+Enter runs without typing', async ({ me, page }) => {
  await me.openInMonaco(`|${LIGHT}`);
  await me.press('Tab', 'ControlOrMeta+Enter');
  await expect(page.getByTestId('execute-json')).toContainText('success');
  await me.expectText(`  ${LIGHT}`);
  await me.press('Escape', 'Tab');
  await expect(me.button('Format')).toBeFocused();
  await me.press('Shift+Tab', 'Tab');
  await me.expectText(`    ${LIGHT}`);
});

test('the undo history is bounded', async ({ me }) => {
  await me.openInMonaco('|');
  const repeat = (times, keys) =>
    me.editor.locator('textarea.inputarea').evaluate(
      (input, [times, keys]) => {
        const ctrlKey = !navigator.userAgent.includes('Macintosh');
        for (let count = 0; count < times; count++) {
          input.dispatchEvent(new KeyboardEvent('keydown', { ...keys, ctrlKey, metaKey: !ctrlKey, bubbles: true }));
        }
      },
      [times, keys],
    );
  // Each indent is one step, of two spaces.
  await repeat(UNDO_STEPS + 3, { code: 'BracketRight', keyCode: 221 });
  await repeat(UNDO_STEPS + 3, { code: 'KeyZ', keyCode: 90 });
  await me.expectText(' '.repeat(6));
});
