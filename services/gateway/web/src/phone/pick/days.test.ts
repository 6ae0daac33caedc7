import * as fc from "fast-check";
import { expect, test } from "vitest";
import { daysBefore, isDay, monthOf, todayIn } from "./days";

const anyDay = fc.integer({ min: 0, max: 30_000 }).map((count) => daysBefore("2060-01-01", count));

test("today is that of the record's zone", () => {
  const evening = new Date("2027-01-04T19:00Z");
  expect(todayIn("Asia/Kolkata", evening)).toBe("2027-01-05");
  expect(todayIn("America/Lima", evening)).toBe("2027-01-04");
});

test("the months offer every earlier day once, and no later one", () => {
  const property = fc.property(anyDay, (today) => {
    const offered = [3, 2, 1, 0].flatMap((back) => monthOf(today, back)).reverse();
    expect(offered).toEqual(offered.map((_, index) => daysBefore(today, index)));
    expect(offered.at(-1)).toMatch(/-01$/);
    expect(offered.every(isDay)).toBe(true);
  });
  fc.assert(property, { seed: 14 });
});

test("a day that no calendar has is no day", () => {
  expect(["2027-02-30", "2027-13-01", "today", ""].filter(isDay)).toEqual([]);
});
