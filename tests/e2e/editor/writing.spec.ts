import { expect } from '@playwright/test';
import { LIGHT, linkTo, test } from './writer.ts';

const step = (members: string) => `{"steps": [{\n"id": "a", "do": "call",\n${members}\n}]}`;

const textColour = (editor) => editor.evaluate((host) => getComputedStyle(host).color);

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

test('a hover gives description and risk, or the diagnostic and its hint', async ({ me, page }) => {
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

test('in Monaco, Ctrl+Z undoes a fix or Format straight after the click, even one made in the text area', async ({
  me,
}) => {
  const typo = step('"device": "light.loby",\n"action": "turn_of"');
  const takeOver = await me.open(linkTo(typo));
  await me.button('Change to "light.lobby"').click();
  await takeOver();
  await expect(me.button('Change to "turn_on"')).toBeVisible();
  await me.button('Change to "turn_off"').click();
  const fixed = typo.replace('loby', 'lobby').replace('turn_of', 'turn_off');
  await me.expectText(fixed);
  await me.button('Format').click();
  await expect.poll(me.text).toMatch(/^\{\n {2}"steps"/);
  for (const earlier of [fixed, typo.replace('loby', 'lobby'), typo]) {
    await me.press('ControlOrMeta+z');
    await me.expectText(earlier);
  }
});

test('a selected value gets every suggestion, and typing over it narrows them', async ({ me, page }) => {
  const rows = page.locator('.suggest-widget.visible .monaco-list-row');
  await me.openInMonaco(step('"device": "light.lobby",\n"action": "|turn_on"'));
  await me.press(...Array(7).fill('Shift+ArrowRight'), 'Control+Space');
  await expect(rows).toHaveText([/^turn_on/, /^turn_off/, /^set_brightness/]);
  await page.keyboard.type('se');
  await expect(rows).toHaveText([/^set_brightness/]);
  await me.press('Enter');
  await me.expectText(step('"device": "light.lobby",\n"action": "set_brightness"'));
});

test('an input method composes undisturbed in both editors, and translation leaves them alone', async ({
  me,
  page,
}) => {
  const ime = await page.context().newCDPSession(page);
  const compose = (text) => ime.send('Input.imeSetComposition', { text, selectionStart: 1, selectionEnd: 1 });
  const flow = (name) => `{"name": "${name}",\n${LIGHT.slice(1)}`;
  const takeOver = await me.open(linkTo(flow('')));
  const isTranslated = () => me.editor.getByText('"steps"', { exact: true }).evaluate((token) => token.translate);
  expect(await isTranslated()).toBe(false);
  await me.select('{"name": "'.length);
  await compose('よ');
  await me.area.dispatchEvent('keydown', { key: 'Enter', ctrlKey: true, isComposing: true });
  await ime.send('Input.insertText', { text: '夜' });
  await takeOver();
  expect(await isTranslated()).toBe(false);
  await compose('ま');
  await ime.send('Input.insertText', { text: '間' });
  await me.expectText(flow('夜間'));
  await expect(page.getByTestId('execute-json')).not.toContainText('success');
});

test('the running editor turns to Logbook: its colours, an exact marker, its tables, and back', async ({
  me,
  page,
}) => {
  await me.openInMonaco(`|${LIGHT}`);
  await page.getByTestId('server').selectOption('logbook');
  await expect(me.editor.getByRole('textbox')).toHaveAccessibleName(/^Query/);
  await expect(me.button('Format')).toBeHidden();
  await me.editor.getByRole('textbox').focus();
  await me.press('ControlOrMeta+a');
  await page.keyboard.insertText('count dors; -- typo\nlist ');
  await expect.poll(me.underlined).toContain('dors');
  await expect(me.editor.getByText('count', { exact: true })).not.toHaveCSS('color', await textColour(me.editor));
  await page.keyboard.type('po');
  await expect(page.locator('.suggest-widget.visible .monaco-list-row')).toHaveText([/^power/]);
  await me.press('Enter');
  await me.button('Change to "doors"').click();
  await me.expectText('count doors; -- typo\nlist power');
  await expect.poll(me.underlined).toEqual([]);

  await page.getByTestId('server').selectOption('harborview');
  await expect(me.editor.getByText('"steps"', { exact: true })).not.toHaveCSS('color', await textColour(me.editor));
});
