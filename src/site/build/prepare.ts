// The second process of a build. It is given the site's origin and base path, and prints what it has prepared as JSON.
import { VECTORS } from '../../conformance/index.ts';
import { REQUIREMENTS } from '../../conformance/rules/requirements.ts';
import { agentText } from '../content/agent-text.ts';
import { absoluteUrl } from '../layout/browser/links.ts';
import { recordRule } from '../requirements/record.ts';
import { highlightSource } from '../spec/highlight-source.ts';
import { specIndex } from '../spec/index.ts';
import { sourceFiles } from '../spec/sources.ts';
import { recordVector } from '../vectors/record.ts';
import type { Prepared } from './prepared.ts';

const [site, base] = process.argv.slice(2);
const toUrl = (path: string): string => absoluteUrl(path, site, base);
const { pages, sources } = specIndex();
const files = new Set(sources.flatMap(sourceFiles));

const prepared: Prepared = { rules: {}, vectors: {}, texts: {}, sources: {} };
for (const { id } of REQUIREMENTS) prepared.rules[id] = await recordRule(id);
for (const vector of VECTORS) prepared.vectors[vector.id] = await recordVector(vector);
for (const page of pages) prepared.texts[page.id] = await agentText(page, toUrl);
for (const file of files) prepared.sources[file] = await highlightSource(file);
console.log(JSON.stringify(prepared));
