import file from '../../../vectors/vectors.schema.json?raw';

/** Serves the schema byte for byte. */
export function GET(): Response {
  return new Response(file, { headers: { 'Content-Type': 'application/json' } });
}
