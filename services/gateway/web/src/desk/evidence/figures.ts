/** Evidence's measures as people read them. A measure's name tells its unit. */

import type { Schema } from "../../api/client";
import { number, rupees, sentenceCase } from "../../ui/format";
import type { ImageryEvidence } from "../map/state";
import { type Evidence, isImagery } from "./kinds";

type Reading = Schema<"Interpretation">;
type AreaUnit = NonNullable<Reading["unit"]>;

export interface Figure {
  measure: string;
  label: string;
  value: string;
  unit: string;
}

const PER_HECTARE: Record<AreaUnit, [number, string]> = {
  hectares: [1, "ha"],
  acres: [1 / 0.40468564224, "acres"],
  square_kilometres: [0.01, "km²"],
  square_metres: [10_000, "m²"],
};
const FRACTIONS = ["confidence", "mean_confidence", "seen"];
const LABELS: Record<string, string> = {
  valid_ha: "Seen",
  valid_pixels: "Pixels seen",
  unseen_percent: "Not seen",
  area_percent: "Share of area seen",
  mean: "Mean index",
  mean_before: "Mean index before",
  mean_after: "Mean index after",
  zones_with_any: "Zones with any",
  age_days: "Days old",
  no_change_right: "Right by “no change”",
  failing: "Groups failing",
  treatments_cited: "Sprays cited",
  waiting_days: "Days to harvest, at least",
  mean_latest: "Latest NDVI",
  mean_earlier: "NDVI earlier",
  mean_last_season: "NDVI last season",
  mean_village: "NDVI of neighbours",
};
/** Beside the area that they belong to, these need no longer name. */
const BRIEF: [RegExp, string][] = [
  [/_percent$/, "Of the area seen"],
  [/_patches$/, "Patches"],
];
const BY_SECTOR = /_(north|south|east|west|centre)(_ha)?$/;

/** A small figure keeps its first digits, so that it never reads as nothing. */
const digits = (value: number) =>
  value && Math.abs(value) < 0.1 ? number(Number(value.toPrecision(2)), 8) : number(value);

export function figureOf(measure: string, value: number, areas: AreaUnit = "hectares"): Figure {
  const label = LABELS[measure] ?? sentenceCase(measure.replace(/_ha$/, ""));
  const shown = (value: string, unit = "") => ({ measure, label, value, unit });
  const [factor, unit] = PER_HECTARE[areas];
  if (measure.endsWith("_ha")) return shown(digits(value * factor), unit);
  if (measure.includes("percent")) return shown(number(value), "%");
  if (FRACTIONS.includes(measure)) return shown(number(100 * value, 0), "%");
  return shown(measure === "price" ? rupees(value) : digits(value));
}

export const written = ({ value, unit }: Figure) =>
  unit === "%" ? `${value}%` : `${value} ${unit}`.trim();

/** Every measure by name, with those for each ninth of the map apart. */
export function measuresOf({ measures }: Pick<Evidence, "measures">) {
  const figures = Object.entries(measures)
    .map(([measure, value]) => figureOf(measure, value))
    .sort((one, other) => one.label.localeCompare(other.label));
  return {
    main: figures.filter(({ measure }) => !BY_SECTOR.test(measure)),
    bySector: figures.filter(({ measure }) => BY_SECTOR.test(measure)),
  };
}

const HEADLINES: Record<string, string[]> = {
  belief: ["confidence", "sources"],
  track_record: ["scored", "right", "pending"],
  prices: ["price", "age_days", "mandis"],
  village_view: ["failing", "villages"],
  crop_report: ["mean_latest", "mean_earlier", "mean_last_season", "mean_village"],
  verdict: ["price", "treatments_cited", "waiting_days"],
};

/** The few figures that answer the question, which `reading` tells. */
export function headlineOf(evidence: Evidence, reading?: Reading | null): Figure[] {
  // The crop report beside it has the figures that were asked for.
  if (reading?.task === "crop_trend" && isImagery(evidence)) return [];
  const areas = reading?.unit ?? undefined;
  const names = isImagery(evidence)
    ? leading(evidence, reading?.direction)
    : (HEADLINES[evidence.kind ?? ""] ?? []);
  const sides = isImagery(evidence) ? (evidence.comparison?.standings ?? []) : [];
  return names.flatMap((name, place) => {
    const value = evidence.measures[name];
    if (value === undefined) return [];
    const figure = figureOf(name, value, areas);
    if (evidence.kind === "landcover") figure.label = sentenceCase(name.replace("_percent", ""));
    else if (/^(first|second)_/.test(name)) figure.label = sentenceCase(sides[place]?.name ?? name);
    else if (name === "price" && "prices" in evidence)
      figure.label = `At ${evidence.prices?.[0]?.series.market ?? "the first mandi"}`;
    else figure.label = BRIEF.find(([ending]) => ending.test(name))?.[1] ?? figure.label;
    return [figure];
  });
}

function leading(evidence: ImageryEvidence, direction?: Reading["direction"]): string[] {
  const has = (name: string) => name in evidence.measures;
  const extent = (name: string) => [`${name}_ha`, `${name}_percent`, `${name}_patches`];
  if (evidence.kind === "compare") {
    const by = evidence.comparison?.ranked_by ?? "area_ha";
    const shared = evidence.measures.both_seen_ha ? ["overlap_ha"] : [];
    return has(`first_${by}`) ? [`first_${by}`, `second_${by}`, ...shared] : [];
  }
  if (evidence.kind === "landcover") {
    const largest = classesOf(evidence).slice(0, 3);
    return largest.map(({ name }) => `${name}_percent`);
  }
  if (evidence.kind === "zonal") {
    const extents = [`${direction ?? "area"}_ha`, "changed_ha", "count"];
    return ["zones", "zones_with_any", ...extents.filter(has).slice(0, 1)];
  }
  if (has("new_count")) return ["new_count", "gone_count", "changed_ha"];
  if (has("count")) return ["count", "mean_confidence"];
  if (has("changed_ha")) return extent("changed");
  if (has("area_ha")) return ["area_ha", "area_percent", "mean"];
  if (direction || !has("increase_ha")) return extent(direction ?? "decrease");
  return ["decrease_ha", "increase_ha", "mean_after"];
}

/** Those that were found, the largest first. */
export const classesOf = ({ legend }: ImageryEvidence) =>
  legend
    .map((each) => ({ ...each, area_ha: each.area_ha ?? 0 }))
    .filter((each) => each.area_ha > 0)
    .sort((one, other) => other.area_ha - one.area_ha);
