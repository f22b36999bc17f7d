import { CLOSED_SETS_TOPIC, OMITTED_OUTPUT, SUMMARY_OUTPUT_LENGTH, type GuideSource } from '../../server/index.ts';
import { CODES, COMPARISONS, MOST_ROWS, MOST_STATEMENTS } from './check.ts';
import { DAYS } from './tables.ts';

const list = (names: readonly string[]): string => names.map((name) => `\`${name}\``).join(', ');

const GRAMMAR = `# logquery/1

A query is text: up to ${MOST_STATEMENTS} statements, with \`;\` between them. \`--\` starts a comment.

    list TABLE [where CONDITIONS] [limit N]
    count TABLE [where CONDITIONS]
    average COLUMN of TABLE [where CONDITIONS]

A condition is \`COLUMN SIGN VALUE\`, and \`and\` joins conditions. The signs are ${list(Object.keys(COMPARISONS))}. A value is a number, or a string in double quotes. A \`time\` is a string such as \`"21:00"\`; \`"9:00"\` and \`"9 am"\` are read as \`"09:00"\`. \`list\` gives ${MOST_ROWS} rows at most. The catalog has the tables and their columns.`;

const CONTEXT = `## Context

Each validate and execute request needs a \`context\` that names the day to read, out of ${list(DAYS)}: \`{"day": "${DAYS[0]}"}\`.`;

const EXAMPLE = `## Example

\`\`\`logquery
list doors where door = "dock" and time > "21:00";
average kw of power where occupancy > 0
\`\`\``;

const CLOSED_SETS = `# The closed sets of logquery/1

- Diagnostic codes: ${list(CODES)}. A \`path\` is a text range: 1-based, in UTF-16 code units, its end exclusive.
- Entry kinds: \`table\`, which is callable. A statement calls its table, and the \`input_schema\` gives the columns that it may filter on.
- Risk levels: \`read\` (\`readOnly\` true, \`destructive\` false, \`openWorld\` false).
- Step ids: \`stmt-1\`, \`stmt-2\` and so on, in the order of the text. Empty statements do not count.
- Input: a query takes none.
- Run statuses: \`success\` is ok. \`validation_error\`, \`catalog_drift\`, \`error\` and \`partial\` are not. A Run is \`error\` if its first statement fails, and \`partial\` if it stops later or at a bound. A query only reads, so it never changes anything. The reserved \`promotion_drift\` does not arise.
- Step statuses: \`success\`, and \`error\` for an \`average\` of no rows, which ends the Run.
- Output: an object with the result of each statement under its step id.
- Traces are at level \`summary\`: an output of more than ${SUMMARY_OUTPUT_LENGTH} characters of JSON reads \`"${OMITTED_OUTPUT}"\`.`;

export const GUIDES: readonly GuideSource[] = [
  {
    id: 'logquery-basics',
    title: 'Writing a logquery',
    level: 'core',
    sections: [
      { topic: 'grammar', text: GRAMMAR },
      { topic: 'context', text: CONTEXT },
      { topic: 'example', text: EXAMPLE },
    ],
  },
  {
    id: 'logquery-reference',
    title: 'logquery reference',
    level: 'reference',
    sections: [{ topic: CLOSED_SETS_TOPIC, text: CLOSED_SETS }],
  },
];
