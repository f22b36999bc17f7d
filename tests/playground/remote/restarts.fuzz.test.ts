// A model of a reader's server that restarts, changes, hangs and drops connections, held against the drawn screen.
import { text } from 'node:stream/consumers';
import fc from 'fast-check';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { serveHttp } from '../../../src/mcp/node/index.ts';
import { listen } from '../../../src/mcp/node/listen.ts';
import { HistorySheet } from '../../../src/playground/drawer/HistorySheet.tsx';
import { Notices } from '../../../src/playground/parts/Notices.tsx';
import { Remote } from '../../../src/playground/remote/remote.ts';
import { remoteServer } from '../../../src/playground/remote/server.tsx';
import { ExecuteStage } from '../../../src/playground/stages/ExecuteStage.tsx';
import { ValidateStage } from '../../../src/playground/stages/ValidateStage.tsx';
import { fuzzSettings } from '../../support/fuzz.ts';
import { goBetween } from '../../support/go-between.ts';
import { toyServer } from '../../support/toy.ts';
import { draw, rigOn } from '../rig.ts';

beforeAll(() => void vi.stubGlobal('location', new URL('http://localhost:4321/playground/')));
afterAll(() => void vi.unstubAllGlobals());

const VERDICTS = { answered: /Execute success/, refused: /Refused/, lost: /No answer/, running: /Running…/ };
const until = (holds) => vi.waitUntil(holds, { interval: 2, timeout: 10_000 });

/** One address, behind which the author starts one edition of their server after another. */
class Author {
  edition = 0;
  isDown = false;
  /** What becomes of the next execute request. */
  fate = 'answered';
  /** The state in which each execute request should be recorded. */
  requests = [];
  held;

  constructor(readonly hasSessions) {}

  async start() {
    await this.restart(0);
    const server = goBetween((request, response) => this.#serve(request, response).catch(() => response.destroy()));
    this.front = await listen(server, '127.0.0.1', 0);
  }

  async restart(pick) {
    await this.real?.close();
    this.release('lost');
    this.isStrict = pick % 3 === 1;
    this.language = pick % 2 === 0 ? 'toy/1' : 'renamed/1';
    const loop = { validate: pick % 4 === 3 ? 'verify' : 'check', execute: 'run', trace: 'fetch' };
    const { definition, state } = toyServer({ declaration: { name: this.language, loop } });
    if (this.isStrict) state.entries.shift();
    this.real = await serveHttp({ ...definition, version: `v${++this.edition}.` }, { port: 0, stateless: true });
    this.isDown = false;
  }

  /** Ends the request that hangs, if there is one. */
  release(state) {
    if (!this.held) return;
    this.requests.splice(-1, 1, state);
    this.held(state);
    this.held = undefined;
  }

  async #serve(request, response) {
    const body = await text(request);
    const { id, method, params } = JSON.parse(body || '{}');
    const refuse = (code) => response.end(JSON.stringify({ jsonrpc: '2.0', id, error: { code, message: 'No.' } }));
    response.setHeader('content-type', 'application/json');
    if (this.isDown) return response.destroy();
    if (method === 'initialize' && !this.hasSessions) return refuse(-32601);
    const fate = params?.name === 'run' ? this.fate : undefined;
    if (fate) this.requests.push(fate);
    if (fate === 'refused') return refuse(-32602);

    const headers = Object.entries(request.headers).filter(([name]) => /^(mcp-|content-type|accept$)/.test(name));
    const reply = await fetch(this.real.url, { method: request.method, headers, body: body || undefined });
    const answer = await reply.text();
    const end = fate === 'running' ? await new Promise((resolve) => (this.held = resolve)) : fate;
    if (end === 'lost') return response.destroy();
    if (reply.headers.has('mcp-session-id')) response.setHeader('mcp-session-id', reply.headers.get('mcp-session-id'));
    response.writeHead(reply.status).end(answer);
  }
}

const ACTIONS = {
  restart: ({ author, pick }) => author.restart(pick),
  stop({ author }) {
    author.isDown = true;
    author.release('lost');
  },
  answer: ({ author }) => author.release('answered'),
  async disconnect({ pg, author }) {
    pg.session.value.abandon();
    author.release('lost');
  },
  async reconnect({ pg, author, remote }) {
    if (author.isDown) return;
    remote.connect(pg);
    author.release('lost');
    await pg.ready();
    expect(pg.status.value).toBe('ready');
  },
  async switch({ pg, author }) {
    const shown = pg.history.shown.value;
    pg.workspace.pickServer('logbook');
    await pg.ready();
    if (author.held) expect(draw(pg, Notices)).toMatch(/Request \d+ on toy.*Running…/);
    pg.workspace.pickServer('endpoint');
    await pg.ready();
    expect(pg.history.shown.value).toBe(shown);
  },
  async run({ pg, author, pick }) {
    const [earlier, wasHeld] = [author.requests.length, author.held !== undefined];
    const reaches = pg.status.value === 'ready' && !author.isDown && !wasHeld;
    author.fate = ['answered', 'answered', 'running', 'lost', 'refused'][pick % 5];
    await Promise.race([
      pg.run(),
      until(() => author.held && pg.history.shown.value?.state === 'running').catch(() => 0),
    ]);

    expect(author.requests.length - earlier).toBe(reaches && !author.isStrict ? 1 : 0);
    if (wasHeld) return;
    if (!reaches || author.isStrict) expect(draw(pg, ExecuteStage)).toContain('Not run');
    else expect(pg.history.shown.value).toBe(pg.history.runs.value.at(-1));
    if (!reaches) return expect(draw(pg, ValidateStage)).toMatch(/No answer|Not connected/);
    expect(draw(pg, ValidateStage)).toMatch(author.isStrict ? /Validate 1 error/ : /Validate Valid/);
    expect(draw(pg, pg.session.value.server.Strip)).toContain(`toy v${author.edition}.`);
    expect(pg.session.value.language.value.name).toBe(author.language);
  },
};

async function checkScreen(pg, author) {
  const states = () => pg.history.runs.value.map(({ state }) => state);
  await vi.waitFor(() => expect(states()).toEqual(author.requests), { interval: 2, timeout: 10_000 });
  await until(() => author.held || !pg.runner.isRunning.value);
  expect(draw(pg, HistorySheet).match(/(Run|Request) \d+/g) ?? []).toHaveLength(author.requests.length);
  const { shown, runs } = pg.history;
  if (author.held) expect(shown.value).toBeDefined();
  if (!shown.value) return expect(draw(pg, ExecuteStage)).not.toContain('success');
  expect(shown.value).toBe(runs.value.at(-1));
  expect(draw(pg, ExecuteStage)).toMatch(VERDICTS[author.requests.at(-1)]);
}

async function play(hasSessions, steps) {
  const [author, remote] = [new Author(hasSessions), new Remote()];
  await author.start();
  const pg = await rigOn(remoteServer('endpoint', 'Your server', remote));
  try {
    remote.address.value = `${author.front.url}/mcp`;
    await ACTIONS.reconnect({ pg, author, remote });
    await pg.type(['read']);
    for (const { verb, pick } of steps) {
      await ACTIONS[verb]({ pg, author, remote, pick });
      await checkScreen(pg, author);
    }
  } finally {
    pg.stop();
    author.release('lost');
    await Promise.all([author.front.close(), author.real.close()]);
  }
}

test.each([true, false])('an author restarts twenty times without pressing Reconnect (Sessions: %s)', (hasSessions) => {
  const round = (pick) => [
    { verb: 'restart', pick },
    { verb: 'run', pick: 0 },
  ];
  return play(hasSessions, Array.from({ length: 20 }, (_, pick) => round(pick)).flat());
});

test('whatever the server does, the screen shows its latest Run as it stands, and the server as it is', async () => {
  const verb = fc.constantFrom(...Object.keys(ACTIONS), 'run', 'run', 'run', 'run', 'restart', 'reconnect');
  const steps = fc.array(fc.record({ verb, pick: fc.nat(59) }), { maxLength: 24, size: 'max' });
  await fc.assert(fc.asyncProperty(fc.boolean(), steps, play), fuzzSettings(20));
});
