import { mkdtempSync, readFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test as base, expect } from '@playwright/test';
import { serveHttp } from '../../../src/mcp/node/index.ts';
import { startGate, textOf, YES } from '../../support/gate.ts';
import { toyServer } from '../../support/toy.ts';
import { wcagViolations } from '../axe.ts';

const flowOf = (...steps) => ({ mode: 'immediate', flow: { name: 'At the dock', steps } });
const step = (id, device, action) => ({ id, do: 'call', device, action });
const UNLOCK = flowOf(step('open', 'lock.dock_door', 'unlock'));

/** Each server with a risky call, a way to change its catalog, and a count of the risky effects so far. */
const SERVERS = {
  async Harborview() {
    const alarm = flowOf({ ...step('tell', 'notify.facilities', 'send'), with: { message: 'Hello' } });
    return {
      address: 'harborview',
      risky: ['run_flow', alarm],
      drift: ({ call }) => call('world_advance', { remove_device: 'light.floor2_west' }),
      async effects({ call }) {
        const { devices } = (await call('world_status')).structuredContent;
        return devices.find(({ id }) => id === 'notify.facilities').state.sent_today;
      },
    };
  },
  async 'a server with no profile'(later) {
    const { definition, state } = toyServer();
    const server = await serveHttp(definition, { port: 0 });
    later(() => server.close());
    return {
      address: server.url,
      risky: ['run', { ops: ['wipe'] }],
      drift: async () => (state.entries = [...state.entries, { ...state.entries[0], id: 'more' }]),
      effects: async () => state.ran.length,
    };
  },
};

const test = base.extend({
  later: async ({ page }, use) => {
    const [tasks, errors] = [[], []];
    page.on('pageerror', (error) => errors.push(error));
    await use((task) => tasks.unshift(task));
    for (const task of tasks) await task();
    expect(errors).toEqual([]);
  },
  gateTo: ({ later }, use) =>
    use(async (...args) => {
      const gate = await startGate(...args);
      later(gate.stop);
      return gate;
    }),
});

const rows = (page) => page.getByTestId('calls').getByRole('button');
const statusOf = ({ structuredContent }) => structuredContent?.outcome?.status;

for (const [name, start] of Object.entries(SERVERS)) {
  for (const era of ['session', 'stateless']) {
    test(`a client of the ${era} era meets approval, denial and drift on ${name}`, async ({ page, later, gateTo }) => {
      const { address, risky, drift, effects } = await start(later);
      const gate = await gateTo(address);
      const answers = [];
      const [asking, plain] = [await gate.agent(era, () => answers.shift()()), await gate.agent(era)];

      await test.step('through elicitation, while no page is open', async () => {
        answers.push(
          () => YES,
          () => ({ action: 'decline' }),
          async () => (await drift(plain), YES),
          () => ({ action: 'cancel' }),
        );
        expect(statusOf(await asking.call(...risky))).toBe('success');
        expect(textOf(await asking.call(...risky))).toContain('--ask page');
        expect((await asking.call(...risky)).isError).toBe(true);
        expect([await effects(plain), answers]).toEqual([1, []]);
      });

      await page.goto(gate.page);
      await expect(rows(page).filter({ hasText: risky[0] })).toContainText([
        'success (approved)',
        'Denied. Nothing was sent',
        'Denied. Not sent again',
      ]);
      await expect(page.getByTestId('building')).toHaveCount(name === 'Harborview' ? 1 : 0);

      await test.step('on the page', async () => {
        const dialog = page.getByTestId('gate');
        const approved = plain.call(...risky);
        await expect(dialog).toContainText(/own claims[^]*(notify.facilities|wipe)/);
        await page.getByTestId('approve').dblclick();
        expect(statusOf(await approved)).toBe('success');

        const denied = asking.call(...risky);
        await page.getByTestId('deny').click();
        expect((await denied).isError).toBe(true);
        await expect(page.getByTestId('execute')).toContainText('It was not approved');

        const drifted = plain.call(...risky);
        await expect(dialog).toBeVisible();
        if (name === 'Harborview') await plain.call('world_advance', { remove_device: 'light.floor2_east' });
        else await drift(plain).then((entries) => (entries.at(-1).id = 'again'));
        await page.getByTestId('approve').click();
        await expect(dialog).toContainText('an earlier approval does not carry over');
        await page.getByTestId('approve').click();
        expect(statusOf(await drifted)).toBe('success');
        await rows(page).filter({ hasText: 'after catalog_drift' }).click();
        await expect(page.getByTestId('execute')).toContainText('sent it again with the new token');
        expect(await effects(plain)).toBe(3);
      });
    });

    test(`a client of the ${era} era is denied a Run on ${name} that nobody approves in time`, async ({
      page,
      later,
      gateTo,
    }) => {
      const { address, risky, effects } = await start(later);
      const gate = await gateTo('--wait', '1', address);
      const agent = await gate.agent(era, () => new Promise((resolve) => setTimeout(resolve, 1300, YES)));
      const runs = rows(page).filter({ hasText: risky[0] });
      const DENIED = 'Denied. Nothing was sent';

      expect(textOf(await agent.call(...risky))).toMatch(/Nobody answered|no longer open/);
      await page.goto(gate.page);
      await expect(runs).toContainText([DENIED]);

      expect(textOf(await agent.call(...risky))).toContain('Nobody answered within 1 second');
      await expect(runs).toContainText([DENIED, DENIED]);
      await expect(page.getByTestId('gate')).toHaveCount(0);
      expect(await effects(agent)).toBe(0);
    });
  }
}

test('the page follows the agent, and its log opens in the same view', async ({ page, context, gateTo, baseURL }) => {
  const log = join(mkdtempSync(join(tmpdir(), 'pilotage-watch-')), 'wire.jsonl');
  const gate = await gateTo('--log', log);
  const { call } = await gate.agent();
  const lock = page.locator('[data-device="lock.dock_door"]');
  await page.goto(gate.page);
  await expect(lock).toHaveAttribute('aria-label', /\blocked/);

  await call('validate_flow', { flow: flowOf(step('open', 'lock.dock_dor', 'unlock')).flow });
  await expect(page.getByTestId('validate')).toContainText('lock.dock_door');
  await expect(page.locator('.watch-draft .ed-error')).toHaveText('"lock.dock_dor"');

  const running = call('run_flow', UNLOCK);
  await expect(page).toHaveTitle(/Approve/);
  await page.setViewportSize({ width: 1366, height: 500 });
  await page.reload();
  await expect(page.getByRole('heading', { name: 'Approve this Run?' })).toBeInViewport();
  expect(await wcagViolations(page, '.pg')).toEqual([]);
  await page.getByTestId('approve').click();
  await running;
  await expect(lock).toHaveAttribute('aria-label', /unlocked/);
  await expect(page.locator('.watch-draft del')).toContainText('lock.dock_dor');
  await expect(page.locator('.watch-draft ins')).toContainText('lock.dock_door');
  await expect(page.getByTestId('trace')).toContainText('1 step');
  expect(await wcagViolations(page, '.pg')).toEqual([]);

  await rows(page).first().click();
  await call('<img src=x>').catch(() => undefined);
  await expect(rows(page)).toContainText(['1 error', 'success (approved)', '<img src=x>']);
  await expect(lock).toHaveAttribute('aria-label', /\blocked/);

  const [copy] = await Promise.all([context.waitForEvent('page'), page.getByText('Edit a copy').click()]);
  await expect(copy.getByTestId('validate')).toContainText('lock.dock_dor');
  expect(copy.url()).not.toContain('gate=');

  await gate.stop();
  await expect(page.getByTestId('trouble')).toContainText('The gate does not answer');

  await page.goto(`${baseURL}/playground/#example=typo`);
  await expect(page.getByTestId('playground')).toHaveAttribute('data-ready');
  const sent = [];
  page.on('request', (request) => request.method() !== 'GET' && sent.push(request.url()));
  const saved = Buffer.from(`\ufeff${readFileSync(log, 'utf8').replaceAll('\n', '\r\n')}{"jsonrpc":"2.`, 'utf16le');
  await page.locator('input[type=file]').setInputFiles({ name: 'wire.txt', mimeType: 'text/plain', buffer: saved });
  await expect(rows(page)).toContainText(['1 error', 'success (approved)', '<img src=x>']);
  await expect(page.getByTestId('trouble')).toContainText('1 line could not be read');
  await page.getByRole('button', { name: 'Step' }).click();
  await expect(lock).toHaveAttribute('aria-label', /unlocked/);
  await page.goBack();
  await expect(page.getByTestId('validate')).toContainText('1 error');
  await expect(page.getByTestId('editor')).toBeVisible();
  await page.goForward();
  await expect(rows(page)).toHaveCount(3);
  await page.reload();
  await expect(page.getByTestId('trouble')).toContainText('Drop the file here again');
  expect(sent).toEqual([]);
});

test('a page that is closed, or has another key, approves nothing', async ({ page, gateTo }) => {
  const gate = await gateTo();
  const { call } = await gate.agent();
  await page.goto(gate.page.replace(/=.*/, '=guess'));
  await expect(page.getByTestId('trouble')).toContainText('not the key of the gate');
  await page.goto(gate.page);
  const running = call('run_flow', UNLOCK);
  await expect(page.getByTestId('gate')).toBeVisible();
  await page.close();
  expect(textOf(await running)).toContain('closed before anyone answered');
});

test('a long list shows its latest calls while it follows, and all of them on request', async ({ page, gateTo }) => {
  const gate = await gateTo();
  const { call } = await gate.agent();
  for (let made = 0; made < 52; made++) await call('world_status');
  await page.goto(gate.page);
  await expect(rows(page)).toHaveCount(50);
  await page.getByRole('button', { name: 'Show 2 earlier calls' }).click();
  await expect(rows(page)).toHaveCount(52);
  await expect(rows(page).nth(1)).toBeFocused();
  await expect(rows(page).nth(1)).toBeInViewport();
});
