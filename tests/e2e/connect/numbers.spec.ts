import { expect } from '@playwright/test';
import { test } from './developer.ts';
import { startMeddler } from './meddler.ts';

const ID = '1917043659912705297';

test('a long number is refused in the editor, and shown as a server sent it', async ({ me, page, keep, baseURL }) => {
  const server = await keep(startMeddler(baseURL));
  server.on.run = ({ answer, content, response }) => {
    content.output = 'ID';
    content.trace.steps[0].output = { id: 'ID' };
    response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(answer).replaceAll('"ID"', ID));
    return true;
  };
  await me.visit(`/playground/#endpoint=${encodeURIComponent(server.url)}`);
  await me.connect(undefined, 'a-long-secret-token');
  await me.write(`[${ID}]`, /1 error/);
  await expect(page.getByText('Send it as a string').first()).toBeVisible();

  await me.write(['read'], /Valid/);
  await me.run('success');
  await expect(page.locator('.pg-value')).toContainText([new RegExp(`^${ID}$`), `{"id": ${ID}}`]);
});
