import * as fc from "fast-check";
import { expect, test } from "vitest";
import { byInitial, initial } from "./letters";

test("a vowel sign or a nukta makes no letter of its own", () => {
  expect(["థయో", "थायो", "\u095Bिंक", "actara", "2,4-D"].map(initial)).toEqual([..."థथजA#"]);
});

test("the reader's own script comes first", () => {
  const filed = byInitial(["2,4-D", "Ulala", "ఇమిడా", "Actara"], (name) => [name]);
  expect([...filed.keys()]).toEqual([..."ఇAU#"]);
});

test("every item is found once under each of its names", () => {
  const items = fc.array(fc.array(fc.string({ unit: "grapheme" }), { minLength: 1, maxLength: 2 }));
  const property = fc.property(items, (all) => {
    const filed = byInitial(all, (names) => names);
    for (const names of all) {
      for (const name of names) {
        expect(filed.get(initial(name))?.filter((item) => item === names)).toHaveLength(1);
      }
    }
  });
  fc.assert(property, { seed: 14 });
});
