import type { Feature, Geometry, Polygon } from "geojson";
import { PenLine } from "lucide-preact";
import type { ExpressionSpecification, Point } from "maplibre-gl";
import { useMemo, useState } from "preact/hooks";
import { useLoad } from "../../ui/useLoad";
import { Canvas } from "./Canvas";
import { type Bounds, boundsOf, middleOf } from "./geometry";
import { INK, useLayers, useMap, useMapEvent } from "./layers";
import { Drawing } from "./NewRegion";
import { Hint } from "./RegionLayers";
import { clearBackdrop } from "./reads";
import { SceneCaption, SceneLayer } from "./SceneLayer";

export type Outline = Feature<Geometry, { id: string; name: string; colour?: string }>;

interface Props {
  features: Outline[];
  onPick?: (id: string) => void;
  onDrawn?: (outline: Polygon) => void;
}

const COLOUR: ExpressionSpecification = ["coalesce", ["get", "colour"], INK.chosen];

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
  const collected = (each: Feature[]) =>
    ({ type: "geojson", data: { type: "FeatureCollection", features: each } }) as const;
  useLayers("outlines", "shapes", collected(features), [
    { type: "fill", paint: { "fill-color": COLOUR, "fill-opacity": 0.25 } },
    { type: "line", paint: { "line-color": INK.line, "line-width": 4, "line-opacity": 0.7 } },
    { type: "line", paint: { "line-color": COLOUR, "line-width": 2 } },
  ]);

  // From afar a field is smaller than a pixel, so each has a dot too.
  const dots = features.map((feature) => {
    const coordinates = middleOf(boundsOf([feature.geometry]) ?? [0, 0, 0, 0]);
    return { ...feature, geometry: { type: "Point" as const, coordinates } };
  });
  useLayers("selection", "dots", collected(dots), [
    {
      type: "circle",
      paint: {
        "circle-radius": 6,
        "circle-color": COLOUR,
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
  ]);
  return null;
}

function Picking({ onPick }: { onPick: (id: string) => void }) {
  const map = useMap();
  const at = (point: Point) => {
    const [found] = map.queryRenderedFeatures(point, { layers: ["dots:0", "shapes:0"] });
    return found?.properties as Outline["properties"] | undefined;
  };
  useMapEvent("click", ({ point }) => {
    const found = at(point);
    if (found) onPick(found.id);
  });
  return <Hint at={(point) => at(point)?.name} />;
}
