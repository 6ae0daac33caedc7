import * as fc from "fast-check";
import { expect, test, vi } from "vitest";
import { figureOf, measuresOf, written } from "./figures";

vi.mock("../../ui/language", () => ({ language: { value: "en" } }));

const seeded = { seed: 7, numRuns: 300 };

test("a measure's name tells its unit", () => {
  expect(written(figureOf("decrease_ha", 3.944))).toBe("3.94 ha");
  expect(written(figureOf("decrease_ha", 1, "acres"))).toBe("2.47 acres");
  expect(written(figureOf("overlap_percent_of_first", 98.981))).toBe("98.98%");
  expect(written(figureOf("confidence", 0.63))).toBe("63%");
  expect(written(figureOf("price", 7107))).toBe("₹7,107");
});

test("an area is shown to within 5%, however small and in any unit", async () => {
  const units = [
    ["hectares", 1],
    ["square_kilometres", 0.01],
    ["square_metres", 1e4],
  ] as const;
  const hectares = fc.double({ min: 1e-4, max: 1e7, noNaN: true });
  const close = fc.property(hectares, fc.constantFrom(...units), (area, [unit, factor]) => {
    const shown = Number(figureOf("area_ha", area, unit).value.replaceAll(",", ""));
    expect(Math.abs(shown / (area * factor) - 1)).toBeLessThanOrEqual(0.05);
  });
  await fc.assert(close, seeded);
});

test("every measure is listed once, and those of a ninth of the map apart", () => {
  const measures = { count: 3, count_north_west: 1, area_centre_ha: 2, largest_ha: 1 };
  const { main, bySector } = measuresOf({ measures });
  expect(main.map(({ measure }) => measure)).toEqual(["count", "largest_ha"]);
  expect(bySector.map(({ measure }) => measure)).toEqual(["area_centre_ha", "count_north_west"]);
});
