import type { Feature, Geometry, Polygon } from "geojson";
import { PenLine } from "lucide-preact";
import type { Point } from "maplibre-gl";
import { useMemo, useState } from "preact/hooks";
import { useLoad } from "../../ui/useLoad";
import { Canvas } from "./Canvas";
import { type Bounds, boundsOf } from "./geometry";
import { INK, useLayers, useMap, useMapEvent } from "./layers";
import { Drawing } from "./NewRegion";
import { OWN_COLOUR, Pins } from "./Pins";
import { Hint } from "./RegionLayers";
import { clearBackdrop } from "./reads";
import { SceneCaption, SceneLayer } from "./SceneLayer";

export type Outline = Feature<Geometry, { id: string; name: string; colour?: string }>;

interface Props {
  features: Outline[];
  onPick?: (id: string) => void;
  onDrawn?: (outline: Polygon) => void;
}

/** Named points and outlines, on a stored scene if one meets them. It fills its parent. */
export function OutlineMap({ features, onPick, onDrawn }: Props) {
  const [drawing, setDrawing] = useState(false);
  const bounds = boundsOf(features.map(({ geometry }) => geometry));
  const frame = useMemo(() => bounds, [bounds?.join()]);
  return (
    <section class="map" aria-label="Map">
      <Canvas frame={frame} closestZoom={16.5} inPage>
        {frame && <Scenery bounds={frame} />}
        <Outlines features={features} />
        {onPick && !drawing && <Picking onPick={onPick} />}
        {onDrawn && (
          <div class="map-side">
            <div class="map-tools map-card">
              <button type="button" aria-expanded={drawing} onClick={() => setDrawing(!drawing)}>
                <PenLine size={17} />
                Draw the outline
              </button>
            </div>
          </div>
        )}
        {drawing && (
          <Drawing
            onCancel={() => setDrawing(false)}
            onDrawn={(outline) => {
              setDrawing(false);
              onDrawn?.(outline);
            }}
          />
        )}
      </Canvas>
    </section>
  );
}

function Scenery({ bounds }: { bounds: Bounds }) {
  const scene = useLoad(() => clearBackdrop({ box: bounds.join() }), [bounds]).data;
  if (!scene) return null;
  return (
    <>
      <SceneLayer slot="scene" scene={scene} />
      <SceneCaption scene={scene} />
    </>
  );
}

function Outlines({ features }: { features: Outline[] }) {
  const data = { type: "FeatureCollection", features } as const;
  useLayers("outlines", "shapes", { type: "geojson", data }, [
    { type: "fill", paint: { "fill-color": OWN_COLOUR, "fill-opacity": 0.25 } },
    { type: "line", paint: { "line-color": INK.line, "line-width": 4, "line-opacity": 0.7 } },
    { type: "line", paint: { "line-color": OWN_COLOUR, "line-width": 2 } },
  ]);
  const places = features.flatMap(({ geometry, properties }) => {
    const bounds = boundsOf([geometry]);
    return bounds ? [{ ...properties, bounds }] : [];
  });
  return <Pins places={places} />;
}

function Picking({ onPick }: { onPick: (id: string) => void }) {
  const map = useMap();
  const at = (point: Point) => {
    const [found] = map.queryRenderedFeatures(point, { layers: ["pins:0", "shapes:0"] });
    return found?.properties as Outline["properties"] | undefined;
  };
  useMapEvent("click", ({ point }) => {
    const found = at(point);
    if (found) onPick(found.id);
  });
  return <Hint at={(point) => at(point)?.name} />;
}
