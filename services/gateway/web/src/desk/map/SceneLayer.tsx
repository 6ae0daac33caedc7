import type { RasterSourceSpecification } from "maplibre-gl";
import { day } from "../../ui/format";
import { type Bounds, nativeZoom } from "./geometry";
import { absolute, type Slot, useLayers } from "./layers";
import type { Backdrop } from "./reads";

/** Beyond this many zooms past a raster's own pixels, enlarging its tiles is as good. */
const ZOOMS_BEYOND = 4;

export const dateOf = ({ date }: Backdrop) => (date.length === 10 ? day(date) : date);

export function tiled(
  path: string,
  bounds: Bounds,
  resolutionM: number,
): RasterSourceSpecification {
  return {
    type: "raster",
    tiles: [absolute(path)],
    tileSize: 256,
    maxzoom: Math.min(22, nativeZoom(resolutionM, bounds) + ZOOMS_BEYOND),
    // MapLibre takes no bounds that cross the antimeridian.
    ...(bounds[0] < bounds[2] && { bounds }),
  };
}

export function SceneLayer({ slot, scene }: { slot: Slot; scene: Backdrop }) {
  const beside = scene.beside_id ? `?beside=${scene.beside_id}` : "";
  const path = `/v1/scenes/${scene.scene_id}/tiles/{z}/{x}/{y}.webp${beside}`;
  useLayers(slot, `${slot}-${scene.scene_id}`, tiled(path, scene.bounds, scene.resolution_m), [
    { type: "raster", paint: { "raster-fade-duration": 0 } },
  ]);
  return null;
}

/** Says which picture is being looked at. */
export const SceneCaption = ({ scene }: { scene: Backdrop }) => (
  <p class="map-date map-caption">
    <strong>{dateOf(scene)}</strong> {scene.colours}
  </p>
);
