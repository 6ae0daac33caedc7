import type { Turn } from "../../api/turns";

/** An answer opens with what was found. One about pixels ends with what it assumed. */
export function partsOf({
  text,
  status,
  interpretation,
}: Pick<Turn, "text" | "status" | "interpretation">) {
  const [finding = "", ...rest] = text.split("\n\n");
  const measured = status === "answered" && interpretation?.analysis && !interpretation.task;
  // A link or a table that was asked for can come last instead.
  const closes = measured && !/\n|\/v1\//.test(rest.at(-1) ?? "");
  const smallPrint = closes ? (rest.pop() ?? "") : "";
  return { finding, detail: rest.join("\n\n"), smallPrint };
}
