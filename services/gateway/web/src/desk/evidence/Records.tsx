/** The rows behind a piece of evidence: its reasons, quotes, calls, prices or zones. */

import type { ComponentChildren } from "preact";
import type { Schema } from "../../api/client";
import { day, number, rupees, sentenceCase } from "../../ui/format";
import { Grid } from "../../ui/Prose";
import { MOVES, Quotes } from "../markets/beliefs";
import { type Evidence, isImagery } from "./kinds";
import { ZoneTable } from "./ZoneTable";

interface Records {
  heading: string;
  view: ComponentChildren;
}

export function recordsOf(evidence: Evidence): Records | null {
  if (isImagery(evidence)) {
    const view = <ZoneTable evidence={evidence} />;
    return evidence.kind === "zonal" ? { heading: "Every zone", view } : null;
  }
  if ("reasons" in evidence) return { heading: "Reasons", view: <Reasons check={evidence} /> };
  if ("citations" in evidence) {
    const view = <Quotes of={evidence.citations} />;
    return evidence.citations.length ? { heading: "Quotes", view } : null;
  }
  if ("calls" in evidence) {
    const heads = ["Called on", "Call", "Confidence", "What followed"];
    return table("Calls", heads, evidence.calls.map(callRow));
  }
  if (evidence.kind === "prices") {
    const heads = ["Mandi", "Price", "On", "Earlier", "Distance"];
    return table("Mandis", heads, (evidence.prices ?? []).map(priceRow));
  }
  const heads = ["Village, group and pest", "Failed", "Worked", "Plots", "Latest"];
  return table("Failures", heads, (evidence.failures ?? []).map(failureRow));
}

const table = (heading: string, heads: string[], rows: string[][]) =>
  rows.length ? { heading, view: <Grid heads={heads} rows={rows} /> } : null;

function callRow({ called_on, direction, confidence, outcome }: Schema<"ScoredCall">) {
  const score = outcome === direction ? "right" : "wrong";
  const followed = outcome ? `${MOVES[outcome].label}: ${score}` : "Not yet scored";
  return [day(called_on), MOVES[direction].label, `${number(100 * confidence, 0)}%`, followed];
}

const priceRow = ({ series, latest, earlier, distance_km }: Schema<"MandiPrice">) => [
  series.market ?? series.subject,
  rupees(latest.price),
  day(latest.day),
  earlier ? `${rupees(earlier.price)} on ${day(earlier.day)}` : "–",
  distance_km == null ? "–" : `${number(distance_km)} km`,
];

const failureRow = (failure: Schema<"GroupFailure">) => [
  `${failure.village}: ${failure.group}, ${failure.pest}`,
  ...[failure.failures, failure.worked, failure.plots].map((count) => number(count)),
  day(failure.latest),
];

function Reasons({ check }: { check: Schema<"GuardEvidence"> }) {
  const rows = check.alternatives.map(({ product, groups = [], cost, ...other }) => [
    sentenceCase(product),
    groups.join(", ") || "–",
    cost == null ? "–" : `${rupees(cost)}${other.cost_is_per_acre ? " an acre" : ""}`,
    other.waiting_days == null ? "–" : `${other.waiting_days} days`,
  ]);
  return (
    <>
      {check.reasons.map(({ text }) => (
        <p>{text}</p>
      ))}
      {rows.length > 0 && <Grid heads={["What suits", "Group", "Cost", "Wait"]} rows={rows} />}
    </>
  );
}
