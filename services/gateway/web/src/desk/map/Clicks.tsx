import type { MapMouseEvent } from "maplibre-gl";
import { useRef, useState } from "preact/hooks";
import { Failure } from "../../ui/Loaded";
import { useMap, useMapEvent } from "./layers";
import { Hint, regionAt } from "./RegionLayers";
import { featureAt, inspected, opacityPercent } from "./result";
import { selectedRegion, shownEvidence } from "./state";

/** A click inspects what was found there. Failing that it closes the card, or selects a region. */
export function Clicks() {
  const map = useMap();
  const [state, setState] = useState<{ busy?: boolean; error?: Error }>({});
  const latest = useRef<MapMouseEvent>(null);
  const evidence = opacityPercent.value > 0 ? shownEvidence.value : null;

  useMapEvent("click", async (click) => {
    latest.current = click;
    const region = regionAt(map, click.point);
    setState({ busy: Boolean(evidence) });
    try {
      const feature = evidence && (await featureAt(evidence, map, click));
      if (latest.current !== click) return;
      setState({});
      if (evidence && evidence.id !== shownEvidence.value?.id) return;
      if (feature || inspected.value) inspected.value = feature;
      else selectedRegion.value = region ? { id: region.id, name: region.name } : null;
    } catch (error) {
      if (latest.current === click) setState({ error: error as Error });
    }
  });

  const measuredId = evidence?.inputs.measurement.region_id;
  return (
    <>
      <Hint
        at={(point) => {
          const region = regionAt(map, point);
          return region?.id === measuredId ? undefined : region?.name;
        }}
      />
      {state.busy && (
        <div class="map-loading" role="progressbar" aria-label="Finding the feature" />
      )}
      <div class="map-notice">
        <Failure error={state.error} />
      </div>
    </>
  );
}
