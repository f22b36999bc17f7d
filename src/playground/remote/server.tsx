import type { Server } from '../server.ts';
import { ConnectForm } from './ConnectForm.tsx';
import { FirstProgram } from './FirstProgram.tsx';
import { GuideColumn } from './GuideColumn.tsx';
import { LiveStrip } from './LiveStrip.tsx';
import { Remote } from './remote.ts';
import './remote.css';

/** Makes the entry "Your server". It knows no Language, and no address until the reader presses Connect. */
export function remoteServer(id: string, label: string, remote = new Remote()): Server {
  return {
    id,
    get title() {
      const live = remote.live.value;
      return live ? `${live.name} at ${live.place}` : label;
    },
    get instructions() {
      return remote.live.value?.instructions;
    },
    get mayHearTwice() {
      return remote.live.value?.isRelayed !== true;
    },
    isRemote: true,
    connect: remote.open,
    Strip: () => <LiveStrip remote={remote} />,
    Panel: () => (
      <>
        <ConnectForm remote={remote} />
        <FirstProgram />
      </>
    ),
    aside: { label: 'Guide', View: GuideColumn },
  };
}
