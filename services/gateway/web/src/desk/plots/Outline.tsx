import type { Geometry, Polygon } from "geojson";
import { MapPinOff } from "lucide-preact";
import { useState } from "preact/hooks";
import { api, body, type Schema } from "../../api/client";
import { Empty, Failure } from "../../ui/Loaded";
import { lazy } from "../../ui/lazy";
import { toast } from "../../ui/Toasts";
import { useAction } from "../../ui/useAction";
import { useLoad } from "../../ui/useLoad";
import type { Outline as Shape } from "../map/OutlineMap";
import { Section } from "../parts/Layout";

type Plot = Schema<"PublicPlot">;

export const OutlineMap = lazy(async () => (await import("../map/OutlineMap")).OutlineMap);

/** Those of the plots whose place is known. */
export const shapesOf = (plots: Pick<Plot, "id" | "name" | "geometry">[]): Shape[] =>
  plots.flatMap(({ id, name, geometry }) =>
    geometry
      ? { type: "Feature", geometry: geometry as unknown as Geometry, properties: { id, name } }
      : [],
  );

export function Outline({ plot, onSaved }: { plot: Plot; onSaved: () => void }) {
  const [wanted, setWanted] = useState(false);
  const save = useAction(async (outline: Polygon) => {
    const params = { path: { plot_id: plot.id } };
    await api.PATCH("/v1/plots/{plot_id}", { params, body: { geometry: { ...outline } } });
    toast("The outline is saved.");
    onSaved();
  });
  return (
    <Section title="Outline">
      {plot.geometry || wanted ? (
        <Place plot={plot} onDrawn={save.run} />
      ) : (
        <Empty icon={MapPinOff} title="Not on the map yet">
          With an outline, Fieldnote can follow the crop by satellite.
          <button type="button" onClick={() => setWanted(true)}>
            Open the map
          </button>
        </Empty>
      )}
      <Failure error={save.error} />
    </Section>
  );
}

/** A plot that lies nowhere yet is looked for from its village. */
function Place({ plot, onDrawn }: { plot: Plot; onDrawn: (outline: Polygon) => void }) {
  const village = useLoad(async () => {
    if (plot.geometry) return [];
    const params = { path: { village_id: plot.village_id } };
    const { id, name, location: at } = await body(api.GET("/v1/villages/{village_id}", { params }));
    return shapesOf([
      {
        id,
        name,
        geometry: at ? { type: "Point", coordinates: [at.longitude, at.latitude] } : null,
      },
    ]);
  });
  return (
    <div class="part-map">
      <OutlineMap
        features={plot.geometry ? shapesOf([plot]) : (village.data ?? [])}
        onDrawn={onDrawn}
      />
    </div>
  );
}
