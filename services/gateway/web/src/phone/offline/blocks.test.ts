import { array, assert, constantFrom, property, record, string } from "fast-check";
import { expect, test } from "vitest";
import { findBlock, type List, withFailures } from "./blocks";

const listed = (...spellings: string[]) => ({ label: spellings[0] ?? "", spellings });
const whitefly = { rule: "failed_here" as const, pest: "whitefly", targets: ["whitefly", "తెల్లదోమ"] };
const LIST: List = {
  plot_id: "north",
  day: "2026-09-01",
  causes: ["rain"],
  any_pest: [{ rule: "injures_crop", actives: ["2,4-d"], brands: [] }],
  by_pest: [
    { ...whitefly, group: "IRAC 4A", actives: [], brands: ["Confidor"], if_failed: null },
    { ...whitefly, group: "IRAC 29", actives: ["flonicamid"], brands: [], if_failed: "t1" },
  ],
  products: {
    "2,4-d": listed("2,4-d"),
    Confidor: listed("Confidor", "కాన్ఫిడార్"),
    flonicamid: listed("flonicamid"),
  },
};

type Writes = Parameters<typeof withFailures>[1];
const outcome = (json: object, id = "t1") => ({ path: `/v1/treatments/${id}/outcome`, json });
const isBlocked = (product: string, target = "whitefly", writes: Writes = []) =>
  findBlock(withFailures(LIST, writes), product, target) !== undefined;

test.each([
  ["confidor 17.8 SL", "Whitefly", true],
  ["కాన్ఫిడార్", "తెల్లదోమ", true],
  ["neem oil + Confidor", "jassid, whitefly", true],
  ["2,4-D", "weeds", true],
  ["Confidor", "aphid", false],
  ["Confidor Mystery", "whitefly", false],
  ["flonicamid", "whitefly", false],
  ["", "", false],
])("%s for %s is blocked: %s", (product, target, blocked) => {
  expect(isBlocked(product, target)).toBe(blocked);
});

test("a queued failure counts unless it is explained, taken back or of another spray", () => {
  const failed = outcome({ outcome: "failed" });
  const after = (...writes: Writes) => isBlocked("flonicamid", "whitefly", writes);
  expect(after(failed)).toBe(true);
  expect(after(outcome({ outcome: "failed", cause: "rain" }))).toBe(false);
  expect(after(failed, outcome({ outcome: "too_early" }))).toBe(false);
  expect(after(outcome({ outcome: "failed" }, "t2"))).toBe(false);
});

test("a spray that was logged as failed counts by its name, on its own plot", () => {
  const json = { product: "Zorvex", target: "thrips", outcome: "failed" };
  const on = (plot_id: string) => [{ path: "/v1/treatments", json: { ...json, plot_id } }];
  expect(isBlocked("zorvex", "thrips", on("north"))).toBe(true);
  expect(isBlocked("zorvex", "thrips", on("south"))).toBe(false);
});

test("nothing that is queued, and no partner in the tank, lifts a block", () => {
  const report = record({ outcome: constantFrom("worked", "partly", "failed"), cause: string() });
  return assert(
    property(array(report), string(), (reports, partner) => {
      const writes = reports.map((json) => outcome(json));
      return isBlocked(`${partner} + Confidor`, "whitefly", writes);
    }),
  );
});
