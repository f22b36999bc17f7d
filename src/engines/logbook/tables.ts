import type { Caller, CatalogEntry } from '../../server/index.ts';

export type Cell = string | number;

/** One table of the log. Every row starts with its day, which `context` selects and no query names. */
export interface Table {
  readonly id: string;
  readonly name: string;
  readonly description: string;
  /** The role that a caller needs to see the table at all. */
  readonly role?: string;
  readonly columns: Readonly<Record<string, 'string' | 'number'>>;
  readonly rows: readonly (readonly [day: string, ...cells: Cell[]])[];
}

export const DAYS = ['2026-07-24', '2026-07-25'] as const;
const [FRIDAY, SATURDAY] = DAYS;

export const TABLES: readonly Table[] = [
  {
    id: 'doors',
    name: 'Door events',
    description: 'Each opening and closing of a watched door.',
    columns: { time: 'string', door: 'string', event: 'string' },
    rows: [
      [FRIDAY, '07:58', 'dock', 'opened'],
      [FRIDAY, '08:20', 'dock', 'closed'],
      [FRIDAY, '13:05', 'server_room', 'opened'],
      [FRIDAY, '13:11', 'server_room', 'closed'],
      [FRIDAY, '22:41', 'dock', 'opened'],
      [FRIDAY, '22:44', 'dock', 'closed'],
      [SATURDAY, '09:30', 'dock', 'opened'],
      [SATURDAY, '09:52', 'dock', 'closed'],
    ],
  },
  {
    id: 'power',
    name: 'Power readings',
    description: 'The main meter and the head count, every six hours.',
    columns: { time: 'string', kw: 'number', occupancy: 'number' },
    rows: [
      [FRIDAY, '00:00', 31, 0],
      [FRIDAY, '06:00', 33, 2],
      [FRIDAY, '12:00', 52, 41],
      [FRIDAY, '18:00', 44, 12],
      [SATURDAY, '00:00', 31, 0],
      [SATURDAY, '06:00', 31, 0],
      [SATURDAY, '12:00', 36, 4],
      [SATURDAY, '18:00', 32, 1],
    ],
  },
  {
    id: 'badges',
    name: 'Badge reads',
    description: 'Which badge was shown at which door.',
    role: 'auditor',
    columns: { time: 'string', door: 'string', badge: 'number' },
    rows: [
      [FRIDAY, '07:58', 'dock', 1042],
      [FRIDAY, '13:05', 'server_room', 2210],
      [FRIDAY, '22:41', 'dock', 1377],
      [SATURDAY, '09:30', 'dock', 1042],
    ],
  },
];

/** Lists the tables that exist for a caller. All else starts from here (invisible-equals-nonexistent). */
export function visibleTables(caller: Caller): Table[] {
  return TABLES.filter(({ role }) => role === undefined || caller.roles.includes(role));
}

/** Describes a table to the catalog. */
export function tableEntry({ id, name, columns }: Table, description: string): CatalogEntry {
  const properties = Object.fromEntries(Object.entries(columns).map(([column, type]) => [column, { type }]));
  return {
    id,
    kind: 'table',
    name,
    description,
    input_schema: { type: 'object', properties },
    output_schema: { type: 'array', items: { type: 'object', properties } },
    risk: 'read',
    risk_hints: { readOnly: true, destructive: false, openWorld: false },
  };
}

/** Lists what a column holds on any day. */
export function valuesOf({ columns, rows }: Table, column: string): string[] {
  const index = Object.keys(columns).indexOf(column);
  return [...new Set(rows.map(([, ...cells]) => String(cells[index])))];
}
