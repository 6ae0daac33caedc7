import type { Geometry } from "geojson";
import { useLayoutEffect } from "preact/hooks";
import { cased, INK, useLayers, useMap } from "./layers";
import { inspected, opacityPercent } from "./result";
import { tiled } from "./SceneLayer";
import type { ImageryEvidence } from "./state";

/** The overlay, and an outline round the feature that is being inspected. */
export function ResultLayers({ evidence }: { evidence: ImageryEvidence }) {
  const map = useMap();
  const { links, bounds, inputs } = evidence;
  useLayers("overlay", "overlay", tiled(links.tiles as string, bounds, inputs.grid.resolution_m), [
    { type: "raster", paint: { "raster-fade-duration": 0 } },
  ]);
  const opacity = opacityPercent.value / 100;
  useLayoutEffect(() => {
    map.setPaintProperty("overlay:0", "raster-opacity", opacity);
  }, [opacity, evidence.id]);

  const data = inspected.value?.geometry as Geometry | undefined;
  useLayers("feature", "feature", data ? { type: "geojson", data } : null, [
    ...cased(INK.line, 2.5),
    {
      type: "circle",
      filter: ["==", ["geometry-type"], "Point"],
      paint: {
        "circle-radius": 9,
        "circle-opacity": 0,
        "circle-stroke-color": INK.line,
        "circle-stroke-width": 2.5,
      },
    },
  ]);
  return null;
}
