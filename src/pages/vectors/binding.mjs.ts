import file from '../../../vectors/binding.mjs?raw';

/** Serves the template byte for byte. */
export function GET(): Response {
  return new Response(file, { headers: { 'Content-Type': 'text/javascript' } });
}
