export type Point = readonly [x: number, y: number];

/** A piece of land: an ellipse whose shore is roughened by waves that start at `phase`. */
export interface Land {
  readonly centre: Point;
  readonly radii: Point;
  readonly phase: number;
}

/** How often each wave goes round the shore, and how high it is. */
const WAVES: readonly Point[] = [
  [3, 15],
  [5, 13],
  [8, 9],
  [13, 6],
  [21, 3.5],
];
const SAMPLES = 72;

/** Draws the closed line that lies `offset` out to sea from a shore. Lines further out are smoother. */
export function contour({ centre, radii, phase }: Land, offset: number): string {
  const roughness = Math.min(1, Math.min(...radii) / 130);
  const points = Array.from({ length: SAMPLES }, (_, index): Point => {
    const angle = (index / SAMPLES) * 2 * Math.PI;
    const swell = WAVES.reduce((sum, [turns, height]) => {
      return sum + (height * Math.sin(turns * (angle + phase) + offset / 90)) / (1 + (offset * turns) / 700);
    }, 0);
    const out = offset + swell * roughness;
    return [centre[0] + (radii[0] + out) * Math.cos(angle), centre[1] + (radii[1] + out) * Math.sin(angle)];
  });
  const at = (index: number): Point => points[index % SAMPLES] ?? centre;
  const between = (index: number): string => write([0, 1].map((axis) => mean(at(index)[axis], at(index + 1)[axis])));
  return `M${between(0)}${points.map((_, index) => `Q${write(at(index + 1))} ${between(index + 1)}`).join('')}`;
}

function mean(first = 0, second = 0): number {
  return (first + second) / 2;
}

function write(point: readonly number[]): string {
  return point.map((coordinate) => Math.round(coordinate)).join(' ');
}
