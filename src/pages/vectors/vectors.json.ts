import file from '../../../vectors/vectors.json?raw';

/** Serves the file byte for byte. */
export function GET(): Response {
  return new Response(file, { headers: { 'Content-Type': 'application/json' } });
}
