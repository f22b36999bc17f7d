import { expect } from '@playwright/test';
import { CLI, startServing } from '../../support/cli.ts';
import { test as base, Visitor } from '../playground/visitor.ts';

/** Someone at the playground with a server of their own. */
class Developer extends Visitor {
  /** Fills in what is given, and presses Connect. */
  async press(address?, token?) {
    if (address !== undefined) await this.part('endpoint').fill(address);
    if (token !== undefined) await this.part('token').fill(token);
    await this.part('connect').click();
  }

  async connect(address?, token?) {
    await this.press(address, token);
    await expect(this.part('live')).toContainText(/^Live/);
  }

  /** Goes to a playground in a fresh page. Monaco's download never ends, so the text area serves. */
  async visit(address) {
    await this.page.route(/\/monaco\.[^/]*\.js$/, () => undefined);
    await this.page.goto(address);
    await expect(this.part('live')).toContainText('Not connected');
  }

  async write(program, verdict) {
    await this.text.fill(typeof program === 'string' ? program : JSON.stringify(program));
    await expect(this.verdict('validate')).toHaveText(verdict);
  }

  /** Runs, and answers the gate. */
  async runThrough(answer, verdict) {
    await this.run();
    await this.part(answer).click();
    await expect(this.verdict('execute')).toHaveText(verdict);
  }
}

export const test = base.extend({
  me: ({ page, faults: _faults }, use) => use(new Developer(page)),
  /** Takes a server that is starting, and stops it after the test. */
  keep: async ({ page: _page }, use) => {
    const servers = [];
    await use((starting) => (servers.push(starting), starting));
    await Promise.all(servers.map(async (server) => (await server).stop()));
  },
  inspect: ({ keep }, use) => use((...args) => keep(startServing([...CLI, 'inspect', '--port', '0', ...args]))),
});
