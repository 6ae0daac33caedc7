import type { ExpressionSpecification, MapLibreMap, Point, SourceSpecification } from "maplibre-gl";
import { useState } from "preact/hooks";
import { absolute, cased, INK, type Look, useLayers, useMap, useMapEvent } from "./layers";
import { regionChanges, selectedRegion } from "./state";

interface Named {
  id: string;
  name: string;
  area_ha: number;
}

const CLICKABLE: Look = { type: "fill", paint: { "fill-opacity": 0 } };

/** Lines fade as their compartments shrink on the screen, or they would hide what lies under. */
const FADING = [
  "interpolate",
  ["linear"],
  ["zoom"],
  ...[8, 10, 12, 14, 16].flatMap((zoom) => [
    zoom,
    ["min", 0.7, ["+", 0.08, ["*", 2 ** zoom / 50_000, ["sqrt", ["get", "area_ha"]]]]],
  ]),
] as ExpressionSpecification;

const fetched = (path: string): SourceSpecification => ({
  type: "geojson",
  data: absolute(`/v1/regions/${path}`),
});

/** The smallest, so that a region within another can be chosen. */
export function regionAt(map: MapLibreMap, point: Point): Named | undefined {
  const layers = ["regions:0", "compartments:0"].filter((id) => map.getLayer(id));
  const found = map
    .queryRenderedFeatures(point, { layers })
    .map((each) => each.properties as Named);
  return found.sort((one, other) => one.area_ha - other.area_ha)[0];
}

interface Props {
  /** The region whose compartments show. Those of all regions would be too many. */
  dividedId?: string | null;
  /** The region of the shown result, which may be unlisted. */
  measuredId?: string | null;
}

export function RegionLayers({ dividedId, measuredId }: Props) {
  const outline = (id?: string | null) => (id ? fetched(`${id}/geometry.geojson`) : null);
  const listed = fetched(`outlines.geojson#${regionChanges.value}`);
  const compartments = dividedId ? fetched(`outlines.geojson?parent_id=${dividedId}`) : null;
  useLayers("compartments", "compartments", compartments, [
    CLICKABLE,
    {
      type: "line",
      paint: { "line-color": INK.line, "line-opacity": FADING, "line-width": 0.8 },
    },
  ]);
  useLayers("outlines", "regions", listed, [CLICKABLE, ...cased(INK.line, 1.2, 0.8)]);
  useLayers("outlines", "measured", outline(measuredId), cased(INK.line, 1.5));
  useLayers("selection", "selected", outline(selectedRegion.value?.id), cased(INK.chosen, 2.5));
  return null;
}

/** Names what a click would choose. */
export function Hint({ at }: { at: (point: Point) => string | undefined }) {
  const map = useMap();
  const [hint, setHint] = useState<{ name: string; point: Point }>();
  function show(point?: Point) {
    const name = point && !map.isMoving() ? at(point) : undefined;
    map.getCanvas().style.cursor = name ? "pointer" : "";
    setHint(point && name ? { name, point } : undefined);
  }
  useMapEvent("mousemove", (event) => show(event.point));
  useMapEvent("mouseout", () => show());
  if (!hint) return null;
  return (
    <p class="map-hint" style={{ left: `${hint.point.x}px`, top: `${hint.point.y}px` }}>
      {hint.name}
    </p>
  );
}
