// Adds the Parts' new section and requirement anchors to the list of released ids.
import { writeFileSync } from 'node:fs';
import { specIndex } from '../src/site/spec/index.ts';
import { readReleased, RELEASED_FILE, withNewIds, type ReleasedIds } from '../src/site/spec/released.ts';

const count = (released: ReleasedIds): number => Object.values(released).flatMap(({ ids }) => ids).length;

const before = readReleased();
const after = withNewIds(before, specIndex().anchors);
writeFileSync(RELEASED_FILE, `${JSON.stringify(after, null, 2)}\n`);
console.log(`Added ${count(after) - count(before)} ids to ${RELEASED_FILE}, which now lists ${count(after)}.`);
