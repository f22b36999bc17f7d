import { expect, test } from 'vitest';
import { specIndex } from '../../../src/site/spec/index.ts';
import { sourceFiles } from '../../../src/site/spec/sources.ts';

test('every source: link names a file or folder that exists', () => {
  const { sources } = specIndex();
  expect(sources).not.toEqual([]);
  expect(sources.filter((path) => sourceFiles(path).length === 0)).toEqual([]);
});
