import { beforeEach, describe, expect, test } from 'vitest';
import { act, branch, brief, fields, flowOf, ids, lightOn, loop, OPENED, openHarborview, send, set } from './flows.ts';

let harbor;
beforeEach(async () => {
  harbor = await openHarborview();
});

const token = async () => (await harbor.catalog()).catalog_version;
const firings = ({ fired }) => fired.map(({ ref, time }) => `${ref} ${time}`);

describe('at boot', () => {
  test('the server has its welcome text and nine tools, each with an outputSchema', () => {
    expect(harbor.client.getInstructions()).toBe(
      'Harborview is a simulated smart building operable through the Pilotage extension. Call pilotage_manifest first, read the core guide, then follow the loop: catalog → draft → validate_flow → run_flow → trace_run.',
    );
    expect(
      harbor.tools
        .filter(({ outputSchema }) => outputSchema)
        .map(({ name }) => name)
        .join(' '),
    ).toBe(
      'pilotage_manifest pilotage_get_guide pilotage_catalog validate_flow run_flow trace_run promote_flow world_status world_advance',
    );
  });

  test('the catalog has the devices of world_status, sorted, each with its highest risk', async () => {
    const { items } = await harbor.catalog();
    expect(items.map(({ id, kind, risk, tags }) => `${id} ${kind} ${risk} ${tags}`)).toEqual([
      'hvac.zone1 hvac write climate,floor1',
      'hvac.zone2 hvac write climate,floor2',
      'light.floor2_east light write lighting,floor2',
      'light.floor2_west light write lighting,floor2',
      'light.lobby light write lighting,lobby',
      'lock.dock_door lock destructive access,dock',
      'lock.server_room lock destructive access,floor1',
      'meter.power sensor safe sensing,building',
      'notify.facilities notifier external_side_effect notification,building',
      'sensor.door_dock sensor safe sensing,dock',
      'sensor.occupancy sensor safe sensing,building',
    ]);
    const status = await harbor.status();
    expect(status).toMatchObject({ time: '14:03', occupancy: 23, power_kw: 48.2, deployed_automations: [] });
    expect(status.devices.map(({ id }) => id).sort()).toEqual(items.map(({ id }) => id));
  });

  test('each Session has a building of its own', async () => {
    const before = await harbor.status();
    await harbor.run(flowOf(lightOn));
    await harbor.advance({ remove_device: 'hvac.zone1', minutes: 5 });
    const other = await openHarborview();
    expect(await other.status()).toEqual(before);
    expect((await other.catalog()).items).toHaveLength(11);
  });
});

test('power follows lights, climate and occupancy, and the sensors follow the building', async () => {
  const power = async () => (await harbor.status()).power_kw;
  await harbor.run(flowOf(lightOn));
  expect(await power()).toBe(49.4);
  await harbor.run(flowOf(act('eco', 'hvac.zone1', 'eco_mode')));
  expect(await power()).toBe(46.4);
  await harbor.advance({ set_occupancy: 0 });
  expect(await harbor.state('meter.power')).toEqual({ kw: 44.1 });
  expect(await harbor.state('sensor.occupancy')).toEqual({ count: 0 });
});

describe('deploying', () => {
  test('installs, runs nothing, and leaves the token alone', async () => {
    const before = await token();
    const answer = await harbor.deploy({ event: OPENED }, [lightOn]);
    const output = { ref: 'auto_001', trigger: { event: OPENED } };
    expect(answer.output).toEqual(output);
    expect(answer.trace.steps).toEqual([{ id: 'deploy', input: null, output, outcome: answer.outcome }]);
    expect((await harbor.status()).deployed_automations).toEqual([{ ...output, fired: 0 }]);
    expect((await harbor.state('light.lobby')).on).toBe(false);
    await harbor.advance({ minutes: 60, fire_event: OPENED });
    expect(await token()).toBe(before);
  });

  test('needs a trigger, and immediate forbids one, once the flow is otherwise valid', async () => {
    const trigger = { schedule: '22:00' };
    expect(brief(await harbor.deploy(undefined, [lightOn]))).toEqual(['error bad_trigger /trigger']);
    expect(brief(await harbor.run({ trigger, steps: [lightOn] }))).toEqual(['error bad_trigger /trigger']);
    expect(brief(await harbor.run({ trigger, steps: [1] }))).toEqual(['error invalid_document /steps/0']);
  });

  test('as a test run traces the body, and installs nothing', async () => {
    const before = await harbor.status();
    expect(ids(await harbor.deploy({ schedule: '22:00' }, [lightOn], { test_run: true }))).toEqual(['on']);
    expect(await harbor.status()).toEqual(before);
  });

  test('binds the input for every firing', async () => {
    const flow = { input: fields(['text', 'string']), trigger: { event: OPENED }, steps: [send('$.input.text')] };
    expect(brief(await harbor.run(flow, { mode: 'deploy' }))).toEqual(['error input_binding /text']);
    await harbor.run(flow, { mode: 'deploy', input: { text: 'Door!' } });
    for (const count of [1, 2]) {
      const { fired } = await harbor.advance({ fire_event: OPENED });
      const { trace } = await harbor.call('trace_run', { run_id: fired[0].run_id });
      expect(trace.steps[0].output.message).toBe('Door!');
      expect((await harbor.status()).deployed_automations[0].fired).toBe(count);
    }
  });

  test('a removed automation stops firing, and its ref is not given out again', async () => {
    await harbor.deploy({ event: OPENED }, [lightOn]);
    expect((await harbor.advance({ remove_automation: 'auto_001', fire_event: OPENED })).fired).toEqual([]);
    expect((await harbor.deploy({ event: OPENED }, [lightOn])).output.ref).toBe('auto_002');
  });
});

describe('world_advance', () => {
  test('fires each schedule passed, in order, at its own time, and then the event', async () => {
    const steps = [set('now', '$.world.time')];
    for (const trigger of [{ event: OPENED }, { schedule: '22:00' }, { schedule: '15:00' }, { schedule: '14:03' }]) {
      await harbor.deploy(trigger, steps);
    }
    const answer = await harbor.advance({ to_time: '22:00', fire_event: OPENED });
    expect(firings(answer)).toEqual(['auto_003 15:00', 'auto_002 22:00', 'auto_001 22:00']);
    const { trace } = await harbor.call('trace_run', { run_id: answer.fired[0].run_id });
    expect(trace.steps[0].output).toBe('15:00');
    expect(await harbor.advance({ to_time: '22:00' })).toEqual({ time: '22:00', fired: [] });
  });

  test('wraps at midnight, which resets sent_today before anything fires', async () => {
    await harbor.deploy({ schedule: '00:00' }, [send('x')]);
    await harbor.run(flowOf(send('x')));
    const answer = await harbor.advance({ minutes: 7 * 24 * 60 });
    expect(answer.time).toBe('14:03');
    expect(firings(answer)).toEqual(Array(7).fill('auto_001 00:00'));
    expect(await harbor.state('notify.facilities')).toEqual({ sent_today: 1 });
  });

  test('rewinds to an earlier time without firing', async () => {
    await harbor.deploy({ schedule: '10:00' }, [lightOn]);
    expect(await harbor.advance({ to_time: '09:00' })).toEqual({ time: '09:00', fired: [] });
    expect(firings(await harbor.advance({ minutes: 60 }))).toEqual(['auto_001 10:00']);
  });

  test('lets a firing see the occupancy and the door as they have just become', async () => {
    await harbor.deploy({ event: OPENED }, [act('door', 'sensor.door_dock', 'read'), set('n', '$.world.occupancy')]);
    const { fired } = await harbor.advance({ fire_event: OPENED, set_occupancy: 2 });
    const { trace } = await harbor.call('trace_run', { run_id: fired[0].run_id });
    expect(trace.steps.map(({ output }) => output)).toEqual([{ open: true }, 2]);
    expect((await harbor.advance({ fire_event: 'sensor.door_dock.closed' })).fired).toEqual([]);
    expect(await harbor.state('sensor.door_dock')).toEqual({ open: false });
  });

  test('lists a refused firing with its cause, and does not store it', async () => {
    await harbor.deploy({ event: OPENED }, [lightOn]);
    const { fired } = await harbor.advance({ remove_device: 'light.lobby', fire_event: OPENED });
    expect(fired).toMatchObject([
      { outcome: { status: 'validation_error' }, diagnostics: [{ code: 'unknown_device' }] },
    ]);
    expect((await harbor.call('trace_run', { run_id: fired[0].run_id })).error.kind).toBe('not_found');
  });

  test('lets a deployed loop go on with the devices that are left', async () => {
    await harbor.deploy({ event: OPENED }, [loop('l', 'lighting', [act('on', '$.item', 'turn_on')])]);
    const { fired } = await harbor.advance({ remove_device: 'light.lobby', fire_event: OPENED });
    expect(ids(await harbor.call('trace_run', { run_id: fired[0].run_id }))).toEqual(['l', 'on#1', 'on#2']);
  });

  test.each([
    [{ minutes: 1, to_time: '15:00' }, 'invalid_request'],
    [{ minutes: -1 }, 'invalid_request'],
    [{ minutes: 1.5 }, 'invalid_request'],
    [{ minutes: 7 * 24 * 60 + 1 }, 'invalid_request'],
    [{ to_time: '9:00' }, 'invalid_request'],
    [{ to_time: '24:00' }, 'invalid_request'],
    [{ set_occupancy: -1 }, 'invalid_request'],
    [{ minutes: 90, fire_event: 'constructor' }, 'invalid_request'],
    [{ remove_device: 'sensor.door_dock', fire_event: OPENED }, 'invalid_request'],
    [{ remove_device: '__proto__' }, 'not_found'],
    [{ remove_automation: 'auto_002' }, 'not_found'],
  ])('with %j changes nothing', async (bad, kind) => {
    await harbor.deploy({ schedule: '15:00' }, [lightOn]);
    const before = [await harbor.status(), await token()];
    const good = { set_occupancy: 1, remove_device: 'hvac.zone1', remove_automation: 'auto_001' };
    expect((await harbor.advance({ ...good, ...bad })).error.kind).toBe(kind);
    expect([await harbor.status(), await token()]).toEqual(before);
  });

  test('that removes a device makes a held token drift', async () => {
    const stale = await token();
    await harbor.advance({ remove_device: 'hvac.zone1' });
    const answer = await harbor.run(flowOf(lightOn), { expected_catalog_version: stale });
    expect(answer.outcome.status).toBe('catalog_drift');
    expect((await harbor.run(flowOf(lightOn), { expected_catalog_version: await token() })).outcome.ok).toBe(true);
  });
});

test('the work order can be carried out, and its alarm shown without effect', async () => {
  await harbor.run(
    flowOf(loop('l', 'lighting', [act('on', '$.item', 'turn_on')]), act('d', 'lock.dock_door', 'unlock')),
  );
  const alarm = [branch('late', { gt: ['$.world.time', '21:00'] }, [send('The dock door is open')])];
  await harbor.deploy({ event: OPENED }, alarm);
  await harbor.advance({ to_time: '21:00', fire_event: OPENED });
  await harbor.advance({ minutes: 1 });
  expect(ids(await harbor.deploy({ event: OPENED }, alarm, { test_run: true }))).toEqual(['late', 'tell']);
  expect(await harbor.state('notify.facilities')).toEqual({ sent_today: 0 });
  await harbor.advance({ fire_event: OPENED });
  expect(await harbor.state('notify.facilities')).toEqual({ sent_today: 1 });
});

const night = { or: [{ gt: ['$.world.time', '21:00'] }, { lt: ['$.world.time', '06:00'] }] };

test('a test run says that it was one, and can pretend a time and an occupancy', async () => {
  const flow = { steps: [branch('night', night, [send('x')])], output: { people: '$.world.occupancy' } };
  const before = await harbor.status();
  const tried = await harbor.run(flow, { test_run: true, test_time: '02:30', test_occupancy: 0 });
  expect([tried.test_run, ids(tried), tried.output]).toEqual([true, ['night', 'tell'], { people: 0 }]);
  expect(await harbor.call('trace_run', { run_id: tried.run_id })).toEqual(tried);
  expect(await harbor.status()).toEqual(before);
  expect(await harbor.run(flow)).not.toHaveProperty('test_run');
});

test.each([
  [{ test_time: '23:00' }, 'Add test_run: true'],
  [{ test_run: false, test_occupancy: 0 }, 'Add test_run: true'],
  [{ test_run: true, test_time: '2:30' }, '"02:30"'],
  [{ test_run: true, test_occupancy: -1 }, 'whole number'],
])('a pretence such as %j is refused, and runs nothing', async (args, repair) => {
  const { error } = await harbor.run(flowOf(send('x')), args);
  expect(error).toEqual({ kind: 'invalid_request', message: expect.stringContaining(repair) });
  expect(await harbor.state('notify.facilities')).toEqual({ sent_today: 0 });
});

test('a key is bound to the pretended time', async () => {
  const at = (test_time) => harbor.run(flowOf(lightOn), { test_run: true, test_time, idempotency_key: 'k' });
  await at('01:00');
  expect((await at('02:00')).error.kind).toBe('idempotency_conflict');
});

test('world_status names each automation', async () => {
  const flow = { name: 'Dock alarm', trigger: { event: OPENED }, steps: [lightOn] };
  await harbor.run(flow, { mode: 'deploy' });
  await harbor.runRef((await harbor.promote(flow, 'Kept')).ref, { mode: 'deploy' });
  expect((await harbor.status()).deployed_automations).toEqual([
    { ref: 'auto_001', name: 'Dock alarm', trigger: flow.trigger, fired: 0 },
    { ref: 'auto_002', name: 'Kept', program_ref: 'auto_kept', trigger: flow.trigger, fired: 0 },
  ]);
});
