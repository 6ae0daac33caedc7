/** What a piece of evidence was made from, as pairs of a name and a value. */

import { day, number, sentenceCase } from "../../ui/format";
import type { ImageryEvidence } from "../map/state";
import { type Evidence, isImagery } from "./kinds";

type Pair = [name: string, value: string];

export function inputsOf(evidence: Evidence): Pair[] {
  const inputs = isImagery(evidence) ? ofImagery(evidence) : evidence.inputs;
  const pairs = Object.entries(inputs).map(([name, value]): Pair => [nameOf(name), told(value)]);
  return pairs.filter(([, value]) => value);
}

function ofImagery({ inputs: { measurement, dates, grid, models = [] } }: ImageryEvidence) {
  return {
    dates,
    grid: `${number(grid.width)} × ${number(grid.height)} pixels of ${number(grid.resolution_m)} m`,
    coordinate_system: grid.crs,
    threshold: measurement.threshold || null,
    least_index: measurement.min_index > -1 ? measurement.min_index : null,
    least_patch: measurement.min_patch_ha ? `${number(measurement.min_patch_ha, 4)} ha` : null,
    models: models.map(({ name, hash }) => `${name} (${hash.slice(0, 12)})`),
    method_version: measurement.method_version,
  };
}

const nameOf = (name: string) => sentenceCase(name).replace(/ id(s?)$/, " ID$1");

function told(value: unknown): string {
  if (value === null || value === undefined) return "";
  if (typeof value === "boolean") return value ? "Yes" : "No";
  if (typeof value === "number") return number(value, 4);
  if (typeof value === "string") return /^\d{4}-\d\d-\d\d$/.test(value) ? day(value) : value;
  if (Array.isArray(value)) return value.map(told).join(", ");
  return Object.entries(value)
    .map(([name, each]) => `${nameOf(name)}: ${told(each)}`)
    .join(", ");
}
