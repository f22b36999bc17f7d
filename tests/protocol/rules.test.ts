import { describe, expect, it } from 'vitest';
import { declares, effectiveCapabilities } from '../../src/protocol/capabilities.ts';
import { correspondenceFaults } from '../../src/protocol/correspondence.ts';
import { canonicalJson, nestsDeeperThan, utf8Size } from '../../src/protocol/json.ts';
import { manifestFaults } from '../../src/protocol/manifest-rules.ts';
import { appendPointer, splitPointer } from '../../src/protocol/pointer.ts';
import { failure, SUCCESS } from '../../src/protocol/results.ts';
import { aggregateRisk, needsApproval } from '../../src/protocol/risk.ts';
import { closestName } from '../../src/protocol/suggest.ts';
import { baseId, iterationsOf, traceId } from '../../src/protocol/trace-ids.ts';
import { RISKY, SAFE } from '../support/toy.ts';

describe('capabilities', () => {
  it('takes a capability whole from the Language, never merging sub-features', () => {
    const map = effectiveCapabilities(
      { capabilities: { catalog: { search: true }, plan: true, guides: true } },
      { capabilities: { catalog: { changed_since: true }, plan: false } },
    );
    const features = ['guides', 'catalog', 'catalog.search', 'catalog.changed_since', 'plan', 'guides.topic_fetch'];
    expect(features.filter((feature) => declares(map, feature))).toEqual([
      'guides',
      'catalog',
      'catalog.changed_since',
    ]);
  });

  it.each([
    [{ capabilities: { validate: true } }, 'capability-floor'],
    [{ capabilities: { guides: true, validate: true, trace_fetch: true } }, 'capability-dependencies'],
    [{ capabilities: { guides: true, validate: true, catalog: true } }, 'manifest-consistency'],
    [{ capabilities: { guides: true, validate: true }, loop: { execute: 'x' } }, 'manifest-consistency'],
    [{ capabilities: { execute: true } }, 'language-entry-fields'],
    [{ capabilities: { trace_fetch: true }, retention: 'none' }, 'retention-obligation'],
  ])('finds the fault in %j', (entry, rule) => {
    expect(manifestFaults({ languages: [{ name: 'a/1', loop: {}, ...entry }] }).join()).toContain(rule);
  });
});

it('aggregates risk from hints, and fails closed', () => {
  const outward = { ...SAFE, openWorld: true };
  expect(aggregateRisk([SAFE, RISKY, outward])).toEqual({ readOnly: false, destructive: true, openWorld: true });
  const cases = [SAFE, { ...SAFE, readOnly: false }, RISKY, outward, undefined, {}, { ...SAFE, destructive: 0 }];
  expect(cases.map(needsApproval)).toEqual([false, false, true, true, true, true, true]);
});

it('writes and reads trace ids', () => {
  expect([traceId('a', []), traceId('a', [2, 4])]).toEqual(['a', 'a#2#4']);
  expect([baseId('call1#2/body#3'), iterationsOf('call1#2/body#3#1')]).toEqual(['body', [3, 1]]);
});

it('escapes pointers both ways', () => {
  const pointer = appendPointer(appendPointer('', 'a/~1'), 0);
  expect([pointer, splitPointer(pointer)]).toEqual(['/a~1~01/0', ['a/~1', '0']]);
});

it('measures and compares JSON', () => {
  expect(canonicalJson({ b: [1, { d: 1, c: undefined }], a: null })).toBe('{"a":null,"b":[1,{"d":1}]}');
  expect([utf8Size('ab'), utf8Size('é😀')]).toEqual([2, 6]);
  expect([nestsDeeperThan([{ a: 1 }], 2), nestsDeeperThan([{ a: [] }], 2)]).toEqual([false, true]);
});

it('suggests a name only when it is near', () => {
  const names = ['light.lobby', 'light.floor2_east', 'lock', 'unlock'];
  const found = ['light.loby', 'light.floor2', 'lcok', 'UNLOCK', 'sprinkler'].map((name) => closestName(name, names));
  expect(found).toEqual(['light.lobby', 'light.floor2_east', 'lock', 'unlock', undefined]);
});

describe('correspondence', () => {
  const arm = (label) => ({ branch: 'if', label });
  const plan = {
    steps: [
      { id: 'if' },
      { id: 'each', arm: arm('then') },
      { id: 'body', arm: arm('then'), loop: 'each', calls: 'x' },
      { id: 'other', arm: arm('else'), calls: 'y' },
    ],
  };
  const control = (id, ...took) => ({ id, decisions: took.map((choice) => ({ took: choice })) });
  const looped = [control('if', 'then'), control('each', 'continue', 'exit')];
  const body = { id: 'body#1', calls: 'x' };

  it.each([
    ['a loop that never iterates, inside a chosen arm', [control('if', 'then'), control('each', 'exit')], SUCCESS],
    ['a loop that iterates', [...looped, body], SUCCESS],
    ['an expanded sub-program', [...looped, body, { id: 'body#1/inner' }], SUCCESS],
    ['an unfinished Run', looped, failure('partial', 'stopped')],
  ])('accepts %s', (_, steps, outcome) => {
    expect(correspondenceFaults(plan, { steps }, outcome)).toEqual([]);
  });

  it.each([
    ['success-covers-expected', looped],
    ['incomplete-within-expected', [...looped, body, { id: 'other', calls: 'y' }]],
    ['trace-flat-order', [...looped, body, body]],
    ['trace-names-calls', [control('if', 'else'), { id: 'other', calls: 'z' }]],
    ['untaken-arms-absent', [{ id: 'other', calls: 'y' }, control('if', 'else')]],
  ])('finds a breach of %s', (rule, steps) => {
    expect(correspondenceFaults(plan, { steps }, SUCCESS)).toEqual([expect.stringContaining(rule)]);
  });
});
