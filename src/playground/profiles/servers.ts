import type { Server, ServerChoice } from '../server.ts';
import { workerLauncher } from './built-in.ts';

const YOUR_SERVER = { id: 'endpoint', label: 'Your server' };

/** The entries of the server picker after Harborview, which is part of the first screen. */
export const OTHER_SERVERS: readonly ServerChoice[] = [
  {
    id: 'logbook',
    label: 'Logbook',
    async load(): Promise<Server> {
      const [{ logbookServer }, { default: workerUrl }] = await Promise.all([
        import('./logbook/profile.tsx'),
        import('./logbook/logbook.worker.ts?worker&url'),
      ]);
      return logbookServer(workerLauncher(workerUrl));
    },
  },
  {
    ...YOUR_SERVER,
    load: async () => (await import('../remote/server.tsx')).remoteServer(YOUR_SERVER.id, YOUR_SERVER.label),
  },
];
