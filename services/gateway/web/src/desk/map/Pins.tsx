import type { Feature } from "geojson";
import type { ExpressionSpecification } from "maplibre-gl";
import { type Bounds, middleOf } from "./geometry";
import { INK, useLayers } from "./layers";

export const OWN_COLOUR: ExpressionSpecification = ["coalesce", ["get", "colour"], INK.chosen];

/** A named dot on each place, which from afar may be smaller than a pixel. */
export function Pins({ places }: { places: { name: string; bounds: Bounds; colour?: string }[] }) {
  const features = places.map(
    ({ bounds, ...properties }): Feature => ({
      type: "Feature",
      properties,
      geometry: { type: "Point", coordinates: middleOf(bounds) },
    }),
  );
  useLayers(
    "selection",
    "pins",
    { type: "geojson", data: { type: "FeatureCollection", features } },
    [
      {
        type: "circle",
        paint: {
          "circle-radius": 6,
          "circle-color": OWN_COLOUR,
          "circle-stroke-color": INK.line,
          "circle-stroke-width": 1.5,
        },
      },
      {
        type: "symbol",
        layout: {
          "text-field": ["get", "name"],
          "text-font": ["system-ui", "sans-serif"],
          "text-size": 13,
          "text-anchor": "top",
          "text-offset": [0, 0.8],
        },
        paint: { "text-color": INK.line, "text-halo-color": INK.shade, "text-halo-width": 1.2 },
      },
    ],
  );
  return null;
}
