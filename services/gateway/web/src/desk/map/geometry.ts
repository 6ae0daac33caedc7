import type { Geometry, MultiLineString, Polygon, Position } from "geojson";

/** West, south, east, north. West exceeds east across the antimeridian. */
export type Bounds = [number, number, number, number];

const EQUATOR_M = 40_075_017;
const LAST_LATITUDE = 85;

/** With an east of over 180 where it must be, as MapLibre wants. */
export const unwrapped = ([west, south, east, north]: Bounds): Bounds => [
  west,
  south,
  east < west ? east + 360 : east,
  north,
];

export function meet(one: Bounds, other: Bounds): boolean {
  const [[w1, s1, e1, n1], [w2, s2, e2, n2]] = [unwrapped(one), unwrapped(other)];
  const sideBySide = [-360, 0, 360].some((turn) => w1 <= e2 + turn && w2 + turn <= e1);
  return sideBySide && s1 <= n2 && s2 <= n1;
}

export function boxOf(bounds: Bounds): Polygon {
  const [west, south, east, north] = unwrapped(bounds);
  const ring = [west, east, east, west, west].map((x, at) => [x, at % 4 < 2 ? south : north]);
  return { type: "Polygon", coordinates: [ring] };
}

function positionsOf(geometry: Geometry): Position[] {
  if (geometry.type === "GeometryCollection") return geometry.geometries.flatMap(positionsOf);
  const flatten = (nested: unknown[]): Position[] =>
    typeof nested[0] === "number" ? [nested as Position] : (nested as unknown[][]).flatMap(flatten);
  return flatten(geometry.coordinates);
}

export function boundsOf(geometries: Geometry[]): Bounds | null {
  let bounds: Bounds | null = null;
  for (const [x = 0, y = 0] of geometries.flatMap(positionsOf)) {
    const [west, south, east, north]: Bounds = bounds ?? [x, y, x, y];
    bounds = [Math.min(west, x), Math.min(south, y), Math.max(east, x), Math.max(north, y)];
  }
  return bounds;
}

export function middleOf(bounds: Bounds): [number, number] {
  const [west, south, east, north] = unwrapped(bounds);
  return [(west + east) / 2, (south + north) / 2];
}

/** The first zoom at which a tile's pixels are no larger than those of a scene. */
export function nativeZoom(resolutionM: number, bounds: Bounds): number {
  const parallelM = EQUATOR_M * Math.cos((middleOf(bounds)[1] * Math.PI) / 180);
  return Math.ceil(Math.log2(parallelM / 256 / resolutionM));
}

/** Meridians and parallels at round degrees, over a view and as far again on each side. */
export function graticule([west, south, east, north]: Bounds): MultiLineString {
  const span = Math.max(east - west, north - south);
  const power = 10 ** Math.floor(Math.log10(span / 10));
  const step = Math.min(30, power * ([1, 2, 5].find((each) => each * power >= span / 10) ?? 10));
  const steps = (from: number, to: number) => {
    const first = Math.ceil(from / step);
    return Array.from(
      { length: Math.floor(to / step) - first + 1 },
      (_, at) => (first + at) * step,
    );
  };
  // More than one turn of the Earth would be drawn twice.
  const [left, right] = span < 120 ? [west - span, east + span] : [-180, 180];
  const bottom = Math.max(south - span, -LAST_LATITUDE);
  const top = Math.min(north + span, LAST_LATITUDE);
  const meridians = steps(left, right).map((x) => [bottom, top].map((y) => [x, y]));
  const parallels = steps(bottom, top).map((y) => [left, right].map((x) => [x, y]));
  return { type: "MultiLineString", coordinates: [...meridians, ...parallels] };
}
