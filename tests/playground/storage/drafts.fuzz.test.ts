import fc from 'fast-check';
import { expect, test } from 'vitest';
import { decodeDraft, encodeDraft } from '../../../src/playground/storage/formats.ts';
import { titleOf } from '../../../src/playground/storage/work.ts';
import { fuzzSettings } from '../../support/fuzz.ts';
import { Browser, work } from './browser.ts';
import draftV1 from './fixtures/draft-v1.json';

test('any text is stored whole, lone surrogates too', () => {
  const text = fc.array(fc.nat(0xffff)).map((units) => String.fromCharCode(...units));
  const property = fc.property(text, text, (flow, input) => {
    const draft = { work: work(flow, { input, context: input, mode: 'deploy' }), origin: { kind: 'link' }, savedAt: 5 };
    expect(decodeDraft(encodeDraft(draft))).toEqual({ kind: 'readable', value: draft });
  });
  fc.assert(property, fuzzSettings());
});

test('whatever a record holds, the playground starts, lists it and leaves it as it is', () => {
  const altered = fc.tuple(fc.constantFrom(...Object.keys(draftV1)), fc.jsonValue());
  const record = fc.oneof(
    fc.string(),
    fc.json(),
    fc.nat(200).map((length) => JSON.stringify(draftV1).slice(0, length)),
    altered.map(([key, value]) => JSON.stringify({ ...draftV1, [key]: value })),
  );
  const property = fc.property(record, (raw) => {
    const browser = new Browser();
    browser.records.set('pilotage:draft:a', raw);
    const tab = browser.openTab();
    expect(titleOf(tab.workspace.current.value)).not.toBe('');
    tab.type('typed in this tab');
    expect(tab.workspace.drafts()).toHaveLength(2);
    expect(browser.records.get('pilotage:draft:a')).toBe(raw);
  });
  fc.assert(property, fuzzSettings());
});

test('whatever several tabs do, the last edit of each is stored', () => {
  const action = fc.tuple(fc.nat(), fc.constantFrom('type', 'type', 'example', 'reopen', 'duplicate', 'new'), fc.nat());
  const property = fc.property(fc.array(action, { maxLength: 25, size: 'max' }), (actions) => {
    const browser = new Browser();
    const tabs = [browser.openTab()];
    actions.forEach(([which, verb, pick], turn) => {
      const tab = tabs[which % tabs.length];
      const drafts = tab.workspace.drafts();
      const before = browser.texts();
      const replaced = verb === 'type' ? tab.text() : undefined;
      if (verb === 'type') tab.type(`edit ${turn}`);
      if (verb === 'example') tab.follow('#example=loop');
      if (verb === 'reopen' && drafts.length > 0) tab.workspace.reopen(drafts[pick % drafts.length].id);
      if (verb === 'duplicate') tabs.push(tab.reload());
      if (verb === 'new') tabs.push(browser.openTab());
      tabs.forEach((other) => other.fire('storage'));

      const held = tabs.filter(({ workspace }) => workspace.saving.value === 'saved').map((other) => other.text());
      expect(browser.texts()).toEqual(expect.arrayContaining([...held, ...before.filter((text) => text !== replaced)]));
    });
  });
  fc.assert(property, fuzzSettings());
});
