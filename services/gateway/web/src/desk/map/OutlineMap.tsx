import type { Feature, Geometry, Polygon } from "geojson";

export type Outline = Feature<Geometry, { id: string; name: string; colour?: string }>;

interface Props {
  features: Outline[];
  onPick?: (id: string) => void;
  onDrawn?: (outline: Polygon) => void;
}

export function OutlineMap(_: Props) {
  return <section aria-label="Map" />;
}
