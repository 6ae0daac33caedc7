import { Satellite } from "lucide-preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { Empty } from "../../ui/Loaded";
import { useLoad } from "../../ui/useLoad";
import { Canvas } from "./Canvas";
import { Clicks } from "./Clicks";
import { FeatureCard } from "./FeatureCard";
import { type Bounds, meet, nativeZoom } from "./geometry";
import { Imagery } from "./Imagery";
import { Legend } from "./Legend";
import { NewRegion } from "./NewRegion";
import { Pins } from "./Pins";
import { RegionLayers } from "./RegionLayers";
import { RegionList } from "./RegionList";
import { ResultLayers } from "./ResultLayers";
import { type EvidenceMap, mapOf, type Scene } from "./reads";
import { inspected } from "./result";
import { SceneList } from "./SceneList";
import { frame, framed, shownEvidence, shownScene } from "./state";
import { type Tool, Tools } from "./Tools";
import { useCatalogue } from "./useCatalogue";

/** Any closer than a few times its sharpest scene, and a small place would be framed on a blur. */
function closestZoom(bounds: Bounds | null, scenes: Scene[] = []): number | undefined {
  if (!bounds) return undefined;
  const sizes = scenes.filter((each) => meet(each.bounds, bounds)).map((each) => each.resolution_m);
  return sizes.length ? nativeZoom(Math.min(...sizes), bounds) + 2.5 : undefined;
}

/** On a wide map the legend stands beside what is framed, and on a narrow one over a corner. */
const padding = (width: number) => ({
  top: 72,
  right: 60,
  bottom: 44,
  left: width > 1150 ? 310 : 60,
});

/** The sides of a comparison, unless they are all one place. */
function placesOf(shown?: EvidenceMap) {
  const sides = shown?.sides ?? [];
  return new Set(sides.map(({ bounds }) => bounds.join())).size === sides.length ? sides : [];
}

export function MapPane() {
  const [tool, setTool] = useState<Tool>(null);
  const evidence = shownEvidence.value;
  const shown = useLoad(async () => (evidence ? mapOf(evidence.id) : undefined), [evidence?.id]);
  useLayoutEffect(() => {
    inspected.value = null;
    if (!evidence) return;
    shownScene.value = null;
    frame(evidence.bounds);
  }, [evidence]);

  const { scenes, selected, place, isEmpty } = useCatalogue();
  const measuredId = evidence?.inputs.measurement.region_id;
  const ofSelected = selected && (selected.zone_count ? selected.id : selected.parent_id);
  // A result's footprints would only clutter it.
  const footprints = tool === "scenes" || !evidence ? scenes.data : [];

  return (
    <section class="map" aria-label="Map">
      <div class="map-side">
        <Tools tool={tool} onTool={setTool}>
          {tool === "regions" ? (
            <RegionList selected={selected} />
          ) : (
            tool === "scenes" && <SceneList scenes={scenes} />
          )}
        </Tools>
        {evidence && <Legend evidence={evidence} shown={shown} />}
      </div>
      <Canvas
        frame={framed.value}
        home={evidence?.bounds}
        padding={padding}
        closestZoom={closestZoom(framed.value, scenes.data)}
      >
        <Imagery
          result={shown.data}
          place={evidence ? shown.data && selected : place}
          scenes={footprints ?? []}
        />
        <RegionLayers
          measuredId={measuredId}
          dividedId={evidence?.kind === "zonal" ? measuredId : ofSelected}
        />
        <Pins places={placesOf(shown.data)} />
        {evidence && <ResultLayers evidence={evidence} />}
        {tool === "draw" ? <NewRegion onEnd={() => setTool(null)} /> : <Clicks />}
        {isEmpty && !evidence && !tool && (
          <div class="map-message">
            <Empty icon={Satellite} title="Drop scenes and regions here">
              GeoTIFF, JPEG 2000, Sentinel-2 and Landsat products; GeoJSON, KML, GeoPackage and
              shapefiles.
            </Empty>
          </div>
        )}
      </Canvas>
      <div aria-live="polite">{inspected.value && <FeatureCard feature={inspected.value} />}</div>
    </section>
  );
}
