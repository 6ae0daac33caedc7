import * as fc from "fast-check";
import { expect, test } from "vitest";
import { blocksOf, spansOf } from "./blocks";

const seeded = { seed: 7, numRuns: 300 };
const FILE = "/v1/evidence/8061e39d-7b44-5b45-a2bd-64e763b875e3/features.geojson";

test("a list follows its heading, and a blank line starts another", () => {
  expect(blocksOf("Largest:\n- one\n- two\n\n- three\n1. four")).toEqual([
    { kind: "paragraph", text: "Largest:" },
    { kind: "bullets", items: ["one", "two"] },
    { kind: "bullets", items: ["three"] },
    { kind: "numbers", items: ["four"] },
  ]);
});

test("any name comes out of a table's cell as it went in", async () => {
  const name = fc.string({ unit: fc.constantFrom(..."a|\\-: <") }).map((text) => text.trim());
  const escaped = (cell: string) => cell.replace(/[\\|]/g, "\\$&");
  const survives = fc.property(fc.array(fc.tuple(name, name), { minLength: 1 }), (rows) => {
    const lines = [["Zone", "Area"], ["----", "----"], ...rows];
    const text = lines.map((cells) => `| ${cells.map(escaped).join(" | ")} |`).join("\n");
    expect(blocksOf(text)).toEqual([{ kind: "table", heads: ["Zone", "Area"], rows }]);
  });
  await fc.assert(survives, seeded);
});

test("only an answer's own files become links, and no word is lost", async () => {
  const pieces = [FILE, "/v1/users", "https://example.org/a.b", "//a", "<a>", " ", "`", "."];
  const safe = fc.property(fc.array(fc.constantFrom(...pieces)), (chosen) => {
    const spans = spansOf(chosen.join(""));
    const again = spans.map(({ kind, text }) => (kind === "code" ? `\`${text}\`` : text));
    expect(again.join("")).toBe(chosen.join(""));
    for (const { kind, text } of spans) if (kind === "link") expect(text).toContain(FILE);
  });
  await fc.assert(safe, seeded);
  expect(spansOf(`as GeoJSON: ${FILE}.`)[1]).toEqual({ kind: "link", text: FILE });
});
