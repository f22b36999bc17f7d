import type { JSX } from 'preact';

/** Depths in metres, as a chart prints them: x, y, figure. */
const SOUNDINGS = [
  [14, 404, 7],
  [150, 386, 3],
  [176, 406, 6],
  [322, 404, 5],
] as const;

/** What lies under the devices: the harbour, the floors and their furniture. */
export function Ground(): JSX.Element {
  return (
    <g aria-hidden="true">
      <radialGradient id="hv-light" cy="0.32" r="0.85">
        <stop class="hv-bright" />
        <stop class="hv-dim" offset="1" />
      </radialGradient>
      <path class="hv-water" d="M0 364c30-8 52 4 84 4s60-8 84-2c12 3 16 8 28 8h144v38H0z" />
      <path class="hv-shore" d="M0 364c30-8 52 4 84 4s60-8 84-2c12 3 16 8 28 8h144" />
      <path class="hv-contour" d="M0 376c30-7 50 3 82 3s46 10 74 14 70 12 110 11 50-14 74-14" />
      <text class="hv-sea" x={30} y={399}>
        Harborview Basin
      </text>
      {SOUNDINGS.map(([x, y, depth]) => (
        <text key={x} class="hv-sounding" x={x} y={y}>
          {depth}
        </text>
      ))}
      <path
        class="hv-boat"
        d="M222 380h52c10 0 16 4 20 8-4 4-10 8-20 8h-52q-3-8 0-16M228 384h10v8h-10zM244 384h26v8h-26zM253 384v8M262 384v8M224 380l-8-6M282 381l10-7"
      />

      <path class="hv-floor" d="M4 78h332v92H4zM4 210h332v130H4z" />
      <path
        class="hv-furniture"
        d="M14 88h24v11H14zM14 107h24v11H14zM108 88h24v11h-24zM108 107h24v11h-24zM208 88h24v11h-24zM208 107h24v11h-24zM302 88h24v11h-24zM302 107h24v11h-24zM14 220h26v9H23v19h-9zM317 218h12v48h-12zM317 230h12M317 242h12M317 254h12M314 283h14v14h-14zM314 283l14 14M314 300h14v14h-14zM314 300l14 14M156 140h28v22h-28zM156 140l28 22M184 140l-28 22"
      />
      <text class="hv-storey" x={4} y={68}>
        Floor 2
      </text>
      <text class="hv-storey" x={4} y={200}>
        Floor 1
      </text>
    </g>
  );
}

const STAIRS = 'M142 7h56M142 14h56M142 21h56M142 28h56M170 0v28';

/** What lies over them: the walls, with their doors and windows. */
export function Walls(): JSX.Element {
  return (
    <g class="hv-walls" aria-hidden="true">
      <path class="hv-furniture" d={STAIRS} transform="translate(0 78)" />
      <path class="hv-furniture" d={STAIRS} transform="translate(0 210)" />
      <path class="hv-outer" d="M4 78h332v92H4zM150 340H4V210h332v130h-88M208 340h-30" />
      <path d="M142 78v36M142 134v36M198 78v36M198 134v36M142 210v34M198 210v130M198 275h138" />
      <path class="hv-furniture" d="M150 340v14a14 14 0 0 0 14-14 14 14 0 0 0 14 14v-14" />
      <path class="hv-window" d="M22 170h104M214 170h104M22 78h104M214 78h104M22 340h104" />
      <path class="hv-window" d="M198 247v20M198 296v20" />
    </g>
  );
}
