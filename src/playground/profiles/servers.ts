import type { ServerChoice } from '../server.ts';
import { workerLauncher } from './built-in.ts';

const YOUR_SERVER = { id: 'endpoint', label: 'Your server' };

/** The entries of the server picker after Harborview, which is part of the first screen. */
export const OTHER_SERVERS: readonly ServerChoice[] = [
  {
    id: 'logbook',
    label: 'Logbook',
    load: async () =>
      (await import('./logbook/profile.tsx')).logbookServer(workerLauncher(BUNDLES['logbook.worker.js'])),
  },
  {
    ...YOUR_SERVER,
    load: async () => (await import('../remote/server.tsx')).remoteServer(YOUR_SERVER.id, YOUR_SERVER.label),
  },
];
