// A model of what two tabs have promised their user, held against storage, the wire and the drawn screen.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { OptionsPanel } from '../../src/playground/compose/OptionsPanel.tsx';
import { Notices } from '../../src/playground/parts/Notices.tsx';
import { ExecuteStage } from '../../src/playground/stages/ExecuteStage.tsx';
import { ValidateStage } from '../../src/playground/stages/ValidateStage.tsx';
import { DraftsButton } from '../../src/playground/storage/DraftsButton.tsx';
import { canonicalJson } from '../../src/protocol/json.ts';
import { flowFragment } from '../../src/text/share-link.ts';
import { fuzzSettings } from '../support/fuzz.ts';
import { call, draw, rig, settle } from './rig.ts';
import { Browser } from './storage/browser.ts';

const workOf = (pg) => pg.workspace.current.value.work;
const isQuery = (pg) => workOf(pg).server === 'logbook';
const isFaulty = (pg) => /loby|dors/.test(workOf(pg).text);
const one = (items, pick) => items[pick % items.length];

function workIn(record) {
  const { version, savedAt, origin, ...work } = JSON.parse(record);
  return canonicalJson(work);
}

function program(pg, turn, isTypo) {
  if (isQuery(pg)) return `-- edit ${turn}\ncount ${isTypo ? 'dors' : 'doors'}`;
  const step = call('dim', isTypo ? 'light.loby' : 'light.lobby', 'set_brightness', { percent: turn + 1 });
  return JSON.stringify({ name: 'Mine', steps: [step] });
}

class Model {
  browser = new Browser();
  tabs = [];
  /** The work that was called saved, and that nobody has since edited or deleted. */
  promised = new Set();
  /** For each tab and server, the work that the Run on show was given. */
  ran = [{}, {}];

  async load(index, tab) {
    this.tabs[index]?.stop();
    this.tabs[index] = await rig(undefined, tab);
  }

  stored = () => [...this.browser.records.values()].map(workIn);

  /** Edits a tab. That takes back the promise on what it showed, and on nothing else. */
  edit(pg, change) {
    const before = canonicalJson(workOf(pg));
    change();
    if (canonicalJson(workOf(pg)) === before) return;
    this.promised.delete(before);
    expect(pg.workspace.saving.value).not.toBe('untouched');
  }

  checkScreen(index) {
    const pg = this.tabs[index];
    const [work, notices] = [canonicalJson(workOf(pg)), draw(pg, Notices)];
    const lamp = draw(pg, DraftsButton).replace('Drafts', '');
    if (lamp === 'saved') this.promised.add(work);
    if (!this.browser.refusal) expect(notices).not.toContain('storage is full');
    if (/storage is full|deleted in another tab, so/.test(notices)) expect(lamp).toBe('not saved');

    const listed = pg.workspace.drafts();
    const works = listed.map(({ value }) => canonicalJson(value.work));
    expect(works).toEqual([...new Set(works)]);
    if (listed.every(({ unsaved }) => !unsaved)) expect(works).toEqual(expect.arrayContaining(this.stored()));
    for (const { isOpen, value } of listed) if (isOpen) expect(canonicalJson(value.work)).toBe(work);
    if (notices.includes('kept under Drafts')) expect(works).toContain(canonicalJson(pg.workspace.left.value.work));

    expect(draw(pg, ValidateStage)).toMatch(isFaulty(pg) ? /Validate 1 error/ : /Validate Valid/);
    const execute = draw(pg, ExecuteStage);
    if (pg.history.shown.value)
      expect(execute.includes('changed since')).toBe(this.ran[index][workOf(pg).server] !== work);
    else if (isFaulty(pg) || workOf(pg).input === '{') expect(execute).not.toContain('Ready to run');
  }
}

const ACTIONS = {
  type: ({ model, pg, turn, pick }) =>
    model.edit(pg, () => pg.workspace.edit({ text: program(pg, turn, pick % 4 === 0) })),
  set({ model, pg, turn, pick }) {
    const { workspace } = pg;
    const settings = [
      () => workspace.edit({ input: one(['', '{}', '{'], turn) }),
      () => isQuery(pg) || workspace.setOptions({ test_run: !workOf(pg).options.test_run }),
      () => isQuery(pg) || workspace.setOptions({ idempotency_key: one(['a', 'b'], turn) }),
      () => workspace.setOptions({ expected_catalog_version: `stale ${turn}` }),
    ];
    model.edit(pg, one(settings, pick));
  },
  example: ({ pg, pick }) => pg.openExample(one(['typo', isQuery(pg) ? 'context' : 'loop'], pick)),
  link: ({ pg, pick }) => pg.tab.follow(flowFragment({ ...workOf(pg), flow: program(pg, 90, pick % 2 === 0) })),
  server: ({ pg }) => pg.workspace.pickServer(isQuery(pg) ? 'harborview' : 'logbook'),
  back: ({ pg }) => pg.tab.history.back(),
  async undo({ pg }) {
    const left = pg.workspace.left.value;
    if (!left) return;
    const listed = pg.workspace.drafts().filter(({ id }) => id === left.draft);
    pg.workspace.back();
    pg.workspace.back();
    await pg.ready();
    if (left.draft === undefined || listed.some(({ value }) => value.work.text === left.work.text)) {
      expect(workOf(pg).text).toBe(left.work.text);
    }
  },
  reopen({ pg, pick }) {
    const draft = one(pg.workspace.drafts(), pick);
    if (draft) pg.workspace.reopen(draft.id);
  },
  delete({ model, pg, pick }) {
    const draft = one(pg.workspace.drafts(), pick);
    if (!draft) return;
    const record = model.browser.records.get(`pilotage:draft:${draft.id}`);
    pg.workspace.remove(draft.id);
    model.promised.delete(canonicalJson(draft.value.work));
    if (record) model.promised.delete(workIn(record));
  },
  async reload({ model, pg, index }) {
    const [work, { isUnasked }] = [workOf(pg), pg.workspace];
    const isDefault = isUnasked && pg.workspace.drafts().every(({ value }) => value.work.text !== work.text);
    pg.tab.fire('beforeunload');
    pg.tab.fire('pagehide');
    await model.load(index, pg.tab.reloaded());
    if (!isQuery(pg) && !isQuery(model.tabs[index])) expect(model.tabs[index].world).toEqual(pg.world);
    if (!isUnasked) expect(workOf(model.tabs[index])).toEqual(work);
    else if (isDefault) expect(pg.example.value?.work).toEqual(work);
  },
  duplicate({ model, pg, index }) {
    pg.tab.fire('pagehide');
    model.ran[1 - index] = { ...model.ran[index] };
    return model.load(1 - index, pg.tab.reloaded());
  },
  return: ({ model, index }) => model.load(index, model.browser.tab()),
  fill({ model, pg }) {
    model.browser.refusal = model.browser.refusal ? undefined : 'QuotaExceededError';
    for (const { tab } of [pg, ...model.tabs, ...model.tabs]) tab.fire('storage');
  },
  async run({ model, pg, index }) {
    const work = workOf(pg);
    const sent = () =>
      pg.sent(isQuery(pg) ? 'run_query' : 'run_flow').map((it) => JSON.parse(it.sent).params.arguments);
    const [earlier, world] = [sent().length, isQuery(pg) || pg.world];
    const promisesDrift = draw(pg, OptionsPanel).includes('The next Run will get catalog_drift');
    const { run } = await pg.answering(pg.run, true, true);
    // A Host that has recovered from drift holds the new token, which is an edit.
    if (workOf(pg) !== work) model.promised.delete(canonicalJson(work));
    model.ran[index][work.server] = canonicalJson(workOf(pg));

    const requests = sent().slice(earlier);
    expect(requests.length > 0).toBe(!isFaulty(pg) && work.input !== '{');
    if (promisesDrift) expect(run?.attempts[0].response.outcome?.status).toBe('catalog_drift');
    for (const { flow, query, input, test_run, idempotency_key } of requests) {
      expect(query ?? flow).toEqual(isQuery(pg) ? work.text : JSON.parse(work.text));
      expect([input, test_run, idempotency_key]).toEqual([
        work.input ? {} : undefined,
        work.options.test_run,
        work.options.idempotency_key,
      ]);
    }
    if (work.options.test_run) expect(pg.world).toEqual(world);
  },
};

const verb = fc.constantFrom(...Object.keys(ACTIONS), 'type', 'type', 'set', 'set', 'run', 'run', 'delete', 'reload');
const step = fc.record({ verb, index: fc.nat(1), pick: fc.nat(11), isHeard: fc.boolean() });

test('over two tabs, nothing that was called saved is gone, and nothing shown contradicts the state', async () => {
  const property = fc.asyncProperty(fc.array(step, { maxLength: 40, size: 'max' }), async (steps) => {
    const model = new Model();
    try {
      for (const index of [0, 1]) await model.load(index, model.browser.tab());
      for (const [turn, { verb, index, pick, isHeard }] of steps.entries()) {
        model.tabs[index].tab.fire('focus');
        model.checkScreen(index);
        await ACTIONS[verb]({ model, pg: model.tabs[index], index, turn, pick });
        await model.tabs[index].ready();
        // A tab in the background may be frozen, and then hears nothing until it has the focus.
        const awake = isHeard ? [1 - index, index] : [index];
        if (isHeard) for (const tab of awake) model.tabs[tab].tab.fire('storage');
        await settle();
        for (const tab of awake) model.checkScreen(tab);
        expect(model.stored()).toEqual(expect.arrayContaining([...model.promised]));
      }
    } finally {
      for (const pg of model.tabs) pg.stop();
    }
  });
  await fc.assert(property, fuzzSettings(40));
});
