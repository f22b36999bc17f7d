import file from '../../../../schemas/1.1/pilotage.schema.json?raw';

/** Serves the schema file byte for byte. */
export function GET(): Response {
  return new Response(file, { headers: { 'Content-Type': 'application/schema+json' } });
}
