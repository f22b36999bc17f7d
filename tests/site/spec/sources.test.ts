import { expect, test } from 'vitest';
import { specIndex } from '../../../src/site/spec/index.ts';
import { sourceFiles, sourcePages, SOURCES_FILE } from '../../../src/site/spec/sources.ts';

test('every page under /source/ is on the released list, and shows code that exists', () => {
  const pages = sourcePages(specIndex().sources);
  expect(sourcePages([]), 'Run "npm run release-ids".').toEqual(pages);
  const gone = Object.values(pages).filter((path) => sourceFiles(path).length === 0);
  expect(gone, `Give each its successor in ${SOURCES_FILE}.`).toEqual([]);
});
