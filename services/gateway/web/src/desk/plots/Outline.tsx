import type { Geometry } from "geojson";
import { MapPinOff } from "lucide-preact";
import { useState } from "preact/hooks";
import { api, body, type Schema } from "../../api/client";
import { FormDialog } from "../../ui/Dialog";
import { Empty, Loaded } from "../../ui/Loaded";
import { lazy } from "../../ui/lazy";
import { toast } from "../../ui/Toasts";
import { useLoad } from "../../ui/useLoad";
import type { Outline as Shape } from "../map/OutlineMap";
import { Section } from "../parts/Layout";
import { Opens } from "../parts/Opens";

type Plot = Schema<"PublicPlot">;

export const OutlineMap = lazy(async () => (await import("../map/OutlineMap")).OutlineMap);

/** Those of the plots whose place is known. */
export const shapesOf = (plots: Pick<Plot, "id" | "name" | "geometry">[]): Shape[] =>
  plots.flatMap(({ id, name, geometry }) =>
    geometry
      ? { type: "Feature", geometry: geometry as unknown as Geometry, properties: { id, name } }
      : [],
  );

interface Props {
  plot: Plot;
  onSaved: () => void;
}

export function Outline({ plot, onSaved }: Props) {
  const draw = (
    <Opens
      class="quiet"
      dialog={(close) => <DrawOutline plot={plot} onSaved={onSaved} onClose={close} />}
    >
      {plot.geometry && plot.geometry.type !== "Point" ? "Redraw it" : "Draw it"}
    </Opens>
  );
  return (
    <Section title="Outline" aside={draw}>
      {plot.geometry ? (
        <div class="part-map">
          <OutlineMap features={shapesOf([plot])} />
        </div>
      ) : (
        <Empty icon={MapPinOff} title="Not on the map yet">
          With an outline, Fieldnote can follow the crop by satellite.
        </Empty>
      )}
    </Section>
  );
}

function DrawOutline({ plot, onSaved, onClose }: Props & { onClose: () => void }) {
  const start = useLoad(async () => shapesOf([plot.geometry ? plot : await villageOf(plot)]));
  const [geometry, setGeometry] = useState<Plot["geometry"]>(null);
  async function save() {
    if (!geometry) throw new Error("Draw the outline first.");
    await api.PATCH("/v1/plots/{plot_id}", {
      params: { path: { plot_id: plot.id } },
      body: { geometry },
    });
    toast("The outline is saved.");
    onSaved();
  }
  return (
    <FormDialog
      class="plots-drawing"
      title={`Outline of ${plot.name}`}
      verb="Save"
      onSubmit={save}
      onClose={onClose}
    >
      <Loaded of={start}>
        {(places) => (
          <div class="part-map">
            <OutlineMap
              features={geometry ? shapesOf([{ ...plot, geometry }]) : places}
              onDrawn={(drawn) => setGeometry({ ...drawn })}
            />
          </div>
        )}
      </Loaded>
    </FormDialog>
  );
}

/** A plot that lies nowhere yet is looked for from its village. */
async function villageOf({ village_id }: Plot) {
  const params = { path: { village_id } };
  const { id, name, location: at } = await body(api.GET("/v1/villages/{village_id}", { params }));
  return {
    id,
    name,
    geometry: at ? { type: "Point", coordinates: [at.longitude, at.latitude] } : null,
  };
}
