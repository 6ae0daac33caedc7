import { X } from "lucide-preact";
import { useId, useState } from "preact/hooks";
import type { Schema } from "../../api/client";
import { number } from "../../ui/format";
import { Loaded } from "../../ui/Loaded";
import { type Load, useLoad } from "../../ui/useLoad";
import type { Bounds } from "./geometry";
import { type EvidenceMap, type Found, featuresOf } from "./reads";
import { areaOf, hasFeatures, inspected, opacityPercent, swiping } from "./result";
import { Sides } from "./Sides";
import { frame, type ImageryEvidence, shownEvidence, shownScene } from "./state";

interface Props {
  evidence: ImageryEvidence;
  shown: Load<EvidenceMap | undefined>;
}

export function Legend({ evidence, shown }: Props) {
  return (
    <section class="map-legend map-card" aria-label="Legend">
      <Loaded of={shown as Load<EvidenceMap>}>
        {({ title, place, legend, before, backdrops, sides }) => (
          <>
            <CardHeading
              title={title}
              closing="Take the result off the map"
              onClose={() => (shownEvidence.value = null)}
            />
            {place && <p class="muted">{place}</p>}
            <ul class="map-classes">
              {onTheMap(legend).map((entry) => (
                <li key={entry.label}>
                  <i style={{ background: `rgb(${entry.colour.slice(0, 3).join()})` }} />
                  <span>{entry.label}</span>
                  <span class="figure">{amountOf(entry)}</span>
                </li>
              ))}
            </ul>
            <Sides evidenceId={evidence.id} own={sides ?? []} apart={backdrops.length > 1} />
            <div class="map-options">
              <Opacity />
              {before && (
                <label>
                  <input
                    type="checkbox"
                    checked={swiping.value && !shownScene.value}
                    onChange={(event) => {
                      swiping.value = event.currentTarget.checked;
                      shownScene.value = null;
                    }}
                  />
                  Before and after
                </label>
              )}
              {backdrops[0] && !shownScene.value && <p class="muted">{backdrops[0].colours}</p>}
            </div>
            {hasFeatures(evidence) && (
              <Largest
                key={evidence.id}
                evidence={evidence}
                ofObjects={legend.some((each) => each.count != null)}
              />
            )}
          </>
        )}
      </Loaded>
    </section>
  );
}

export function CardHeading(props: { title: string; closing: string; onClose: () => void }) {
  return (
    <div class="map-heading">
      <h2>{props.title}</h2>
      <button
        type="button"
        class="quiet"
        aria-label={props.closing}
        title={props.closing}
        onClick={props.onClose}
      >
        <X size={16} />
      </button>
    </div>
  );
}

/** Classes that were not found are left out, unless none was. */
function onTheMap(legend: Schema<"LegendEntry">[]): Schema<"LegendEntry">[] {
  return legend.some(({ area_ha }) => area_ha)
    ? legend.filter(({ area_ha }) => area_ha !== 0)
    : legend;
}

function amountOf({ area_ha, count, percent }: Schema<"LegendEntry">): string {
  if (percent != null) return `${number(percent, 1)}%`;
  const amounts = [count != null && number(count), area_ha != null && areaOf(area_ha)];
  return amounts.filter(Boolean).join(" · ");
}

function Opacity() {
  const id = useId();
  return (
    <div class="map-opacity">
      <label for={id}>Opacity</label>
      <input
        id={id}
        type="range"
        step={5}
        value={opacityPercent.value}
        onInput={(event) => (opacityPercent.value = event.currentTarget.valueAsNumber)}
      />
    </div>
  );
}

/** The way to a feature without a pointer. */
function Largest({ evidence, ofObjects }: { evidence: ImageryEvidence; ofObjects: boolean }) {
  const [open, setOpen] = useState(false);
  const largest = ofObjects ? "Largest objects" : "Largest patches";
  return (
    <details onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{evidence.kind === "zonal" ? "Top zones" : largest}</summary>
      {open && <Ranking evidence={evidence} />}
    </details>
  );
}

function Ranking({ evidence }: { evidence: ImageryEvidence }) {
  const largest = useLoad(() => featuresOf(evidence.id));
  function inspect(feature: Found) {
    inspected.value = feature;
    frame(withSurroundings(feature.bounds));
  }
  return (
    <Loaded of={largest}>
      {({ items, total }) => (
        <>
          <ol class="map-ranking">
            {items.map((feature) => (
              <li key={feature.number}>
                <button
                  type="button"
                  aria-pressed={inspected.value?.number === feature.number}
                  onClick={() => inspect(feature)}
                >
                  <span>{feature.label}</span>
                  <span class="figure">{headlineOf(feature)}</span>
                </button>
              </li>
            ))}
          </ol>
          <p class="muted">
            {total
              ? `${items.length} of ${number(total)}. Click any on the map.`
              : "Nothing was found."}
          </p>
        </>
      )}
    </Loaded>
  );
}

function headlineOf({ figures: { rank, area_ha } }: Found): string {
  if (rank) return `Rank ${number(rank)}`;
  return area_ha ? areaOf(area_ha) : "";
}

function withSurroundings([west, south, east, north]: Bounds): Bounds {
  const margin = Math.min(0.6 * (north - south), 1);
  return [west - margin, south - margin, east + margin, north + margin];
}
