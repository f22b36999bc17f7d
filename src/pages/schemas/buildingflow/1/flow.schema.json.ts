import { flowSchema } from '../../../../engines/harborview/flow-schema.ts';

/** Serves the JSON Schema of flows. */
export function GET(): Response {
  return new Response(`${JSON.stringify(flowSchema(), null, 2)}\n`, {
    headers: { 'Content-Type': 'application/json' },
  });
}
