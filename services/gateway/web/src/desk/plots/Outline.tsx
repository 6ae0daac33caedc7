import type { Geometry, Polygon } from "geojson";
import { MapPinOff } from "lucide-preact";
import { useState } from "preact/hooks";
import { api, type Schema } from "../../api/client";
import { Empty, Failure } from "../../ui/Loaded";
import { lazy } from "../../ui/lazy";
import { toast } from "../../ui/Toasts";
import { useAction } from "../../ui/useAction";
import type { Outline as Shape } from "../map/OutlineMap";
import { Section } from "../parts/Layout";

type Plot = Schema<"PublicPlot">;

export const OutlineMap = lazy(async () => (await import("../map/OutlineMap")).OutlineMap);

/** Those of the plots whose place is known. */
export const shapesOf = (plots: Plot[]): Shape[] =>
  plots.flatMap(({ id, name, geometry }) =>
    geometry
      ? { type: "Feature", geometry: geometry as unknown as Geometry, properties: { id, name } }
      : [],
  );

export function Outline({ plot, onSaved }: { plot: Plot; onSaved: () => void }) {
  const [drawing, setDrawing] = useState(false);
  const save = useAction(async (outline: Polygon) => {
    const params = { path: { plot_id: plot.id } };
    await api.PATCH("/v1/plots/{plot_id}", { params, body: { geometry: { ...outline } } });
    setDrawing(false);
    toast("The outline is saved.");
    onSaved();
  });
  const outlined = plot.geometry && plot.geometry.type !== "Point";
  const toggle = (
    <button type="button" class="quiet" onClick={() => setDrawing(!drawing)}>
      {drawing ? "Cancel" : outlined ? "Redraw" : "Draw it"}
    </button>
  );
  return (
    <Section title="Outline" aside={toggle}>
      {plot.geometry || drawing ? (
        <div class="part-map">
          <OutlineMap features={shapesOf([plot])} onDrawn={drawing ? save.run : undefined} />
        </div>
      ) : (
        <Empty icon={MapPinOff} title="Not on the map yet">
          With an outline, Fieldnote can follow the crop by satellite.
        </Empty>
      )}
      <Failure error={save.error} />
    </Section>
  );
}
