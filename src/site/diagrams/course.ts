import { inlineHtml } from '../examples/browser/html.ts';
import type { Diagram } from './diagram.ts';

/** A point on a course, and the way out that a request may take there. */
export interface Waypoint {
  readonly title: string;
  readonly detail: string;
  readonly exit: string;
  readonly exitDetail: string;
}

/** Waypoints that have something in common. */
export interface Leg {
  readonly label: string;
  readonly waypoints: readonly Waypoint[];
}

/** Draws checks that are made in order as a course, with the exit of each beside it. */
export function drawCourse(caption: string, legs: readonly Leg[]): Diagram {
  const all = legs.flatMap(({ waypoints }) => waypoints);
  const drawWaypoint = (waypoint: Waypoint): string =>
    `<li data-number="${all.indexOf(waypoint) + 1}"><div><b>${waypoint.title}</b> <small>${inlineHtml(waypoint.detail)}</small></div>` +
    `<div class="exit"><b>${inlineHtml(waypoint.exit)}</b> <small>${inlineHtml(waypoint.exitDetail)}</small></div></li>`;
  const drawLeg = ({ label, waypoints }: Leg): string =>
    `<div class="leg"><div class="label">${label}</div><ol>${waypoints.map(drawWaypoint).join('')}</ol></div>`;
  return {
    caption,
    html: `<div class="course">${legs.map(drawLeg).join('')}</div>`,
    lines: legs.flatMap(({ label, waypoints }) =>
      waypoints.map(
        ({ title, detail, exit, exitDetail }) => `${title}: ${detail} → ${exit} (${exitDetail}). ${label}.`,
      ),
    ),
  };
}
