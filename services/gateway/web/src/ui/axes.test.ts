import * as fc from "fast-check";
import { expect, test } from "vitest";
import { DAY_MS, spaced, timeOf, timeTicks, valueTicks } from "./axes";

const seeded = { seed: 7, numRuns: 300 };

test("the value axis encloses the data in a few rising steps, even if it is flat", () => {
  const figure = fc.integer({ min: -1e8, max: 1e8 }).map((whole) => whole / 1000);
  const encloses = fc.property(figure, fc.nat(1e8), (low, thousandths) => {
    const high = low + thousandths / 1000;
    const ticks = valueTicks(low, high, 5);
    expect(ticks[0]).toBeLessThanOrEqual(low + 1e-6);
    expect(ticks.at(-1)).toBeGreaterThanOrEqual(high - 1e-6);
    expect(new Set(ticks).size).toBe(ticks.length);
    expect(ticks.length).toBeGreaterThan(1);
    expect(ticks.length).toBeLessThanOrEqual(8);
  });
  return fc.assert(encloses, seeded);
});

test("the time axis has some labels and never too many, all different and all inside", () => {
  const span = fc.oneof(fc.integer({ min: 1, max: 200 }), fc.integer({ min: 1, max: 40_000 }));
  const fits = fc.property(
    fc.nat(20_000),
    span,
    fc.integer({ min: 3, max: 12 }),
    (day, days, n) => {
      const [start, end] = [day * DAY_MS, (day + days) * DAY_MS];
      const ticks = timeTicks(start, end, n);
      expect(ticks.length).toBeGreaterThan(0);
      expect(ticks.length).toBeLessThanOrEqual(n);
      expect(ticks.every(({ time }) => start <= time && time <= end)).toBe(true);
      expect(new Set(ticks.map(({ label }) => label)).size).toBe(ticks.length);
    },
  );
  return fc.assert(fits, seeded);
});

test("a timestamp falls on its date as written", () => {
  expect(timeOf("2026-03-01T23:30:00-05:00")).toBe(timeOf("2026-03-01"));
});

test("markers stay on the chart, and overlap only if they cannot all fit", () => {
  const apart = fc.property(fc.array(fc.nat(600), { maxLength: 60, size: "max" }), (places) => {
    const moved = spaced(
      places.toSorted((a, b) => a - b),
      30,
      0,
      600,
    );
    const least = places.length <= 21 ? 30 : 600 / (places.length - 1);
    expect(moved.every((place) => place > -1e-6 && place <= 600)).toBe(true);
    expect(moved.every((place, n) => place - (moved[n - 1] ?? -Infinity) > least - 1e-6)).toBe(
      true,
    );
  });
  expect(spaced([10, 15, 200], 30, 0, 600)).toEqual([10, 40, 200]);
  return fc.assert(apart, seeded);
});
