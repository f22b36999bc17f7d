import type { JSX } from 'preact';
import { QUERY_SUPPORT } from '../../../engines/logbook/editing.ts';
import { DAYS, TABLES, type Table } from '../../../engines/logbook/tables.ts';
import { isObject } from '../../../protocol/json.ts';
import type { CatalogEntry } from '../../../protocol/wire.ts';
import { usePlayground, useSession } from '../../context.ts';
import type { ExampleWork, Server } from '../../server.ts';
import { blankWork, fieldText, readField, type Work } from '../../storage/work.ts';
import { connectBy, type Launch } from '../built-in.ts';
import './tables.css';

const query = (text: string, day: string = DAYS[0]): Work => ({
  ...blankWork('logbook'),
  text,
  context: fieldText({ day }),
});

const EXAMPLES: readonly ExampleWork[] = [
  {
    name: 'first-query',
    title: 'A first query',
    invitation: 'The same loop works for this Language, which is written as text and only reads data. Press Run.',
    work: query('-- When was the dock door opened?\nlist doors where door = "dock" and event = "opened"\n'),
  },
  {
    name: 'typo',
    title: 'A typo and its range',
    invitation: 'Here a diagnostic gives a range of the text. Follow the hint, fix the name, then Run.',
    work: query('count dors where event = "opened"\n'),
  },
  {
    name: 'context',
    title: 'Another day',
    invitation: `The day comes from the context, not from the query. Run this, change the day to ${DAYS[1]}, and Run again.`,
    work: query('count doors where event = "opened";\naverage kw of power\n'),
  },
  {
    name: 'failure',
    title: 'A failed statement',
    invitation: 'Each statement is a step of the trace. The second matches no row, so the Run ends there.',
    work: query('count power;\naverage kw of power where occupancy > 10;\nlist power limit 1\n', DAYS[1]),
  },
];

/** The tables of the catalog, with their rows for the day in the context. */
function Tables(): JSX.Element {
  const { catalog, opened } = useSession();
  const context = readField(opened.value.work.context);
  const day = DAYS.find((known) => context.ok && isObject(context.value) && context.value.day === known);
  return (
    <section class="lb" data-testid="tables" aria-labelledby="lb-title">
      <header class="pg-row">
        <h2 id="lb-title" class="pg-grow">
          Logbook <small>the building’s log</small>
        </h2>
        <span class="chip">{day ?? 'No day'}</span>
      </header>
      {day === undefined && <p class="pg-aside">The context must name a day: {DAYS.join(' or ')}.</p>}
      {catalog.value.map((entry) => {
        const table = TABLES.find(({ id }) => id === entry.id);
        return table && <TableView key={entry.id} entry={entry} table={table} day={day} />;
      })}
    </section>
  );
}

function TableView({ entry, table, day }: { entry: CatalogEntry; table: Table; day?: string }): JSX.Element {
  const { view } = usePlayground();
  const isLit = useSession().selection.targets.value.includes(entry.id);
  const columns = Object.entries(table.columns);
  return (
    <div class="lb-table" data-table={entry.id} data-lit={String(isLit)}>
      <div class="pg-row">
        <h3 class="pg-grow" translate={false}>
          <code>{entry.id}</code>
        </h3>
        <button
          type="button"
          class="button small quiet"
          aria-label={`Query it: ${entry.id}`}
          onClick={() => view.withEditor((editor) => editor.insert(entry.id))}
        >
          Query it
        </button>
      </div>
      <p class="pg-aside">{entry.description}</p>
      <table aria-label={entry.name} translate={false}>
        <thead>
          <tr>
            {columns.map(([name, type]) => (
              <th data-type={type}>{name}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {table.rows
            .filter(([rowDay]) => rowDay === day)
            .map(([, ...cells]) => (
              <tr>
                {cells.map((cell) => (
                  <td data-type={typeof cell}>{cell}</td>
                ))}
              </tr>
            ))}
        </tbody>
      </table>
    </div>
  );
}

export function logbookServer(launch: Launch): Server {
  return {
    id: 'logbook',
    title: 'Logbook',
    connect: connectBy(launch),
    profile: {
      noun: 'query',
      support: QUERY_SUPPORT,
      examples: EXAMPLES,
      blank: query(''),
      world: { label: 'Tables', View: Tables },
      starterArguments: (tool) =>
        tool === 'describe_table' ? { table: 'doors', description: 'Who came and went.' } : undefined,
    },
  };
}
