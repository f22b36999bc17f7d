import { expect, test } from '@playwright/test';
import { readFileSync } from 'node:fs';
import { MARKUP, startLiar, TOKEN } from '../conformance/liar.ts';
import { CLI, startServing } from '../support/cli.ts';
import { wcagViolations } from './axe.ts';

const RUN = { timeout: 90_000 };

const button = (page, name) => page.getByRole('button', { name, exact: true });
const status = (page) => page.locator('.your-server').getByRole('status');
const linkTo = (address) => `/vectors/#endpoint=${encodeURIComponent(address)}`;
const failure = (page, id) => page.locator('.failure', { has: page.locator(`> summary > code:text-is("${id}")`) });

const stops = [];
test.afterEach(() => Promise.all(stops.splice(0).map((stop) => stop())));

async function started(...args) {
  const server = await startServing([...CLI, ...args]);
  stops.push(server.stop);
  return server.url;
}

async function exported(page, format) {
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, `Export ${format}`).click()]);
  return readFileSync(await download.path(), 'utf8');
}

async function unfolded(fold) {
  if ((await fold.getAttribute('open')) === null) await fold.locator('> summary').click();
  return fold;
}

const openText = (page, name, buffer) =>
  page.getByTestId('report-file').setInputFiles({ name, mimeType: 'application/json', buffer });

test('a lying server: from a link, past the warning, to each failure beside its rule', async ({ page, baseURL }) => {
  const liar = await startLiar(await started('serve', 'harborview', '--port', '0', '--allow-origin', baseURL));
  stops.push(liar.close);
  const [requests, errors] = [[], []];
  page.on('request', (request) => requests.push(request.url()));
  page.on('pageerror', (error) => errors.push(error.message));
  const statement = page.getByTestId('statement');
  const programsRun = () => liar.calls.filter(({ name, arguments: args }) => name === 'run_flow' && args.flow);

  await test.step('a link fills in the address, and neither connects nor downloads the harness', async () => {
    await page.goto(linkTo(liar.url), { waitUntil: 'networkidle' });
    await expect(page.getByTestId('endpoint')).toHaveValue(liar.url);
    await expect(page.getByTestId('endpoint')).toBeInViewport();
    expect(requests.filter((url) => !url.startsWith(baseURL) || /connection|reports|harness/.test(url))).toEqual([]);
  });

  await test.step('it says what is missing, and then whose server is live', async () => {
    await page.getByTestId('connect').click();
    await expect(status(page)).toHaveText('The server wants a token (HTTP 401).');
    await page.getByTestId('token').fill(`Bearer ${TOKEN} `);
    await page.keyboard.press('Enter');
    await expect(page.locator('.headline')).toContainText(`${new URL(liar.url).host}/mcpHarborview`);
  });

  await test.step('Stop does not wait for an answer that hangs, and blames nobody', async () => {
    liar.hangsOn = 'pilotage_catalog';
    await button(page, 'Check without programs').click();
    await expect.poll(() => liar.calls.at(-1).name).toBe('pilotage_catalog');
    await button(page, 'Stop').click();
    await expect(statement).toContainText('The run did not finish.');
    await expect(failure(page, 'PIL-LOOKUP-LIST-G')).toHaveCount(0);
    liar.hangsOn = undefined;
  });

  await test.step('no program runs without the warning, which a double click does not pass', async () => {
    await button(page, 'Check without programs').click();
    await expect(statement).not.toContainText('did not finish', RUN);
    await expect(statement).toContainText('tested without a binding');
    await button(page, 'Check everything…').dblclick();
    await expect(page.getByRole('alert')).toContainText('Programs will really run on 127.0.0.1');
    await button(page, 'Cancel').press('Enter');
    expect(programsRun()).toEqual([]);
  });

  await test.step('the whole run catches the lies, and what the server wrote stays text', async () => {
    await button(page, 'Check everything…').click();
    await button(page, 'Run the programs').click();
    await expect(statement).toContainText('tested with the binding "harborview"', RUN);
    await expect(statement).toBeFocused();
    const commits = await unfolded(failure(page, 'execution-mode-semantics'));
    await expect(commits).toContainText('A test run changed the state');
    await expect(commits.locator('blockquote')).toContainText('MUST');
    await expect(commits.locator('mark').first()).toContainText('"test_run": true');
    await expect(failure(page, 'risk-consistent')).toContainText('describes a program as read-only');
    await expect(await unfolded(failure(page, 'PIL-LEARN-UNKNOWN-ID-B'))).toContainText(`${MARKUP} [redacted]`);
    expect(requests.filter((url) => url.includes('fetched'))).toEqual([]);
  });

  await test.step('the token is in no export and no storage', async () => {
    const [markdown, junit, json] = [
      await exported(page, 'Markdown'),
      await exported(page, 'JUnit'),
      await exported(page, 'JSON'),
    ];
    expect(markdown).toContain(`### [risk-consistent](${baseURL}/r/risk-consistent/) (MUST)`);
    expect(junit).toMatch(/<testcase name="risk-consistent"[^>]*>\s*<failure /);
    expect(JSON.parse(json).requirements).toContainEqual(
      expect.objectContaining({ id: 'risk-consistent', status: 'failed' }),
    );
    const stored = await page.evaluate(() =>
      JSON.stringify([sessionStorage, localStorage, history.state, location.href]),
    );
    expect([markdown, junit, json, stored].join()).not.toContain('Sesame');
  });

  await test.step('the statement passes axe, and fits 320 px', async () => {
    await statement.getByText('not tested').last().click();
    await page.setViewportSize({ width: 320, height: 700 });
    for (const colorScheme of ['light', 'dark']) {
      await page.emulateMedia({ colorScheme });
      expect(await wcagViolations(page, '.your-server')).toEqual([]);
    }
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(320);
  });

  await test.step('editing the address ends the connection, and the statement outlasts a visit to a rule', async () => {
    await page.getByTestId('endpoint').press('x');
    await expect(button(page, 'Check everything…')).toHaveCount(0);
    await (await unfolded(failure(page, 'risk-consistent'))).getByRole('link').click();
    await expect(page).toHaveURL(/\/spec\/requirements\/risk-consistent\/$/);
    await page.goBack();
    await expect(failure(page, 'risk-consistent')).toBeVisible();
  });
  expect(errors).toEqual([]);
});

test('through inspect, a server on stdio breaks no rule', async ({ page }) => {
  const { origin } = new URL(
    await started('inspect', '--port', '0', '--', process.execPath, ...CLI, 'serve', 'logbook', '--stdio'),
  );
  await page.goto(origin + linkTo(`${origin}/mcp`));
  await page.getByTestId('connect').click();
  await button(page, 'Check without programs').click();
  await expect(page.getByTestId('statement')).toContainText('Nothing that was tested breaks a MUST', RUN);
  await expect(page.getByTestId('statement')).toContainText('14 passed, 0 failed, 40 skipped');
});

test('a server without CORS gets the repair, and a report of the first release opens', async ({ page, baseURL }) => {
  await page.goto('/vectors/');
  await page.getByTestId('endpoint').fill((await started('serve', 'logbook', '--port', '0')).replace('http://', ''));
  await page.getByTestId('connect').click();
  await expect(page.locator('.advice[data-cause="cors"]')).toContainText(`--allow-origin ${baseURL}`);

  const first = readFileSync('tests/conformance/fixtures/first-report.json', 'utf8');
  await openText(page, 'report.json', Buffer.from(`\uFEFF${first.replaceAll('\n', '\r\n')}`, 'utf16le'));
  const failed = failure(page, 'PIL-VALIDATE-UNKNOWN-NAME-B');
  await expect(failed).toContainText('Expected false, and got true.');
  await expect(failed.locator('.exchange[open]')).toContainText('light.lobby');
  await expect(failed.locator('blockquote').first()).toContainText('MUST');
  await expect(failed.locator('blockquote').getByRole('cell', { name: 'severity', exact: true })).toBeVisible();

  await openText(page, 'cut.json', Buffer.from(first.slice(0, 500)));
  await expect(status(page)).toContainText('"cut.json" was not opened. Its JSON is cut off');
  await expect(failed).toBeVisible();

  await button(page, 'Close').dblclick();
  await expect(failed).toHaveCount(0);
  await button(page, 'Show the statement again').click();
  await expect(failed).toBeVisible();
});

test('a server that has stopped is no longer called connected', async ({ page, baseURL }) => {
  await page.goto(linkTo(await started('serve', 'logbook', '--port', '0', '--allow-origin', baseURL)));
  await page.getByTestId('connect').click();
  await expect(page.locator('.your-server')).toContainText('Connected');
  await stops.pop()();
  await button(page, 'Check without programs').click();
  await expect(status(page)).toContainText('Nothing is listening');
  await expect(page.locator('.your-server')).not.toContainText('Connected');
});

test('a page of inspect blames the address of its command, and leads back to its relay', async ({ page }) => {
  const server = await started('serve', 'logbook', '--port', '0');
  const { origin } = new URL(await started('inspect', '--port', '0', `${server}x`));
  await page.goto(origin + linkTo(`${origin}/mcp`));
  await page.getByTestId('connect').click();
  await expect(page.locator('.advice')).toContainText('The address on this page is right');
  await page.getByTestId('endpoint').fill(server);
  await page.getByTestId('connect').click();
  await expect(page.locator('.advice[data-cause="cors"]')).toContainText(`${origin}/mcp`);
  await expect(page.locator('.advice')).not.toContainText('--allow-origin');

  await page.goto(`${origin}/playground/#endpoint=${origin}/mcp`);
  await expect(page.getByTestId('guide')).toContainText('serves this page, and relays its requests');
  await expect(page.getByTestId('guide')).not.toContainText('--allow-origin');
});
