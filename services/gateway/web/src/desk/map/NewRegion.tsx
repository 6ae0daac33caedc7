import type { Polygon } from "geojson";
import { useState } from "preact/hooks";
import { api, body } from "../../api/client";
import { FormDialog } from "../../ui/Dialog";
import { lazy } from "../../ui/lazy";
import { regionChanges, selectedRegion } from "./state";

export const Drawing = lazy(async () => (await import("./Drawing")).Drawing);

/** Draws a region, asks for its name, and selects it. */
export function NewRegion({ onEnd }: { onEnd: () => void }) {
  const [outline, setOutline] = useState<Polygon>();
  async function save(fields: FormData) {
    const region = { name: String(fields.get("name")), geometry: { ...outline } };
    const { id, name } = await body(api.POST("/v1/regions", { body: region }));
    regionChanges.value++;
    selectedRegion.value = { id, name };
  }
  return (
    <>
      <Drawing onDrawn={setOutline} onCancel={onEnd} />
      {outline && (
        <FormDialog title="Name this region" verb="Save region" onSubmit={save} onClose={onEnd}>
          <label>
            Name
            <input name="name" required maxLength={200} autofocus autocomplete="off" />
          </label>
          <p class="muted small">Use the name in a question, or ask while it is selected.</p>
        </FormDialog>
      )}
    </>
  );
}
