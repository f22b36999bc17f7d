import { h } from 'preact';
import { renderToString } from 'preact-render-to-string';
import { onTestFinished, vi } from 'vitest';
import { harborview } from '../../src/engines/harborview/index.ts';
import { logbook } from '../../src/engines/logbook/index.ts';
import { connectHost, serveInMemory } from '../../src/mcp/index.ts';
import { servePort } from '../../src/mcp/server/server.ts';
import { portPair, tapPort } from '../../src/mcp/port.ts';
import { PlaygroundContext } from '../../src/playground/context.ts';
import { Playground } from '../../src/playground/playground.ts';
import { harborviewServer, recordFirstState } from '../../src/playground/profiles/harborview/profile.tsx';
import { logbookServer } from '../../src/playground/profiles/logbook/profile.tsx';
import { seededHex } from '../../src/protocol/random.ts';
import { Browser } from './storage/browser.ts';

export const call = (id, device, action, args?) => ({ id, do: 'call', device, action, ...(args && { with: args }) });

/** Gives the words of a part of the screen. */
export function draw(pg, Part) {
  const html = renderToString(h(PlaygroundContext.Provider, { value: pg }, h(Part, {})));
  return html.replaceAll(/<[^>]*>/g, '').replaceAll('&quot;', '"');
}

const unanswered = new Set();

/** Starts an engine in this thread, and keeps count of the requests that it has yet to answer. */
export function launchEngine(definition = harborview, seed?) {
  const [port, workerEnd] = portPair();
  servePort(definition, workerEnd, { randomHex: seed && seededHex(seed) });
  const waiting = new Set();
  unanswered.add(waiting);
  const counted = tapPort(port, (direction, text) => {
    const { id } = JSON.parse(text);
    if (id !== undefined) waiting[direction === 'sent' ? 'add' : 'delete'](id);
  });
  return { ...counted, close: () => (unanswered.delete(waiting), port.close()) };
}

/** Waits until every engine has answered all that it was asked. */
export async function settle() {
  do await new Promise((resolve) => setTimeout(resolve));
  while ([...unanswered].some(({ size }) => size > 0));
}

const first = await recordFirstState(await connectHost(serveInMemory(harborview)));
const LOGBOOK = {
  id: 'logbook',
  label: 'Logbook',
  load: async () => logbookServer((_onCrash, seed) => launchEngine(logbook, seed)),
};

/** Starts a playground on the real engines. `launch` may wrap Harborview's port, to delay or break it. */
export function rig(launch = (_onCrash, seed) => launchEngine(harborview, seed), tab = new Browser().tab()) {
  return rigOn(harborviewServer(launch, first), tab);
}

/** Opens the playground at a fragment. */
export const rigAt = (fragment) => rig(undefined, new Browser().tab(fragment));

/** Starts a playground on any server. The parts of its current Session are at hand as its own. */
export async function rigOn(server, tab = new Browser().tab()) {
  const playground = new Playground({ server, others: [LOGBOOK] });
  const stop = playground.start(tab);
  onTestFinished(stop);
  const { workspace, session } = playground;
  workspace.start(tab);
  const ready = async () => {
    await settle();
    await vi.waitUntil(() => !workspace.isLoading.value && session.value.status.value !== 'starting', { interval: 1 });
    await settle();
  };
  await ready();

  for (const part of ['history', 'runner', 'validation', 'selection', 'wire', 'status', 'catalogVersion']) {
    Object.defineProperty(playground, part, { get: () => session.value[part] });
  }
  Object.defineProperty(playground, 'world', { get: () => session.value.observer.world.value });
  return Object.assign(playground, {
    tab,
    stop,
    ready,
    async type(program, rest = {}) {
      workspace.edit({ text: typeof program === 'string' ? program : JSON.stringify(program), ...rest });
      await settle();
    },
    async openExample(name) {
      const { work } = session.value.profile.examples.find((example) => example.name === name);
      workspace.open({ work, origin: { kind: 'example', name } });
      await settle();
    },
    /** Waits for an action, giving the gate these answers in turn, and tells what it asked. */
    async answering(action, ...answers) {
      const questions = [];
      const unsubscribe = session.value.runner.question.subscribe((question) => {
        if (!question) return;
        questions.push(question);
        const answer = answers.shift() ?? false;
        queueMicrotask(() => question.answer(answer));
      });
      const result = await action();
      unsubscribe();
      const asked = questions.map(({ request }) => request);
      return { asked, questions, result, run: session.value.history.shown.value };
    },
    messages: () => playground.notices.all.value.map(({ message }) => message),
    /** Presses a button of a notice. */
    async press(label) {
      const notice = playground.notices.all.value.findLast(({ actions }) => actions?.some((it) => it.label === label));
      playground.notices.dismiss(notice.message);
      notice.actions.find((action) => action.label === label).perform();
      await ready();
    },
    hold: () => workspace.setOptions({ expected_catalog_version: session.value.catalogVersion.value }),
    held: () => workspace.current.value.work.options.expected_catalog_version,
    sent: (tool) => session.value.wire.exchanges.value.filter((exchange) => exchange.tool === tool),
    stateOf: (id) => playground.world.devices.find((device) => device.id === id)?.state,
  });
}
