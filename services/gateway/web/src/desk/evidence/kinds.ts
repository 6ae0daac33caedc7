import type { Schema } from "../../api/client";
import { day, sentenceCase } from "../../ui/format";
import type { ImageryEvidence } from "../map/state";

export type Evidence = Schema<"Turn">["evidence"][number];

export const isImagery = (evidence: Evidence): evidence is ImageryEvidence => "legend" in evidence;

const TARGETS: Record<string, string> = { built_up: "built-up ground", landcover: "land cover" };
const KINDS: Record<string, string> = {
  verdict: "Spray check",
  advice: "Spray advice",
  prices: "Price board",
};

type Task = Pick<Schema<"Interpretation">, "analysis" | "target" | "direction">;

export const targetName = (target: string) =>
  sentenceCase(target === "any" ? "any change" : (TARGETS[target] ?? target));

export function taskName({ analysis, target, direction }: Task): string {
  if (analysis === "compare") return "Comparison";
  if (analysis === "zonal") return "Table of zones";
  const subject = targetName(target || analysis || "");
  if (analysis === "change" && target !== "any") return `${subject} ${direction ?? "change"}`;
  if (analysis === "detect") return `Count of ${target}`;
  return analysis === "trend" ? `${subject} trend` : subject;
}

export const spanOf = (dates: string[]) =>
  [...new Set([...dates.slice(0, 1), ...dates.slice(-1)])].map(day).join(" – ");

export function titleOf(evidence: Evidence): string {
  if (isImagery(evidence)) return taskName(evidence.inputs.measurement);
  if ("citations" in evidence) return `Belief: ${evidence.subject} ${evidence.measure}`;
  return KINDS[evidence.kind ?? ""] ?? sentenceCase(evidence.kind ?? "");
}
