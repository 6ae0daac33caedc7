import type { Polygon } from "geojson";
import { useEffect, useRef, useState } from "preact/hooks";
import { TerraDraw, TerraDrawPolygonMode, TerraDrawRectangleMode } from "terra-draw";
import { TerraDrawMapLibreGLAdapter } from "terra-draw-maplibre-gl-adapter";
import { type Bounds, boxOf } from "./geometry";
import { isAlive, useMap } from "./layers";

const SUN = "#f2c14e";
const STYLES = { fillColor: SUN, fillOpacity: 0.2, outlineColor: SUN, outlineWidth: 2 } as const;
const SHAPES = {
  polygon: { label: "Outline", help: "Click each corner, then the first one again." },
  rectangle: { label: "Box", help: "Click one corner, then the opposite one." },
};
type Shape = keyof typeof SHAPES;

interface Props {
  onDrawn: (outline: Polygon) => void;
  onCancel: () => void;
}

export function Drawing(props: Props) {
  const map = useMap();
  const [shape, setShape] = useState<Shape>("polygon");
  const latest = useRef(props);
  latest.current = props;

  useEffect(() => {
    const corners = { closingPointColor: SUN, coordinatePointColor: SUN } as const;
    const draw = new TerraDraw({
      adapter: new TerraDrawMapLibreGLAdapter({ map, coordinatePrecision: 7 }),
      modes: [
        new TerraDrawPolygonMode({
          styles: { ...STYLES, ...corners },
          pointerDistance: 14,
          showCoordinatePoints: true,
        }),
        new TerraDrawRectangleMode({ styles: STYLES }),
      ],
    });
    draw.start();
    draw.setMode(shape);
    draw.on("finish", (id) =>
      latest.current.onDrawn(draw.getSnapshotFeature(id)?.geometry as Polygon),
    );
    const leaveOnEscape = (event: KeyboardEvent) => {
      if (event.key === "Escape" && !document.querySelector("dialog[open]"))
        latest.current.onCancel();
    };
    addEventListener("keydown", leaveOnEscape);
    return () => {
      removeEventListener("keydown", leaveOnEscape);
      if (isAlive(map)) draw.stop();
    };
  }, [map, shape]);

  const view = () => boxOf(map.getBounds().toArray().flat() as Bounds);
  return (
    <section class="map-drawing map-card" aria-label="Drawing">
      <p role="status">{SHAPES[shape].help}</p>
      <div class="row">
        {(Object.keys(SHAPES) as Shape[]).map((each) => (
          <button
            key={each}
            type="button"
            aria-pressed={each === shape}
            onClick={() => setShape(each)}
          >
            {SHAPES[each].label}
          </button>
        ))}
        <button type="button" onClick={() => props.onDrawn(view())}>
          All in view
        </button>
        <button type="button" class="quiet" onClick={props.onCancel}>
          Cancel
        </button>
      </div>
    </section>
  );
}
