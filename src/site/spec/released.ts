import { readFileSync } from 'node:fs';
import { z } from 'zod';
import type { RequirementText, SpecIndex } from './model.ts';

export const RELEASED_FILE = 'content/released-ids.json';

const releasedSchema = z.record(
  z.string(),
  z.object({ ids: z.array(z.string()), aliases: z.record(z.string(), z.string()) }),
);

/** For each Part's page: every anchor ever released, and where each retired one now leads. */
export type ReleasedIds = z.infer<typeof releasedSchema>;

export function readReleased(): ReleasedIds {
  const parsed = releasedSchema.safeParse(JSON.parse(readFileSync(RELEASED_FILE, 'utf8')));
  if (!parsed.success) throw new Error(`${RELEASED_FILE} is malformed.\n${z.prettifyError(parsed.error)}`);
  return parsed.data;
}

/** Finds the released anchors that no longer lead anywhere, and the new ones that are not yet on the list. */
export function checkReleased(released: ReleasedIds, anchors: SpecIndex['anchors']): string[] {
  const problems: string[] = [];
  for (const page of new Set([...Object.keys(released), ...Object.keys(anchors)])) {
    const { ids = [], aliases = {} } = released[page] ?? {};
    const live = new Set(anchors[page]);
    for (const id of ids.filter((old) => !live.has(old) && !Object.hasOwn(aliases, old))) {
      problems.push(
        `The released anchor /${page}/#${id} is gone. Restore it, or add "${id}": "<its successor>" to that page's aliases in ${RELEASED_FILE}.`,
      );
    }
    for (const [old, target] of Object.entries(aliases)) {
      if (live.has(old))
        problems.push(`/${page}/#${old} is both an anchor and an alias. Remove the alias from ${RELEASED_FILE}.`);
      if (!live.has(target))
        problems.push(
          `The alias /${page}/#${old} leads to "${target}", which is not on that page. Correct it in ${RELEASED_FILE}.`,
        );
    }
    const unlisted = [...live].filter((id) => !ids.includes(id));
    if (unlisted.length > 0) {
      problems.push(
        `/${page}/ has anchors that ${RELEASED_FILE} lacks: ${unlisted.join(', ')}. Run "npm run release-ids" to add them.`,
      );
    }
  }
  return problems;
}

/** Adds the new anchors to the list. Nothing ever leaves it. */
export function withNewIds(released: ReleasedIds, anchors: SpecIndex['anchors']): ReleasedIds {
  const next = { ...released };
  for (const [page, live] of Object.entries(anchors)) {
    const { ids = [], aliases = {} } = released[page] ?? {};
    next[page] = { ids: [...new Set([...ids, ...live])], aliases };
  }
  return next;
}

/** Where `/r/<id>/` leads. A retired id whose successor is a section has no requirement. */
export type Permalink = {
  id: string;
  url: string;
  requirement: RequirementText | undefined;
};

/** Lists a permalink for every requirement id, the retired ones included. */
export function permalinks(released: ReleasedIds, requirements: RequirementText[]): Permalink[] {
  const links = new Map<string, Permalink>();
  for (const [page, { aliases }] of Object.entries(released)) {
    for (const [old, target] of Object.entries(aliases).filter(([id]) => id.startsWith('r-'))) {
      const url = `/${page}/#${target}`;
      const id = old.slice('r-'.length);
      links.set(id, { id, url, requirement: requirements.find((candidate) => candidate.url === url) });
    }
  }
  for (const requirement of requirements)
    links.set(requirement.id, { id: requirement.id, url: requirement.url, requirement });
  return [...links.values()];
}
