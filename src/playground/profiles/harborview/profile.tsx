import type { JSX } from 'preact';
import { FLOW_SUPPORT } from '../../../engines/harborview/editing/support.ts';
import { isDeviceEntry, isWorldStatus, plannedDevices } from '../../../engines/harborview/grammar/wire.ts';
import type { WorldStatus } from '../../../engines/harborview/grammar/wire.ts';
import type { Host } from '../../../host/host.ts';
import type { CatalogEntry } from '../../../protocol/wire.ts';
import { usePlayground } from '../../context.ts';
import { Risk } from '../../parts/Name.tsx';
import type { RecordedAnswers, Server } from '../../server.ts';
import { connectBy, type Launch } from '../built-in.ts';
import { buildingOf, ObservedBuilding } from './building/building.ts';
import { BuildingView } from './building/BuildingView.tsx';
import { changesBuilding } from './building/scene.ts';
import { EXAMPLES, FIRST_FLOW } from './examples.ts';
import { MissionBanner } from './missions/MissionBanner.tsx';
import { describeSteps } from './outline.ts';
import { workOf } from './steps.ts';

/** The engine's answers that the first screen shows. They are recorded when the site is built. */
export interface FirstState extends RecordedAnswers {
  readonly world: WorldStatus;
}

/** Asks a fresh Session for the first screen. */
export async function recordFirstState(host: Host): Promise<FirstState> {
  const validation = await host.language().validate(FIRST_FLOW);
  const catalog = await host.language().catalog();
  const status = await host.callTool('world_status');
  const world = status.type === 'result' ? status.value : undefined;
  if (validation.type !== 'result' || catalog.type !== 'result' || !isWorldStatus(world)) {
    throw new Error(`The engine gave no first state: ${JSON.stringify({ validation, catalog, status })}`);
  }
  return { manifest: host.manifest, validation: validation.value, catalog: catalog.value, world };
}

export function harborviewServer(launch: Launch, first: FirstState): Server {
  return {
    id: 'harborview',
    title: 'Harborview',
    connect: connectBy(launch),
    recorded: first,
    profile: {
      noun: 'flow',
      support: FLOW_SUPPORT,
      examples: EXAMPLES,
      blank: { ...workOf({ flow: {} }), text: '{\n  "name": "My flow",\n  "steps": [\n    \n  ]\n}\n' },
      world: {
        label: 'Building',
        View: BuildingView,
        isChangedBy: (run, session) => changesBuilding(run, buildingOf(session).world.value),
      },
      Banner: MissionBanner,
      drawers: [
        { id: 'promote', label: 'Promote', load: async () => (await import('./PromoteSheet.tsx')).PromoteSheet },
      ],
      EntryDetails: Abilities,
      armLabels: ['then', 'else'],
      describeSteps,
      targetsOf: plannedDevices,
      starterArguments: (tool, flow) =>
        ({ promote_flow: { name: 'My flow', flow }, world_advance: { minutes: 30 } })[tool],
      isWorld: isWorldStatus,
      observe: (session) => new ObservedBuilding(session, first.world),
    },
  };
}

/** The actions and events of a device. Any other entry is a promoted flow. */
function Abilities({ entry }: { entry: CatalogEntry }): JSX.Element {
  const { view } = usePlayground();
  if (!isDeviceEntry(entry)) {
    return (
      <p>
        <button type="button" class="pg-link" onClick={() => view.openDrawer('promote')}>
          Run it by ref in the Promote drawer
        </button>
      </p>
    );
  }
  const insert = (action: string): void => view.withEditor((editor) => editor.insert(entry.id, action));
  return (
    <ul class="pg-list">
      {entry.actions.map(({ name, description, parameters, risk, risk_hints }) => (
        <li key={name}>
          <div>
            <code>
              <b>{name}</b>({Object.keys(parameters.properties).join(', ')})
            </code>{' '}
            <Risk level={risk} hints={risk_hints} />
            <p class="pg-aside">{description}</p>
          </div>
          <button type="button" class="button small" aria-label={`Insert step: ${name}`} onClick={() => insert(name)}>
            Insert step
          </button>
        </li>
      ))}
      {entry.events.map(({ name, description }) => (
        <li key={name}>
          <div>
            <code>{name}</code> <span class="chip">event</span>
            <p class="pg-aside">{description}</p>
          </div>
        </li>
      ))}
    </ul>
  );
}
