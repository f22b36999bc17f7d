import { renderProse } from '../../site/markdown/render.ts';
import { specIndex } from '../../site/spec/index.ts';

/** Gives the HTML of each rule by its id, for a conformance statement to quote beside a failure. */
export function GET(): Response {
  return Response.json(
    Object.fromEntries(specIndex().requirements.map(({ id, content }) => [id, renderProse(content)])),
  );
}
