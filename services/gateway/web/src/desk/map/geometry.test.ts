import * as fc from "fast-check";
import { expect, test } from "vitest";
import { type Bounds, boundsOf, boxOf, graticule, meet, nativeZoom, unwrapped } from "./geometry";

const between = (min: number, max: number) => fc.double({ min, max, noNaN: true });
const boxes = fc
  .tuple(between(-180, 179.9), between(-80, 70), between(1e-4, 100), between(1e-4, 10))
  .map(([west, south, width, height]): Bounds => {
    const east = west + width;
    return [west, south, east > 180 ? east - 360 : east, south + height];
  });
const seeded = { seed: 7 };

test("a box has the bounds that it was made from, across the antimeridian too", async () => {
  await fc.assert(
    fc.property(boxes, (box) => {
      expect(boundsOf([boxOf(box)])).toEqual(unwrapped(box));
    }),
    seeded,
  );
  expect(boundsOf([])).toBeNull();
});

test("boxes meet whichever is named first, and on either side of the antimeridian", async () => {
  await fc.assert(
    fc.property(
      boxes,
      boxes,
      (one, other) => meet(one, one) && meet(one, other) === meet(other, one),
    ),
    seeded,
  );
  expect(meet([179, 0, -179, 1], [-179.5, 0, -170, 1])).toBe(true);
  expect(meet([179, 0, -179, 1], [0, 0, 1, 1])).toBe(false);
});

test("any view gets a few lines, and never a crowd", async () => {
  await fc.assert(
    fc.property(boxes, (box) => {
      const { length } = graticule(unwrapped(box)).coordinates;
      return length >= 8 && length <= 64;
    }),
    seeded,
  );
});

test("Sentinel-2 is at its own size at zoom 14 on the equator, and sooner near a pole", () => {
  expect(nativeZoom(10, [0, 0, 1, 1])).toBe(14);
  expect(nativeZoom(10, [0, 70, 1, 71])).toBe(13);
});
